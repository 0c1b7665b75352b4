package save

import (
	"bytes"
	"cmp"
	"encoding/json"
	"reflect"
	"slices"
	"strings"
)

// keepUnknown returns the next JSON of a type, with the fields of the stored JSON that the type's structs lack.
func keepUnknown(t reflect.Type, stored, next json.RawMessage) json.RawMessage {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	decodesItself := reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]())
	if decodesItself || !bytes.ContainsRune(stored, '{') || stored[0] != next[0] {
		return next
	}
	switch kind := t.Kind(); {
	case kind == reflect.Struct && next[0] == '{':
		return keepInStruct(t, parseObject(stored), parseObject(next))
	case kind == reflect.Map && next[0] == '{':
		return keepInMap(t.Elem(), parseObject(stored), parseObject(next))
	case (kind == reflect.Slice || kind == reflect.Array) && next[0] == '[':
		return keepInList(t.Elem(), parseList(stored), parseList(next))
	}
	return next
}

func keepInStruct(t reflect.Type, stored, next *object) json.RawMessage {
	const empty = "{}"
	fields := fieldsOf(t)
	for _, name := range stored.names {
		old := stored.values[name]
		f, isKnown := findField(fields, name)
		switch {
		case !isKnown && next.values[name] == nil:
			next.set(name, old)
		case isKnown && next.values[f.name] != nil:
			next.set(f.name, keepUnknown(f.typ, old, next.values[f.name]))
		case isKnown && f.typ.Kind() == reflect.Struct: // which omitzero has left out
			if unknown := keepUnknown(f.typ, old, json.RawMessage(empty)); string(unknown) != empty {
				next.set(f.name, unknown)
			}
		}
	}
	return next.encode()
}

func keepInMap(element reflect.Type, stored, next *object) json.RawMessage {
	for _, key := range next.names {
		next.set(key, keepUnknown(element, stored.values[key], next.values[key]))
	}
	return next.encode()
}

// keepInList finds each element by its value, since it may have moved. One that has changed cannot be told from a new one.
func keepInList(element reflect.Type, stored, next []json.RawMessage) json.RawMessage {
	byValue := map[string][]json.RawMessage{}
	for _, old := range stored {
		value := reflect.New(element).Interface()
		_ = json.Unmarshal(old, value) // Load has done so
		known, _ := json.Marshal(value)
		byValue[string(known)] = append(byValue[string(known)], old)
	}
	for i, value := range next {
		if same := byValue[string(value)]; len(same) > 0 {
			byValue[string(value)] = same[1:]
			next[i] = keepUnknown(element, same[0], value)
		}
	}
	list, _ := json.Marshal(next)
	return list
}

// A field is one of a struct's, by its name in JSON.
type field struct {
	name string
	typ  reflect.Type
}

func fieldsOf(t reflect.Type) (fields []field) {
	for _, f := range reflect.VisibleFields(t) {
		tag := f.Tag.Get("json")
		name, _, _ := strings.Cut(tag, ",")
		isFlattened := f.Anonymous && name == "" && (f.Type.Kind() == reflect.Struct || f.Type.Kind() == reflect.Pointer)
		if f.IsExported() && tag != "-" && !isFlattened {
			fields = append(fields, field{name: cmp.Or(name, f.Name), typ: f.Type})
		}
	}
	return fields
}

// findField matches as encoding/json does: exactly, or else in any case.
func findField(fields []field, name string) (_ field, found bool) {
	i := slices.IndexFunc(fields, func(f field) bool { return f.name == name })
	if i < 0 {
		i = slices.IndexFunc(fields, func(f field) bool { return strings.EqualFold(f.name, name) })
	}
	if i < 0 {
		return field{}, false
	}
	return fields[i], true
}

package save

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
)

// versions is one JSON value: as it is in the file, as much of that as the game's type holds, and as the game is saving it.
// Comparing the first two tells a field that the type lacks from a map's entry that the game has deleted.
type versions struct{ stored, known, next json.RawMessage }

// merge returns the next version, with the stored fields that the type lacks. The path is for errors.
func (v versions) merge(path string) (json.RawMessage, error) {
	switch {
	case v.allStartWith('{'):
		return v.mergeObjects(path)
	case v.allStartWith('['):
		return v.mergeLists(path)
	}
	return v.next, nil
}

func (v versions) allStartWith(bracket byte) bool {
	starts := func(value json.RawMessage) bool { return len(value) > 0 && value[0] == bracket }
	return starts(v.stored) && starts(v.known) && starts(v.next)
}

func (v versions) mergeObjects(path string) (json.RawMessage, error) {
	stored, known, merged := parseObject(v.stored), parseObject(v.known), parseObject(v.next)
	for _, name := range merged.names {
		field := versions{stored: stored.find(name), known: known.find(name), next: merged.values[name]}
		value, err := field.merge(path + "." + name)
		if err != nil {
			return nil, err
		}
		merged.values[name] = value
	}
	for _, name := range stored.names {
		if known.find(name) == nil && merged.find(name) == nil {
			merged.add(name, stored.values[name])
		}
	}
	return merged.encode(), nil
}

// mergeLists does not guess which element has become which. So it keeps unknown fields only in a list that is unchanged.
func (v versions) mergeLists(path string) (json.RawMessage, error) {
	stored, known := parseList(v.stored), parseList(v.known)
	for i := range min(len(stored), len(known)) {
		element := versions{stored: stored[i], known: known[i], next: known[i]}
		whole, err := element.merge(path)
		if err != nil {
			return nil, err
		}
		if bytes.Equal(whole, known[i]) {
			continue
		}
		if bytes.Equal(v.known, v.next) {
			return v.stored, nil
		}
		return nil, fmt.Errorf("changing the list at %s would lose fields of its elements that this version of the game lacks", path)
	}
	return v.next, nil
}

// An object keeps the order of its fields. Its functions take valid JSON, and so have no errors.
type object struct {
	names  []string
	values map[string]json.RawMessage
	// folded has the values by their names in lower case, since encoding/json matches a field in any case.
	folded map[string]json.RawMessage
}

func parseObject(data json.RawMessage) *object {
	o := &object{values: map[string]json.RawMessage{}, folded: map[string]json.RawMessage{}}
	decoder := json.NewDecoder(bytes.NewReader(data))
	_, _ = decoder.Token()
	for decoder.More() {
		token, _ := decoder.Token()
		name, _ := token.(string)
		var value json.RawMessage
		_ = decoder.Decode(&value)
		o.add(name, value)
	}
	return o
}

func parseList(data json.RawMessage) (elements []json.RawMessage) {
	_ = json.Unmarshal(data, &elements)
	return elements
}

func (o *object) add(name string, value json.RawMessage) {
	if o.values[name] == nil {
		o.names = append(o.names, name)
	}
	o.values[name] = value
	o.folded[strings.ToLower(name)] = value
}

func (o *object) find(name string) json.RawMessage {
	if value := o.values[name]; value != nil {
		return value
	}
	return o.folded[strings.ToLower(name)]
}

func (o *object) encode() json.RawMessage {
	fields := make([][]byte, len(o.names))
	for i, name := range o.names {
		quoted, _ := json.Marshal(name)
		fields[i] = fmt.Appendf(nil, "%s:%s", quoted, o.values[name])
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(fields, []byte(",")))
}

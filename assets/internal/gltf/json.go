package gltf

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"reflect"
	"regexp"
	"strconv"
	"strings"

	"github.com/scoria/scoria/assets/internal/quote"
)

// An Int is never negative, and so small that a few can be added without overflow.
type Int int

// UnmarshalJSON also takes 1.0 and 1e2, as glTF requires.
func (n *Int) UnmarshalJSON(text []byte) error {
	value, err := strconv.ParseFloat(string(text), 64)
	if err != nil || value < 0 || value > min(1<<48, math.MaxInt/4) || value != math.Trunc(value) {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.24s", text), Type: reflect.TypeFor[Int]()}
	}
	*n = Int(value)
	return nil
}

// A Ref is an index into one of the document's lists, if it is set.
type Ref struct {
	Index int
	Set   bool
	// standIn replaces the accessor at Index, which for a Draco mesh has no data and may be shared with other meshes.
	standIn *Accessor
}

// UnmarshalJSON leaves a null unset.
func (r *Ref) UnmarshalJSON(text []byte) error {
	if string(text) == "null" {
		return nil
	}
	r.Set = true
	return (*Int)(&r.Index).UnmarshalJSON(text)
}

// check fails unless the reference, found at a JSON path, is to one of a list's items.
func (r Ref) check(path string, length int) error {
	switch {
	case !r.Set:
		return fmt.Errorf("%s: it is missing", path)
	case r.Index >= length:
		return fmt.Errorf("%s: index %d is out of range, as there are %d", path, r.Index, length)
	}
	return nil
}

// A List is a slice whose errors say which item is at fault.
type List[T any] []T

// UnmarshalJSON stops at the first bad item, so only objects and nulls take up memory.
func (l *List[T]) UnmarshalJSON(text []byte) error {
	*l = nil
	decoder := json.NewDecoder(bytes.NewReader(text))
	token, err := decoder.Token()
	if err != nil || token == nil {
		return err
	}
	if token != json.Delim('[') {
		return &json.UnmarshalTypeError{Value: fmt.Sprintf("%.24s", text), Type: reflect.TypeFor[[]T]()}
	}
	for i := 0; decoder.More(); i++ {
		*l = append(*l, *new(T))
		if err := decoder.Decode(&(*l)[i]); err != nil {
			if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
				mismatch.Field = strings.TrimSuffix(fmt.Sprintf("[%d].%s", i, mismatch.Field), ".")
			}
			return err
		}
	}
	return nil
}

// bytesPerObject covers one object of the document, and what is made of it.
const bytesPerObject = 768

// memoryBound bounds the memory of a parsed document, and of the nodes and materials made of it.
// That can be hundreds of times the text's.
func memoryBound(text []byte) int64 {
	count := func(s string) int64 { return int64(bytes.Count(text, []byte(s))) }
	return int64(len(text)) + bytesPerObject*(count("{")+count("null")+count("NaN")+count("Infinity")) + 32*count(",")
}

func parse(text []byte) (*Document, error) {
	var doc Document
	err := json.Unmarshal(text, &doc)
	if err == nil {
		return &doc, doc.check()
	}
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		line := 1 + bytes.Count(text[:min(int(syntax.Offset), len(text))], []byte("\n"))
		return nil, fmt.Errorf("line %d: the JSON is damaged or truncated: %w", line, err)
	}
	// Another version has another schema, and that is the more useful thing to say.
	if header := new(Header); json.Unmarshal(text, header) == nil && header.Asset.Version != "" {
		if err := header.check(); err != nil {
			return nil, err
		}
	}
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return nil, fmt.Errorf("%s: found %s in place of %s", quote.Name(jsonPath(mismatch.Field)), quote.Name(mismatch.Value), describe(mismatch.Type))
	}
	return nil, errors.New("the JSON is not a glTF object")
}

// withoutNonFinite puts null in place of the words that Python writes for numbers that are not finite.
func withoutNonFinite(text []byte) []byte {
	stringOrWord := regexp.MustCompile(`"(?:[^"\\]|\\.)*"?|-?(?:NaN|Infinity)`)
	return stringOrWord.ReplaceAllFunc(text, func(match []byte) []byte {
		if match[0] == '"' {
			return match
		}
		return []byte("null")
	})
}

// jsonPath spells a path of Go fields as the file does.
func jsonPath(fields string) string {
	names := strings.Split(strings.NewReplacer(".[", "[", "Header.", "", "ViewOffset.", "", "URI", "uri").Replace(fields), ".")
	for i, name := range names {
		if name != "" && !strings.Contains(name, "_") {
			names[i] = strings.ToLower(name[:1]) + name[1:]
		}
	}
	return strings.Join(names, ".")
}

func describe(t reflect.Type) string {
	switch t.Kind() {
	case reflect.Int:
		return "an index or size"
	case reflect.Float32, reflect.Float64:
		return "a 32-bit float"
	case reflect.Slice:
		return "an array"
	case reflect.String, reflect.Bool:
		return "a " + t.Kind().String()
	}
	return "an object"
}

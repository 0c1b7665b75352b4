package save

import (
	"bytes"
	"encoding/json"
	"fmt"
)

// An object is a JSON object that keeps the order of its fields. These functions take valid JSON, and so have no errors.
type object struct {
	names  []string
	values map[string]json.RawMessage
}

func parseObject(data json.RawMessage) *object {
	o := &object{values: map[string]json.RawMessage{}}
	decoder := json.NewDecoder(bytes.NewReader(data))
	_, _ = decoder.Token()
	for decoder.More() {
		token, _ := decoder.Token()
		name, _ := token.(string)
		var value json.RawMessage
		_ = decoder.Decode(&value)
		o.set(name, value)
	}
	return o
}

func parseList(data json.RawMessage) (elements []json.RawMessage) {
	_ = json.Unmarshal(data, &elements)
	return elements
}

func (o *object) set(name string, value json.RawMessage) {
	if o.values[name] == nil {
		o.names = append(o.names, name)
	}
	o.values[name] = value
}

func (o *object) encode() json.RawMessage {
	fields := make([][]byte, len(o.names))
	for i, name := range o.names {
		quoted, _ := json.Marshal(name)
		fields[i] = fmt.Appendf(nil, "%s:%s", quoted, o.values[name])
	}
	return fmt.Appendf(nil, "{%s}", bytes.Join(fields, []byte(",")))
}

package record

import (
	"bytes"
	"encoding/json"
)

type line struct {
	V      int             `json:"v"`
	Seq    int64           `json:"seq"`
	At     string          `json:"at"`
	Kind   string          `json:"kind"`
	ID     string          `json:"id"`
	Record json.RawMessage `json:"record"`
}

func blank(kind string) Record {
	switch kind {
	case "project":
		return new(Project)
	case "message":
		return new(Message)
	case "question":
		return new(Question)
	case "decision":
		return new(Decision)
	case "annotation":
		return new(Annotation)
	}
	return nil
}

// Encode returns the line of a record that has its Seq, without the newline.
func Encode(r Record, at string) ([]byte, error) {
	content, err := JSON(r)
	if err != nil {
		return nil, err
	}
	kind, id := r.Identity()
	return marshal(line{V: 1, Seq: r.Position().Seq, At: at, Kind: kind, ID: id, Record: content})
}

// JSON returns the record alone, unknown fields included.
func JSON(r Record) ([]byte, error) {
	foreign := r.Position().foreign
	if foreign == nil {
		return marshal(r)
	}
	// Only the fields that have changed since it was read are replaced, so that unknown nested ones survive too.
	kind, _ := r.Identity()
	original := blank(kind)
	if err := json.Unmarshal(*foreign, original); err != nil {
		return nil, err
	}
	fields, before, after := Fields(json.RawMessage(*foreign)), Fields(original), Fields(r)
	for name := range before {
		if after[name] == nil {
			delete(fields, name)
		}
	}
	for name, value := range after {
		if !bytes.Equal(value, before[name]) {
			fields[name] = value
		}
	}
	return json.Marshal(fields)
}

// marshal leaves <, > and & as they are, which keeps the files readable and quick to decode.
func marshal(value any) ([]byte, error) {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(value)
	return bytes.TrimSpace(text.Bytes()), err
}

// Fields returns the members of a value that is written as a JSON object.
func Fields(value any) map[string]json.RawMessage {
	fields := map[string]json.RawMessage{}
	if encoded, err := json.Marshal(value); err == nil {
		_ = json.Unmarshal(encoded, &fields)
	}
	return fields
}

package record

import (
	"bytes"
	"encoding/json"

	fastjson "github.com/segmentio/encoding/json"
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

// Decode reads one line. The record is nil if this version cannot use the line; its seq still counts.
// Starting the Inbox is mostly this function, hence the faster decoder.
func Decode(text []byte) (r Record, seq int64) {
	var l line
	if rest, err := fastjson.Parse(text, &l, fastjson.ZeroCopy); err != nil || len(rest) > 0 {
		return nil, 0
	}
	if r = blank(l.Kind); r == nil {
		return nil, l.Seq
	}
	stored := Stored{Seq: l.Seq, FirstSeq: l.Seq}
	if _, err := fastjson.Parse(l.Record, r, fastjson.DisallowUnknownFields); err != nil {
		if r = blank(l.Kind); json.Unmarshal(l.Record, r) != nil {
			return nil, l.Seq
		}
		stored.foreign = new([]byte(bytes.Clone(l.Record)))
	}
	if _, id := r.Identity(); id != l.ID || id == "" {
		return nil, l.Seq
	}
	*r.Position() = stored
	return r, l.Seq
}

// Encode returns the line of a record that has its Seq, without the newline.
func Encode(r Record, at string) ([]byte, error) {
	content, err := JSON(r)
	if err != nil {
		return nil, err
	}
	kind, id := r.Identity()
	return json.Marshal(line{V: 1, Seq: r.Position().Seq, At: at, Kind: kind, ID: id, Record: content})
}

// JSON returns the record alone, unknown fields included.
func JSON(r Record) ([]byte, error) {
	foreign := r.Position().foreign
	if foreign == nil {
		return json.Marshal(r)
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

// Fields returns the members of a value that is written as a JSON object.
func Fields(value any) map[string]json.RawMessage {
	fields := map[string]json.RawMessage{}
	if encoded, err := json.Marshal(value); err == nil {
		_ = json.Unmarshal(encoded, &fields)
	}
	return fields
}

package record

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"

	fastjson "github.com/segmentio/encoding/json"
)

// A Decoder reads lines. Starting the Inbox is mostly this, so it uses a faster parser,
// leaves little garbage, and keeps one copy of what many messages repeat. The zero value is ready.
type Decoder struct {
	line    line
	message messageFields
	ids     map[string]string
	authors map[string]Author
}

// messageFields leaves a message's long and repeated fields unparsed.
type messageFields struct {
	Message
	ID        json.RawMessage `json:"id"`
	ReplyTo   json.RawMessage `json:"reply_to"`
	ProjectID json.RawMessage `json:"project_id"`
	ThreadID  json.RawMessage `json:"thread_id"`
	Author    json.RawMessage `json:"author"`
	Body      json.RawMessage `json:"body"`
}

// Decode reads one line. The record is nil if this version cannot use the line; its seq still counts.
func (d *Decoder) Decode(text []byte) (r Record, seq int64) {
	l := &d.line
	*l = line{}
	if rest, err := fastjson.Parse(text, l, fastjson.ZeroCopy); err != nil || len(rest) > 0 {
		return nil, 0
	}
	if r = blank(l.Kind); r == nil {
		return nil, l.Seq
	}
	stored := Stored{Seq: l.Seq, FirstSeq: l.Seq}
	if !d.known(l.Record, r) {
		if r = blank(l.Kind); json.Unmarshal(l.Record, r) != nil {
			return nil, l.Seq
		}
		stored.foreign = new(bytes.Clone(l.Record))
	}
	if _, id := r.Identity(); id != l.ID || id == "" {
		return nil, l.Seq
	}
	// The parser leaves room for ten in every list.
	switch r := r.(type) {
	case *Message:
		r.Attachments = slices.Clone(r.Attachments)
	case *Question:
		if r.Parsed.Choices, r.Parsed.Aliases = slices.Clone(r.Parsed.Choices), slices.Clone(r.Parsed.Aliases); r.Answer != nil {
			r.Answer.Selected = slices.Clone(r.Answer.Selected)
		}
	}
	*r.Position() = stored
	return r, l.Seq
}

// known fills in r, and reports whether the record had no field that this version does not know.
func (d *Decoder) known(raw []byte, r Record) bool {
	m, isMessage := r.(*Message)
	if !isMessage {
		return strict(raw, r, 0)
	}
	fields := &d.message
	if *fields = (messageFields{}); !strict(raw, fields, fastjson.DontCopyRawMessage) {
		return false
	}
	*m = fields.Message
	return shared(&d.ids, fields.ID, &m.ID) && shared(&d.ids, fields.ReplyTo, (*string)(&m.ReplyTo)) &&
		shared(&d.ids, fields.ProjectID, &m.ProjectID) && shared(&d.ids, fields.ThreadID, &m.ThreadID) &&
		shared(&d.authors, fields.Author, &m.Author) && unquote(fields.Body, &m.Body)
}

func strict(raw []byte, into any, flags fastjson.ParseFlags) bool {
	_, err := fastjson.Parse(raw, into, flags|fastjson.DisallowUnknownFields)
	return err == nil
}

func shared[T any](seen *map[string]T, raw []byte, into *T) (ok bool) {
	if *into, ok = (*seen)[string(raw)]; ok || !strict(raw, into, 0) {
		return ok
	}
	if *seen == nil {
		*seen = map[string]T{}
	}
	(*seen)[string(raw)] = *into
	return true
}

// unquote copies a valid JSON string once, run by run. The parser copies one with escapes twice, rune by rune.
func unquote(raw []byte, into *string) bool {
	if len(raw) < 2 || raw[0] != '"' {
		return false
	}
	var text strings.Builder
	text.Grow(len(raw) - 2)
	for rest := raw[1 : len(raw)-1]; ; rest = rest[1:] {
		run, after, escaped := bytes.Cut(rest, []byte{'\\'})
		if text.Write(run); !escaped {
			*into = text.String()
			return true
		}
		at := strings.IndexByte(`nt"\`, after[0])
		if rest = after; at < 0 {
			return strict(raw, into, 0)
		}
		text.WriteByte("\n\t\"\\"[at])
	}
}

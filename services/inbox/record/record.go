// Package record defines what the Inbox stores, and its form as one line of JSON.
//
// A record keeps the fields that this version does not know, and writes them back when it changes.
// Stored records are never changed in place: copy one, change the copy and store that.
package record

import (
	"encoding/json"
	"time"

	"github.com/oklog/ulid/v2"
)

// A Record is a [Project], [Message], [Question], [Decision] or [Annotation].
type Record interface {
	// Identity returns its kind and id. The last line with the same two wins.
	Identity() (kind, id string)
	// Position says where it stands in the Inbox's one sequence.
	Position() *Stored
}

// Stored is what a record's line says about it.
type Stored struct {
	// Seq is that of its last line, and FirstSeq that of its first.
	Seq, FirstSeq int64
	// foreign is the record as it was read, if it had unknown fields.
	foreign *[]byte
}

// Position implements [Record].
func (s *Stored) Position() *Stored { return s }

// Optional is a string that is written as null when it is empty.
type Optional string

// MarshalJSON implements [json.Marshaler].
func (o Optional) MarshalJSON() ([]byte, error) {
	if o == "" {
		return []byte("null"), nil
	}
	return json.Marshal(string(o))
}

// NewID returns an id such as "msg_01JB…".
func NewID(prefix string) string { return prefix + "_" + ulid.Make().String() }

// Time formats t so that times sort as text.
func Time(t time.Time) string { return t.UTC().Format("2006-01-02T15:04:05.000Z") }

// Now is the present as a [Time].
func Now() string { return Time(time.Now()) }

// A Project is a repository, or a folder when there is none.
type Project struct {
	Stored    `json:"-"`
	ID        string `json:"id"`
	Key       string `json:"key"`
	Name      string `json:"name"`
	Root      string `json:"root"`
	CreatedAt string `json:"created_at"`
}

// Identity implements [Record].
func (p *Project) Identity() (kind, id string) { return "project", p.ID }

// An Annotation is a comment on an attached file. It rides the thread's next reply.
type Annotation struct {
	Stored       `json:"-"`
	ID           string `json:"id"`
	ProjectID    string `json:"project_id"`
	ThreadID     string `json:"thread_id"`
	MessageID    string `json:"message_id"`
	AttachmentID string `json:"attachment_id"`
	Path         string `json:"path"`
	// Version is [CurrentVersion] or the hash of the file as it was sent.
	Version     string          `json:"version"`
	Annotation  json.RawMessage `json:"annotation"`
	CreatedAt   string          `json:"created_at"`
	UpdatedAt   string          `json:"updated_at"`
	RemovedAt   Optional        `json:"removed_at"`
	SentReplyID Optional        `json:"sent_reply_id"`
}

// CurrentVersion names an attached file as it is now.
const CurrentVersion = "current"

// Identity implements [Record].
func (a *Annotation) Identity() (kind, id string) { return "annotation", a.ID }

// Pending reports whether the annotation waits for the next Send.
func (a *Annotation) Pending() bool { return a.RemovedAt == "" && a.SentReplyID == "" }

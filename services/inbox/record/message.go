package record

import (
	"cmp"
	"encoding/json"
)

// A Message is written by an agent or by the person. A thread's first message holds the thread's state.
type Message struct {
	Stored         `json:"-"`
	ID             string       `json:"id"`
	ProjectID      string       `json:"project_id"`
	ThreadID       string       `json:"thread_id"`
	ReplyTo        Optional     `json:"reply_to"`
	Author         Author       `json:"author"`
	Subject        Optional     `json:"subject"`
	Body           string       `json:"body"`
	CreatedAt      string       `json:"created_at"`
	ResolvedAt     Optional     `json:"resolved_at"`
	IdempotencyKey Optional     `json:"idempotency_key"`
	ThreadName     Optional     `json:"thread_name,omitempty"`
	Attachments    []Attachment `json:"attachments,omitempty"`
	// Folder is where the body's relative paths start, if not at the project's root.
	Folder string `json:"folder,omitempty"`

	PersonSeenSeq   int64    `json:"person_seen_seq,omitempty"`
	AgentCheckedSeq int64    `json:"agent_checked_seq,omitempty"`
	AgentCheckedAt  Optional `json:"agent_checked_at,omitempty"`

	Delivery *Delivery  `json:"delivery,omitempty"`
	To       *Addressee `json:"to,omitempty"`
	// WakeOwed marks a reply that another session has read, and the one that asked has not.
	WakeOwed bool `json:"wake_owed,omitempty"`
}

// Identity implements [Record].
func (m *Message) Identity() (kind, id string) { return "message", m.ID }

// ByPerson reports whether the person wrote the message.
func (m *Message) ByPerson() bool { return m.Author.Kind == ByPerson }

// The kinds of author.
const (
	ByPerson = "person"
	ByAgent  = "agent"
)

// An Author is the person, or an agent.
type Author struct {
	Kind string `json:"kind"`
	Agent
}

// MarshalJSON leaves the agent's fields out for the person.
func (a Author) MarshalJSON() ([]byte, error) {
	if a.Kind == ByPerson {
		return []byte(`{"kind":"person"}`), nil
	}
	type plain Author
	return json.Marshal(plain(a))
}

// An Agent is one session of one host, as far as it said who it is.
type Agent struct {
	Host    Optional `json:"host"`
	Session Optional `json:"session"`
	Name    Optional `json:"name"`
}

// Label is what the person knows the agent as.
func (a Agent) Label() string {
	host := string(a.Host)
	switch host {
	case "claude-code":
		host = "Claude Code"
	case "pi":
		host = "Pi"
	case "opencode":
		host = "OpenCode"
	}
	return cmp.Or(string(a.Name), host, "Agent")
}

// An Addressee is the session that the person picked for a new message.
type Addressee struct {
	Host    Optional `json:"host"`
	Session Optional `json:"session"`
}

// A Delivery says which session took a message as its turn.
type Delivery struct {
	State   string   `json:"state"`
	Host    Optional `json:"host"`
	Session Optional `json:"session"`
	At      string   `json:"at"`
}

// An Attachment is a file of the project. Its content as sent is the blob SentSHA256.
type Attachment struct {
	ID         string `json:"id"`
	Path       string `json:"path"`
	NamedPath  string `json:"named_path,omitempty"`
	Name       string `json:"name"`
	Kind       string `json:"kind"`
	SentSHA256 string `json:"sent_sha256"`
	Size       int64  `json:"size"`
	SentAt     string `json:"sent_at"`
	// SentMtime is a time here, and may be a number in a folder that another program wrote.
	SentMtime any `json:"sent_mtime"`
}

// Package bridge hands the person's messages to host plugins, which wake their session with them.
//
// A message is offered at every poll until its session acknowledges it. Only who is polling is kept in memory.
package bridge

import (
	"cmp"
	"context"
	"slices"
	"sync"
	"time"

	"plannotator/services/inbox/record"
	"plannotator/services/inbox/store"
)

const (
	maxWait = 25 * time.Second
	// liveFor is how long after a poll its session still counts as running.
	liveFor = 30 * time.Second
)

// A Bridge is safe for concurrent use.
type Bridge struct {
	store *store.Store
	url   string

	mu       sync.Mutex
	sessions map[record.Optional]*Session
}

// A Session is an agent session whose plugin polls. Times are in epoch milliseconds.
type Session struct {
	Session   record.Optional `json:"session"`
	Host      record.Optional `json:"host"`
	Label     string          `json:"label"`
	StartedAt float64         `json:"started_at"`
	Busy      bool            `json:"busy"`
	IdleSince float64         `json:"idle_since"`

	root     string
	polls    int
	polledAt time.Time
}

// A Request is a plugin's poll or event.
type Request struct {
	Session     record.Optional `json:"session"`
	Host        record.Optional `json:"host"`
	WaitMs      float64         `json:"waitMs"`
	ProjectPath string          `json:"project_path"`
	StartedAt   float64         `json:"started_at"`
	Busy        *bool           `json:"busy"`
	IdleSince   float64         `json:"idle_since"`
	Type        string          `json:"type"`
	ID          string          `json:"id"`
}

// A Command tells a plugin to start a turn.
type Command struct {
	Type     string          `json:"type"`
	ID       string          `json:"id"`
	ThreadID string          `json:"thread_id"`
	ReplyTo  record.Optional `json:"reply_to"`
	Subject  record.Optional `json:"subject"`
	Body     string          `json:"body"`
	URL      string          `json:"url"`
}

// New returns a bridge to a store. url is the window's, for links.
func New(s *store.Store, url string) *Bridge {
	return &Bridge{store: s, url: url, sessions: map[record.Optional]*Session{}}
}

func (r Request) check() error {
	if r.Session == "" || r.Host == "" {
		return store.Invalid("session and host are required")
	}
	return nil
}

// Poll returns what the session has not acknowledged, oldest first. With nothing, it waits as long as asked.
func (b *Bridge) Poll(ctx context.Context, r Request) ([]Command, error) {
	if err := r.check(); err != nil {
		return nil, err
	}
	b.note(r, 1)
	defer b.note(Request{Session: r.Session, Host: r.Host}, -1)
	ctx, cancel := context.WithTimeout(ctx, time.Duration(min(r.WaitMs, float64(maxWait.Milliseconds())))*time.Millisecond)
	defer cancel()
	for {
		changed, commands := b.store.Changed(), []Command{}
		for _, m := range b.store.Pending(r.Session) {
			command := Command{"reply", m.ID, m.ThreadID, m.ReplyTo, m.ThreadSubject, m.Body, b.url + "#thread=" + m.ThreadID}
			if m.To != nil {
				command.Type = "message"
			}
			commands = append(commands, command)
		}
		if len(commands) > 0 || ctx.Err() != nil {
			return commands, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
		}
	}
}

// Event takes a plugin's word that it delivered a message, or that its session is busy or idle.
func (b *Bridge) Event(r Request) (*record.Delivery, error) {
	switch err := r.check(); {
	case err != nil:
		return nil, err
	case r.Type == "delivered":
		return b.store.Deliver(r.ID, record.Agent{Host: r.Host, Session: r.Session})
	case r.Type == "state":
		b.note(r, 0)
		return nil, nil
	}
	return nil, store.Invalid(`type must be "delivered" or "state"`)
}

// note takes in what a request says of its session, and a change in the number of its open polls.
func (b *Bridge) note(r Request, polls int) {
	root, _ := store.RootOf(r.ProjectPath)
	b.mu.Lock()
	defer b.mu.Unlock()
	s := cmp.Or(b.sessions[r.Session], &Session{Session: r.Session})
	s.Host, s.root, s.StartedAt = r.Host, cmp.Or(root, s.root), cmp.Or(r.StartedAt, s.StartedAt)
	if r.Busy != nil {
		s.Busy, s.IdleSince = *r.Busy, r.IdleSince
	}
	if s.polls += polls; polls != 0 {
		s.polledAt = time.Now()
	}
	b.sessions[r.Session] = s
}

// Live returns the sessions that run in a project now, newest first.
func (b *Bridge) Live(project store.ProjectRef) []Session {
	b.mu.Lock()
	defer b.mu.Unlock()
	live := []Session{}
	for id, s := range b.sessions {
		if s.polls == 0 && time.Since(s.polledAt) > liveFor {
			delete(b.sessions, id)
			continue
		}
		if signed, wrote := b.store.WroteIn(project.ID, id); wrote || s.root == project.Root {
			s.Label = record.Agent{Host: s.Host, Name: signed.Name}.Label()
			live = append(live, *s)
		}
	}
	slices.SortFunc(live, func(a, b Session) int {
		return cmp.Or(cmp.Compare(b.StartedAt, a.StartedAt), cmp.Compare(a.Session, b.Session))
	})
	return live
}

// Package store holds the Inbox's threads, questions, decisions and annotations, and the rules for changing them.
//
// Everything is in memory and in a [journal.Journal]. A change is on disk before its call returns and before
// anyone can see it. A Store is safe for concurrent use, and the records that it returns must not be changed.
package store

import (
	"errors"
	"fmt"
	"io/fs"
	"sync"

	"plannotator/libs/datadir"
	"plannotator/libs/web"
	"plannotator/services/inbox/journal"
	"plannotator/services/inbox/record"
)

// A Store is one Inbox.
type Store struct {
	data datadir.Dir
	// blobs is read-held from keeping a blob until a line names it, and held while unused blobs are removed.
	blobs   sync.RWMutex
	changed web.Signal
	texts   textCache

	mu          sync.RWMutex
	journal     *journal.Journal
	closed      bool
	projects    map[string]*project
	threads     map[string]*thread
	threadOf    map[string]*thread // by the id of any message or attachment
	bySession   map[record.Optional][]*thread
	decisions   map[string]*record.Decision
	annotations map[string]*record.Annotation
}

type project struct {
	*record.Project
	folder    string
	threads   []*thread // oldest first
	decisions []string  // oldest first
	// messageKeys and decisionKeys give the id that an idempotency key was used for.
	messageKeys, decisionKeys map[record.Optional]string
}

// A Refusal is a request that the Inbox turns down. Code is for programs and Message for people.
type Refusal struct{ Code, Message string }

func (r *Refusal) Error() string { return r.Message }

// Refuse returns a [Refusal].
func Refuse(code, format string, args ...any) error {
	return &Refusal{code, fmt.Sprintf(format, args...)}
}

// Invalid refuses input that is wrong in itself.
func Invalid(format string, args ...any) error { return Refuse("validation_error", format, args...) }

func notFound(kind, id string) error {
	return Refuse(kind+"_not_found", "there is no %s %.80q", kind, id)
}

// Changed returns a channel that closes at the next change. Take it before reading.
func (s *Store) Changed() <-chan struct{} { return s.changed.Next() }

// Cursor is the number of the latest change.
func (s *Store) Cursor() int64 {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.journal.Seq()
}

// commit writes records of one project and then shows them.
func (s *Store) commit(p *project, records ...record.Record) error {
	if len(records) == 0 {
		return nil
	}
	if s.closed {
		return notSaved(errors.New("the Inbox is stopping"))
	}
	if err := s.journal.Append(p.folder, records...); err != nil {
		return notSaved(err)
	}
	s.apply(p, records)
	s.changed.Notify()
	return nil
}

func notSaved(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("nothing was saved: %w (writing %s)", failure.Err, failure.Path)
	}
	return fmt.Errorf("nothing was saved: %w", err)
}

func (s *Store) thread(id string) (*thread, error) {
	if t := s.threads[id]; t != nil {
		return t, nil
	}
	return nil, notFound("thread", id)
}

func (s *Store) message(id string) (*thread, *record.Message, error) {
	if t := s.threadOf[id]; t != nil {
		if m := t.message(id); m != nil {
			return t, m, nil
		}
	}
	return nil, nil, notFound("message", id)
}

// Message returns a message and its project.
func (s *Store) Message(id string) (*record.Message, *record.Project, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	t, m, err := s.message(id)
	if err != nil {
		return nil, nil, err
	}
	return m, t.project.Project, nil
}

// Announce wakes those who wait on [Store.Changed], for a change that is not the store's own.
func (s *Store) Announce() { s.changed.Notify() }

// Close waits for the change in progress and refuses any other, so that another process can take over.
func (s *Store) Close() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closed = true
}

package store

import (
	"encoding/json"
	"slices"

	"plannotator/services/inbox/record"
)

type thread struct {
	id          string
	project     *project
	messages    []*record.Message // oldest first
	questions   []*record.Question
	annotations []string
	seq         int64 // of its latest line
	row         *Row
}

func (t *thread) root() *record.Message { return t.messages[0] }

func (t *thread) resolved() bool { return t.root().ResolvedAt != "" }

func (t *thread) indexOf(id string) int {
	return slices.IndexFunc(t.messages, func(m *record.Message) bool { return m.ID == id })
}

func (t *thread) message(id string) *record.Message {
	if at := t.indexOf(id); at >= 0 {
		return t.messages[at]
	}
	return nil
}

// last returns the newest message that matches, or nil.
func (t *thread) last(matches func(*record.Message) bool) *record.Message {
	for _, m := range slices.Backward(t.messages) {
		if matches(m) {
			return m
		}
	}
	return nil
}

func byAgent(m *record.Message) bool { return !m.ByPerson() }

func bySession(session record.Optional) func(*record.Message) bool {
	return func(m *record.Message) bool { return session != "" && m.Author.Session == session }
}

func (t *thread) stateOf(q *record.Question) string {
	if t.resolved() {
		return record.Closed
	}
	return q.State()
}

// A ProjectRef names a project.
type ProjectRef struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Root string `json:"root,omitempty"`
}

func (p *project) ref() ProjectRef { return ProjectRef{p.ID, p.Name, p.Root} }

// A Thread is a whole conversation.
type Thread struct {
	ID         string          `json:"thread_id"`
	Project    ProjectRef      `json:"project"`
	Subject    record.Optional `json:"subject"`
	Name       record.Optional `json:"thread_name"`
	ResolvedAt record.Optional `json:"resolved_at"`
	Messages   []Message       `json:"messages"`
}

// A Message is a stored message with its questions.
type Message struct {
	*record.Message
	Questions []Question
	// Recipient and ReceivedAt say, of the person's message, whom it is for and since when they have it.
	Recipient  record.Agent
	ReceivedAt record.Optional
}

// MarshalJSON writes the stored record, with its questions if it has any.
func (m Message) MarshalJSON() ([]byte, error) {
	stored, err := record.JSON(m.Message)
	if err != nil || len(m.Questions) == 0 {
		return stored, err
	}
	fields := record.Fields(json.RawMessage(stored))
	if fields["questions"], err = json.Marshal(m.Questions); err != nil {
		return nil, err
	}
	return json.Marshal(fields)
}

// A Question is a stored question with its state.
type Question struct {
	*record.Question
	State string
}

// MarshalJSON writes the question as clients get it: flat, and without what only the store needs.
func (q Question) MarshalJSON() ([]byte, error) {
	fields := record.Fields(struct {
		*record.Question
		record.Parsed
		State    string `json:"state"`
		Orphaned bool   `json:"orphaned"`
	}{Question: q.Question, Parsed: q.Parsed, State: q.State})
	for _, name := range []string{"id", "project_id", "parsed", "aliases", "line"} {
		delete(fields, name)
	}
	return json.Marshal(fields)
}

func (t *thread) questionsWhere(matches func(*record.Question) bool) []Question {
	found := []Question{}
	for _, q := range t.questions {
		if matches(q) {
			found = append(found, Question{q, t.stateOf(q)})
		}
	}
	return found
}

func (t *thread) questionsOf(m *record.Message) []Question {
	return t.questionsWhere(func(q *record.Question) bool { return q.MessageID == m.ID })
}

func (t *thread) view() Thread {
	root := t.root()
	view := Thread{ID: t.id, Project: t.project.ref(), Subject: root.Subject, Name: root.ThreadName, ResolvedAt: root.ResolvedAt}
	for _, m := range t.messages {
		message := Message{Message: m, Questions: t.questionsOf(m)}
		if m.ByPerson() {
			message.Recipient, message.ReceivedAt = t.recipient(m), t.receivedAt(m)
		}
		view.Messages = append(view.Messages, message)
	}
	return view
}

// Thread returns a thread without counting as a read by anyone.
func (s *Store) Thread(id string) (Thread, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	t, err := s.thread(id)
	if err != nil {
		return Thread{}, err
	}
	return t.view(), nil
}

// Resolve resolves or reopens the thread that a message is in.
func (s *Store) Resolve(messageID string, resolved bool) (Summary, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, _, err := s.message(messageID)
	if err != nil {
		return Summary{}, err
	}
	if t.resolved() != resolved {
		root := *t.root()
		if root.ResolvedAt = ""; resolved {
			root.ResolvedAt = record.Optional(record.Now())
		}
		err = s.commit(t.project, &root)
	}
	return t.row.Summary, err
}

// Seen notes that the person has looked at a thread's messages, up to this one if it is given.
func (s *Store) Seen(threadID, messageID string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, err := s.thread(threadID)
	if err != nil {
		return err
	}
	root, upTo := *t.root(), t.last(func(m *record.Message) bool { return messageID == "" || m.ID == messageID })
	if t.row.Unseen == 0 || upTo == nil || upTo.FirstSeq <= root.PersonSeenSeq {
		return nil
	}
	root.PersonSeenSeq = upTo.FirstSeq
	return s.commit(t.project, &root)
}

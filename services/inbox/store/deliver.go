package store

import (
	"cmp"
	"slices"

	"plannotator/services/inbox/record"
)

// recipient is whom the person's message is for.
func (t *thread) recipient(m *record.Message) record.Agent {
	if m.To != nil {
		if wrote := t.last(bySession(m.To.Session)); wrote != nil {
			return wrote.Author.Agent
		}
		return record.Agent{Host: m.To.Host, Session: m.To.Session}
	}
	asked := t.message(string(m.ReplyTo))
	if asked == nil || asked.ByPerson() {
		asked = t.last(func(other *record.Message) bool { return byAgent(other) && other.FirstSeq < m.FirstSeq })
	}
	return cmp.Or(asked, t.root()).Author.Agent
}

// received reports whether any agent that may take the person's message has had it.
func (t *thread) received(m *record.Message) bool {
	return m.Delivery != nil || m.To == nil && m.FirstSeq <= t.root().AgentCheckedSeq
}

// receivedAt is when that was or, if the thread has been read again since, a time by which it was.
func (t *thread) receivedAt(m *record.Message) record.Optional {
	switch {
	case m.Delivery != nil:
		return record.Optional(m.Delivery.At)
	case t.received(m):
		return cmp.Or(t.root().AgentCheckedAt, record.Optional(m.CreatedAt))
	}
	return ""
}

// owed reports whether the person's message has yet to reach its own recipient.
func (t *thread) owed(m *record.Message) bool {
	return m.ByPerson() && m.Delivery == nil && (m.WakeOwed || !t.received(m))
}

func delivered(m *record.Message, to record.Agent) *record.Message {
	changed := *m
	changed.WakeOwed, changed.Delivery = false, &record.Delivery{State: "delivered", Host: to.Host, Session: to.Session, At: record.Now()}
	return &changed
}

// markRead notes that a session has been given a thread's messages up to seq. What is for another session stays owed.
func (s *Store) markRead(t *thread, session record.Optional, seq int64) error {
	var records []record.Record
	root := *t.root()
	for _, m := range t.messages {
		if m.FirstSeq > seq || !t.owed(m) {
			continue
		}
		to := t.recipient(m)
		if m.To != nil {
			if to.Session == session {
				records = append(records, delivered(m, to))
			}
			continue
		}
		if forAnother := session != "" && to.Session != "" && to.Session != session; forAnother != m.WakeOwed {
			changed := *m
			changed.WakeOwed = forAnother
			records = append(records, &changed)
		}
		root.AgentCheckedSeq = max(root.AgentCheckedSeq, m.FirstSeq)
	}
	if root.AgentCheckedSeq > t.root().AgentCheckedSeq {
		root.AgentCheckedAt = record.Optional(record.Now())
		records = append(records, &root)
	}
	return s.commit(t.project, records...)
}

// Read returns a thread to an agent's session, which then has the replies in it.
func (s *Store) Read(threadID string, session record.Optional) (Thread, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, err := s.thread(threadID)
	if err != nil {
		return Thread{}, err
	}
	_ = s.markRead(t, session, s.journal.Seq()) // a full disk must not keep a reply from its reader
	return t.view(), nil
}

// A Wait says which replies an agent is after: those in one thread, or in all of a session's open threads.
type Wait struct {
	ThreadID string
	Session  record.Optional
	Cursor   *int64
}

// An Outcome is how a [Wait] stands.
type Outcome struct {
	Reply     *record.Message
	Questions []Question // that Reply answers
	Resolved  bool
	ThreadIDs []string
	Cursor    int64
}

// Take returns the oldest reply that w is after, and notes it as read.
func (s *Store) Take(w Wait) (Outcome, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	var threads []*thread
	if w.ThreadID != "" {
		t, err := s.thread(w.ThreadID)
		if err != nil {
			return Outcome{}, err
		}
		threads = []*thread{t}
	} else {
		for _, t := range s.bySession[w.Session] {
			if !t.resolved() {
				threads = append(threads, t)
			}
		}
	}
	outcome := Outcome{Cursor: s.journal.Seq(), ThreadIDs: []string{}}
	for _, t := range threads {
		outcome.ThreadIDs = append(outcome.ThreadIDs, t.id)
		if m := t.nextReply(w); m != nil && (outcome.Reply == nil || m.FirstSeq < outcome.Reply.FirstSeq) {
			outcome.Reply = m
		}
	}
	slices.Sort(outcome.ThreadIDs)
	reply := outcome.Reply
	if reply == nil {
		outcome.Resolved = w.ThreadID != "" && threads[0].resolved()
		return outcome, nil
	}
	t := s.threads[reply.ThreadID]
	outcome.Cursor = reply.FirstSeq
	outcome.Questions = t.questionsWhere(func(q *record.Question) bool { return string(q.SentReplyID) == reply.ID })
	_ = s.markRead(t, w.Session, reply.FirstSeq) // as in Read
	return outcome, nil
}

func (t *thread) nextReply(w Wait) *record.Message {
	var bound int64
	if w.Cursor != nil {
		bound = *w.Cursor
	} else if own := cmp.Or(t.last(bySession(w.Session)), t.last(byAgent)); own != nil {
		bound = own.FirstSeq
	}
	for _, m := range t.messages {
		if m.ByPerson() && m.FirstSeq > bound && (m.To == nil || m.To.Session == w.Session) {
			return m
		}
	}
	return nil
}

// An Owed message has yet to reach the session that it is for.
type Owed struct {
	*record.Message
	ThreadSubject record.Optional
}

// Pending returns what a session has yet to be given, oldest first.
func (s *Store) Pending(session record.Optional) (pending []Owed) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, t := range s.bySession[session] {
		for _, m := range t.messages {
			if t.owed(m) && t.recipient(m).Session == session {
				pending = append(pending, Owed{m, t.root().Subject})
			}
		}
	}
	slices.SortFunc(pending, func(a, b Owed) int { return cmp.Compare(a.FirstSeq, b.FirstSeq) })
	return pending
}

// Deliver notes that a session has taken the person's message as its turn. It can be repeated.
func (s *Store) Deliver(id string, to record.Agent) (*record.Delivery, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, m, err := s.message(id)
	if err != nil {
		return nil, err
	}
	if !m.ByPerson() || t.recipient(m).Session != to.Session {
		return nil, Invalid("%s is not a reply to this session", id)
	}
	if m.Delivery == nil {
		m = delivered(m, to)
		err = s.commit(t.project, m)
	}
	return m.Delivery, err
}

// WroteIn returns how a session signed its messages in a project, if it wrote there.
func (s *Store) WroteIn(projectID string, session record.Optional) (record.Agent, bool) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, t := range s.bySession[session] {
		if m := t.last(bySession(session)); m != nil && t.project.ID == projectID {
			return m.Author.Agent, true
		}
	}
	return record.Agent{}, false
}

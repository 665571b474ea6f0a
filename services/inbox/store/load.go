package store

import (
	"fmt"
	"slices"

	"plannotator/libs/datadir"
	"plannotator/services/inbox/journal"
	"plannotator/services/inbox/record"
)

// Open reads the Inbox in the data directory, and finishes or forgets whatever a crash left half done.
func Open(data datadir.Dir) (*Store, error) {
	j, folders, err := journal.Open(data.Join("inbox"))
	if err != nil {
		return nil, fmt.Errorf("cannot read the Inbox: %w", err)
	}
	count := 0
	for _, folder := range folders {
		count += len(folder.Records)
	}
	s := &Store{
		data: data, journal: j, projects: map[string]*project{}, threads: map[string]*thread{}, threadOf: make(map[string]*thread, count),
		bySession: map[record.Optional][]*thread{}, decisions: map[string]*record.Decision{}, annotations: map[string]*record.Annotation{},
	}
	for _, folder := range folders {
		isProject := func(r record.Record) bool { _, is := r.(*record.Project); return is }
		if at := slices.IndexFunc(folder.Records, isProject); at >= 0 {
			p := newProject(folder.Records[at].(*record.Project), folder.Name)
			s.apply(p, folder.Records)
			s.repair(p)
		}
	}
	return s, nil
}

func newProject(r *record.Project, folder string) *project {
	return &project{Project: r, folder: folder, messageKeys: map[record.Optional]string{}, decisionKeys: map[record.Optional]string{}}
}

// apply takes in records of one project, oldest first. Messages go first: a question or annotation
// is written before the message that completes it, and means nothing without it.
func (s *Store) apply(p *project, records []record.Record) {
	touched := map[*thread]bool{}
	for _, r := range records {
		if m, is := r.(*record.Message); is {
			touched[s.applyMessage(p, m)] = true
		}
	}
	for _, r := range records {
		switch r := r.(type) {
		case *record.Project:
			p.Project, s.projects[r.ID] = r, p
		case *record.Decision:
			s.applyDecision(p, r)
		case *record.Question:
			touched[s.applyQuestion(r)] = true
		case *record.Annotation:
			s.applyAnnotation(r)
		}
	}
	delete(touched, nil)
	for t := range touched {
		t.row = t.summarise()
	}
}

func (s *Store) applyMessage(p *project, m *record.Message) *thread {
	t := s.threads[m.ThreadID]
	if t == nil {
		// If a thread's first line is unreadable, its next message stands in for it.
		t = &thread{id: m.ThreadID, project: p}
		s.threads[t.id], p.threads = t, append(p.threads, t)
	}
	t.seq = max(t.seq, m.Seq)
	if s.threadOf[m.ID] == t {
		t.messages[t.indexOf(m.ID)] = m
		return t
	}
	s.threadOf[m.ID], t.messages = t, append(t.messages, m)
	for _, a := range m.Attachments {
		s.threadOf[a.ID] = t
	}
	if m.IdempotencyKey != "" {
		p.messageKeys[m.IdempotencyKey] = m.ID
	}
	if session := sessionOf(m); session != "" && !slices.Contains(s.bySession[session], t) {
		s.bySession[session] = append(s.bySession[session], t)
	}
	return t
}

// sessionOf returns the session that wrote a message, or that it is addressed to.
func sessionOf(m *record.Message) record.Optional {
	if m.To != nil {
		return m.To.Session
	}
	return m.Author.Session
}

func (s *Store) applyQuestion(q *record.Question) *thread {
	t := s.threadOf[q.MessageID]
	if t == nil {
		return nil
	}
	if q.SentReplyID != "" && s.threadOf[string(q.SentReplyID)] == nil {
		q.SentReplyID, q.SentRevision = "", 0
		if s.decisions[string(q.DecisionID)] == nil {
			q.DecisionID = ""
		}
	}
	t.seq = max(t.seq, q.Seq)
	if at := slices.IndexFunc(t.questions, func(other *record.Question) bool { return other.ID == q.ID }); at >= 0 {
		t.questions[at] = q
	} else {
		t.questions = append(t.questions, q)
	}
	return t
}

func (s *Store) applyAnnotation(a *record.Annotation) {
	t := s.threads[a.ThreadID]
	if t == nil {
		return
	}
	if s.threadOf[string(a.SentReplyID)] == nil {
		a.SentReplyID = ""
	}
	if s.annotations[a.ID] == nil {
		t.annotations = append(t.annotations, a.ID)
	}
	s.annotations[a.ID], t.seq = a, max(t.seq, a.Seq)
}

func (s *Store) applyDecision(p *project, d *record.Decision) {
	if s.decisions[d.ID] == nil {
		p.decisions = append(p.decisions, d.ID)
	}
	if s.decisions[d.ID] = d; d.IdempotencyKey != "" {
		p.decisionKeys[d.IdempotencyKey] = d.ID
	}
}

// repair writes the decisions that a crash cut off: that of a sent answer, and the end of a replaced one.
func (s *Store) repair(p *project) {
	var missing []record.Record
	for _, t := range p.threads {
		for _, q := range t.questions {
			if q.DecisionID != "" && q.State() == record.Sent && s.decisions[string(q.DecisionID)] == nil {
				missing = append(missing, t.decisionOf(q))
			}
		}
	}
	for _, id := range p.decisions {
		if old := s.decisions[string(s.decisions[id].ReplacesID)]; old != nil && old.State == record.Current {
			missing = append(missing, ended(old, record.Replaced, id))
		}
	}
	_ = s.commit(p, missing...) // on a full disk, the next start tries again
}

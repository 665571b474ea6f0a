package store

import (
	"fmt"
	"slices"
	"strings"

	"plannotator/libs/feedback"
	"plannotator/libs/question"
	"plannotator/services/inbox/record"
)

// A Pick answers a question, or with no Answer clears it. Revision is the one that the person saw.
type Pick struct {
	Key      string           `json:"key"`
	Revision int              `json:"revision"`
	Answer   *question.Answer `json:"answer"`
}

// A Reply is what the person sends.
type Reply struct {
	Idempotency string `json:"idempotency_key"`
	Words       string `json:"words"`
	// Picks are made first. One without an answer only confirms its revision.
	Picks []Pick `json:"questions"`
	// Feedback writes up the annotations that AnnotationIDs names.
	Feedback      string   `json:"feedback"`
	AnnotationIDs []string `json:"annotation_ids"`
}

func errResolved() error {
	return Refuse("thread_resolved", "this thread is resolved; reopen it first")
}

// changeable returns a copy of a question that the person may still change.
func (t *thread) changeable(messageID, key string) (*record.Question, error) {
	at := slices.IndexFunc(t.questions, func(q *record.Question) bool { return q.MessageID == messageID && q.Key == key })
	switch {
	case at < 0:
		return nil, notFound("question", key)
	case t.resolved():
		return nil, errResolved()
	case t.questions[at].State() == record.Sent:
		return nil, Refuse("question_already_sent", "this answer has been sent")
	}
	return new(*t.questions[at]), nil
}

func (t *thread) picked(messageID string, pick Pick) (*record.Question, error) {
	q, err := t.changeable(messageID, pick.Key)
	if err != nil {
		return nil, err
	}
	if pick.Revision != q.Revision {
		return nil, Refuse("question_revision_conflict", "this answer was changed in another window")
	}
	q.Revision++
	q.Answer, q.PickedBy, q.PickedAt = nil, nil, ""
	if pick.Answer == nil {
		return q, nil
	}
	if err := q.Asked().Accepts(*pick.Answer); err != nil {
		return nil, Invalid("%v", err)
	}
	if answer := *pick.Answer; !answer.Empty() {
		answer.Prompt, answer.Selected = q.Prompt, append([]string{}, answer.Selected...)
		q.Answer, q.PickedBy, q.PickedAt = &answer, &record.Picker{ID: record.ByPerson}, record.Optional(record.Now())
	}
	return q, nil
}

// Pick saves answers to a message's questions without sending them, and returns its questions.
func (s *Store) Pick(messageID string, picks []Pick) ([]Question, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, m, err := s.message(messageID)
	if err == nil {
		err = s.pick(t, m, picks)
	}
	if err != nil {
		return nil, err
	}
	return t.questionsOf(m), nil
}

func (s *Store) pick(t *thread, m *record.Message, picks []Pick) error {
	var records []record.Record
	for _, pick := range picks {
		q, err := t.picked(m.ID, pick)
		if err != nil {
			return err
		}
		records = append(records, q)
	}
	return s.commit(t.project, records...)
}

// sentBefore returns the person's message that was stored under this key, if there is one.
func (s *Store) sentBefore(t *thread, key string, same func(*record.Message) bool) (*record.Message, error) {
	if strings.TrimSpace(key) == "" {
		return nil, Invalid("idempotency_key is required")
	}
	id := t.project.messageKeys[record.Optional(key)]
	if id == "" {
		return nil, nil
	}
	if m := t.message(id); m != nil && m.ByPerson() && same(m) {
		return m, nil
	}
	return nil, keyReused(record.Optional(key))
}

func (t *thread) byPerson(key string) *record.Message {
	return &record.Message{
		ID: record.NewID("msg"), ProjectID: t.project.ID, ThreadID: t.id, Author: record.Author{Kind: record.ByPerson},
		CreatedAt: record.Now(), IdempotencyKey: record.Optional(key),
	}
}

// Reply sends the person's words and annotations to a message's author, with every pick that waits for that session.
func (s *Store) Reply(messageID string, reply Reply) (sent *record.Message, replayed bool, err error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, asked, err := s.message(messageID)
	if err != nil {
		return nil, false, err
	}
	words := strings.TrimSpace(reply.Words)
	same := func(m *record.Message) bool { return string(m.ReplyTo) == messageID && strings.Contains(m.Body, words) }
	if sent, err = s.sentBefore(t, reply.Idempotency, same); sent != nil || err != nil {
		return sent, sent != nil, err
	}
	if t.resolved() {
		return nil, false, errResolved()
	}
	if err := s.confirm(t, asked, reply.Picks); err != nil {
		return nil, false, err
	}

	sent = t.byPerson(reply.Idempotency)
	sent.ReplyTo = record.Optional(messageID)
	answers := t.answersFor(t.recipient(sent).Session, sent)
	annotations, err := s.sentWith(t, sent, reply.AnnotationIDs)
	if err != nil {
		return nil, false, err
	}
	sent.Body = feedback.Join(answers.headline(), words, feedback.Join(answers.sections...), reply.Feedback)
	if sent.Body == "" {
		return nil, false, Invalid("there is nothing to send: pick an answer or write a reply")
	}
	// The reply's line is what makes it all count, and the next start writes any decision that a crash cut off.
	return sent, false, s.commit(t.project, slices.Concat(answers.questions, annotations, []record.Record{sent}, answers.decisions)...)
}

func (s *Store) confirm(t *thread, m *record.Message, picks []Pick) error {
	for _, pick := range picks {
		if _, err := t.picked(m.ID, pick); err != nil {
			return err
		}
	}
	return s.pick(t, m, slices.DeleteFunc(slices.Clone(picks), func(pick Pick) bool { return pick.Answer == nil }))
}

// answers is what a reply makes of the picks that it carries.
type answers struct {
	questions, decisions []record.Record
	sections             []string
	answered             int
}

func (a answers) headline() string {
	switch a.answered {
	case 0:
		return ""
	case 1:
		return "Answered 1 question."
	}
	return fmt.Sprintf("Answered %d questions.", a.answered)
}

func (t *thread) answersFor(session record.Optional, reply *record.Message) (a answers) {
	for _, m := range t.messages {
		if m.Author.Session != session {
			continue
		}
		var asked []question.Question
		var given []question.Answer
		for _, stored := range t.questionsOf(m) {
			q := *stored.Question
			asked = append(asked, q.Asked())
			if q.State() == record.Sent {
				// Reported before, so it is neither repeated nor unanswered. A settled question keeps its number in the same way.
				asked[len(asked)-1].Choices = []question.Choice{{Label: "sent", Settled: true}}
			}
			if q.State() != record.Picked {
				continue
			}
			given = append(given, *q.Answer)
			q.SentRevision, q.SentReplyID = q.Revision, record.Optional(reply.ID)
			if q.Answer.Answered() {
				a.answered++
				if q.RecordsDecision() && q.DecisionID == "" {
					q.DecisionID = record.Optional(record.NewID("dec"))
					a.decisions = append(a.decisions, t.decisionOf(&q))
				}
			}
			a.questions = append(a.questions, &q)
		}
		a.sections = append(a.sections, question.Section(asked, given))
	}
	return a
}

// Write stores a new message from the person, for one session alone. admit may refuse it, unless it is a replay.
func (s *Store) Write(threadID string, to record.Addressee, body, key string, admit error) (sent *record.Message, replayed bool, err error) {
	if err := checkBody(body); err != nil {
		return nil, false, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	t, err := s.thread(threadID)
	if err != nil {
		return nil, false, err
	}
	same := func(m *record.Message) bool { return m.Body == body && m.To != nil && m.To.Session == to.Session }
	switch sent, err = s.sentBefore(t, key, same); {
	case sent != nil || err != nil:
		return sent, sent != nil, err
	case t.resolved():
		return nil, false, errResolved()
	case admit != nil:
		return nil, false, admit
	}
	sent = t.byPerson(key)
	sent.Body, sent.To = body, &to
	return sent, false, s.commit(t.project, sent)
}

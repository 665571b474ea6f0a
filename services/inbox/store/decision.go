package store

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"plannotator/libs/question"
	"plannotator/services/inbox/record"
)

func newDecision(p *project, text, reason string, source record.Source) *record.Decision {
	return &record.Decision{
		ID: record.NewID("dec"), ProjectID: p.ID, Text: strings.TrimSpace(text), Reason: record.Optional(strings.TrimSpace(reason)),
		Source: source, State: record.Current, Version: 1, CreatedAt: record.Now(),
	}
}

func checkWording(text, reason string) error {
	if utf8.RuneCountInString(text)+utf8.RuneCountInString(reason) > question.MaxBody {
		return Invalid("a decision and its reason can hold at most %d characters", question.MaxBody)
	}
	return nil
}

func checkDecision(text, reason string) error {
	if strings.TrimSpace(text) == "" {
		return Invalid("the decision's text is blank")
	}
	return checkWording(text, reason)
}

// Wording returns the decision that an answer becomes, unless the person words it otherwise.
func Wording(q *record.Question, asker record.Agent) (text, reason string) {
	if a := q.Answer; a != nil {
		parts := append(slices.Clone(a.Selected), strings.TrimSpace(a.Other), strings.TrimSpace(a.Text))
		text = strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "; ")
	}
	if last, _ := utf8.DecodeLastRuneInString(text); text != "" && !strings.ContainsRune(".!?。！？", last) {
		text += "."
	}
	return text, fmt.Sprintf("Asked by %s: %s", asker.Label(), q.Prompt)
}

func (t *thread) decisionOf(q *record.Question) *record.Decision {
	asker := t.message(q.MessageID).Author.Agent
	text, reason := Wording(q, asker)
	if draft := q.DecisionDraft; draft != nil {
		text, reason = cmp.Or(strings.TrimSpace(string(draft.Text)), text), cmp.Or(strings.TrimSpace(string(draft.Reason)), reason)
	}
	d := newDecision(t.project, text, reason, record.Source{
		Kind: record.FromAnswer, QuestionID: record.Optional(q.ID), MessageID: record.Optional(q.MessageID), ThreadID: record.Optional(t.id), Agent: &asker,
	})
	d.ID = string(q.DecisionID)
	return d
}

// SetRecording sets a question's decision switch or wording. What is nil stays as it is.
func (s *Store) SetRecording(messageID, key string, recording *bool, draft *record.DecisionDraft) ([]Question, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	t, m, err := s.message(messageID)
	if err != nil {
		return nil, err
	}
	q, err := t.changeable(messageID, key)
	if err == nil && draft != nil {
		err = checkWording(string(draft.Text), string(draft.Reason))
	}
	if err != nil {
		return nil, err
	}
	q.DecisionRecording, q.DecisionDraft = cmp.Or(recording, q.DecisionRecording), cmp.Or(draft, q.DecisionDraft)
	err = s.commit(t.project, q)
	return t.questionsOf(m), err
}

// Decide records an agent's own decision in the project that a folder is in.
func (s *Store) Decide(path, text, reason, key string, by record.Agent) (d *record.Decision, in ProjectRef, replayed bool, err error) {
	root, err := RootOf(path)
	if err = cmp.Or(checkDecision(text, reason), err); err != nil {
		return nil, in, false, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.projectFor(root)
	if err != nil {
		return nil, in, false, err
	}
	d = newDecision(p, text, reason, record.Source{Kind: record.ByAgent, Agent: &by})
	d.IdempotencyKey = record.Optional(key)
	if first := s.decisions[p.decisionKeys[d.IdempotencyKey]]; first != nil {
		if first.Text != d.Text || first.Reason != d.Reason {
			return nil, in, false, keyReused(d.IdempotencyKey)
		}
		return first, p.ref(), true, nil
	}
	return d, p.ref(), false, s.commit(p, d)
}

func ended(d *record.Decision, state, replacementID string) *record.Decision {
	changed := *d
	changed.State, changed.ReplacementID, changed.ChangedAt = state, record.Optional(replacementID), record.Optional(record.Now())
	changed.Version++
	return &changed
}

func (s *Store) currentDecision(id string, version int) (*record.Decision, error) {
	switch d := s.decisions[id]; {
	case d == nil:
		return nil, notFound("decision", id)
	case d.Version != version:
		return nil, Refuse("decision_version_conflict", "this decision was changed in another window")
	case d.State != record.Current:
		return nil, Refuse("decision_not_current", "this decision is already %s", d.State)
	default:
		return d, nil
	}
}

// Retire ends a current decision.
func (s *Store) Retire(id string, version int) (*record.Decision, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	d, err := s.currentDecision(id, version)
	if err != nil {
		return nil, err
	}
	d = ended(d, record.Retired, "")
	return d, s.commit(s.projects[d.ProjectID], d)
}

// Replace ends a current decision with a new one, which it returns.
func (s *Store) Replace(id string, version int, text, reason string) (*record.Decision, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	old, err := s.currentDecision(id, version)
	if err = cmp.Or(err, checkDecision(text, reason)); err != nil {
		return nil, err
	}
	p := s.projects[old.ProjectID]
	d := newDecision(p, text, reason, record.Source{Kind: record.ByPerson})
	if d.ReplacesID = record.Optional(id); d.Text == old.Text {
		return nil, Invalid("the new decision says the same as the old one")
	}
	return d, s.commit(p, d, ended(old, record.Replaced, d.ID))
}

// Decisions returns the decisions of one project or, with "", of all, oldest first.
func (s *Store) Decisions(projectID string) []*record.Decision {
	s.mu.RLock()
	defer s.mu.RUnlock()
	decisions := []*record.Decision{}
	for _, d := range s.decisions {
		if projectID == "" || d.ProjectID == projectID {
			decisions = append(decisions, d)
		}
	}
	slices.SortFunc(decisions, func(a, b *record.Decision) int {
		return cmp.Or(cmp.Compare(a.CreatedAt, b.CreatedAt), cmp.Compare(a.ID, b.ID))
	})
	return decisions
}

// An Undecided question becomes a decision once its answer is sent.
type Undecided struct {
	ProjectID string `json:"project_id"`
	ThreadID  string `json:"thread_id"`
	ID        string `json:"question_id"`
	Prompt    string `json:"prompt"`
	State     string `json:"state"`
}

// Undecided returns the questions of one project or of all whose decision switch is on, oldest first.
func (s *Store) Undecided(projectID string) []Undecided {
	s.mu.RLock()
	defer s.mu.RUnlock()
	waiting := []Undecided{}
	for _, t := range s.threads {
		if !t.row.WaitingOnPerson || projectID != "" && t.project.ID != projectID {
			continue
		}
		for _, q := range t.questions {
			if q.RecordsDecision() && q.State() != record.Sent {
				waiting = append(waiting, Undecided{t.project.ID, t.id, q.ID, q.Prompt, q.State()})
			}
		}
	}
	slices.SortFunc(waiting, func(a, b Undecided) int { return cmp.Compare(a.ID, b.ID) })
	return waiting
}

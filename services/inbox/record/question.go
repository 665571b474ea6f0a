package record

import "plannotator/libs/question"

// A Question is one question block of a message, with the person's answer so far.
type Question struct {
	Stored           `json:"-"`
	ID               string        `json:"id"`
	ProjectID        string        `json:"project_id"`
	MessageID        string        `json:"message_id"`
	Key              string        `json:"key"`
	Index            int           `json:"position"`
	Kind             question.Kind `json:"kind"`
	Prompt           string        `json:"prompt"`
	Parsed           Parsed        `json:"parsed"`
	DecisionOnAnswer bool          `json:"decision_on_answer"`
	Stopped          Optional      `json:"stopped"`
	HoldsUp          []string      `json:"holds_up"`
	AskedBy          Optional      `json:"asked_by_agent_id"`

	Answer       *question.Answer `json:"answer"`
	Revision     int              `json:"revision"`
	SentRevision int              `json:"sent_revision"`
	PickedBy     *Picker          `json:"picked_by"`
	PickedAt     Optional         `json:"picked_at"`
	SentReplyID  Optional         `json:"sent_reply_id"`

	DecisionID        Optional       `json:"decision_id"`
	DecisionRecording *bool          `json:"decision_recording,omitempty"`
	DecisionDraft     *DecisionDraft `json:"decision_draft,omitempty"`
}

// Parsed is the rest of a question's block.
type Parsed struct {
	Context        Optional   `json:"context"`
	Choices        []Choice   `json:"choices"`
	Aliases        [][]string `json:"aliases"`
	Recommendation Optional   `json:"recommendation"`
	SuggestedText  Optional   `json:"suggested_text"`
	Line           int        `json:"line"`
}

// A Choice is one answer on offer.
type Choice struct {
	Label       string   `json:"label"`
	Description Optional `json:"description"`
	Recommended bool     `json:"recommended"`
	Settled     bool     `json:"settled"`
}

// A Picker is who answered, which is always the person.
type Picker struct {
	ID   string   `json:"id"`
	Name Optional `json:"name"`
}

// A DecisionDraft is the person's own wording for the decision that an answer will become.
type DecisionDraft struct {
	Text   Optional `json:"text"`
	Reason Optional `json:"reason"`
}

// NewQuestion returns the unanswered record of the question at index in m.
func NewQuestion(m *Message, index int, q question.Question) *Question {
	choices := make([]Choice, len(q.Choices))
	for i, c := range q.Choices {
		choices[i] = Choice{c.Label, Optional(c.Description), c.Recommended, c.Settled}
	}
	return &Question{
		ID: m.ID + "/" + q.Key, ProjectID: m.ProjectID, MessageID: m.ID, Key: q.Key, Index: index, Kind: q.Kind, Prompt: q.Prompt,
		Parsed: Parsed{
			Context: Optional(q.Context), Choices: choices, Aliases: make([][]string, len(choices)),
			Recommendation: Optional(q.Recommendation), SuggestedText: Optional(q.Suggested), Line: q.Line,
		},
		DecisionOnAnswer: q.DecisionOnAnswer, Stopped: Optional(q.Stopped), HoldsUp: append([]string{}, q.HoldsUp...), AskedBy: m.Author.Session,
	}
}

// Identity implements [Record].
func (q *Question) Identity() (kind, id string) { return "question", q.ID }

// Asked returns the question in the form that answers are checked against and reported with.
func (q *Question) Asked() question.Question {
	asked := question.Question{Key: q.Key, Kind: q.Kind, Prompt: q.Prompt, Line: q.Parsed.Line, Suggested: string(q.Parsed.SuggestedText)}
	for _, c := range q.Parsed.Choices {
		asked.Choices = append(asked.Choices, question.Choice{Label: c.Label, Recommended: c.Recommended, Settled: c.Settled})
	}
	return asked
}

// The states of a question.
const (
	Open   = "open"
	Picked = "picked"
	Sent   = "sent"
	Closed = "closed"
)

// State is the question's state while its thread is not resolved.
func (q *Question) State() string {
	switch {
	case q.Answer == nil:
		return Open
	case q.Revision > 0 && q.SentRevision == q.Revision:
		return Sent
	}
	return Picked
}

// RecordsDecision reports whether the card's decision switch is on.
func (q *Question) RecordsDecision() bool {
	if q.DecisionRecording != nil {
		return *q.DecisionRecording
	}
	return q.DecisionOnAnswer
}

package record

// A Decision is something settled in a project.
type Decision struct {
	Stored         `json:"-"`
	ID             string   `json:"id"`
	ProjectID      string   `json:"project_id"`
	Text           string   `json:"text"`
	Reason         Optional `json:"reason"`
	Source         Source   `json:"source"`
	State          string   `json:"state"`
	Version        int      `json:"version"`
	ReplacesID     Optional `json:"replaces_id"`
	ReplacementID  Optional `json:"replacement_id"`
	CreatedAt      string   `json:"created_at"`
	ChangedAt      Optional `json:"changed_at"`
	IdempotencyKey Optional `json:"idempotency_key"`
}

// The states of a decision.
const (
	Current  = "current"
	Replaced = "replaced"
	Retired  = "retired"
)

// FromAnswer is the kind of source of a decision that a question recorded.
const FromAnswer = "answer"

// A Source says where a decision came from. Kind is [FromAnswer], [ByAgent] or [ByPerson].
type Source struct {
	Kind       string   `json:"kind"`
	QuestionID Optional `json:"question_id"`
	MessageID  Optional `json:"message_id"`
	ThreadID   Optional `json:"thread_id"`
	Agent      *Agent   `json:"agent"`
}

// Identity implements [Record].
func (d *Decision) Identity() (kind, id string) { return "decision", d.ID }

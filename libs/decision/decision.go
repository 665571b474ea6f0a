// Package decision defines how a review ends.
package decision

import "slices"

// An Outcome is what the reviewer chose. The zero value is no decision, and never an approval.
type Outcome string

// The outcomes, as --json prints them.
const (
	Approved  Outcome = "approved"
	Annotated Outcome = "annotated"
	Dismissed Outcome = "dismissed"
)

// A Surface is the kind of thing reviewed.
type Surface string

// The surfaces.
const (
	Plan    Surface = "plan"
	File    Surface = "annotate"
	Message Surface = "annotate-last"
	Code    Surface = "review"
	Archive Surface = "archive"
	Goal    Surface = "goal-setup"
)

// A Decision is the result of one review.
type Decision struct {
	ID      string  `json:"id"`
	Outcome Outcome `json:"decision"`
	Surface Surface `json:"surface"`
	Target  string  `json:"target,omitempty"`
	// TargetKind says what Target is: File, Files, Folder or URL.
	TargetKind string `json:"targetKind,omitempty"`
	// Feedback is markdown: the change request, or the notes of an approval.
	Feedback    string `json:"feedback,omitempty"`
	Counts      Counts `json:"counts"`
	AnswersOnly bool   `json:"answersOnly,omitempty"`
	// NothingToSend marks feedback that only says that there is none.
	NothingToSend  bool   `json:"nothingToSend,omitempty"`
	PermissionMode string `json:"permissionMode,omitempty"`
	AgentSwitch    string `json:"agentSwitch,omitempty"`
	// RecordFile is the path of a readable copy, if one was stored.
	RecordFile string `json:"recordFile,omitempty"`
}

// Counts says what the feedback holds.
type Counts struct {
	Annotations int `json:"annotations"`
	External    int `json:"external"`
	Images      int `json:"images"`
}

// IsLong reports whether a host may cut the feedback short.
// The strictest host allows 10,000 characters, the prompt around the feedback included.
func (d Decision) IsLong() bool { return len(d.Feedback) > 9_000 }

// KnownPermissionMode reports whether an approval may put Claude Code in this mode.
func KnownPermissionMode(mode string) bool {
	return slices.Contains([]string{"acceptEdits", "auto", "bypassPermissions", "default"}, mode)
}

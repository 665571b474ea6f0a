package annotation

import "plannotator/libs/anchor"

// Placed is an annotation together with where it stands in the current text.
type Placed struct {
	Annotation
	// Round is the round in which it was sent, or 0 while it is a draft.
	Round int `json:"round,omitempty"`
	// Undelivered says that no caller took its round, and that the agent has not answered it since.
	Undelivered bool `json:"undelivered,omitempty"`
	// State says what became of the text that it is about: its passage, else its file, else the whole subject.
	State anchor.State `json:"state"`
	// Place is nil for an annotation about a whole file or review.
	Place *Place `json:"place,omitempty"`
	// Applied says whether a deletion, replacement or edit that was sent has been made.
	Applied *bool `json:"applied,omitempty"`
	// Diff is the unified diff of a direct edit.
	Diff string `json:"diff,omitempty"`
	// Followed is the earlier comment that Follows names.
	Followed *Annotation `json:"-"`
}

// A Place says what became of an annotated passage. Passage is empty for [anchor.Unplaced].
type Place struct {
	State anchor.State `json:"-"`
	Start int          `json:"-"`
	End   int          `json:"-"`
	Passage
}

// A Passage describes a range of a text to people and agents.
type Passage struct {
	// Path is set if the file has been renamed since it was annotated.
	Path      string `json:"path,omitempty"`
	Text      string `json:"text,omitempty"`
	StartLine int    `json:"startLine,omitempty"`
	EndLine   int    `json:"endLine,omitempty"`
	// Before and After tell Text from its twins on the same lines. They are empty if it has none.
	Before string `json:"-"`
	After  string `json:"-"`
	// At is whatever the service's page needs in order to mark the passage.
	At any `json:"at,omitempty"`
}

// CurrentPath is where the annotated file is now.
func (p Placed) CurrentPath() string {
	if p.Place != nil && p.Place.Path != "" {
		return p.Place.Path
	}
	return p.Path
}

// Outdated reports whether the annotated passage is gone or cannot be found.
func (p Placed) Outdated() bool {
	return p.State == anchor.Removed || p.State == anchor.Unplaced
}

// Package annotation defines what a reviewer or a tool says about a document or a diff.
package annotation

import (
	"crypto/sha256"
	"encoding/base32"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"plannotator/libs/anchor"
	"plannotator/libs/question"
)

// A Kind says what an annotation asks for.
type Kind string

// The kinds.
const (
	Comment     Kind = "comment"
	Deletion    Kind = "deletion"
	Replacement Kind = "replacement"
	Label       Kind = "label"
	Answer      Kind = "answer"
	DirectEdit  Kind = "edit"
)

// MaxText is the size limit of an annotation's words, and of its replacement.
const MaxText = 256 << 10

// An Annotation is words plus, unless it is about a whole file or review, an anchor.
type Annotation struct {
	ID   string `json:"id"`
	Kind Kind   `json:"kind"`
	Text string `json:"text,omitempty"`
	// Replacement is suggested text or code. An empty one suggests removing the passage.
	Replacement *string          `json:"replacement,omitempty"`
	Label       string           `json:"label,omitempty"`
	Images      []Image          `json:"images,omitempty"`
	Answer      *question.Answer `json:"answer,omitempty"`
	Edit        *Edit            `json:"edit,omitempty"`

	// Path and Side name the text annotated. A review of one document leaves both empty.
	Path   string         `json:"path,omitempty"`
	Side   string         `json:"side,omitempty"`
	Anchor *anchor.Anchor `json:"anchor,omitempty"`
	// Quote, StartLine and EndLine describe the passage as it was when it was annotated.
	Quote     string `json:"quote,omitempty"`
	StartLine int    `json:"startLine,omitempty"`
	EndLine   int    `json:"endLine,omitempty"`
	// Detail holds what only one service understands.
	Detail map[string]any `json:"detail,omitempty"`
	// Posted is the object that a tool sent, which the external API gives back.
	Posted map[string]any `json:"posted,omitempty"`

	// Source names the tool that posted the annotation. It is empty for the reviewer's own.
	Source    string `json:"source,omitempty"`
	Author    string `json:"author,omitempty"`
	InReplyTo string `json:"inReplyTo,omitempty"`
	CreatedAt int64  `json:"createdAt"`
	// Reworded marks a tool's annotation that holds the reviewer's words, which the tool cannot take away.
	Reworded bool `json:"reworded,omitempty"`
	// Unfinished marks half-typed words, whose editor opens again after a restart.
	Unfinished bool `json:"unfinished,omitempty"`

	// Follows is the id of the earlier round's comment that this one answers or repeats.
	Follows string `json:"follows,omitempty"`
	// Resolved and Replies are set only once the annotation has been sent.
	Resolved bool    `json:"resolved,omitempty"`
	Replies  []Reply `json:"replies,omitempty"`
}

// An Image is an attachment, kept in the data directory.
type Image struct {
	Path string `json:"path"`
	Name string `json:"name"`
}

// An Edit is a rewrite of a whole text by the reviewer, as two revisions.
type Edit struct {
	From string `json:"from"`
	To   string `json:"to"`
}

// A Reply is the agent's answer to a comment.
type Reply struct {
	Author    string `json:"author"`
	Text      string `json:"text"`
	CreatedAt int64  `json:"createdAt"`
}

// ShortID is the id that feedback gives the agent for `plannotator reply`.
func (a Annotation) ShortID() string {
	sum := sha256.Sum256([]byte(a.ID))
	return strings.ToLower(base32.StdEncoding.EncodeToString(sum[:5])[:6])
}

// Blank reports whether the annotation says nothing yet, and so stays out of the feedback.
func (a Annotation) Blank() bool {
	switch {
	case a.Answer != nil:
		return a.Answer.Empty()
	case a.Edit != nil:
		return a.Edit.From == a.Edit.To
	}
	return a.Kind != Deletion && strings.TrimSpace(a.Text) == "" && a.Label == "" && len(a.Images) == 0 &&
		(a.Replacement == nil || *a.Replacement == a.Quote)
}

// SaysTheSame reports whether b asks for just what a does, wherever either stands.
func (a Annotation) SaysTheSame(b Annotation) bool {
	return a.Kind == b.Kind && a.Text == b.Text && a.Label == b.Label && slices.Equal(a.Images, b.Images) &&
		reflect.DeepEqual([]any{a.Replacement, a.Answer, a.Edit}, []any{b.Replacement, b.Answer, b.Edit})
}

// Summary is the annotation's words or, if it has none, what it asks for.
func (a Annotation) Summary() string {
	switch {
	case a.Label != "" && a.Kind == Label:
		return a.Label
	case a.Text != "":
		return a.Text
	case a.Kind == Deletion:
		return "Remove this"
	case a.Replacement != nil:
		return "Replace this with: " + *a.Replacement
	case a.Edit != nil:
		return "Direct edit"
	}
	return a.Label
}

// Validate refuses an annotation that cannot be stored as it is.
func (a Annotation) Validate() error {
	switch {
	case a.ID == "" || len(a.ID) > 100:
		return errors.New("an annotation needs an id of at most 100 characters")
	case !slices.Contains([]Kind{Comment, Deletion, Replacement, Label, Answer, DirectEdit}, a.Kind):
		return fmt.Errorf("unknown kind of annotation %q", a.Kind)
	case len(a.Text) > MaxText || a.Replacement != nil && len(*a.Replacement) > MaxText:
		return fmt.Errorf("a comment can hold at most %d KB", MaxText>>10)
	case (a.Kind == Answer) != (a.Answer != nil) || (a.Kind == DirectEdit) != (a.Edit != nil):
		return fmt.Errorf("the annotation's content does not fit its kind, %q", a.Kind)
	case a.Answer != nil:
		return a.Answer.Validate()
	}
	return nil
}

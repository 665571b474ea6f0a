package session

import (
	"encoding/json"
	"errors"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/annotation"
	"plannotator/libs/decision"
	"plannotator/libs/thread"
)

// A Form is a subject that keeps what the reviewer enters in the thread's marks, not in annotations.
// POST feedback submits it, and the marks are dropped once the caller has the result.
type Form interface {
	// Result returns the decision's feedback, or says why the form cannot be submitted.
	Result(marks map[string]string) (string, error)
}

// Dismiss is the handler of POST exit, for a subject that has a further name for it.
func (s *Session) Dismiss(c *fiber.Ctx) error { return s.decideHandler(decision.Dismissed)(c) }

var errNoComments = errors.New("this page takes no comments")

// NoComments is all of a [Subject] but Info, Start and Screen, for a page that has no text to comment on.
// Embedded as it is, it makes a read-only [Form].
type NoComments struct{}

func (NoComments) Result(map[string]string) (string, error)         { return "", errNoComments }
func (NoComments) Revision() string                                 { return "" }
func (NoComments) Refresh() error                                   { return nil }
func (NoComments) Document(annotation.Annotation) (Document, bool)  { return nil, false }
func (NoComments) Feedback([]annotation.Placed, bool) string        { return "" }
func (NoComments) Snapshot(thread.Texts) map[string]string          { return nil }
func (NoComments) Decided(decision.Decision, []byte) map[string]any { return nil }

func (NoComments) Attach(*annotation.Annotation, json.RawMessage, thread.Texts) error {
	return errNoComments
}

func (NoComments) External(map[string]any, thread.Texts) (annotation.Annotation, error) {
	return annotation.Annotation{}, errNoComments
}

package session

import (
	"context"
	"encoding/json"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/annotation"
	"plannotator/libs/decision"
	"plannotator/libs/thread"
)

// A Subject is the thing under review. Its methods are called concurrently.
type Subject interface {
	// Info must be quick and must not change.
	Info() Info
	// Start adds the service's own routes under <url>/api and begins its background work,
	// which ends with ctx. It must not block.
	Start(ctx context.Context, s *Session, api fiber.Router)
	// Screen renders what the page shows first.
	Screen() (Screen, error)

	// Revision identifies what the page shows now. Call [Session.Changed] when it changes.
	Revision() string
	// Refresh reads the subject again. A decision on another revision than the resulting one is refused.
	Refresh() error
	// Document returns the current form of the text that a names by its Path and Side.
	Document(a annotation.Annotation) (Document, bool)

	// Attach ties a to what the reviewer selected, in the form that the service's page sends.
	Attach(a *annotation.Annotation, selection json.RawMessage, texts thread.Texts) error
	// External makes an annotation of an object that a tool posted, and fills in the object's defaults.
	External(posted map[string]any, texts thread.Texts) (annotation.Annotation, error)

	// Feedback writes the annotations up for the agent. With none, it says that there is no feedback.
	// replyable says that a next round will follow, so comments get ids that the agent can answer.
	Feedback(annotations []annotation.Placed, replyable bool) string
	// Snapshot records what was reviewed, for the next round: the revision of each text under its Path,
	// and anything else under other keys. Values that are revisions keep their texts.
	Snapshot(texts thread.Texts) map[string]string
	// Decided does what follows a decision, such as saving the plan. request is the body that was
	// posted, if any, and the result joins the answer. A failure here never stops the decision.
	Decided(d decision.Decision, request []byte) map[string]any
}

// A Stateful subject has more to tell open pages than its revision. Call [Session.Changed] when that changes.
type Stateful interface {
	State() any
}

// Info describes a subject.
type Info struct {
	Service string // also the name of its page
	Mode    string // in the registry: "plan", "annotate", "review", "archive" or "goal-setup"
	Surface decision.Surface
	// Identity stays the same across edits and rounds. Drafts are kept under it.
	Identity string
	Heading  string // such as "Plan review"
	Label    string
	// Target and TargetKind are as in a decision.
	Target, TargetKind string
	// Targets lists the files, if Target is several.
	Targets    []string
	CanApprove bool
	// Private keeps no copy of the subject or its feedback once that is delivered.
	Private bool
	// Resume is stored as JSON. The service opens the subject from it after the caller has gone.
	Resume any
}

// A Screen is the part of the first response that a service renders.
type Screen struct {
	Body string // HTML, below the top bar
	Data any    // the page script's boot.data
}

// A Document is one text of a subject as it is now.
type Document interface {
	Text() string
	Revision() string // anchor.Revision of Text
	// Describe describes a byte range of Text. An empty range is where a passage was removed.
	Describe(start, end int) annotation.Passage
}

// A Locator is a document that places some annotations by other means than their range in its text.
type Locator interface {
	// Locate returns nil for an annotation that its anchor should place.
	Locate(a annotation.Placed) *annotation.Place
}

// A Restless subject may change faster than it can be read, as a work tree with a log in it does.
type Restless interface {
	// Rewind goes back to a revision if it still can, so that the round records what the reviewer saw.
	Rewind(revision string)
	// Unseen says what has changed since a revision and how to make it hold still, or is empty.
	Unseen(revision string) string
}

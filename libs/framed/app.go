package framed

import (
	"encoding/json"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/pick"
	"plannotator/libs/thread"
)

// An app has no text on the server. Only the browser knows where its comments stand.
type app struct{ frames *Frames }

// View implements [document.Embedded].
func (app) View() (string, any) { return placeholder, shown{"app"} }

// Attach implements [document.Embedded].
func (app) Attach(a *annotation.Annotation, _ json.RawMessage, _ thread.Texts) error {
	attachUnanchored(a)
	return nil
}

// Describe implements [document.Embedded].
func (app) Describe(int, int) annotation.Passage { return annotation.Passage{} }

// Locate implements [session.Locator].
func (live app) Locate(a annotation.Placed) *annotation.Place {
	return live.frames.sightings.place(a, "")
}

// attachUnanchored gives a an anchor with a quote and no range.
func attachUnanchored(a *annotation.Annotation) {
	if picked, ok := pick.Of(*a); ok && picked.Quote == nil {
		a.Quote = picked.Elements[0].Summary()
	}
	a.Anchor = &anchor.Anchor{Quote: a.Quote}
}

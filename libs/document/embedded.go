package document

import (
	"encoding/json"

	"plannotator/libs/annotation"
	"plannotator/libs/session"
	"plannotator/libs/thread"
)

// An Embedded is one text of a document that shows itself, such as a web page in a frame.
// The set still follows its file, keeps its versions, and moves its anchors from one text to the next.
type Embedded interface {
	// View returns what stands in the page in place of the text, and what the page's script needs to know.
	// The script finds that as view.embedded, which must not be null.
	View() (html string, data any)
	// Attach ties a to a selection. The selection's "revision" has chosen this text.
	Attach(a *annotation.Annotation, selection json.RawMessage, texts thread.Texts) error
	// Describe describes a byte range of the text. An empty range is where a passage was removed.
	Describe(start, end int) annotation.Passage
}

// WithAssets is an [Embedded] that shows other files too. The page reloads it when the count rises.
type WithAssets interface {
	AssetChanges() int
}

// Embedded returns how this text shows itself, or nil.
func (v *Version) Embedded() Embedded { return v.embedded() }

// Locate implements [session.Locator] for an [Embedded] that does.
func (v *Version) Locate(a annotation.Placed) *annotation.Place {
	if locator, ok := v.embedded().(session.Locator); ok {
		return locator.Locate(a)
	}
	return nil
}

func (v *Version) assetChanges() int {
	if embedded, ok := v.embedded().(WithAssets); ok {
		return embedded.AssetChanges()
	}
	return 0
}

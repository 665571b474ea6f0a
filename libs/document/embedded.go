package document

import (
	"encoding/json"

	"plannotator/libs/annotation"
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

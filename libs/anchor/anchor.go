// Package anchor keeps a comment with its text while that text is edited.
//
// A [Mapper] compares two versions of a document or source file and says what became of any
// range. [Search] is the fallback for when only the [Anchor] is left of the old version. Neither
// guesses: a range whose place is in doubt is [Unplaced]. Offsets are bytes.
package anchor

import (
	"crypto/sha256"
	"encoding/hex"
	"unicode/utf8"
)

// contextBytes is how much of the text on each side of a quote an Anchor keeps.
const contextBytes = 64

// Revision names a text by its content.
func Revision(text string) string {
	sum := sha256.Sum256([]byte(text))
	return hex.EncodeToString(sum[:8])
}

// An Anchor is a range of one revision, with enough text to find it again.
type Anchor struct {
	Revision string `json:"revision"`
	Start    int    `json:"start"`
	End      int    `json:"end"`
	Quote    string `json:"quote"`
	Prefix   string `json:"prefix"`
	Suffix   string `json:"suffix"`
}

// New anchors text[start:end]. The range is kept inside the text and widened to whole characters.
func New(text, revision string, start, end int) Anchor {
	start = runeStart(text, start, -1)
	end = runeStart(text, max(start, end), +1)
	return Anchor{
		Revision: revision,
		Start:    start,
		End:      end,
		Quote:    text[start:end],
		Prefix:   text[min(start, runeStart(text, start-contextBytes, +1)):start],
		Suffix:   text[end:max(end, runeStart(text, end+contextBytes, -1))],
	}
}

// runeStart returns the nearest character boundary from at, in the direction of step.
func runeStart(text string, at, step int) int {
	at = min(max(at, 0), len(text))
	for at > 0 && at < len(text) && !utf8.RuneStart(text[at]) {
		at += step
	}
	return at
}

// State says what happened to the text of a range.
type State string

const (
	// Unchanged text survives, though it may have been moved, re-wrapped or re-indented.
	Unchanged State = "unchanged"
	// Changed text was edited. That includes a whole line to which words were added.
	Changed State = "changed"
	// Removed text is gone.
	Removed State = "removed"
	// Unplaced text may survive, but where is in doubt.
	Unplaced State = "unplaced"
)

// A Placement is a range of the new text. For Removed it is empty and marks where the text was;
// for Unplaced it means nothing.
type Placement struct {
	State State `json:"state"`
	Start int   `json:"start"`
	End   int   `json:"end"`
}

var unplaced = Placement{State: Unplaced}

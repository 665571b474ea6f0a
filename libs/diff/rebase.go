package diff

import (
	"strings"

	"plannotator/libs/textdiff"
)

// Rebase returns text, which was written on oldBase, with the changes from oldBase to newBase
// applied. Where both changed the same lines, text wins, so that comparing the result with a later
// version shows how the conflict was resolved.
func Rebase(text, oldBase, newBase string) string {
	if text == oldBase {
		return newBase
	}
	base, ours, theirs := textdiff.SplitLines(oldBase), textdiff.SplitLines(text), textdiff.SplitLines(newBase)
	ourEdits := lineEdits(base, ours)
	var out strings.Builder
	copied, shift := 0, 0 // copied counts lines of ours; shift is its distance from base
	for _, e := range lineEdits(base, theirs) {
		for len(ourEdits) > 0 && ourEdits[0].OldEnd <= e.OldStart && !collide(ourEdits[0], e) {
			shift = ourEdits[0].NewEnd - ourEdits[0].OldEnd
			ourEdits = ourEdits[1:]
		}
		if len(ourEdits) > 0 && collide(ourEdits[0], e) {
			continue
		}
		out.WriteString(strings.Join(ours[copied:e.OldStart+shift], ""))
		out.WriteString(strings.Join(theirs[e.NewStart:e.NewEnd], ""))
		copied = e.OldEnd + shift
	}
	out.WriteString(strings.Join(ours[copied:], ""))
	return out.String()
}

func collide(a, b textdiff.Edit) bool {
	return a.OldStart < b.OldEnd && b.OldStart < a.OldEnd || a.OldStart == b.OldStart && a.OldEnd == b.OldEnd
}

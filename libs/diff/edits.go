package diff

import (
	"slices"
	"strings"
	"unicode"

	"plannotator/libs/textdiff"
)

// compare diffs each hunk, taking two lines as equal if their keys are.
func (f *File) compare(key func(line string) string) []textdiff.Edit {
	keys := func(t Text, start, end int) []string {
		lines := make([]string, end-start)
		for i := range lines {
			lines[i] = key(t.Line(start + i + 1))
		}
		return lines
	}
	var edits []textdiff.Edit
	for _, h := range f.hunks {
		for _, e := range lineEdits(keys(f.old, h.OldStart, h.OldEnd), keys(f.new, h.NewStart, h.NewEnd)) {
			edits = append(edits, textdiff.Edit{
				OldStart: h.OldStart + e.OldStart, OldEnd: h.OldStart + e.OldEnd,
				NewStart: h.NewStart + e.NewStart, NewEnd: h.NewStart + e.NewEnd,
			})
		}
	}
	return slices.Clip(edits)
}

func (f *File) compareIgnoringSpace() []textdiff.Edit {
	return f.compare(func(line string) string {
		return strings.Map(func(r rune) rune {
			if r <= ' ' && unicode.IsSpace(r) {
				return -1
			}
			return r
		}, line)
	})
}

// lineEdits diffs two lists of lines into edits that never touch one another.
func lineEdits(before, after []string) []textdiff.Edit {
	var edits []textdiff.Edit
	for _, e := range textdiff.Tokens(before, after) {
		edits = appendEdit(edits, e)
	}
	for i, e := range edits {
		// An edit may slide over the equal lines around it, short of touching its neighbours.
		above, below := e.NewStart, len(after)-e.NewEnd
		if i > 0 {
			above -= edits[i-1].NewEnd + 1
		}
		if i+1 < len(edits) {
			below = edits[i+1].NewStart - e.NewEnd - 1
		}
		by := 0
		if e.OldStart == e.OldEnd {
			by = slide(after, e.NewStart, e.NewEnd, above, below)
		} else if e.NewStart == e.NewEnd {
			by = slide(before, e.OldStart, e.OldEnd, above, below)
		}
		edits[i] = textdiff.Edit{OldStart: e.OldStart + by, OldEnd: e.OldEnd + by, NewStart: e.NewStart + by, NewEnd: e.NewEnd + by}
	}
	return edits
}

// appendEdit adds e, joining it to the last edit if the two touch.
func appendEdit(edits []textdiff.Edit, e textdiff.Edit) []textdiff.Edit {
	if n := len(edits); n > 0 && edits[n-1].OldEnd == e.OldStart && edits[n-1].NewEnd == e.NewStart {
		edits[n-1].OldEnd, edits[n-1].NewEnd = e.OldEnd, e.NewEnd
		return edits
	}
	return append(edits, e)
}

// slide picks, of the equivalent places for the block lines[start:end], the one that reads as a
// whole function or paragraph: it starts after a blank line, and as little indented as can be.
func slide(lines []string, start, end, above, below int) int {
	by := 0
	for -by < above && lines[start+by-1] == lines[end+by-1] {
		by--
	}
	cost := func(at int) int {
		if at == 0 || at == len(lines) {
			return 0
		}
		indent := len(lines[at]) - len(strings.TrimLeft(lines[at], " \t"))
		if strings.TrimSpace(lines[at-1]) == "" {
			return indent
		}
		return indent + 10
	}
	best := by
	for ; ; by++ {
		if cost(start+by)+cost(end+by) <= cost(start+best)+cost(end+best) {
			best = by
		}
		if by >= below || lines[start+by] != lines[end+by] {
			return best
		}
	}
}

package diff

import (
	"strings"

	"plannotator/libs/textdiff"
)

// Past these sizes, comparing words costs more than the result is worth.
const (
	maxWordBlockLines = 24
	maxWordBytes      = 20_000
)

// A Mark is a range of bytes in a line.
type Mark struct{ Start, End int }

// WordMarks returns the words that changed in the lines of a changed row. A line that was
// rewritten rather than edited has none.
func (f *File) WordMarks(row Row) (old, new []Mark) {
	b := row.Block
	removed, added := b.OldEnd-b.OldStart, b.NewEnd-b.NewStart
	if removed == added || max(removed, added) > maxWordBlockLines {
		// Pair the lines by position. In a small uneven block, words may have crossed lines.
		i := row.Old - b.OldStart - 1
		if row.Old == 0 {
			i = row.New - b.NewStart - 1
		}
		if i >= min(removed, added) {
			return nil, nil
		}
		b = textdiff.Edit{OldStart: b.OldStart + i, OldEnd: b.OldStart + i + 1, NewStart: b.NewStart + i, NewEnd: b.NewStart + i + 1}
	}
	before, after := f.old.Lines(b.OldStart+1, b.OldEnd), f.new.Lines(b.NewStart+1, b.NewEnd)
	if before == "" || after == "" || len(before)+len(after) > maxWordBytes {
		return nil, nil
	}
	edits := textdiff.Words(before, after)
	return f.marksIn(Old, row.Old, b.OldStart+1, edits), f.marksIn(New, row.New, b.NewStart+1, edits)
}

// marksIn cuts out one line's share of word edits whose offsets count from firstLine.
func (f *File) marksIn(side Side, line, firstLine int, edits []textdiff.Edit) []Mark {
	if line == 0 {
		return nil
	}
	t := f.Text(side)
	text, _ := CutEnding(t.Line(line))
	shift := t.Offset(line) - t.Offset(firstLine)
	var marks []Mark
	changed := 0
	for _, e := range edits {
		start, end := Bounds(e, side)
		start, end = max(start-shift, 0), min(end-shift, len(text))
		if start >= end {
			continue
		}
		changed += len(strings.TrimSpace(text[start:end]))
		if n := len(marks); n > 0 && strings.TrimSpace(text[marks[n-1].End:start]) == "" {
			marks[n-1].End = end
		} else {
			marks = append(marks, Mark{start, end})
		}
	}
	if changed*5 > len(strings.TrimSpace(text))*3 {
		return nil
	}
	return marks
}

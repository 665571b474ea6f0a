package diff

import (
	"cmp"
	"iter"
	"slices"
	"sort"

	"plannotator/libs/textdiff"
)

// contextLines is how many unchanged lines are shown on each side of a change.
const contextLines = 3

// A Range is the lines First to Last of one side.
type Range struct {
	Side  Side `json:"side"`
	First int  `json:"first"`
	Last  int  `json:"last"`
}

// Options say how a file is laid out.
type Options struct {
	// Split puts a removed and an added line in one row.
	Split       bool
	IgnoreSpace bool
	// Reveal lists unchanged lines to show however far they are from a change.
	Reveal []Range
	// exactContext keeps a gap of one line, which on screen takes as much room as the line.
	exactContext bool
}

// A RowKind says what a row holds.
type RowKind int

// The kinds of row.
const (
	Context RowKind = iota
	Change
	// Gap stands for unchanged lines that are not shown.
	Gap
)

// A Row is one line of a diff on screen.
type Row struct {
	Kind RowKind
	// Old and New are line numbers, or 0 if the row has no line of that side.
	// For a gap they are its first lines.
	Old, New int
	// Block is the run of like rows that this one belongs to, with lines counted from 0.
	Block textdiff.Edit
}

// Line returns the row's line number on one side.
func (r Row) Line(side Side) int {
	if side == Old {
		return r.Old
	}
	return r.New
}

// A Layout is the rows of one file. Its size follows the number of changes, not of lines.
type Layout struct {
	split  bool
	blocks []block
	rows   int
}

type block struct {
	textdiff.Edit
	kind     RowKind
	firstRow int
}

// Layout lays the file out. A file that was added or deleted has one column even when split.
func (f *File) Layout(opts Options) *Layout {
	l := &Layout{split: opts.Split && f.old.Len() > 0 && f.new.Len() > 0}
	edits := f.Edits(opts.IgnoreSpace)
	shown := f.shownLines(edits, opts.Reveal)
	oldAt, newAt := 0, 0
	advance := func(kind RowKind, to int) {
		if n := to - newAt; n > 0 {
			if kind == Gap && n == 1 && !f.Partial && !opts.exactContext {
				kind = Context
			}
			l.add(kind, textdiff.Edit{OldStart: oldAt, OldEnd: oldAt + n, NewStart: newAt, NewEnd: to})
			oldAt, newAt = oldAt+n, to
		}
	}
	unchangedUntil := func(end int) {
		for newAt < end {
			for len(shown) > 0 && shown[0].end <= newAt {
				shown = shown[1:]
			}
			if len(shown) == 0 {
				advance(Gap, end)
				return
			}
			advance(Gap, min(shown[0].start, end))
			advance(Context, min(shown[0].end, end))
		}
	}
	for _, e := range edits {
		unchangedUntil(e.NewStart)
		l.add(Change, e)
		oldAt, newAt = e.OldEnd, e.NewEnd
	}
	unchangedUntil(f.new.Len())
	return l
}

type interval struct{ start, end int }

// shownLines returns the new side's lines that are not folded into gaps, sorted by start.
func (f *File) shownLines(edits []textdiff.Edit, reveal []Range) []interval {
	shown := make([]interval, 0, len(edits)+len(reveal))
	if f.Partial && !f.Derived {
		for _, h := range f.hunks {
			shown = append(shown, interval{h.NewStart, h.NewEnd})
		}
		return shown
	}
	for _, e := range edits {
		shown = append(shown, interval{e.NewStart - contextLines, e.NewEnd + contextLines})
	}
	for _, r := range reveal {
		if r.Side == Old {
			r.First, r.Last = NewLine(edits, r.First), NewLine(edits, r.Last)
		}
		if r.First <= r.Last {
			shown = append(shown, interval{r.First - 1, r.Last})
		}
	}
	slices.SortFunc(shown, func(a, b interval) int { return cmp.Compare(a.start, b.start) })
	if f.Derived {
		return f.within(shown)
	}
	return shown
}

// NewLine returns the number that an old line has after the edits. A line that they removed gets
// the number of what took its place.
func NewLine(edits []textdiff.Edit, oldLine int) int {
	i := sort.Search(len(edits), func(i int) bool { return edits[i].OldStart >= oldLine })
	if i == 0 {
		return oldLine
	}
	if e := edits[i-1]; oldLine > e.OldEnd {
		return oldLine - e.OldEnd + e.NewEnd
	}
	return edits[i-1].NewStart + 1
}

func (l *Layout) add(kind RowKind, lines textdiff.Edit) {
	b := block{lines, kind, l.rows}
	l.blocks = append(l.blocks, b)
	l.rows += l.height(b)
}

func (l *Layout) height(b block) int {
	removed, added := b.OldEnd-b.OldStart, b.NewEnd-b.NewStart
	switch {
	case b.kind == Gap:
		return 1
	case b.kind == Change && !l.split:
		return removed + added
	}
	return max(removed, added)
}

// Len returns the number of rows.
func (l *Layout) Len() int { return l.rows }

// Split reports whether the rows have two columns.
func (l *Layout) Split() bool { return l.split }

// Rows yields the rows from index from up to, but not including, to.
func (l *Layout) Rows(from, to int) iter.Seq[Row] {
	return func(yield func(Row) bool) {
		first := sort.Search(len(l.blocks), func(i int) bool { return l.blocks[i].firstRow > from })
		for _, b := range l.blocks[max(first-1, 0):] {
			for i := max(from-b.firstRow, 0); i < l.height(b); i++ {
				if b.firstRow+i >= to || !yield(l.row(b, i)) {
					return
				}
			}
		}
	}
}

func (l *Layout) row(b block, i int) Row {
	row := Row{Kind: b.kind, Block: b.Edit}
	if b.OldStart+i < b.OldEnd {
		row.Old = b.OldStart + i + 1
	}
	if b.kind == Change && !l.split {
		i -= b.OldEnd - b.OldStart
	}
	if i >= 0 && b.NewStart+i < b.NewEnd {
		row.New = b.NewStart + i + 1
	}
	return row
}

// RowOf returns the index of the row that shows a line, or of the gap that hides it.
func (l *Layout) RowOf(side Side, line int) int {
	i := sort.Search(len(l.blocks), func(i int) bool {
		_, end := Bounds(l.blocks[i].Edit, side)
		return end >= line
	})
	if i == len(l.blocks) {
		return max(l.rows-1, 0)
	}
	b := l.blocks[i]
	if b.kind == Gap {
		return b.firstRow
	}
	start, _ := Bounds(b.Edit, side)
	row := b.firstRow + max(line-start-1, 0)
	if side == New && b.kind == Change && !l.split {
		row += b.OldEnd - b.OldStart
	}
	return row
}

// ChangeRows returns the index of the first row of each change.
func (l *Layout) ChangeRows() []int {
	var rows []int
	for _, b := range l.blocks {
		if b.kind == Change {
			rows = append(rows, b.firstRow)
		}
	}
	return rows
}

// Bounds returns an edit's range on one side.
func Bounds(e textdiff.Edit, side Side) (start, end int) {
	if side == Old {
		return e.OldStart, e.OldEnd
	}
	return e.NewStart, e.NewEnd
}

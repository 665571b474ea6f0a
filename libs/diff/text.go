package diff

import (
	"sort"
	"strings"
)

// A Side is one of the two versions that a diff compares.
type Side string

// The two sides.
const (
	Old Side = "old"
	New Side = "new"
)

// Text is a string indexed by line. Lines are numbered from 1 and keep their line ends.
type Text struct {
	data string
	ends []int32
}

// NewText indexes data, which must not be longer than [MaxSize].
func NewText(data string) Text {
	ends := make([]int32, 0, strings.Count(data, "\n")+1)
	at := 0
	for line := range strings.Lines(data) {
		at += len(line)
		ends = append(ends, int32(at))
	}
	return Text{data, ends}
}

func (t Text) String() string { return t.data }

// Len returns the number of lines.
func (t Text) Len() int { return len(t.ends) }

// Offset returns the byte offset at which line n starts. Line Len()+1 starts at the end.
func (t Text) Offset(n int) int {
	if n <= 1 {
		return 0
	}
	return int(t.ends[n-2])
}

// Line returns line n.
func (t Text) Line(n int) string { return t.Lines(n, n) }

// Lines returns the lines from first to last as one string.
func (t Text) Lines(first, last int) string { return t.data[t.Offset(first):t.Offset(last+1)] }

// LineAt returns the number of the line that holds a byte offset.
func (t Text) LineAt(offset int) int {
	return 1 + sort.Search(len(t.ends)-1, func(i int) bool { return int(t.ends[i]) > offset })
}

// CutEnding splits a line into its text and its ending: "\n", "\r\n" or none.
func CutEnding(line string) (text, ending string) {
	text, ended := strings.CutSuffix(line, "\n")
	if ended {
		text = strings.TrimSuffix(text, "\r")
	}
	return text, line[len(text):]
}

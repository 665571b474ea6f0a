package diff

import (
	"iter"
	"strings"
)

// A Match is a line in which a search found its text.
type Match struct {
	Path string `json:"path"`
	Side Side   `json:"side"`
	Line int    `json:"line"`
}

// Search yields, in reading order, the changed lines and their context that hold query.
// Case matters only if the query has a capital.
func (s *Set) Search(query string, ignoreSpace bool) iter.Seq[Match] {
	fold := strings.ToLower
	if query != fold(query) {
		fold = func(text string) string { return text }
	}
	return func(yield func(Match) bool) {
		if query == "" {
			return
		}
		for _, f := range s.Files() {
			for _, b := range f.Layout(Options{IgnoreSpace: ignoreSpace}).blocks {
				for _, side := range []Side{Old, New} {
					if b.kind == Gap || b.kind == Context && side == Old {
						continue
					}
					start, end := Bounds(b.Edit, side)
					for line := range linesWith(fold(f.Text(side).Lines(start+1, end)), query) {
						if !yield(Match{f.Path, side, start + line}) {
							return
						}
					}
				}
			}
		}
	}
}

func linesWith(text, query string) iter.Seq[int] {
	return func(yield func(int) bool) {
		for line := 1; ; line++ {
			before, after, found := strings.Cut(text, query)
			line += strings.Count(before, "\n")
			if !found || !yield(line) {
				return
			}
			_, text, _ = strings.Cut(after, "\n")
		}
	}
}

package anchor

import (
	"sort"
	"strings"
	"sync"
	"unicode"
)

// A Mapper carries ranges from one version of a text to the next. It compares the two once, when
// first asked, and is safe for concurrent use.
type Mapper struct {
	before, after string
	same          bool
	layout        func() *layout
}

// NewMapper returns a Mapper from before to after.
func NewMapper(before, after string) *Mapper {
	return &Mapper{before, after, before == after, sync.OnceValue(func() *layout { return newLayout(before, after) })}
}

// Place says what became of before[start:end]. The range may be empty, or a blank line.
func (m *Mapper) Place(start, end int) Placement {
	if !m.valid(start, end) {
		return unplaced
	}
	if m.same {
		return Placement{Unchanged, start, end}
	}
	l := m.layout()
	from, to := trim(m.before, start, end)
	if from == to {
		return l.placeBlank(start, end)
	}
	p := l.place(from, to)
	// Punctuation says too little about itself for anything else to be what it became.
	if p.State == Changed && !hasWord(m.before[from:to]) && hasWord(m.after[p.Start:p.End]) {
		return unplaced
	}
	if p.State == Unchanged && strings.HasSuffix(m.after[:p.Start], m.before[start:from]) &&
		strings.HasPrefix(m.after[p.End:], m.before[to:end]) {
		return Placement{Unchanged, p.Start - (from - start), p.End + (end - to)}
	}
	return p
}

func hasWord(text string) bool {
	return strings.ContainsFunc(text, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

func (m *Mapper) valid(start, end int) bool {
	return 0 <= start && start <= end && end <= len(m.before)
}

// A layout is a finished alignment, indexed so that a question costs about the length of its range.
type layout struct {
	*alignment
	lost, added []span
	addedLines  map[uint64]bool
}

func newLayout(before, after string) *layout {
	al := align(before, after)
	l := &layout{al, al.before.freeSpans(), al.after.freeSpans(), map[uint64]bool{}}
	for _, r := range l.added {
		for at := r.from; at < r.to; {
			line := al.after.wholeLines(span{at, at + 1})
			if line.from >= r.from && line.to <= r.to {
				_, sum := firstShingle(al.after.tokens[line.from:line.to])
				l.addedLines[sum] = true
			}
			at = line.to
		}
	}
	return l
}

// spanAt returns the span that holds token i, or an empty one.
func spanAt(spans []span, i int) span {
	n := sort.Search(len(spans), func(k int) bool { return spans[k].to > i })
	if n == len(spans) || spans[n].from > i {
		return span{}
	}
	return spans[n]
}

// place maps a range that starts and ends with something other than white space.
func (l *layout) place(start, end int) Placement {
	old, now := &l.before, &l.after
	r := old.overlapping(start, end)
	if r.size() == 0 {
		return unplaced
	}
	kept, image := l.survivors(r)
	if kept.size() == 0 {
		return l.placeLost(r)
	}
	if kept.size() < r.size() && old.onlyStockLeft(r) {
		return unplaced
	}
	// A range can begin or end inside a token, above all when the token is a whole line.
	first, last := old.bytes(r)
	head, tail := max(start-first, 0), max(last-end, 0)
	grown := l.withReplacements(r, kept, image)
	if head+tail == 0 && old.isLines(r) {
		grown = l.withAdditions(grown)
	}
	from, to := now.bytes(grown)
	if kept.from == r.from {
		from += head
	}
	if kept.to == r.to {
		to -= tail
	}
	if grown.size() == r.size() && now.holds(grown.from, old.tokens[r.from:r.to]) {
		from, to = now.bytes(grown)
		return Placement{Unchanged, from + head, to - tail}
	}
	return Placement{Changed, from, to}
}

// survivors returns the part of r from its first paired token to its last, and where that is now.
// If the pieces went separate ways, it follows the heaviest group that stayed together.
func (l *layout) survivors(r span) (kept, image span) {
	var group, groupImage span
	weight, heaviest := 0, 0
	for a := r.from; a < r.to; a++ {
		b := l.before.partner(a)
		if b == unpaired {
			continue
		}
		if weight == 0 || !l.adjoins(groupImage, b, r) {
			group, groupImage, weight = span{a, a}, span{b, b}, 0
		}
		group.to, groupImage = a+1, span{min(groupImage.from, b), max(groupImage.to, b+1)}
		if weight += l.before.tokens[a].weight(); weight > heaviest {
			kept, image, heaviest = group, groupImage, weight
		}
	}
	return kept, image
}

// adjoins reports whether little but new text and pieces of r lies between image and token b.
func (l *layout) adjoins(image span, b int, r span) bool {
	const strangersAllowed = 2
	between := span{image.to, b}
	if b < image.from {
		between = span{b + 1, image.from}
	}
	strangers := 0
	for i := between.from; i < between.to && strangers <= strangersAllowed; i++ {
		if a := l.after.partner(i); a == unpaired {
			i = spanAt(l.added, i).to - 1
		} else if a < r.from || a >= r.to {
			strangers++
		}
	}
	return strangers <= strangersAllowed
}

// withReplacements widens image by the new words that stand where the ends of r were.
func (l *layout) withReplacements(r, kept, image span) span {
	old, now := &l.before, &l.after
	if added := spanAt(l.added, image.from-1); kept.from > r.from && added.size() > 0 {
		reach := now.tokens[image.from].line - (old.tokens[kept.from].line - old.tokens[r.from].line)
		image.from = added.from + sort.Search(added.size(), func(i int) bool { return now.tokens[added.from+i].line >= reach })
	}
	if added := spanAt(l.added, image.to); kept.to < r.to && added.size() > 0 {
		reach := now.tokens[image.to-1].line + (old.tokens[r.to-1].line - old.tokens[kept.to-1].line)
		image.to = added.from + sort.Search(added.size(), func(i int) bool { return now.tokens[added.from+i].line > reach })
	}
	return image
}

// withAdditions widens image to the ends of its lines where all the words up to there are new:
// a comment on the line `return x` must not call `return x + 1` unchanged.
func (l *layout) withAdditions(image span) span {
	lines := l.after.wholeLines(image)
	if added := spanAt(l.added, image.from-1); added.size() > 0 && added.from <= lines.from {
		image.from = lines.from
	}
	if added := spanAt(l.added, image.to); added.size() > 0 && added.to >= lines.to {
		image.to = lines.to
	}
	return image
}

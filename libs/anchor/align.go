package anchor

import (
	"cmp"
	"slices"
)

const (
	// A line this long that each version has exactly once is the same line, wherever it went.
	distinctLine = 8
	// So is a phrase of this many tokens, if the match around it weighs at least strongRun.
	phraseTokens = 4
	strongRun    = 24
	// Text from lines with twins, such as `if err != nil {`, is this many times weaker evidence.
	twinDiscount = 3
)

// An alignment pairs the tokens of two versions, one to one and in any order.
//
// It works from strong evidence to weak: lines that are unique in both versions, then their equal
// neighbours, which tells twins apart; then unique phrases in the lines that are left; then words
// in the gaps between all those. Only lines that have no partner are ever cut into words.
type alignment struct {
	before, after side
	budget        int // comparisons left for searching gaps
}

// A run is n equal tokens, from index a of the old version and b of the new.
type run struct{ a, b, n int }

func align(before, after string) *alignment {
	al := &alignment{
		before: side{before, lineTokens(before)},
		after:  side{after, lineTokens(after)},
		budget: searchBudget,
	}
	al.pairLines()
	movedBefore, movedAfter := al.before.splitUnpaired(), al.after.splitUnpaired()
	renumber(al.before.tokens, movedAfter)
	renumber(al.after.tokens, movedBefore)
	al.pairPhrases()
	al.pairGaps()
	return al
}

func renumber(tokens []token, moved []int32) {
	for i, t := range tokens {
		if t.partner != unpaired {
			tokens[i].partner = moved[t.partner]
		}
	}
}

func (al *alignment) pair(r run) {
	for i := range r.n {
		al.before.tokens[r.a+i].partner = int32(r.b + i)
		al.after.tokens[r.b+i].partner = int32(r.a + i)
	}
}

// canPair reports whether two tokens are equal and still free.
func (al *alignment) canPair(a, b int) bool {
	return al.before.free(a) && al.after.free(b) && al.before.tokens[a].hash == al.after.tokens[b].hash
}

// A tally counts something in both versions, and remembers where the new one has it.
type tally struct{ before, after, at int32 }

func (t tally) unique() bool { return t.before == 1 && t.after == 1 }

func (al *alignment) pairLines() {
	index := make(map[uint64]int32, len(al.before.tokens))
	tallies := make([]tally, len(al.before.tokens))
	first := make([]int32, len(al.before.tokens))
	for a, t := range al.before.tokens {
		at, seen := index[t.hash]
		if !seen {
			at = int32(a)
			index[t.hash] = at
		}
		first[a] = at
		tallies[at].before++
	}
	for b, t := range al.after.tokens {
		if at, seen := index[t.hash]; seen {
			tallies[at].after++
			tallies[at].at = int32(b)
		}
	}
	for a, t := range al.before.tokens {
		count := tallies[first[a]]
		al.before.tokens[a].twin = count.before > 1
		if count.unique() && t.weight >= distinctLine {
			al.pair(run{a, int(count.at), 1})
		}
	}
	// A line belongs to its own paragraph before it belongs to the next one.
	al.spread(newLine)
	al.spread(newBlock)
	for _, g := range al.gaps() {
		if g.before.size() > longGapLines {
			al.pairLongGap(g, longGapLineRun)
		}
	}
}

// spread pairs the equal neighbours of paired tokens, across breaks no wider than widest.
func (al *alignment) spread(widest int) {
	old, now := &al.before, &al.after
	for a := range old.tokens {
		b := al.afterPartner(a - 1)
		if !old.free(a-1) && al.canPair(a, b) && max(old.breakBefore(a), now.breakBefore(b)) <= widest {
			al.pair(run{a, b, 1})
		}
	}
	for a := len(old.tokens) - 1; a >= 0; a-- {
		b := al.partnerOrEnd(a+1) - 1
		if !old.free(a+1) && al.canPair(a, b) && max(old.breakBefore(a+1), now.breakBefore(b+1)) <= widest {
			al.pair(run{a, b, 1})
		}
	}
}

// afterPartner returns the index that follows the partner of a. The starts of the texts are partners.
func (al *alignment) afterPartner(a int) int {
	if a < 0 {
		return 0
	}
	return al.before.partner(a) + 1
}

// partnerOrEnd returns the partner of a. The ends of the texts are partners.
func (al *alignment) partnerOrEnd(a int) int {
	if a == len(al.before.tokens) {
		return len(al.after.tokens)
	}
	return al.before.partner(a)
}

// pairPhrases follows text that was re-wrapped or reworded, even if it moved as well.
func (al *alignment) pairPhrases() {
	spans := al.before.freeSpans()
	tallies := map[uint64]tally{}
	for _, r := range spans {
		for _, hash := range shingles(al.before.tokens[r.from:r.to], phraseTokens) {
			tallies[hash] = tally{before: tallies[hash].before + 1}
		}
	}
	for _, r := range al.after.freeSpans() {
		for at, hash := range shingles(al.after.tokens[r.from:r.to], phraseTokens) {
			if t, seen := tallies[hash]; seen {
				tallies[hash] = tally{t.before, t.after + 1, int32(r.from + at)}
			}
		}
	}
	var runs []run
	for _, r := range spans {
		covered := run{}
		for at, hash := range shingles(al.before.tokens[r.from:r.to], phraseTokens) {
			t, a := tallies[hash], r.from+at
			if known := a < covered.a+covered.n && int(t.at)-a == covered.b-covered.a; t.unique() && !known {
				covered = al.grow(run{a, int(t.at), phraseTokens})
				runs = append(runs, covered)
			}
		}
	}
	slices.SortStableFunc(runs, func(x, y run) int { return cmp.Compare(y.n, x.n) })
	for _, r := range runs {
		if r = al.stillFree(r); al.strong(r) {
			al.pair(r)
		}
	}
}

// joined reports whether a run may go on from the tokens before a and b to a and b themselves.
// It stops where both versions end a line: the full stop that closes the line before is no evidence.
func (al *alignment) joined(a, b int) bool {
	x, y := al.before.breakBefore(a), al.after.breakBefore(b)
	return min(x, y) == sameLine
}

// grow lengthens r at both ends for as long as the tokens are equal.
func (al *alignment) grow(r run) run {
	for al.canPair(r.a-1, r.b-1) && al.joined(r.a, r.b) {
		r = run{r.a - 1, r.b - 1, r.n + 1}
	}
	for al.canPair(r.a+r.n, r.b+r.n) && al.joined(r.a+r.n, r.b+r.n) {
		r.n++
	}
	return r
}

// stillFree returns the longest part of r that a longer run has not taken.
func (al *alignment) stillFree(r run) run {
	best, n := run{}, 0
	for i := range r.n {
		if n++; !al.canPair(r.a+i, r.b+i) {
			n = 0
		} else if n > best.n {
			best = run{r.a + i + 1 - n, r.b + i + 1 - n, n}
		}
	}
	return best
}

// strong reports whether r is too much text to be equal by chance.
func (al *alignment) strong(r run) bool {
	evidence := 0
	for _, t := range al.before.tokens[r.a : r.a+r.n] {
		if t.twin {
			evidence += int(t.weight)
		} else {
			evidence += int(t.weight) * twinDiscount
		}
	}
	return evidence >= strongRun*twinDiscount
}

package anchor

import "slices"

// A line this long that each version has exactly once is the same line, wherever it went.
const distinctLine = 8

// An alignment pairs the tokens of two versions, one to one and in any order.
//
// It works from strong evidence to weak: lines that are unique in both versions, then their equal
// neighbours, which tells twins apart; then unique phrases in the lines that are left; then words
// in the gaps between all those. Only lines that have no partner are ever cut into words.
type alignment struct {
	before, after side
	budget        int // comparisons left for searching gaps
	// present holds the lines that were not paired at once, yet of which the new version has no fewer.
	present map[uint64]bool
}

// A run is n equal tokens, from index a of the old version and b of the new.
type run struct{ a, b, n int }

func align(before, after string) *alignment {
	al := &alignment{
		before:  side{before, lineTokens(before)},
		after:   side{after, lineTokens(after)},
		budget:  searchBudget,
		present: map[uint64]bool{},
	}
	al.pairLines()
	strays := al.releaseStrays()
	movedBefore, movedAfter := al.before.splitUnpaired(), al.after.splitUnpaired()
	renumber(al.before.tokens, movedAfter)
	renumber(al.after.tokens, movedBefore)
	al.flipStrays(strays)
	al.pairPhrases()
	al.pairGaps()
	al.flipStrays(strays)
	al.restoreStrays(strays)
	al.spread(newLine)
	al.spread(newBlock)
	al.dropScraps()
	al.pairStatements()
	al.pairClosers()
	al.spread(newLine)
	al.doubtTwins()
	al.pairClosers()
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
		al.after.tokens[r.b+i].stock = al.before.tokens[r.a+i].stock
	}
}

func (al *alignment) unpair(a int) {
	if a != unpaired && !al.before.free(a) {
		al.after.tokens[al.before.partner(a)].partner, al.before.tokens[a].partner = unpaired, unpaired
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
		al.before.tokens[a].stock = count.before > 1
		if count.unique() && t.length >= distinctLine {
			al.pair(run{a, int(count.at), 1})
		} else if count.after >= count.before && int(first[a]) == a {
			al.present[t.hash] = true
		}
	}
	// A line belongs to its own paragraph first, so blank lines are crossed only at the very end.
	al.spread(newLine)
	for _, g := range al.gaps() {
		if g.before.size() == g.after.size() && al.after.holds(g.after.from, al.before.tokens[g.before.from:g.before.to]) {
			al.pair(al.stillFree(run{g.before.from, g.after.from, g.before.size()}))
		} else if g.before.size() > longGapLines {
			al.pairLongGap(g, longGapLineRun)
		}
	}
}

// spread pairs equal lines that stand beside paired ones, across breaks no wider than widest.
func (al *alignment) spread(widest int) {
	old := &al.before
	for a := range old.tokens {
		if old.free(a) && !old.free(a-1) {
			al.pairNextLine(a, al.afterPartner(a-1), +1, widest)
		}
	}
	for a := range slices.Backward(old.tokens) {
		if old.free(a) && !old.free(a+1) {
			al.pairNextLine(a, al.partnerOrEnd(a+1)-1, -1, widest)
		}
	}
}

// pairNextLine pairs the lines that run from a and b in the direction of step, if they are equal.
func (al *alignment) pairNextLine(a, b, step, widest int) {
	behind := max(-step, 0)
	x, y := al.before.breakBefore(a+behind), al.after.breakBefore(b+behind)
	if min(x, y) == sameLine || max(x, y) > widest {
		return
	}
	for n := 1; al.canPair(a, b); a, b, n = a+step, b+step, n+1 {
		x, y = al.before.breakBefore(a+1-behind), al.after.breakBefore(b+1-behind)
		if min(x, y) > sameLine {
			back := (n - 1) * (1 - behind)
			al.pair(run{a - back, b - back, n})
			return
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

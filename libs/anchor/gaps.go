package anchor

import (
	"slices"

	"plannotator/libs/textdiff"
)

const (
	// The exact search of a gap is quadratic. It is used up to this many comparisons for one gap,
	// and searchBudget for all; a diff that keeps only long runs does the rest.
	maxGapSearch   = 1 << 20
	searchBudget   = 40 << 20
	longGapLines   = 200
	longGapLineRun = 3
	longGapWordRun = 8

	// Below these shares of equal text, in percent, what a gap or a line has in common is chance.
	relatedGap  = 30
	relatedLine = 40
	// A gap that was cut down is related if this much of what is left comes from it.
	containedGap = 70
	// Two lines that share this much are related even in a gap that is not.
	evidentLine = 60
	// So are two in the same place that open with this many bytes of the same words.
	openingRun = 12
)

// A gap is unpaired text of the old version and the unpaired text that stands in its place.
type gap struct{ before, after span }

// gaps finds each gap by its paired neighbours. Where they have parted, because something moved,
// the text that follows the first and the text that leads to the second are both candidates.
func (al *alignment) gaps() []gap {
	startsAt, endsAt := map[int]span{}, map[int]span{}
	for _, r := range al.after.freeSpans() {
		startsAt[r.from], endsAt[r.to] = r, r
	}
	var closed, open []gap
	for _, r := range al.before.freeSpans() {
		next, previous := startsAt[al.afterPartner(r.from-1)], endsAt[al.partnerOrEnd(r.to)]
		if next == previous {
			closed = append(closed, gap{r, next})
		} else {
			open = append(open, gap{r, next}, gap{r, previous})
		}
	}
	return slices.DeleteFunc(append(closed, open...), func(g gap) bool { return g.after.size() == 0 })
}

func (al *alignment) pairGaps() {
	for _, g := range al.gaps() {
		if cost := g.before.size() * g.after.size(); cost > min(maxGapSearch, al.budget) {
			al.pairLongGap(g, longGapWordRun)
			continue
		}
		runs := al.appendCommonRuns(nil, g)
		for _, r := range runs {
			al.pair(r)
		}
		al.dropChance(g, runs)
	}
}

func (al *alignment) pairLongGap(g gap, shortest int) {
	words := func(s *side, r span) []string {
		list := make([]string, r.size())
		for i := range list {
			list[i] = s.word(r.from + i)
		}
		return list
	}
	edits := textdiff.Tokens(words(&al.before, g.before), words(&al.after, g.after))
	a, b := 0, 0
	for _, e := range append(edits, textdiff.Edit{OldStart: g.before.size()}) {
		if r := al.stillFree(run{g.before.from + a, g.after.from + b, e.OldStart - a}); r.n >= shortest {
			al.pair(r)
		}
		a, b = e.OldEnd, e.NewEnd
	}
}

// appendCommonRuns takes the heaviest run of g, then does the same on either side of it. Unlike a
// shortest edit script, that never gives up a phrase for a scatter of small words.
func (al *alignment) appendCommonRuns(runs []run, g gap) []run {
	cost := g.before.size() * g.after.size()
	if cost == 0 || al.budget < 0 {
		return runs
	}
	al.budget -= cost
	best, bestScore := run{}, 0
	candidates := al.after.tokens[g.after.from:g.after.to]
	for a := g.before.from; a < g.before.to; a++ {
		hash := al.before.tokens[a].hash
		for i := range candidates {
			if candidates[i].hash != hash {
				continue
			}
			r := al.runFrom(a, g.after.from+i, g)
			if score := al.score(r, g); score > bestScore {
				best, bestScore = r, score
			}
		}
	}
	if best.n == 0 {
		return runs
	}
	runs = al.appendCommonRuns(runs, gap{span{g.before.from, best.a}, span{g.after.from, best.b}})
	runs = append(runs, best)
	return al.appendCommonRuns(runs, gap{span{best.a + best.n, g.before.to}, span{best.b + best.n, g.after.to}})
}

// runFrom returns the run of g that starts at a and b; it is empty if they are inside a longer one.
func (al *alignment) runFrom(a, b int, g gap) run {
	r := run{a, b, 0}
	if a > g.before.from && b > g.after.from && al.canPair(a-1, b-1) && al.joined(a, b) {
		return r
	}
	for a+r.n < g.before.to && b+r.n < g.after.to && al.canPair(a+r.n, b+r.n) && (r.n == 0 || al.joined(a+r.n, b+r.n)) {
		r.n++
	}
	return r
}

// score is the weight of r, with a bonus for carrying on from the edge of g within a paragraph,
// and one for being whole lines in both versions.
func (al *alignment) score(r run, g gap) int {
	if r.n == 0 {
		return 0
	}
	score, _ := al.before.weight(span{r.a, r.a + r.n})
	edge := func(a, b int) int {
		return 2 * stockDiscount * (newBlock - max(al.before.breakBefore(a), al.after.breakBefore(b)))
	}
	if r.a == g.before.from && r.b == g.after.from {
		score += edge(r.a, r.b)
	}
	if r.a+r.n == g.before.to && r.b+r.n == g.after.to {
		score += edge(g.before.to, g.after.to)
	}
	if al.before.isLines(span{r.a, r.a + r.n}) && al.after.isLines(span{r.b, r.b + r.n}) {
		score += 3 * stockDiscount
	}
	return score
}

// dropChance undoes the runs of g that are only the common words of unrelated text.
func (al *alignment) dropChance(g gap, runs []run) {
	old, now := &al.before, &al.after
	related := old.pairedShare(g.before) >= relatedGap || now.pairedShare(g.after) >= containedGap
	var chance []run
	for _, r := range runs {
		lines := old.nearby(span{r.a, r.a + r.n})
		continues := lines.from < g.before.from || lines.to > g.before.to
		oldShare, newShare := old.pairedShare(lines), now.pairedShare(now.nearby(span{r.b, r.b + r.n}))
		alike := oldShare >= relatedLine || newShare >= relatedLine && r.n > 1
		_, evidence := old.weight(lines)
		evident := min(oldShare, newShare) >= evidentLine && 2*evidence >= strongRun*stockDiscount
		if !al.strong(r) && !evident && !al.sameOpening(r, g) && (!alike || !related && !continues) {
			chance = append(chance, r)
		}
	}
	for _, r := range chance {
		for i := range r.n {
			al.unpair(r.a + i)
		}
	}
}

// sameOpening reports whether r begins a line in both versions, at the same place in g, with enough
// words of its own to be that line with a new ending.
func (al *alignment) sameOpening(r run, g gap) bool {
	old, now := &al.before, &al.after
	weight, _ := old.weight(span{r.a, r.a + r.n})
	return r.n >= 4 && weight >= openingRun*stockDiscount && old.breakBefore(r.a) != sameLine && now.breakBefore(r.b) != sameLine &&
		old.tokens[r.a].line-old.tokens[g.before.from].line == now.tokens[r.b].line-now.tokens[g.after.from].line
}

// nearby widens r to its lines, but by no more than about a sentence each way.
func (s *side) nearby(r span) span {
	const reach = 24
	lines := s.wholeLines(r)
	return span{max(lines.from, r.from-reach), min(lines.to, r.to+reach)}
}

// pairedShare returns how much of r, which is not empty, has a partner, in percent of its weight.
func (s *side) pairedShare(r span) int {
	all, paired := s.weight(r)
	return 100 * paired / all
}

package anchor

import (
	"cmp"
	"slices"
)

const (
	// A phrase of this many tokens that each version has once is the same phrase, wherever it went,
	// if the match around it is worth at least strongRun bytes.
	phraseTokens = 4
	strongRun    = 24
	// How many bytes of the lines that are already paired are read to learn the text's stock phrases.
	stockSample = 32 << 10
)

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
	al.markStock(spans, tallies)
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
	weight, _ := al.before.weight(span{r.a, r.a + r.n})
	return weight >= strongRun*stockDiscount
}

// markStock finds the unpaired phrases that the old text repeats, as it does `for _, x := range`.
// Of a long text's paired lines a sample is enough, since stock phrases are everywhere.
func (al *alignment) markStock(spans []span, tallies map[uint64]tally) {
	old := &al.before
	elsewhere := map[uint64]bool{}
	var words []token
	for a, step := 0, 1+len(old.text)/stockSample; a < len(old.tokens); a += step {
		if line := old.tokens[a]; line.partner != unpaired && line.length < stockSample {
			words = appendWords(words[:0], old.text, line)
			for _, hash := range shingles(words, phraseTokens) {
				if tallies[hash].before > 0 {
					elsewhere[hash] = true
				}
			}
		}
	}
	for _, r := range spans {
		for at, hash := range shingles(old.tokens[r.from:r.to], phraseTokens) {
			if elsewhere[hash] || tallies[hash].before > 1 {
				for i := range phraseTokens {
					old.tokens[r.from+at+i].stock = true
				}
			}
		}
	}
}

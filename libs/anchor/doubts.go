package anchor

import "slices"

// release unpairs the tokens r of the old version.
func (al *alignment) release(r span) {
	for a := r.from; a < r.to; a++ {
		al.unpair(a)
	}
}

// doubt unpairs a line that may well survive, so that it is Unplaced and not Removed.
func (al *alignment) doubt(line span) {
	al.release(line)
	al.present[al.before.lineHash(line)] = true
}

// dropScraps unpairs the lines of which only scraps are paired: punctuation, or in code a few names
// that a statement of another kind has too.
func (al *alignment) dropScraps() {
	const scraps = 50
	old, now := &al.before, &al.after
	for line := range old.lines(old.all()) {
		share := old.pairedShare(line)
		if share == 100 {
			continue
		}
		if share == 0 || !old.keepsWord(line) {
			al.release(line)
		} else if share < scraps && old.free(line.from) && old.isStatement(line) {
			b := old.partner(old.pairedBeside(line.from, +1))
			if heir := now.wholeLines(span{b, b + 1}); now.free(heir.from) && now.pairedShare(heir) < scraps {
				al.release(line)
			}
		}
	}
}

// doubtTwins unpairs the whole lines that have too little to tell them from their like.
func (al *alignment) doubtTwins() {
	old, now := &al.before, &al.after
	var doubted []span
	for line := range old.lines(old.all()) {
		if old.pairedShare(line) < 100 || isCloser(old.textOf(line)) {
			continue
		}
		b := old.partner(line.from)
		if old.besideFreeTwin(line) || now.besideFreeTwin(now.wholeLines(span{b, b + 1})) || al.isLoneStock(line) {
			doubted = append(doubted, line)
		}
	}
	for _, line := range doubted {
		al.doubt(line)
	}
}

// keepsWord reports whether more of a line than its punctuation is paired, or it has only that.
func (s *side) keepsWord(line span) bool {
	hasWord := false
	for i := line.from; i < line.to; i++ {
		if s.isWord(i) {
			if hasWord = true; !s.free(i) {
				return true
			}
		}
	}
	return !hasWord
}

// besideFreeTwin reports whether the line above or below is the same and not wholly paired:
// either of the two could be the one that stayed.
func (s *side) besideFreeTwin(line span) bool {
	for _, i := range []int{line.from - 1, line.to} {
		if s.free(i) {
			if other := s.wholeLines(span{i, i + 1}); s.textOf(other) == s.textOf(line) {
				return true
			}
		}
	}
	return false
}

// isLoneStock reports whether a line that the text repeats has left both its neighbours.
func (al *alignment) isLoneStock(line span) bool {
	old, now := &al.before, &al.after
	first, last := line.from, line.to-1
	return old.tokens[first].stock && old.tokens[last].stock &&
		al.partnerBeside(first, -1) != now.pairedBeside(old.partner(first), -1) &&
		al.partnerBeside(last, +1) != now.pairedBeside(old.partner(last), +1)
}

// onlyStockLeft reports whether r is several lines, of which all that is paired is a little stock text.
func (s *side) onlyStockLeft(r span) bool {
	const little = 15
	return s.tokens[r.from].line != s.tokens[r.to-1].line && s.pairedShare(r) < little &&
		!slices.ContainsFunc(s.tokens[r.from:r.to], func(t token) bool { return t.partner != unpaired && !t.stock })
}

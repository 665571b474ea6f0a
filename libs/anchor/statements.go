package anchor

import (
	"strings"
)

const (
	// Two statements are one, edited, if they share this much in percent; or less, if they are the
	// only ones in their gap that begin with their first word.
	likeStatement     = 45
	likeWithSameStart = 15
	// Among so few, stock text counts in full: there is nothing to confuse it with.
	fewStatements = 3
	// A statement is compared with no more than this many others, and is no longer than this in tokens.
	maxStatements      = 40
	maxStatementTokens = 80
)

// pairStatements follows edited lines of code. They are too short for the evidence that prose must
// give, but unlike lines of prose they keep their bounds, so they can be compared one with one.
func (al *alignment) pairStatements() {
	for _, g := range al.gaps() {
		lost, added := al.before.freeStatements(g.before), al.after.freeStatements(g.after)
		cost := g.before.size() * g.after.size()
		if max(len(lost), len(added)) > maxStatements || cost > al.budget {
			continue
		}
		al.budget -= cost
		for _, line := range lost {
			inner := al.before.indent(line) > 0 // Declarations at the margin all look alike.
			few := inner && max(len(lost), len(added)) <= fewStatements
			match, share := likest(added, func(other span) int { return al.likeness(line, other, few) })
			if share < likeWithSameStart || al.after.pairedShare(match) > 0 {
				continue
			}
			if back, _ := likest(lost, func(other span) int { return al.likeness(other, match, few) }); back != line {
				continue
			}
			first := al.before.tokens[line.from]
			sameStart := inner && !first.stock && al.before.isWord(line.from) && al.canPair(line.from, match.from) &&
				al.before.countStarts(lost, first.hash) == 1 && al.after.countStarts(added, first.hash) == 1
			if share >= likeStatement || sameStart {
				for _, r := range al.appendCommonRuns(nil, gap{line, match}) {
					al.pair(r)
				}
			}
		}
	}
}

// freeStatements returns the whole lines of r that are unpaired and look like code.
func (s *side) freeStatements(r span) []span {
	var statements []span
	for line := range s.lines(r) {
		if s.isLines(line) && s.pairedShare(line) == 0 && s.isStatement(line) {
			statements = append(statements, line)
		}
	}
	return statements
}

// isStatement reports whether a line looks like code, and is more than closing brackets.
func (s *side) isStatement(line span) bool {
	const shortField = 8
	text := s.textOf(line)
	return line.size() <= maxStatementTokens && !isCloser(text) && (strings.HasPrefix(text, "//") ||
		!strings.HasSuffix(text, ".") && (strings.ContainsAny(text, "={(;") || line.size() < shortField && s.indent(line) > 0))
}

func (s *side) countStarts(lines []span, hash uint64) (n int) {
	for _, line := range lines {
		if s.tokens[line.from].hash == hash {
			n++
		}
	}
	return n
}

// likest returns the candidate of the greatest likeness, and that likeness. A tie has no winner.
func likest(candidates []span, likeness func(span) int) (best span, share int) {
	tied := false
	for _, candidate := range candidates {
		if n := likeness(candidate); n > share {
			best, share, tied = candidate, n, false
		} else if n == share {
			tied = true
		}
	}
	if tied {
		return span{}, 0
	}
	return best, share
}

// likeness is the share of their weight, in percent, that an old and a new line have in common.
func (al *alignment) likeness(line, other span, stockCounts bool) int {
	stockCounts = stockCounts || al.headsSameLines(line, other)
	var taken [maxStatementTokens]bool
	all, common := 0, 0
	others := al.after.tokens[other.from:other.to]
	for _, t := range others {
		all += int(t.length)
	}
	for a := line.from; a < line.to; a++ {
		t := al.before.tokens[a]
		all += int(t.length)
		t.stock = t.stock && !stockCounts
		for i := range others {
			if !taken[i] && (others[i].hash == t.hash || renamed(al.before.word(a), al.after.word(other.from+i))) {
				taken[i], common = true, common+t.weight()
				break
			}
		}
	}
	return 200 * common / (all * stockDiscount)
}

// headsSameLines reports whether an old and a new line stand right above the same text, which is
// more than stock: they are then the heads of one block.
func (al *alignment) headsSameLines(line, other span) bool {
	old := &al.before
	if line.to == len(old.tokens) || old.partner(line.to) != other.to || old.breakBefore(line.to) != newLine {
		return false
	}
	_, evidence := old.weight(old.wholeLines(span{line.to, line.to + 1}))
	return 2*evidence >= strongRun*stockDiscount
}

// renamed reports whether two long names differ only in a small part, as after a typo was mended.
func renamed(a, b string) bool {
	const shortest = 8
	return min(len(a), len(b)) >= shortest && 3*(sharedStart(a, b)+sharedEnd(a, b)) >= 2*max(len(a), len(b))
}

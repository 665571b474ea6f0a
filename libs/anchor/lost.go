package anchor

import (
	"strings"
)

// placeLost maps tokens of which none has a partner.
func (l *layout) placeLost(r span) Placement {
	old := &l.before
	lost, lines := spanAt(l.lost, r.from), old.wholeLines(r)
	mayHaveMoved := l.addedElsewhere(lines)
	if image := l.replacement(lost, lines); image.size() > 0 && (!mayHaveMoved || old.pairedShare(lines) > 0) {
		start, end := l.after.bytes(image)
		return Placement{Changed, start, end}
	}
	if mayHaveMoved {
		return unplaced
	}
	at := l.formerPlace(lost, lines)
	return Placement{Removed, at, at}
}

// replacement returns the new words that took the place of lost, as far as it concerns lines.
func (l *layout) replacement(lost, lines span) span {
	now := &l.after
	from, to := l.afterPartner(lost.from-1), l.partnerOrEnd(lost.to)
	followsKept, leadsToKept := lines.from < lost.from, lines.to > lost.to
	if swap := l.swapped(lost); swap.size() > 0 {
		if followsKept && leadsToKept || l.sameTopic(lost, swap) || (followsKept || leadsToKept) && l.joined(lost.from, from) && l.joined(lost.to, to) {
			return swap
		}
	}
	if added := spanAt(l.added, from); followsKept && added.size() > 0 && now.breakBefore(from) == sameLine {
		return span{from, min(added.to, now.wholeLines(span{from, from + 1}).to)}
	}
	if added := spanAt(l.added, to-1); leadsToKept && added.size() > 0 && now.breakBefore(to) == sameLine {
		return span{max(added.from, now.wholeLines(span{to - 1, to}).from), to}
	}
	return span{}
}

// swapped returns the new text between the neighbours of lost, if the one looks like a rewrite of
// the other: each is part of one paragraph, and they have about as many lines.
func (l *layout) swapped(lost span) span {
	const maxRewrite = 400
	old, now := &l.before, &l.after
	added := spanAt(l.added, l.afterPartner(lost.from-1))
	if added.size() == 0 || added.to != l.partnerOrEnd(lost.to) || max(lost.size(), added.size()) > maxRewrite {
		return span{}
	}
	extraLines := now.tokens[added.to-1].line - now.tokens[added.from].line - (old.tokens[lost.to-1].line - old.tokens[lost.from].line)
	if extraLines < -1 || extraLines > 1 || !old.oneBlock(lost) || !now.oneBlock(added) {
		return span{}
	}
	return added
}

// sameTopic reports whether the two are framed alike and have a third of their long words in common.
func (l *layout) sameTopic(lost, added span) bool {
	if l.before.breakBefore(lost.from) != l.after.breakBefore(added.from) || l.before.breakBefore(lost.to) != l.after.breakBefore(added.to) {
		return false
	}
	old, now := l.before.longWords(lost), l.after.longWords(added)
	shared := 0
	for word := range old {
		if now[word] {
			shared++
		}
	}
	return shared > 0 && 3*shared >= max(len(old), len(now))
}

// longWords returns the words of r that are longer than "the" or "with", in lower case.
func (s *side) longWords(r span) map[string]bool {
	words := map[string]bool{}
	for i := r.from; i < r.to; i++ {
		if t := s.tokens[i]; t.length > 4 && !t.stock {
			words[strings.ToLower(s.word(i))] = true
		}
	}
	return words
}

// addedElsewhere reports whether the first of lines stands somewhere in the new text, so may have moved.
func (l *layout) addedElsewhere(lines span) bool {
	const longestLine = 400 // a longer one that moved was paired
	first := l.before.wholeLines(span{lines.from, lines.from + 1})
	if first.size() > longestLine {
		return false
	}
	_, sum := firstShingle(l.before.tokens[first.from:first.to])
	return l.addedLines[sum] || l.present[l.before.lineHash(first)]
}

// formerPlace returns the offset in the new text at which lost would stand.
func (l *layout) formerPlace(lost, lines span) int {
	now := &l.after
	next := l.afterPartner(lost.from - 1)
	switch {
	case lines.from < lost.from:
		return int(now.tokens[next-1].end)
	case lines.to > lost.to:
		return int(now.tokens[l.partnerOrEnd(lost.to)].start)
	case next == 0:
		return 0
	}
	return min(lineEnd(now.text, int(now.tokens[now.wholeLines(span{next - 1, next}).to-1].end))+1, len(now.text))
}

// placeBlank maps an empty range or one of white space, by the text before it or else after it.
func (l *layout) placeBlank(start, end int) Placement {
	old, now := &l.before, &l.after
	next := old.overlapping(start, end).from
	if next < len(old.tokens) && int(old.tokens[next].start) < start {
		if old.free(next) {
			return unplaced
		}
		shift := int(now.tokens[old.partner(next)].start - old.tokens[next].start)
		return Placement{Unchanged, start + shift, end + shift}
	}
	from, to := old.spaceBefore(next)
	var spaces []int
	if !old.free(next - 1) {
		spaces = append(spaces, l.afterPartner(next-1))
	}
	if !old.free(next) {
		spaces = append(spaces, l.partnerOrEnd(next))
	}
	for _, b := range spaces {
		newFrom, newTo := now.spaceBefore(b)
		if strings.HasPrefix(now.text[newFrom:newTo], old.text[from:end]) && now.breakBefore(b) >= old.breakBefore(next) {
			return Placement{Unchanged, newFrom + start - from, newFrom + end - from}
		}
		// The same blank line, with other line ends or trailing blanks.
		lines := strings.SplitAfter(now.text[newFrom:newTo], "\n")
		if n := strings.Count(old.text[from:start], "\n"); n > 0 && n < len(lines)-1 && lineEnd(old.text, start) < to {
			at := newFrom + len(strings.Join(lines[:n], ""))
			return Placement{Unchanged, at, at}
		}
	}
	if len(spaces) == 0 {
		if lost := spanAt(l.lost, next); l.afterPartner(lost.from-1) == l.partnerOrEnd(lost.to) {
			at := l.formerPlace(lost, lost)
			return Placement{Removed, at, at}
		}
		return unplaced
	}
	_, at := now.spaceBefore(spaces[0])
	return Placement{Removed, at, at}
}

// spaceBefore returns the range of the white space between token i and the one before.
func (s *side) spaceBefore(i int) (start, end int) {
	end = len(s.text)
	if i > 0 {
		start = int(s.tokens[i-1].end)
	}
	if i < len(s.tokens) {
		end = int(s.tokens[i].start)
	}
	return start, end
}

// lineEnd returns the offset of the first line feed from at, or the end of the text.
func lineEnd(text string, at int) int {
	if n := strings.IndexByte(text[at:], '\n'); n >= 0 {
		return at + n
	}
	return len(text)
}

package anchor

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

const (
	// neighbourTokens is how many tokens on each side must frame a replacement.
	neighbourTokens = 2
	// windowMargin is how far around a range, in bytes, Applied reads.
	windowMargin = 200
	// maxWindow is the most new text in which it looks for a replacement.
	maxWindow = 16 << 10
)

// Applied reports whether before[start:end] became replacement; an empty one asks whether it was
// deleted. White space and markdown emphasis do not count, unless they are all that the
// replacement changes. When in doubt the answer is no.
func (m *Mapper) Applied(start, end int, replacement string) bool {
	if !m.valid(start, end) || m.same || m.before[start:end] == replacement {
		return false
	}
	l, place := m.layout(), m.Place(start, end)
	quoted := l.before.overlapping(start, end)
	deletion := strings.TrimSpace(replacement) == "" && quoted.size() > 0
	switch {
	case place.State == Unplaced:
		return false
	case deletion && place.State == Removed:
		return !l.filled(spanAt(l.lost, quoted.from))
	case deletion && place.State == Unchanged:
		return false
	}

	from, to := runeStart(m.before, start-windowMargin, -1), runeStart(m.before, end+windowMargin, +1)
	reach := windowMargin + len(replacement)
	newFrom, newTo := runeStart(m.after, place.Start-reach, -1), runeStart(m.after, place.End+reach, +1)
	if newTo-newFrom > maxWindow+3*reach {
		return false
	}
	wantText := m.before[from:start] + replacement + m.before[end:to]
	old, want, got := plainWords(m.before[from:to]), plainWords(wantText), plainWords(m.after[newFrom:newTo])
	core := want.overlapping(start-from, start-from+len(replacement))
	framed := span{max(core.from-neighbourTokens, 0), min(core.to+neighbourTokens, len(want.tokens))}
	if framed.size() == 0 {
		return strings.TrimSpace(m.after) == ""
	}
	placed := got.overlapping(place.Start-newFrom, place.End-newFrom)

	if len(old.tokens) == len(want.tokens) && old.holds(0, want.tokens) {
		first, last := want.bytes(framed)
		exact := wantText[min(first, start-from):max(last, start-from+len(replacement))]
		return strings.Count(m.after[newFrom:newTo], exact) > strings.Count(m.before[from:to], exact)
	}
	// fits reports whether part of want is in the new text, around what is left of the quote.
	fits := func(part span) bool {
		return slices.ContainsFunc(got.find(got.all(), want.tokens[part.from:part.to]), func(at int) bool {
			end := at + part.size()
			return at <= placed.from && placed.to <= end &&
				(part.from < core.from || got.breakBefore(at) > sameLine) &&
				(part.to > core.to || got.breakBefore(end) > sameLine)
		})
	}
	if fits(framed) && (place.State != Unchanged || len(want.tokens) > len(old.tokens)) {
		return true
	}
	if core.size() == 0 {
		return false
	}
	// The lines above and below may have changed too, so a line end is frame enough.
	lines := want.wholeLines(core)
	inLine := span{max(framed.from, lines.from), min(framed.to, lines.to)}
	wanted := want.tokens[inLine.from:inLine.to]
	return fits(inLine) && len(got.find(got.all(), wanted)) > len(old.find(old.all(), wanted))
}

// filled reports whether new text stands where lost did. For whole lines, words that were only
// added to the lines around them do not count, and neither does a new section with its heading.
func (l *layout) filled(lost span) bool {
	isHeading := func(s *side, at int) bool {
		return s.breakBefore(at) == newBlock && strings.HasPrefix(s.text[s.tokens[at].start:], "#")
	}
	for _, b := range []int{l.afterPartner(lost.from - 1), l.partnerOrEnd(lost.to) - 1} {
		for part := range l.after.lines(spanAt(l.added, b)) {
			if isHeading(&l.after, part.from) && !isHeading(&l.before, lost.from) {
				break
			}
			if l.after.isLines(part) || !l.before.isLines(lost) {
				return true
			}
		}
	}
	return false
}

// emphasis matches marks that open and close around words, so not those of `a * b` or snake_case.
var emphasis = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?:^|[\s(\["'])(\*{1,3}|_{1,3})[^\s*_](?:[^*]*?[^\s*_])??(\*{1,3}|_{1,3})(?:$|[\s)\]"'.,:;!?])`)
})

// plainWords cuts text into words, leaving out markdown emphasis marks.
func plainWords(text string) side {
	plain := []byte(text)
	for at := 0; at < len(text); {
		found := emphasis().FindStringSubmatchIndex(text[at:])
		if found == nil {
			break
		}
		if open, shut := plain[at+found[2]:at+found[3]], plain[at+found[4]:at+found[5]]; string(open) == string(shut) {
			copy(open, "   ")
			copy(shut, "   ")
		}
		at += found[5]
	}
	return wordsOf(string(plain))
}

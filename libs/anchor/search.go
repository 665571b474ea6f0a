package anchor

import (
	"strings"
)

const (
	// Bytes of agreeing context, white space aside, that vouch for one end of a quote.
	convincingContext = 12
	// The lead in agreeing context that one occurrence needs over all others.
	clearLead = 4
	// More occurrences than this are not told apart.
	maxOccurrences = 10_000
)

// Search places an anchor by its quote and context alone. Use a [Mapper] whenever the text that
// the anchor was made in is still at hand: it knows far more.
func Search(text string, a Anchor) Placement {
	if from := a.Start - len(a.Prefix); from >= 0 && from <= len(text) && a.Quote+a.Prefix+a.Suffix != "" &&
		strings.HasPrefix(text[from:], a.Prefix+a.Quote+a.Suffix) &&
		(strings.Count(text, a.Prefix+a.Quote+a.Suffix) == 1 || Revision(text) == a.Revision) {
		return Placement{Unchanged, a.Start, a.Start + len(a.Quote)}
	}
	s := squeeze(text)
	quote, prefix, suffix := squeeze(a.Quote).text, squeeze(a.Prefix).text, squeeze(a.Suffix).text
	if quote == "" {
		if whole := a.Prefix + a.Quote + a.Suffix; whole != "" && strings.Count(text, whole) == 1 {
			at := strings.Index(text, whole) + len(a.Prefix)
			return Placement{Unchanged, at, at + len(a.Quote)}
		}
		return unplaced
	}

	best, bestScore, runnerUp, count := -1, -1, -clearLead, 0
	for from := 0; ; count++ {
		n := strings.Index(s.text[from:], quote)
		if n < 0 {
			break
		}
		if count == maxOccurrences {
			return unplaced
		}
		at := from + n
		score := sharedEnd(s.text[:at], prefix) + sharedStart(s.text[at+len(quote):], suffix)
		if score > bestScore {
			best, bestScore, score = at, score, bestScore
		}
		if count > 0 {
			runnerUp = max(runnerUp, score)
		}
		from = at + max(1, len(quote)/2)
	}
	// Without context to vouch for it, a short quote may be a twin of one that is gone.
	vouched := bestScore >= min(convincingContext, len(prefix)+len(suffix)) || count == 1 && len(quote) >= strongRun
	if count > 0 && vouched && bestScore >= runnerUp+clearLead {
		return s.placement(Unchanged, best, best+len(quote))
	}
	return s.between(prefix, suffix, len(quote))
}

// between finds what now stands between the two contexts of a quote of the given length.
func (s squeezed) between(prefix, suffix string, length int) Placement {
	prefix, suffix = prefix[max(0, len(prefix)-2*convincingContext):], suffix[:min(len(suffix), 2*convincingContext)]
	from, to := 0, len(s.text)
	if prefix != "" {
		from = strings.Index(s.text, prefix) + len(prefix)
	}
	if suffix != "" {
		to = strings.Index(s.text, suffix)
	}
	switch {
	case len(prefix)+len(suffix) < convincingContext,
		prefix != "" && strings.Count(s.text, prefix) != 1,
		suffix != "" && strings.Count(s.text, suffix) != 1,
		to < from, to-from > 2*length+contextBytes:
		return unplaced
	case from == to:
		return s.placement(Removed, from, to)
	}
	return s.placement(Changed, from, to)
}

// squeezed is a text without its white space.
type squeezed struct{ text, source string }

func isBlank(c byte) bool { return c == ' ' || '\t' <= c && c <= '\r' }

func squeeze(source string) squeezed {
	kept := make([]byte, 0, len(source))
	for i := range len(source) {
		if !isBlank(source[i]) {
			kept = append(kept, source[i])
		}
	}
	return squeezed{string(kept), source}
}

// placement turns a range of the squeezed text into one of its source.
func (s squeezed) placement(state State, from, to int) Placement {
	p := Placement{State: state}
	for i, seen := 0, 0; seen < to; i++ {
		if !isBlank(s.source[i]) {
			if seen == from {
				p.Start = i
			}
			seen, p.End = seen+1, i+1
		}
	}
	if from == to {
		p.Start = p.End
	}
	return p
}

func sharedStart(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	return n
}

func sharedEnd(a, b string) int {
	n := 0
	for n < min(len(a), len(b)) && a[len(a)-1-n] == b[len(b)-1-n] {
		n++
	}
	return n
}

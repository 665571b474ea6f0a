package document

import (
	"slices"
	"strings"

	"plannotator/libs/annotation"
	"plannotator/libs/markdown"
	"plannotator/libs/textdiff"
)

type change struct {
	Chunk int `json:"chunk"`
	// Unasked marks a change since the last review on which no comment stood.
	Unasked bool `json:"unasked,omitempty"`
}

type byteRange struct{ start, end int }

func (b byteRange) touches(start, end int) bool { return b.start <= end && start <= b.end }

func (set *Set) changes(v view) []change {
	changes := []change{}
	if v.against == nil {
		return changes
	}
	sinceReview := v.against.Revision() == set.lastReviewed(v.source) && v.shown.text == v.source.current().text
	var before, after []byteRange
	if sinceReview {
		before, after = set.commentedRanges(v)
	}
	for _, c := range v.comparison().Changes() {
		changes = append(changes, change{Chunk: c.Chunk, Unasked: sinceReview && !asked(c, before, after)})
	}
	return changes
}

func asked(c markdown.Change, before, after []byteRange) bool {
	return slices.ContainsFunc(before, func(b byteRange) bool { return b.touches(c.OldStart, c.OldEnd) }) ||
		slices.ContainsFunc(after, func(b byteRange) bool { return b.touches(c.Start, c.End) })
}

// commentedRanges returns what the open comments of earlier rounds cover, in the reviewed text and in the current one.
func (set *Set) commentedRanges(v view) (before, after []byteRange) {
	lastRound := len(set.session.Thread().Rounds)
	for _, a := range set.session.Placed() {
		switch {
		case a.Round == 0 || a.Round < lastRound && a.Resolved || a.Path != v.source.Path:
		case a.Anchor != nil && a.Anchor.Revision == v.against.Revision():
			before = append(before, byteRange{a.Anchor.Start, a.Anchor.End})
		case a.Place != nil && a.Place.At != nil:
			after = append(after, byteRange{a.Place.Start, a.Place.End})
		case a.Answer != nil:
			before = append(before, questionRange(v.against, a.Answer.Key)...)
		case a.Edit != nil:
			before = append(before, set.editedRanges(v.against, *a.Edit)...)
		}
	}
	return before, after
}

// questionRange runs from a question's prompt to the end of its block.
func questionRange(v *Version, key string) []byteRange {
	for _, q := range v.Parsed().Questions() {
		if q.Key == key {
			start := textdiff.Offsets(textdiff.SplitLines(v.text))[q.Line-1]
			body, _, _ := strings.Cut(v.text[start:], "\n:::")
			return []byteRange{{start, start + len(body) + len("\n:::\n")}}
		}
	}
	return nil
}

func (set *Set) editedRanges(reviewed *Version, edit annotation.Edit) (ranges []byteRange) {
	edited, ok := set.session.Texts().Text(edit.To)
	if !ok {
		return nil
	}
	lines := textdiff.SplitLines(reviewed.text)
	offsets := textdiff.Offsets(lines)
	for _, e := range textdiff.Tokens(lines, textdiff.SplitLines(edited)) {
		ranges = append(ranges, byteRange{offsets[e.OldStart], offsets[e.OldEnd]})
	}
	return ranges
}

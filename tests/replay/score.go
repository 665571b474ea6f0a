package main

import (
	"fmt"

	"plannotator/libs/anchor"
)

const (
	minPlaced    = 0.99
	maxUnrelated = 0.001
)

// A comment is a range of the old text, with the truth about it.
type comment struct {
	start, end int
	// undecidable says that the truth is not known. Such a comment is counted, and not scored.
	undecidable bool
	// survives says that the same words stand together at [newStart, newEnd).
	survives         bool
	newStart, newEnd int
	// edited says that they do not, but that something of them is known to be left.
	edited bool
	// recognisable says that what is left is enough to know them by.
	recognisable bool
	// related reports whether a range of the new text holds any of its words or what replaced them.
	related func(start, end int) bool
}

type score struct {
	versions, comments       int
	undecidable              int
	surviving, placed        int
	edited, followed         int
	recognisable, recognised int
	unrelated, unplaced      int
	wordless                 int // of the unrelated, those on something like a lone brace
	misses, unfollowed       []string
}

func (s *score) add(name, before, after string, comments []comment) {
	s.versions++
	mapper := anchor.NewMapper(before, after)
	for _, c := range comments {
		if c.undecidable {
			s.undecidable++
			continue
		}
		p := mapper.Place(c.start, c.end)
		landed := p.State == anchor.Unchanged || p.State == anchor.Changed
		related := landed && c.related(p.Start, p.End)
		// A whole line that gained words is Changed, and its range takes them in.
		placed := p.State == anchor.Unchanged && p.Start == c.newStart && p.End == c.newEnd ||
			p.State == anchor.Changed && p.Start <= c.newStart && c.newEnd <= p.End

		s.comments++
		count(&s.surviving, c.survives)
		count(&s.placed, c.survives && placed)
		count(&s.edited, c.edited)
		count(&s.followed, c.edited && related)
		count(&s.recognisable, c.recognisable)
		count(&s.recognised, c.recognisable && related)
		count(&s.unrelated, landed && !related)
		count(&s.wordless, landed && !related && !plainWord.MatchString(before[c.start:c.end]))
		count(&s.unplaced, p.State == anchor.Unplaced)
		describe := func(what string) string {
			return fmt.Sprintf("%s, %s\n  %q\n  %s %q", name, what, excerpt(before, c.start, c.end), p.State, excerpt(after, p.Start, p.End))
		}
		switch {
		case landed && !related:
			s.misses = append(s.misses, describe("on unrelated text"))
		case c.survives && !placed:
			s.misses = append(s.misses, describe("not placed"))
		case c.recognisable && !related:
			s.unfollowed = append(s.unfollowed, describe("not followed"))
		}
	}
}

func count(n *int, yes bool) {
	if yes {
		*n++
	}
}

func excerpt(text string, start, end int) string {
	a := anchor.New(text, "", start, end)
	return a.Prefix + "«" + a.Quote + "»" + a.Suffix
}

func (s *score) meetsTargets() bool {
	return float64(s.placed) >= minPlaced*float64(s.surviving) && float64(s.unrelated) <= maxUnrelated*float64(s.comments)
}

func (s *score) verdict() string {
	switch {
	case s.comments == 0:
		return "no edits"
	case s.meetsTargets():
		return "pass"
	}
	return "MISS"
}

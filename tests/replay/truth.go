package main

import "slices"

// A truth is what became of one line of a file.
type truth struct {
	decided bool
	// kept is the new line that has the same text, or -1.
	kept int
	// edited says that it was not kept, but that something stands in its place.
	edited bool
	// related reports whether a new line is this one or may have come of it.
	related func(line int) bool
}

// byGit judges a line by git's Myers and histogram diffs, white space aside. It is undecided where
// they disagree. A line that both change is related to the new side of its hunk, and to an added
// line with most of its words.
func (c *change) byGit(n int) truth {
	f, other, text := c.histogram[n], c.myers[n], c.before.line(n)
	t := truth{decided: f.kept == other.kept && (!f.kept || f == other), kept: -1}
	if f.kept && c.after.line(f.from) == text {
		t.kept = f.from
	}
	t.edited = t.kept < 0 && f.to > f.from
	t.related = func(at int) bool {
		return f.from <= at && at < f.to || other.from <= at && at < other.to ||
			!f.kept && c.added[at] && mostWordsIn(text, c.after.line(at))
	}
	return t
}

// byBrackets is byGit, except for a line of closing brackets: a line diff pairs any `}` with any
// other. Such a line goes with the line that opens its block, whose fate git does know.
func (c *change) byBrackets(n int) truth {
	raw := c.byGit(n)
	opener, isCloser := c.before.opener(n)
	if !isCloser || c.after.brackets == nil {
		return raw
	}
	head := c.byBrackets(opener)
	t := truth{decided: head.decided, kept: -1}
	var heirs []int
	for at := range c.after.lines {
		if head.related(at) {
			heirs = append(heirs, c.after.closers(at)...)
		}
	}
	t.related = func(at int) bool { return slices.Contains(heirs, at) }
	if head.kept >= 0 {
		// The opening line is the same, so the very bracket is known.
		column := c.before.brackets[c.before.lines[n][0]] - c.before.lines[opener][0]
		if at, ok := c.after.brackets[c.after.lines[head.kept][0]+column]; ok && c.after.line(c.after.lineAt(at)) == c.before.line(n) {
			t.kept = c.after.lineAt(at)
		}
	} else if raw.decided && t.related(raw.kept) {
		t.kept = raw.kept
	}
	t.edited = t.kept < 0 && len(heirs) > 0 && (head.edited || head.kept >= 0)
	return t
}

package anchor

import "strings"

// pairClosers makes each line such as `}` follow the line that opened its block. Nothing in its own
// text tells it from its twins, and the lines beside it mislead when a block gains a last statement.
func (al *alignment) pairClosers() {
	old, now := &al.before, &al.after
	oldClosers := old.closers()
	if len(oldClosers) == 0 {
		return
	}
	byOpener, byLine := map[int32]closer{}, map[int32]closer{}
	for _, c := range now.closers() {
		if c.opener.size() > 0 {
			byOpener[now.tokens[c.opener.from].line], byLine[now.tokens[c.line.from].line] = c, c
		}
	}
	for _, c := range oldClosers {
		heirLine, hasHeir := al.heir(c.opener)
		if twin, hasTwin := byOpener[heirLine]; hasHeir && hasTwin {
			al.pairCloser(c.line, twin.line)
		} else if line, paired := al.heir(c.line); paired {
			if other, known := byLine[line]; known && !al.rewritten(c.opener, other.opener) {
				al.doubt(c.line)
			}
		}
	}
}

// pairCloser pairs as many brackets as the two lines begin with alike.
func (al *alignment) pairCloser(line, twin span) {
	al.release(line)
	for b := twin.from; b < twin.to; b++ {
		al.unpair(al.after.partner(b))
	}
	n := 0
	for n < min(line.size(), twin.size()) && al.canPair(line.from+n, twin.from+n) {
		n++
	}
	if al.pair(run{line.from, twin.from, n}); n == 0 {
		al.doubt(line)
	}
}

// heir returns the number of the new line that holds most of an old one.
func (al *alignment) heir(line span) (number int32, ok bool) {
	current, weight, heaviest := int32(-1), 0, 0
	for _, t := range al.before.tokens[line.from:line.to] {
		if t.partner == unpaired {
			continue
		}
		if at := al.after.tokens[t.partner].line; at != current {
			current, weight = at, 0
		}
		if weight += t.weight(); weight > heaviest {
			number, heaviest = current, weight
		}
	}
	return number, heaviest > 0
}

// rewritten reports whether a new line stands between the neighbours of an old one, with no other origin.
func (al *alignment) rewritten(line, successor span) bool {
	old, now := &al.before, &al.after
	return line.size() > 0 && old.pairedShare(line) == 0 && now.pairedShare(successor) == 0 &&
		!old.free(line.from-1) && al.afterPartner(line.from-1) == successor.from &&
		!old.free(line.to) && al.partnerOrEnd(line.to) == successor.to
}

// A closer is a line of closing brackets, with the statement above that is indented as much.
// That is empty if there is none, or it opens nothing.
type closer struct{ opener, line span }

func (s *side) closers() []closer {
	type level struct {
		line   span
		indent int
	}
	var closers []closer
	var open []level
	for line := range s.lines(s.all()) {
		text, indent := s.textOf(line), s.indent(line)
		if strings.HasSuffix(text, ":") || strings.HasPrefix(text, "//") {
			continue // A case or a comment may stand level with the block that it is in.
		}
		var opener span
		for ; len(open) > 0 && open[len(open)-1].indent >= indent; open = open[:len(open)-1] {
			if above := open[len(open)-1]; above.indent == indent {
				opener = above.line
			}
		}
		if isCloser(text) {
			if opener.size() > 0 && !opensBlock(s.textOf(opener)) {
				opener = span{}
			}
			closers = append(closers, closer{opener, line})
		}
		open = append(open, level{line, indent})
	}
	return closers
}

func isCloser(line string) bool {
	return strings.IndexByte("}])", line[0]) >= 0 && strings.Trim(line, "}])(,;") == ""
}

// opensBlock reports whether a line leaves a bracket open, or a condition that leads to one.
func opensBlock(line string) bool {
	depth := 0
	for _, c := range []byte(line) {
		switch c {
		case '{', '[', '(':
			depth++
		case '}', ']', ')':
			depth = max(depth-1, 0)
		}
	}
	return depth > 0 || strings.IndexByte("{[(&|", line[len(line)-1]) >= 0
}

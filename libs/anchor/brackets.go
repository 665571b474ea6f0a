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
	newClosers := map[int32]span{}
	for _, c := range now.closers() {
		newClosers[now.tokens[c.opener.from].line] = c.line
	}
	for _, c := range oldClosers {
		if old.free(c.opener.from) {
			continue
		}
		twin := newClosers[now.tokens[old.partner(c.opener.from)].line]
		if twin.size() != c.line.size() || !now.holds(twin.from, old.tokens[c.line.from:c.line.to]) {
			continue
		}
		for i := range twin.size() {
			al.unpair(c.line.from + i)
			al.unpair(now.partner(twin.from + i))
		}
		al.pair(run{c.line.from, twin.from, twin.size()})
	}
}

// A closer is a line of closing brackets, with the nearest line above that is indented as much.
type closer struct{ opener, line span }

func (s *side) closers() []closer {
	type level struct {
		line   span
		indent int
	}
	var closers []closer
	var open []level
	for from, to := 0, 1; from < len(s.tokens); from, to = to, to+1 {
		for s.breakBefore(to) == sameLine {
			to++
		}
		line := span{from, to}
		start, end := s.bytes(line)
		indent := start - strings.LastIndexByte(s.text[:start], '\n')
		for len(open) > 0 && open[len(open)-1].indent >= indent {
			above := open[len(open)-1]
			open = open[:len(open)-1]
			if above.indent == indent && strings.Trim(s.text[start:end], "}]),;") == "" && s.opensBlock(above.line) {
				closers = append(closers, closer{above.line, line})
			}
		}
		open = append(open, level{line, indent})
	}
	return closers
}

func (s *side) opensBlock(line span) bool {
	_, end := s.bytes(line)
	return strings.IndexByte("{[(", s.text[end-1]) >= 0
}

package question

import "strings"

// readField records a "Name: value" line, and reports whether it was a valid Decision line.
func (p *reader) readField(l line) (isDecision bool) {
	m := grammar().field.FindStringSubmatch(l.text)
	if m == nil {
		return false
	}
	q, name, value := &p.question, strings.ToLower(m[1]), m[2]
	if name == "decision" {
		isDecision = l.indent <= p.margin && q.readDecision(value)
		if isDecision && q.Decision == nil { // a link to a decision stays on the card
			q.FieldLines = append(q.FieldLines, Part{DecisionPart, l.start, l.end()})
		}
		return isDecision
	}
	if p.seen[name] {
		return false
	}
	p.seen[name] = true
	switch name {
	case "stakes":
		q.Stakes = value
	case "why":
		q.Why = value
	case "shows":
		q.Shows, _ = cutLink(value)
	case "reversible":
		if verdict, why, _ := cutDash(value); normalise(verdict) == "no" {
			q.Irreversible, q.IrreversibleWhy = true, why
		}
	case "stopped":
		if !absent(value) {
			q.Stopped = value
		}
	case "holds up":
		for item := range strings.SplitSeq(value, ";") {
			if !absent(item) {
				q.HoldsUp = append(q.HoldsUp, strings.TrimSpace(item))
			}
		}
	}
	if (name != "shows" || q.Shows != nil) && (name != "reversible" || q.Irreversible) {
		q.FieldLines = append(q.FieldLines, Part{ContextPart, l.start, l.end()})
	}
	return false
}

func (q *Question) readDecision(value string) bool {
	if normalise(value) == "when answered" {
		q.DecisionOnAnswer = true
		return true
	}
	link, rest := cutLink(value)
	if link == nil || link.Image || normalise(rest) != "" {
		return false
	}
	if scheme, _, _ := strings.Cut(strings.ToLower(link.Target), "://"); scheme != "http" && scheme != "https" {
		return false
	}
	if q.Decision == nil {
		q.Decision = link
	}
	return true
}

func absent(value string) bool {
	switch normalise(value) {
	case "", "no", "none", "n/a", "-", "–", "—":
		return true
	}
	return false
}

// cutLink splits off the link or image that text starts with.
func cutLink(text string) (link *Link, rest string) {
	m := grammar().link.FindStringSubmatch(text)
	if m == nil {
		return nil, text
	}
	return &Link{Text: m[2], Target: m[3] + m[4], Image: m[1] != ""}, text[len(m[0]):]
}

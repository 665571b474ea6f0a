package question

import "strings"

// matchRecommendation marks the choices that the recommendation names, or else suggests its text.
func (q *Question) matchRecommendation() {
	if q.Recommendation == "" {
		return
	}
	picks := q.named(readings(q.Recommendation))
	for _, i := range picks {
		q.Choices[i].Recommended = true
	}
	if picks == nil {
		q.Suggested = q.Recommendation
	}
}

// readings returns the stretches of a recommendation that may be a label, the likeliest first.
func readings(text string) []string {
	beforeDash, _, _ := cutDash(text)
	all := []string{text, beforeDash}
	if m := grammar().boldLead.FindStringSubmatch(text); m != nil {
		all = append(all, m[1])
	}
	for at := range len(text) - 1 {
		if strings.IndexByte(".!?", text[at]) >= 0 && text[at+1] == ' ' {
			return append(all, text[:at])
		}
	}
	return all
}

func (q *Question) named(readings []string) []int {
	for _, reading := range readings {
		if i, ok := q.exactly(reading); ok {
			return []int{i}
		}
		if q.Kind != Multi {
			continue
		}
		for _, parts := range [][]string{strings.Split(reading, ";"), grammar().list.Split(reading, -1)} {
			if picks := q.all(parts); len(picks) > 1 {
				return picks
			}
		}
	}
	for _, reading := range readings {
		if i, ok := q.byStart(reading); ok {
			return []int{i}
		}
	}
	return nil
}

// all returns the choice that each part names, or nil if one names none.
func (q *Question) all(parts []string) []int {
	var picks []int
	for _, part := range parts {
		if normalise(part) == "" {
			continue
		}
		i, ok := q.exactly(part)
		if !ok {
			i, ok = q.byStart(part)
		}
		if !ok {
			return nil
		}
		picks = append(picks, i)
	}
	return picks
}

func (q *Question) exactly(text string) (int, bool) {
	text = normalise(text)
	for i, choice := range q.Choices {
		rest, ok := strings.CutPrefix(text, normalise(choice.Label))
		if ok && (rest == "" || choice.Description != "" && strings.TrimLeft(rest, " :—–-") == normalise(choice.Description)) {
			return i, true
		}
	}
	return 0, false
}

// byStart returns the only choice whose label starts with text.
func (q *Question) byStart(text string) (found int, ok bool) {
	text = normalise(text)
	matches := 0
	for i, choice := range q.Choices {
		if text != "" && strings.HasPrefix(normalise(choice.Label), text) {
			found = i
			matches++
		}
	}
	return found, matches == 1
}

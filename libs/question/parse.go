package question

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"
)

// A Role is what a stretch of a question's body is for.
type Role int

const (
	PromptPart Role = iota
	ContextPart
	LabelPart       // starts the next of Question.Choices
	DescriptionPart // follows its label
	RecommendationPart
	DecisionPart
)

// A Part is the bytes [Start, End) of a body, for drawing the question.
type Part struct {
	Role       Role
	Start, End int
}

type patterns struct{ item, recommendation, boldLead, field, link, list *regexp.Regexp }

var grammar = sync.OnceValue(func() patterns {
	return patterns{
		item:           regexp.MustCompile(`^(?:[-*+]|\d{1,9}[.)])\s+(?:\[([ xX])\](?:\s+|$))?`),
		recommendation: regexp.MustCompile(`(?i)^(?:(?:(?:->|=>|→|➡\x{FE0F}?)\s*)?[*_]{0,2}recommend(?:ed|ation)[*_]{0,2}\s*:(?:[*_]{1,2}(?:\s|$))?|->|=>|→|➡\x{FE0F}?)\s*`),
		boldLead:       regexp.MustCompile(`^\*\*([^*]+?)(:?)\*\*(:?)\s*`),
		field:          regexp.MustCompile(`(?i)^[*_]{0,2}(stakes|why|shows|reversible|stopped|holds up|decision)[*_]{0,2}:(?:[*_]{1,2}\s)?\s*(.*)`),
		link:           regexp.MustCompile(`^(!?)\[([^\]]*)\]\(\s*(?:<([^>]+)>|((?:[^\s()]|\([^\s()]*\))+))(?:\s+"[^"]*")?\s*\)\s*`),
		list:           regexp.MustCompile(`(?i)\s*(?:,\s*and\s|,|\sand\s|&|\s\+\s|\+\b)\s*`),
	}
})

// A line is one non-blank line of a body.
type line struct {
	text          string // without the blanks around it
	start, indent int
	fenced        bool
}

func (l line) end() int { return l.start + len(l.text) }

// Parse reads the body of a block, which starts on line firstLine of its document. The parts are
// in source order. It reports false if the body has no prompt or is over MaxBody.
func Parse(kind Kind, body string, firstLine int) (Question, []Part, bool) {
	if utf8.RuneCountInString(body) > MaxBody {
		return Question{}, nil, false
	}
	p := reader{body: body, question: Question{Kind: kind, Choices: []Choice{}}, seen: map[string]bool{}}
	p.read(linesOf(body))
	q := p.question
	if q.Prompt == "" {
		return Question{}, nil, false
	}
	var context []string
	for _, part := range p.parts {
		switch part.Role {
		case PromptPart:
			q.Line = firstLine + strings.Count(body[:part.Start], "\n")
		case ContextPart:
			context = append(context, body[part.Start:part.End])
		}
	}
	q.Context = strings.Join(context, "\n\n")
	if len(q.Choices) == 0 {
		q.Kind = Text
	}
	q.DecisionOnAnswer = q.DecisionOnAnswer && q.Decision == nil
	q.Key = keyOf(q.Kind, q.Prompt)
	q.matchRecommendation()
	return q, p.parts, true
}

func linesOf(body string) []line {
	var lines []line
	at, fence := 0, ""
	for raw := range strings.Lines(body) {
		text := strings.TrimSpace(raw)
		indent := strings.Index(raw, text)
		if text != "" {
			width := indent + 3*strings.Count(raw[:indent], "\t")
			l := line{text: text, start: at + indent, indent: width, fenced: fence != ""}
			rest := strings.TrimLeft(text, text[:1])
			marks := text[:len(text)-len(rest)]
			switch {
			case fence == "" && (strings.HasPrefix(marks, "```") && !strings.Contains(rest, "`") || strings.HasPrefix(marks, "~~~")):
				fence, l.fenced = marks, true
			case fence != "" && rest == "" && strings.HasPrefix(marks, fence):
				fence = ""
			}
			lines = append(lines, l)
		}
		at += len(raw)
	}
	return lines
}

type reader struct {
	body     string
	question Question
	parts    []Part
	margin   int             // the prompt's indent
	seen     map[string]bool // fields, of which the first counts
}

func (p *reader) read(lines []line) {
	hasTasks := slices.ContainsFunc(lines, func(l line) bool {
		_, box := itemMarker(l)
		return box != ""
	})
	for i := 0; i < len(lines); i++ {
		l := lines[i]
		marker, box := itemMarker(l)
		isChoice := marker > 0 && marker < len(l.text) && (box != "" || !hasTasks)
		switch lead := recommendationLead(l); {
		case lead > 0:
			p.recommend(l, lead)
		case isChoice && p.question.Kind != Text && len(p.question.Choices) < MaxChoices:
			for i+1 < len(lines) && continues(lines[i+1], l) {
				i++
			}
			p.addChoice(l.start+marker, lines[i].end(), box)
		case p.question.Prompt == "" && !l.fenced:
			prompt := l.text
			if rest := strings.TrimLeft(prompt, "#"); rest == "" || rest[0] == ' ' || rest[0] == '\t' {
				prompt = strings.TrimSpace(rest)
			}
			if prompt != "" {
				p.question.Prompt, p.margin = prompt, l.indent
				p.parts = append(p.parts, Part{PromptPart, l.end() - len(prompt), l.end()})
			}
		case !l.fenced && p.readField(l):
			p.parts = append(p.parts, Part{DecisionPart, l.start, l.end()})
		default:
			p.addContext(l)
		}
	}
}

// itemMarker returns the length of a line's list marker, with its task box, and what is in the box.
func itemMarker(l line) (length int, box string) {
	m := grammar().item.FindStringSubmatch(l.text)
	if m == nil || l.fenced {
		return 0, ""
	}
	return len(m[0]), m[1]
}

func recommendationLead(l line) int {
	lead := len(grammar().recommendation.FindString(l.text))
	if l.fenced || lead == len(l.text) {
		return 0
	}
	return lead
}

func continues(l, choice line) bool {
	_, box := itemMarker(l)
	return l.indent > choice.indent && box == "" && !l.fenced && recommendationLead(l) == 0
}

func (p *reader) recommend(l line, lead int) {
	text := l.text[lead:]
	if strings.Count(text, "**")%2 == 1 { // The whole line was bold.
		text = strings.TrimSuffix(strings.TrimPrefix(text, "**"), "**")
	}
	p.question.Recommendation = text
	p.parts = slices.DeleteFunc(p.parts, func(part Part) bool { return part.Role == RecommendationPart })
	start := l.start + lead + strings.Index(l.text[lead:], text)
	if text != "" {
		p.parts = append(p.parts, Part{RecommendationPart, start, start + len(text)})
	}
}

func (p *reader) addContext(l line) {
	if last := len(p.parts) - 1; last >= 0 && p.parts[last].Role == ContextPart && strings.TrimSpace(p.body[p.parts[last].End:l.start]) == "" {
		p.parts[last].End = l.end()
		return
	}
	p.parts = append(p.parts, Part{ContextPart, l.start, l.end()})
}

func (p *reader) addChoice(start, end int, box string) {
	text := p.body[start:end]
	labelStart, labelEnd, description := 0, len(text), len(text)
	if m := grammar().boldLead.FindStringSubmatchIndex(text); m != nil && (m[5] > m[4] || m[7] > m[6]) {
		labelStart, labelEnd, description = m[2], m[3], m[1]
	} else if before, after, found := cutDash(text); found {
		labelEnd, description = len(before), len(text)-len(after)
	}
	taken := func(label string) bool {
		return slices.ContainsFunc(p.question.Choices, func(c Choice) bool { return c.Label == label })
	}
	// An answer names its choice by label, so a second choice with one label goes by its full text.
	if label := oneLine(text[labelStart:labelEnd]); label == "" || taken(label) {
		labelStart, labelEnd, description = 0, len(text), len(text)
	}
	choice := Choice{Label: oneLine(text[labelStart:labelEnd]), Settled: box == "x" || box == "X", Description: oneLine(text[description:])}
	if choice.Label == "" || taken(choice.Label) {
		return
	}
	if link, rest := cutLink(choice.Description); link != nil && link.Image {
		choice.Picture, choice.Description = link, rest
	}
	p.question.Choices = append(p.question.Choices, choice)
	p.parts = append(p.parts, Part{LabelPart, start + labelStart, start + labelEnd})
	if description < len(text) {
		p.parts = append(p.parts, Part{DescriptionPart, start + description, end})
	}
}

// cutDash splits text at its first spaced dash outside a code span.
func cutDash(text string) (before, after string, found bool) {
	inCode := false
	for at, r := range text {
		if r == '`' {
			inCode = !inCode && strings.Contains(text[at+1:], "`")
		}
		if inCode || r != '—' && r != '–' && r != '-' {
			continue
		}
		rest := text[at+utf8.RuneLen(r):]
		before, after = strings.TrimRight(text[:at], " \t\n"), strings.TrimLeft(rest, " \t\n")
		if before != "" && len(before) < at && len(after) < len(rest) {
			return before, after, true
		}
	}
	return text, "", false
}

package markdown

import (
	"html"
	"slices"
	"strconv"
	"strings"

	"plannotator/libs/question"
)

// findQuestions turns question directives into cards, but not inside quotes, HTML or other directives.
func (t *treeBuilder) findQuestions(nodes []*node) {
	if len(t.directives) == 0 {
		return
	}
	for _, n := range nodes {
		if n.kind == kindList || n.kind == kindItem {
			t.findQuestions(n.children)
		} else if d := t.directives[n]; d != nil {
			t.makeCard(n, d)
		}
	}
}

func (t *treeBuilder) makeCard(card *node, d *directive) {
	kind, ok := question.KindOf(d.name)
	if !ok {
		return
	}
	// The body starts right after the name, so a prompt on the opening line counts too.
	base := d.title.Start
	t.line, t.counted = t.line+strings.Count(t.source[t.counted:base], "\n"), base
	q, parts, ok := question.Parse(kind, t.source[base:d.body.Stop], t.line)
	if !ok {
		return
	}
	q.Key = t.keys.Unique(q.Key)
	card.kind, card.number, card.children = kindQuestion, len(t.questions), nil
	t.questions = append(t.questions, q)

	var choice *node
	choices := 0
	for _, part := range parts {
		start, end := base+part.Start, base+part.End
		switch part.Role {
		case question.PromptPart:
			card.children = append(card.children, t.inlineLeaf(kindPrompt, start, end))
		case question.LabelPart:
			choice = &node{kind: kindChoice, number: choices, children: []*node{t.inlineLeaf(kindLabel, start, end)}}
			card.children = append(card.children, choice)
			choices++
		case question.DescriptionPart:
			choice.children = append(choice.children, t.inlineLeaf(kindDescription, start, end))
		case question.RecommendationPart:
			leaf := t.inlineLeaf(kindRecommendation, start, end)
			if slices.ContainsFunc(q.Choices, func(c question.Choice) bool { return c.Label == q.Recommendation }) {
				leaf.kind = kindHidden // The choice's tag says it all.
			}
			card.children = append(card.children, leaf)
		default:
			for _, field := range q.FieldLines {
				if t.options.OmitFields && start <= base+field.Start && base+field.End <= end {
					card.children = append(card.children, t.parse(start, base+field.Start)...)
					start = base + field.End
				}
			}
			card.children = append(card.children, t.parse(start, end)...)
		}
	}
}

// questionPart writes a card or a piece of one. libs/ui/src/questions fills in the controls.
func (r *renderer) questionPart(parent, n *node) {
	switch n.kind {
	case kindQuestion:
		q := r.questions[n.number]
		r.write(`<div class="question `, string(q.Kind), `" data-question="`, q.Key, `" role="group" aria-label="`, html.EscapeString(q.Prompt), `">`)
		r.write(`<p class="question-kind" data-chrome>Question `, strconv.Itoa(n.number+1), instruction(q), "</p>")
		r.children(n)
		r.write(`<div class="question-controls" data-chrome></div></div>`)
	case kindPrompt:
		r.leaf("p", ` class="question-prompt"`, n)
	case kindLabel:
		r.leaf("span", ` class="choice-label"`, n)
	case kindDescription:
		r.leaf("span", ` class="choice-why"`, n)
	case kindChoice:
		q := r.questions[parent.number]
		r.choice(q, q.Choices[n.number], func() { r.children(n) })
	case kindRecommendation:
		r.recommendation(r.questions[parent.number], n)
	}
}

func instruction(q question.Question) string {
	switch {
	case len(q.Settled()) > 0:
		return " · already settled"
	case q.Kind == question.Multi:
		return " · choose any"
	}
	return ""
}

func (r *renderer) choice(q question.Question, choice question.Choice, writeText func()) {
	input := "radio"
	if q.Kind == question.Multi {
		input = "checkbox"
	}
	r.write(`<label class="choice"><input type="`, input, `" data-choice name="`, q.Key, `" value="`, html.EscapeString(choice.Label), `"`)
	if choice.Settled {
		r.write(" checked")
	}
	r.write(`><span class="choice-text">`)
	writeText()
	r.write("</span>")
	if choice.Recommended {
		r.write(`<span class="tag accent" data-chrome>Recommended</span>`)
	}
	r.write("</label>")
}

func (r *renderer) recommendation(q question.Question, n *node) {
	if q.Suggested != "" && q.Kind != question.Text {
		r.choice(q, question.Choice{Label: q.Suggested, Recommended: true}, func() { r.leaf("span", ` class="choice-label"`, n) })
		return
	}
	r.blocks[n][0].wrap(`<span data-chrome>Recommended: </span>`, "")
	r.leaf("p", ` class="question-recommendation"`, n)
}

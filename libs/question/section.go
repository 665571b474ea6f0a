package question

import (
	"fmt"
	"slices"
	"strings"
)

// Section writes the "Answers to your questions" part of the feedback, ending in one newline.
// It is empty when there is no answer, note or skip to report.
func Section(questions []Question, answers []Answer) string {
	pending := map[string]Answer{}
	for _, a := range answers {
		pending[a.Key] = a
	}
	var entries, unanswered []string
	asked, answered := 0, 0
	for i, q := range questions {
		a, settled := pending[q.Key], q.Settled()
		delete(pending, q.Key)
		if !a.Answered() && !a.Skipped {
			a.Selected = settled
		}
		if a.is(settled) && blank(a.Note) {
			continue
		}
		asked++
		if a.Answered() {
			answered++
		}
		title := fmt.Sprintf("Q%d. %s (line %d)", i+1, q.Prompt, q.Line)
		if a.Empty() {
			unanswered = append(unanswered, "- "+title+"\n")
		} else {
			entries = append(entries, "### "+title+"\n"+a.report(q.remark(a)))
		}
	}
	for _, given := range answers {
		if a := pending[given.Key]; !a.Empty() {
			delete(pending, a.Key)
			entries = append(entries, "### "+oneLine(a.Prompt)+" (this question is no longer in the document)\n"+a.report(""))
		}
	}
	if len(entries) == 0 {
		return ""
	}
	parts := []string{"## Answers to your questions\n"}
	if asked == 1 {
		parts = append(parts, fmt.Sprintf("%d of 1 question answered.\n", answered))
	} else if asked > 1 {
		parts = append(parts, fmt.Sprintf("%d of %d questions answered.\n", answered, asked))
	}
	parts = append(parts, entries...)
	if len(unanswered) > 0 {
		parts = append(parts, "### Unanswered\n"+strings.Join(unanswered, ""))
	}
	return strings.Join(parts, "\n")
}

func (q Question) remark(a Answer) string {
	switch {
	case a.is(q.Settled()):
		return " (already settled in the document)"
	case a.is(q.labels(func(c Choice) bool { return c.Recommended })),
		q.Suggested != "" && (a.is([]string{q.Suggested}) || strings.TrimSpace(a.Text) == q.Suggested):
		return " (your recommendation)"
	}
	return ""
}

func (a Answer) report(remark string) string {
	picks := slices.Clone(a.Selected)
	if !blank(a.Other) {
		picks = append(picks, "Other: "+strings.TrimSpace(a.Other))
	}
	var report string
	switch {
	case a.Skipped:
		report = "Skipped\n"
	case !blank(a.Text):
		report = "Answer" + remark + ":\n> " + hang(a.Text, "> ") + "\n"
	case len(picks) == 1:
		report = "Answer: " + hang(picks[0], "  ") + remark + "\n"
	case len(picks) > 1:
		for i, pick := range picks {
			picks[i] = "- " + hang(pick, "  ") + "\n"
		}
		report = "Answer" + remark + ":\n" + strings.Join(picks, "")
	}
	if blank(a.Note) {
		return report
	}
	if !a.Skipped && (len(picks) > 1 || !blank(a.Text)) {
		report += "\n" // Otherwise the note would run on in the list or quote.
	}
	return report + "Note: " + hang(a.Note, "  ") + "\n"
}

// hang puts prefix before every line of text but the first.
func hang(text, prefix string) string {
	return strings.ReplaceAll(strings.TrimSpace(text), "\n", "\n"+prefix)
}

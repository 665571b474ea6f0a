package question

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"
)

// An Answer is what the reviewer did with one question. It repeats the prompt, so that it can
// still be reported after the question has left the document.
type Answer struct {
	V          int      `json:"v"`
	Key        string   `json:"key"`
	Kind       Kind     `json:"kind"`
	Prompt     string   `json:"prompt"`
	Selected   []string `json:"selected"`
	Other      string   `json:"other,omitempty"`
	Text       string   `json:"text,omitempty"`
	Note       string   `json:"note,omitempty"`
	Skipped    bool     `json:"skipped,omitempty"`
	SourceLine int      `json:"sourceLine,omitempty"`
}

// Validate refuses an answer that is malformed. What the reviewer typed may be of any length, so
// that a draft never loses it; see [Answer.CheckLength].
func (a Answer) Validate() error {
	switch {
	case a.V != 1:
		return fmt.Errorf("answer version %d is unknown; use 1", a.V)
	case !strings.HasPrefix(a.Key, "q-") || len(a.Key) > 20 || strings.Trim(a.Key[2:], "0123456789abcdef-") != "":
		return fmt.Errorf("%.40q is not a question key", a.Key)
	case a.Kind != Single && a.Kind != Multi && a.Kind != Text:
		return fmt.Errorf("question kind %.40q is unknown; use single, multi or text", a.Kind)
	case len(a.Selected) > MaxChoices+1: // The suggested answer is one more.
		return fmt.Errorf("an answer has %d picks, but a question has at most %d choices", len(a.Selected), MaxChoices)
	case a.Kind == Single && len(a.Selected) > 1:
		return errors.New("this question takes only one choice")
	case utf8.RuneCountInString(a.Prompt) > MaxBody || utf8.RuneCountInString(strings.Join(a.Selected, "")) > MaxBody:
		return fmt.Errorf("a question's prompt and choices have at most %d characters", MaxBody)
	}
	return nil
}

// CheckLength refuses an answer that is too long to send. Of a skipped one, only the note is sent.
func (a Answer) CheckLength() error {
	if a.Skipped {
		a.Other, a.Text = "", ""
	}
	for _, field := range []struct {
		name, text string
		limit      int
	}{
		{`"Other" answer to`, a.Other, MaxOther},
		{"answer to", a.Text, MaxText},
		{"note on", a.Note, MaxNote},
	} {
		if length := utf8.RuneCountInString(field.text); length > field.limit {
			return fmt.Errorf("the %s %.120q has %d characters; the limit is %d", field.name, oneLine(a.Prompt), length, field.limit)
		}
	}
	return nil
}

// Empty reports whether there is no answer, note or skip.
func (a Answer) Empty() bool { return !a.Answered() && !a.Skipped && blank(a.Note) }

// Answered reports whether the reviewer picked or wrote an answer, and did not skip.
func (a Answer) Answered() bool {
	return !a.Skipped && (len(a.Selected) > 0 || !blank(a.Other) || !blank(a.Text))
}

// Accepts refuses an answer that is invalid or too long, or that picks what the question does not offer.
func (q Question) Accepts(a Answer) error {
	if err := cmp.Or(a.Validate(), a.CheckLength()); err != nil {
		return err
	}
	if a.Key != q.Key || a.Kind != q.Kind {
		return fmt.Errorf("the answer is not for the %s question %s", q.Kind, q.Key)
	}
	offered := q.labels(func(Choice) bool { return true })
	for _, label := range a.Selected {
		if !slices.Contains(offered, label) && (label != q.Suggested || label == "") {
			return fmt.Errorf("%.80q is not a choice of question %s", label, q.Key)
		}
	}
	return nil
}

// Settled returns the labels that the document has already ticked.
func (q Question) Settled() []string { return q.labels(func(c Choice) bool { return c.Settled }) }

func (q Question) labels(keep func(Choice) bool) []string {
	var labels []string
	for _, choice := range q.Choices {
		if keep(choice) {
			labels = append(labels, choice.Label)
		}
	}
	return labels
}

// is reports whether the answer is exactly these labels.
func (a Answer) is(labels []string) bool {
	return len(labels) > 0 && !a.Skipped && blank(a.Other) &&
		slices.Equal(slices.Sorted(slices.Values(a.Selected)), slices.Sorted(slices.Values(labels)))
}

func blank(text string) bool { return strings.TrimSpace(text) == "" }

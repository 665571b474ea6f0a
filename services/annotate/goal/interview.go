package goal

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plannotator/libs/markdown"
)

type question struct {
	ID                   string   `json:"id"`
	Prompt               string   `json:"prompt"`
	Description          string   `json:"description"`
	AnswerMode           string   `json:"answerMode"`
	Options              []option `json:"options"`
	RecommendedAnswer    string   `json:"recommendedAnswer"`
	RecommendedOptionIDs []string `json:"recommendedOptionIds"`
	Required             bool     `json:"required"`
}

type option struct {
	ID          string `json:"id"`
	Label       string `json:"label"`
	Description string `json:"description"`
}

func (q *question) check() error {
	q.AnswerMode = cmp.Or(q.AnswerMode, "text")
	if err := cmp.Or(needs("prompt", q.Prompt), checkEach("option", q.Options, func(o *option) (*string, error) { return &o.ID, needs("label", o.Label) })); err != nil {
		return err
	}
	switch q.AnswerMode {
	case "single", "multi":
		if len(q.Options) == 0 {
			return fmt.Errorf(`"answerMode" is %q, but there are no "options"; add some, or use "text"`, q.AnswerMode)
		}
	case "text", "custom", "single-custom", "multi-custom":
	default:
		return fmt.Errorf(`"answerMode" cannot be %q; use text, single, multi, single-custom, multi-custom or custom`, q.AnswerMode)
	}
	for _, id := range q.RecommendedOptionIDs {
		if !slices.ContainsFunc(q.Options, func(o option) bool { return o.ID == id }) {
			return fmt.Errorf(`"recommendedOptionIds" names %q, which is not the id of one of its options`, id)
		}
	}
	return nil
}

// key includes the options, whose ids may only be their positions.
func (q question) key() string {
	wording := []string{q.Prompt, q.AnswerMode}
	for _, o := range q.Options {
		wording = append(wording, o.ID, o.Label)
	}
	return markKey(q.ID, strings.Join(wording, "\n"))
}

// A shownQuestion is libs/ui/src/goal's Question.
type shownQuestion struct {
	question
	Key             string `json:"key"`
	DescriptionHTML string `json:"descriptionHtml"`
	Multiple        bool   `json:"multiple"`
	TakesText       bool   `json:"takesText"`
}

func (b bundle) shownQuestions() []shownQuestion {
	shown := []shownQuestion{}
	for _, q := range b.Questions {
		description, rendered := markdown.Parse(q.Description, markdown.Options{}), ""
		for i := range description.Chunks() {
			rendered += description.HTML(i)
		}
		shown = append(shown, shownQuestion{q, q.key(), rendered, strings.HasPrefix(q.AnswerMode, "multi"), q.AnswerMode != "single" && q.AnswerMode != "multi"})
	}
	return shown
}

// A reply is what the page stores for a question.
type reply struct {
	Selected []string `json:"selected"`
	Text     string   `json:"text"`
	Note     string   `json:"note"`
	Skipped  bool     `json:"skipped"`
}

type answer struct {
	QuestionID        string   `json:"questionId"`
	SelectedOptionIDs []string `json:"selectedOptionIds"`
	CustomAnswer      string   `json:"customAnswer"`
	Answer            string   `json:"answer"`
	Completed         bool     `json:"completed"`
	Note              string   `json:"note,omitempty"`
	Skipped           bool     `json:"skipped,omitempty"`
}

func (q question) answer(r reply) answer {
	a := answer{QuestionID: q.ID, SelectedOptionIDs: []string{}, Note: strings.TrimSpace(r.Note)}
	var parts []string
	for _, o := range q.Options {
		if slices.Contains(r.Selected, o.ID) {
			a.SelectedOptionIDs, parts = append(a.SelectedOptionIDs, o.ID), append(parts, o.Label)
		}
	}
	if text := strings.TrimSpace(r.Text); text != "" {
		if parts = append(parts, text); q.AnswerMode != "text" {
			a.CustomAnswer = text
		}
	}
	a.Answer, a.Completed = strings.Join(parts, "; "), len(parts) > 0
	a.Skipped = r.Skipped && !a.Completed
	return a
}

func (b bundle) interviewResult(marks map[string]string) (any, error) {
	var answers []answer
	for i, q := range b.Questions {
		var r reply
		if err := entered(marks, q.key(), &r); err != nil {
			return nil, fmt.Errorf("question %d: %w", i+1, err)
		}
		a := q.answer(r)
		if q.Required && !a.Completed && !a.Skipped && a.Note == "" {
			return nil, fmt.Errorf("Question %d is required. Answer it, or skip it.", i+1)
		}
		answers = append(answers, a)
	}
	return struct {
		header
		Answers []answer `json:"answers"`
	}{b.header, answers}, nil
}

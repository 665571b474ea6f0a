package goal

import (
	"strings"
	"testing"

	"plannotator/libs/caller"
)

func TestBadBundles(t *testing.T) {
	for _, tt := range [][3]string{
		{Interview, " \n", "it is empty"},
		{Interview, "{\n\"questions\": [,]\n}", "line 2 is not valid JSON"},
		{Interview, `[]`, "must be a JSON object"},
		{Interview, `{"title": 1}`, `"title" must be a string`},
		{Interview, `{"questions": ["Why?"]}`, `"questions" must be a list of objects`},
		{Interview, `{"questions": []}`, `no "questions"`},
		{Interview, `{"stage": "facts", "facts": []}`, `"stage" is "facts"`},
		{Interview, `{"questions": [{"prompt": "A"}, {}]}`, `question 2: "prompt" is missing`},
		{Interview, `{"questions": [{"prompt": "A"}, {"id": "question-1", "prompt": "B"}]}`, "questions 1 and 2 share the id"},
		{Interview, `{"questions": [{"prompt": "A", "answerMode": "radio"}]}`, `cannot be "radio"`},
		{Interview, `{"questions": [{"prompt": "A", "answerMode": "single"}]}`, `no "options"`},
		{Interview, `{"questions": [{"prompt": "A", "options": [{}]}]}`, `question 1: option 1: "label"`},
		{Interview, `{"questions": [{"prompt": "A", "recommendedOptionIds": ["x"]}]}`, `names "x"`},
		{Facts, `{}`, `no "facts"`},
		{Facts, `{"facts": [{"text": " "}]}`, `fact 1: "text"`},
		{Facts, `{"facts": [` + strings.Repeat("{},", maxItems) + `{}]}`, "limit is 500"},
	} {
		if _, err := New(caller.Caller{}, tt[0], tt[1]); err == nil || !strings.Contains(err.Error(), tt[2]) {
			t.Errorf("%.80s: error %v, want %q", tt[1], err, tt[2])
		}
	}
}

func mustOpen(t *testing.T, stage, text string) *Form {
	t.Helper()
	form, err := New(caller.Caller{}, stage, text)
	if err != nil {
		t.Fatal(err)
	}
	return form
}

func TestAnEntryStaysWithItsWording(t *testing.T) {
	first := mustOpen(t, Facts, `{"goalSlug": "g", "facts": [{"text": "Two\nlines"}, {"text": "Old"}]}`)
	marks := map[string]string{}
	for _, f := range first.bundle.shownFacts() {
		marks[f.Key] = `{"accepted": true}`
	}
	rerun := mustOpen(t, Facts, `{"goalSlug": "g", "facts": [{"text": "Two\nlines"}, {"text": "New"}]}`)
	result, err := rerun.Result(marks)
	if rerun.identity != first.identity || !strings.HasSuffix(result, `"factsMarkdown":"# Facts\n\n- Two\n  lines"}}`) {
		t.Errorf("got %s, %v", result, err)
	}
}

func TestAChoiceIsNotCarriedToOtherOptions(t *testing.T) {
	const bundle = `{"title": "T", "questions": [{"prompt": "Drop it?", "answerMode": "single", "required": true, "options": [{"label": "No"}]}]}`
	first := mustOpen(t, Interview, bundle)
	marks := map[string]string{first.bundle.Questions[0].key(): `{"selected": ["option-1", "made-up"]}`}
	if result, err := first.Result(marks); !strings.Contains(result, `"selectedOptionIds":["option-1"],"customAnswer":"","answer":"No"`) {
		t.Errorf("got %s, %v", result, err)
	}
	if result, err := mustOpen(t, Interview, strings.Replace(bundle, "No", "Yes", 1)).Result(marks); err == nil {
		t.Errorf("got %s", result)
	}
}

func TestAFactCannotBeLeftBlank(t *testing.T) {
	form := mustOpen(t, Facts, `{"facts": [{"text": "A"}]}`)
	if result, err := form.Result(map[string]string{form.bundle.shownFacts()[0].Key: `{"text": " "}`}); err == nil {
		t.Errorf("got %s", result)
	}
}

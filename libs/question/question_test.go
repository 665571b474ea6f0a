package question

import (
	"reflect"
	"strings"
	"testing"
)

func parse(t *testing.T, kind Kind, body string) Question {
	t.Helper()
	q, _, ok := Parse(kind, body, 10)
	if !ok {
		t.Fatalf("%q is not a question", body)
	}
	return q
}

func TestKey(t *testing.T) {
	keys := Keys{}
	for _, tt := range [][2]string{{"Which cache?", "q-b4f8c0c0"}, {"## **Which**  `CACHE`!", "q-b4f8c0c0-2"}, {"which cache", "q-b4f8c0c0-3"}} {
		if got := keys.Unique(parse(t, Single, tt[0]+"\n- A").Key); got != tt[1] {
			t.Errorf("%q has the key %s, want %s", tt[0], got, tt[1])
		}
	}
}

func TestChoices(t *testing.T) {
	tests := []struct {
		name, body, context string
		want                []Choice
	}{
		{"markers and dashes", "* [ ] a — b - c\n+ [X] d – e\n1. [ ] f-g - h\n2) [ ] `i - j`", "",
			[]Choice{{Label: "a", Description: "b - c"}, {Label: "d", Description: "e", Settled: true}, {Label: "f-g", Description: "h"}, {Label: "`i - j`"}}},
		{"indented lines continue", "- [ ] a —\n  b\n  c\nafter", "after", []Choice{{Label: "a", Description: "b c"}}},
		{"bullets without tasks", "- a\n- **Name:** prose - more", "", []Choice{{Label: "a"}, {Label: "Name", Description: "prose - more"}}},
		{"bullets beside tasks are context", "- fact\n- [ ] a", "- fact", []Choice{{Label: "a"}}},
		{"fenced lines are context", "```\n- [ ] no\n-> no\n```\n- a", "```\n- [ ] no\n-> no\n```", []Choice{{Label: "a"}}},
		{"picture", "- [ ] a — ![alt](a.png) why", "", []Choice{{Label: "a", Description: "why", Picture: &Link{"alt", "a.png", true}}}},
		{"one label twice", "- a — b\n- a — c", "", []Choice{{Label: "a", Description: "b"}, {Label: "a — c"}}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			if q := parse(t, Single, "\nWhich?\n"+tt.body); !reflect.DeepEqual(q.Choices, tt.want) || q.Context != tt.context || q.Line != 11 {
				t.Errorf("got %+v", q)
			}
		})
	}
}

func TestLimitsOfABlock(t *testing.T) {
	for _, body := range []string{"", "- [ ] a\nRecommended: a", "Which?\n" + strings.Repeat("x", MaxBody)} {
		if _, _, ok := Parse(Single, body, 1); ok {
			t.Errorf("%.40q is a question", body)
		}
	}
	body := "Which?\n"
	for i := range MaxChoices + 1 {
		body += "- [ ] " + string(rune('a'+i)) + "\n"
	}
	if q := parse(t, Multi, body); len(q.Choices) != MaxChoices || q.Context != "- [ ] u" {
		t.Errorf("%d choices, context %q", len(q.Choices), q.Context)
	}
	if q := parse(t, Multi, "Who?"); q.Kind != Text {
		t.Errorf("with no choices the kind is %s", q.Kind)
	}
}

func TestRecommendation(t *testing.T) {
	const body = "Which?\n- In memory — fast\n- In Redis\n- Disk and tape\n- C++\n"
	tests := []struct {
		kind       Kind
		line, want string
	}{
		{Single, "Recommended: in `memory`.", "In memory"},
		{Single, "**Recommendation:** In memory - fast", "In memory"},
		{Single, "**RECOMMENDED: In Redis**", "In Redis"},
		{Single, "-> In Redis — it is shared", "In Redis"},
		{Single, "=> **In Redis**, as it is shared", "In Redis"},
		{Single, "→ In Redis. It is shared.", "In Redis"},
		{Single, "➡️ Disk", "Disk and tape"},
		{Single, "-> In memory\n-> In Redis", "In Redis"},
		{Single, "-> In", "?In"},
		{Single, "-> In memory, In Redis", "?In memory, In Redis"},
		{Multi, "-> In memory, and In Redis", "In memory|In Redis"},
		{Multi, "-> In Redis + C++", "In Redis|C++"},
		{Multi, "-> Disk and tape; In Redis — both", "In Redis|Disk and tape"},
		{Multi, "-> In Redis & paper", "?In Redis & paper"},
	}
	for _, tt := range tests {
		q := parse(t, tt.kind, body+tt.line)
		got := strings.Join(q.labels(func(c Choice) bool { return c.Recommended }), "|")
		if q.Suggested != "" {
			got += "?" + q.Suggested
		}
		if got != tt.want {
			t.Errorf("%q recommends %q, want %q", tt.line, got, tt.want)
		}
	}
}

func TestFields(t *testing.T) {
	const context = "Stakes: money\n**Why:** speed\nShows: ![a](b.png)\nReversible: no — data goes\nstopped: need a key\nStopped: twice\nHolds up: a; b\nDecision: later"
	got := parse(t, Text, "Which?\n"+context+"\nDecision: when answered")
	want := Question{
		Key: got.Key, Kind: Text, Prompt: "Which?", Line: 10, Context: context, Choices: []Choice{}, Stakes: "money", Why: "speed", Shows: &Link{"a", "b.png", true},
		Irreversible: true, IrreversibleWhy: "data goes", Stopped: "need a key", HoldsUp: []string{"a", "b"}, DecisionOnAnswer: true,
	}
	if len(got.FieldLines) != 7 {
		t.Errorf("field lines = %v, want the seven that count", got.FieldLines)
	}
	if got.FieldLines = nil; !reflect.DeepEqual(got, want) {
		t.Errorf("got  %+v\nwant %+v", got, want)
	}
	got = parse(t, Text, "Which?\nStopped: N/A\nHolds up: —\nDecision: when answered\nDecision: [Use it](https://a.invalid/1)")
	if got.Stopped != "" || got.HoldsUp != nil || got.DecisionOnAnswer || *got.Decision != (Link{Text: "Use it", Target: "https://a.invalid/1"}) {
		t.Errorf("got %+v", got)
	}
	if got = parse(t, Text, "Which?\n  Decision: when answered\nDecision: [a](javascript:b)"); got.DecisionOnAnswer || got.Decision != nil {
		t.Errorf("got %+v", got)
	}
}

func TestAccepts(t *testing.T) {
	q := parse(t, Single, "Which?\n- a\n- b\n-> c")
	for want, edit := range map[string]func(*Answer){
		"":                  func(a *Answer) { a.Selected, a.Note = []string{"c"}, strings.Repeat("é", MaxNote) },
		"has 2001":          func(a *Answer) { a.Note = strings.Repeat("é", MaxNote+1) },
		"has 4001":          func(a *Answer) { a.Text = strings.Repeat("a", MaxText+1) },
		"only one choice":   func(a *Answer) { a.Selected = []string{"a", "b"} },
		"is not a choice":   func(a *Answer) { a.Selected = []string{"d"} },
		"not a question":    func(a *Answer) { a.Key = "../x" },
		"version 2":         func(a *Answer) { a.V = 2 },
		"not for the singl": func(a *Answer) { a.Kind = Multi },
	} {
		a := Answer{V: 1, Key: q.Key, Kind: Single}
		edit(&a)
		if err := q.Accepts(a); (err == nil) != (want == "") || err != nil && !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestSection(t *testing.T) {
	questions := []Question{
		parse(t, Single, "Which cache?\n- In memory\n- Redis\n-> In memory"),
		parse(t, Text, "Who signs off?"),
		parse(t, Multi, "Where?\n- EU\n- US\n-> EU, US"),
		parse(t, Text, "Name?"),
		parse(t, Single, "Settled?\n- [x] Yes\n- [ ] No"),
		parse(t, Single, "Noted?\n- [x] Yes\n- [ ] No"),
		parse(t, Single, "Else?\n- a"),
		parse(t, Single, "Skip?\n- a"),
	}
	settled := Answer{Key: questions[4].Key, Selected: []string{"Yes"}}
	if got := Section(questions, []Answer{settled, {Key: questions[1].Key, Text: " "}}); got != "" {
		t.Errorf("with nothing to report, got %q", got)
	}
	got := Section(questions, []Answer{
		{Key: "q-0", Prompt: "Gone?", Selected: []string{"x"}},
		{Key: questions[7].Key, Selected: []string{"a"}, Skipped: true},
		{Key: questions[0].Key, Selected: []string{"In memory"}, Note: "cap it."},
		{Key: questions[2].Key, Selected: []string{"US", "EU"}},
		{Key: questions[3].Key, Text: "One\n# Two", Note: "n"},
		settled,
		{Key: questions[5].Key, Note: "still"},
		{Key: questions[6].Key, Other: "b"},
	})
	const want = `## Answers to your questions

5 of 7 questions answered.

### Q1. Which cache? (line 10)
Answer: In memory (your recommendation)
Note: cap it.

### Q3. Where? (line 10)
Answer (your recommendation):
- US
- EU

### Q4. Name? (line 10)
Answer:
> One
> # Two

Note: n

### Q6. Noted? (line 10)
Answer: Yes (already settled in the document)
Note: still

### Q7. Else? (line 10)
Answer: Other: b

### Q8. Skip? (line 10)
Skipped

### Gone? (this question is no longer in the document)
Answer: x

### Unanswered
- Q2. Who signs off? (line 10)
`
	if got != want {
		t.Errorf("got:\n%s", got)
	}
}

// Package goal serves the two forms of setting up a goal: an interview, and a list of facts to accept.
//
// What the user enters is kept in the session's marks, one for each question or fact. A mark is named
// after the item's wording, so a rerun restores an entry only to the words that it was made on.
package goal

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"html"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/anchor"
	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/session"
)

// The stages.
const (
	Interview = "interview"
	Facts     = "facts"
)

// A Form is one stage, as a [session.Subject] and a [session.Form].
type Form struct {
	session.NoComments
	bundle   bundle
	identity string
	session  *session.Session
}

// New reads the JSON of a bundle for this stage. Errors say what is wrong with it, and where.
func New(c caller.Caller, stage, text string) (*Form, error) {
	b, err := parseBundle(stage, text)
	if err != nil {
		return nil, err
	}
	return newForm(c, b), nil
}

// Reopen is a [launch.Reopener].
func Reopen(c caller.Caller, stored json.RawMessage) (session.Subject, error) {
	var b bundle
	if err := json.Unmarshal(stored, &b); err != nil {
		return nil, err
	}
	return newForm(c, b), nil
}

func newForm(c caller.Caller, b bundle) *Form {
	content, _ := json.Marshal(b) // it was read from JSON
	return &Form{bundle: b, identity: fmt.Sprintf("goal:%s:%q:%s", b.Stage, c.Project.Root, cmp.Or(b.GoalSlug, b.Title, string(content)))}
}

// Info implements [session.Subject].
func (f *Form) Info() session.Info {
	return session.Info{
		Service: "goal", Mode: "goal-setup", Surface: decision.Goal, Identity: f.identity,
		Heading: "Goal " + f.bundle.Stage, Label: f.label(), Resume: f.bundle,
	}
}

func (f *Form) label() string { return cmp.Or(f.bundle.Title, f.bundle.GoalSlug, "New goal") }

// Start implements [session.Subject].
func (f *Form) Start(_ context.Context, s *session.Session, _ fiber.Router) { f.session = s }

// Screen implements [session.Subject].
func (f *Form) Screen() (session.Screen, error) {
	lead := "Answer what you can. A note can go with any answer, or stand in for one."
	if f.bundle.Stage == Facts {
		lead = "Accept each fact that should hold when the goal is done. Reword, remove or comment on the others."
	}
	return session.Screen{
		Body: fmt.Sprintf(`<main class="goal"><h1>%s</h1><p class="lead">%s</p><div id="items"></div></main>`, html.EscapeString(f.label()), lead),
		Data: fiber.Map{"stage": f.bundle.Stage, "questions": f.bundle.shownQuestions(), "facts": f.bundle.shownFacts(), "marks": f.session.Thread().Marks},
	}, nil
}

type output struct {
	Decision string `json:"decision"`
	Stage    string `json:"stage"`
	Result   any    `json:"result,omitempty"`
}

// Result implements [session.Form]. It is the command's whole output, as one line.
func (f *Form) Result(marks map[string]string) (string, error) {
	compose := f.bundle.interviewResult
	if f.bundle.Stage == Facts {
		compose = f.bundle.factsResult
	}
	result, err := compose(marks)
	if err != nil {
		return "", err
	}
	return encode(output{"submitted", f.bundle.Stage, result}), nil
}

// Stdout returns what the command prints for d.
func (f *Form) Stdout(d decision.Decision, oneLine bool) []byte {
	line := []byte(cmp.Or(d.Feedback, encode(output{Decision: "dismissed", Stage: f.bundle.Stage})) + "\n")
	var indented bytes.Buffer
	if oneLine || json.Indent(&indented, line, "", "  ") != nil {
		return line
	}
	return indented.Bytes()
}

func encode(o output) string {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(o) // strings, booleans and lists cannot fail
	return string(bytes.TrimSpace(line.Bytes()))
}

func markKey(id, wording string) string { return anchor.Revision(id + "\n" + wording) }

// entered lays what the page stored under key over entry.
func entered(marks map[string]string, key string, entry any) error {
	if err := json.Unmarshal([]byte(cmp.Or(marks[key], "{}")), entry); err != nil {
		return fmt.Errorf("a saved entry cannot be read (%w); enter it again", err)
	}
	return nil
}

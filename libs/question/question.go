// Package question reads the :::question blocks in which an agent asks the reviewer something,
// and writes the answers back as markdown. docs/markdown.md has the grammar.
package question

import (
	"fmt"
	"strings"
	"unicode/utf16"
)

// A Kind says how a question is answered.
type Kind string

const (
	Single Kind = "single"
	Multi  Kind = "multi"
	Text   Kind = "text"
)

// Limits, in characters but for MaxChoices.
const (
	MaxBody    = 20_000
	MaxChoices = 20
	MaxOther   = 2000
	MaxNote    = 2000
	MaxText    = 4000
)

// A Question is one parsed block. Its texts are markdown, as the agent wrote them.
type Question struct {
	Key     string   `json:"key"`
	Kind    Kind     `json:"kind"`
	Prompt  string   `json:"prompt"`
	Line    int      `json:"line"` // of the prompt
	Context string   `json:"context,omitempty"`
	Choices []Choice `json:"choices"`

	Recommendation string `json:"recommendation,omitempty"`
	// Suggested is a recommendation that names no choice. It is offered as one more answer.
	Suggested string `json:"suggested,omitempty"`

	// The lines behind the fields below also stay in Context, but for a valid Decision line.
	Stakes           string   `json:"stakes,omitempty"`
	Why              string   `json:"why,omitempty"`
	Shows            *Link    `json:"shows,omitempty"`
	Irreversible     bool     `json:"irreversible,omitempty"`
	IrreversibleWhy  string   `json:"irreversibleWhy,omitempty"`
	Stopped          string   `json:"stopped,omitempty"`
	HoldsUp          []string `json:"holdsUp,omitempty"`
	DecisionOnAnswer bool     `json:"decisionOnAnswer,omitempty"`
	Decision         *Link    `json:"decision,omitempty"`
	// FieldLines are where those lines stand in the body, for a card that draws the fields itself.
	FieldLines []Part `json:"-"`
}

// A Choice is one answer on offer. Labels are unique within a question.
type Choice struct {
	Label       string `json:"label"`
	Description string `json:"description,omitempty"`
	Recommended bool   `json:"recommended,omitempty"`
	Settled     bool   `json:"settled,omitempty"`
	Picture     *Link  `json:"picture,omitempty"`
}

// A Link is a markdown link or image. Its Target is unchecked.
type Link struct {
	Text   string `json:"text"`
	Target string `json:"target"`
	Image  bool   `json:"image,omitempty"`
}

// KindOf returns the kind of question that the directive ":::name" opens.
func KindOf(name string) (kind Kind, ok bool) {
	switch strings.ToLower(name) {
	case "question":
		return Single, true
	case "question-multi":
		return Multi, true
	case "question-text":
		return Text, true
	}
	return "", false
}

// Keys tells apart the questions of one document that have the same prompt.
type Keys map[string]int

// Unique returns key, with "-2", "-3" and so on when it has been seen before.
func (k Keys) Unique(key string) string {
	if k[key]++; k[key] > 1 {
		return fmt.Sprintf("%s-%d", key, k[key])
	}
	return key
}

// keyOf is FNV-1a over whole UTF-16 units, which hash/fnv, working on bytes, cannot do.
func keyOf(kind Kind, prompt string) string {
	hash := uint32(2166136261)
	for _, unit := range utf16.Encode([]rune(string(kind) + "\n" + normalise(prompt))) {
		hash = (hash ^ uint32(unit)) * 16777619
	}
	return fmt.Sprintf("q-%08x", hash)
}

func normalise(text string) string {
	text = strings.Map(func(r rune) rune {
		if r == '*' || r == '_' || r == '`' {
			return -1
		}
		return r
	}, text)
	return strings.ToLower(strings.TrimRight(oneLine(text), ".!?:;, "))
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

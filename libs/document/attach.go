package document

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/diagram"
	"plannotator/libs/markdown"
	"plannotator/libs/textfile"
	"plannotator/libs/thread"
)

// A selection is a span of a revision or, for a direct edit, that revision's new text.
type selection struct {
	Revision string        `json:"revision"`
	Span     markdown.Span `json:"span"`
	Edited   *string       `json:"edited"`
}

// Attach implements [session.Subject]. A selection that cannot be resolved keeps its quote: the words are never refused.
func (set *Set) Attach(a *annotation.Annotation, raw json.RawMessage, texts thread.Texts) error {
	var chosen selection
	if err := json.Unmarshal(raw, &chosen); err != nil {
		return err
	}
	var v *Version
	s, err := set.source(a.Path)
	if err == nil {
		v, err = set.version(s, chosen.Revision)
	}

	if err == nil && chosen.Edited == nil && v.embedded() != nil {
		return v.embedded().Attach(a, raw, texts)
	}
	if chosen.Edited != nil {
		if len(*chosen.Edited) > textfile.MaxDocument {
			return textfile.TooLarge("the edited text", textfile.MaxDocument)
		}
		from := ""
		if err == nil {
			from = v.text
		}
		a.Edit = &annotation.Edit{From: texts.Keep(from), To: texts.Keep(*chosen.Edited)}
		return nil
	}

	a.Anchor = &anchor.Anchor{Quote: a.Quote}
	if err == nil {
		if start, end, err := v.Parsed().SourceRange(chosen.Span); err == nil {
			anchorToSelected(a, v, start, end, texts)
		}
	}
	return nil
}

// anchorToSelected narrows the range to where a diagram's part is written, if a is about one.
func anchorToSelected(a *annotation.Annotation, v *Version, start, end int, texts thread.Texts) {
	part, isPart := diagram.PartOf(a.Detail)
	if !isPart {
		anchorTo(a, v, start, end, texts)
		return
	}
	if from, to, found := part.Locate(v.text[start:end]); found {
		start, end = start+from, start+to
	}
	anchorTo(a, v, start, end, texts)
	a.Quote = part.Name()
}

func anchorTo(a *annotation.Annotation, v *Version, start, end int, texts thread.Texts) {
	passage := v.Describe(start, end)
	a.Anchor = new(anchor.New(v.text, texts.Keep(v.text), start, end))
	a.Quote, a.StartLine, a.EndLine = passage.Text, passage.StartLine, passage.EndLine
}

// External implements [session.Subject].
func (set *Set) External(posted map[string]any, texts thread.Texts) (annotation.Annotation, error) {
	text, _ := posted["text"].(string)
	quote, _ := posted["originalText"].(string)
	kind := cmp.Or(posted["type"], any("GLOBAL_COMMENT"))
	a := annotation.Annotation{Kind: annotation.Comment, Text: text}
	switch {
	case strings.TrimSpace(text) == "":
		return a, errors.New(`"text" is required`)
	case kind == "GLOBAL_COMMENT":
	case kind != "COMMENT" && kind != "DELETION":
		return a, fmt.Errorf(`"type" is %v; it must be COMMENT, DELETION or GLOBAL_COMMENT`, kind)
	case strings.TrimSpace(quote) == "":
		return a, fmt.Errorf(`a %s needs "originalText", the passage that it is about`, kind)
	default:
		if kind == "DELETION" {
			a.Kind = annotation.Deletion
		}
		a.Quote, a.Anchor = quote, &anchor.Anchor{Quote: quote}
		set.attachQuote(&a, texts)
	}
	maps.Copy(posted, map[string]any{
		"type": kind, "originalText": quote, "blockId": "external", "startOffset": 0, "endOffset": 0, "createdA": posted["createdAt"],
	})
	return a, nil
}

// attachQuote anchors a in the first document under review that holds its quote.
func (set *Set) attachQuote(a *annotation.Annotation, texts thread.Texts) {
	for _, s := range slices.Concat(set.given, set.sources()) {
		if !s.reviewed {
			continue
		}
		v := s.current()
		if start, end, found := v.Parsed().FindQuote(a.Quote); found {
			a.Path = s.Path
			anchorTo(a, v, start, end, texts)
			return
		}
	}
}

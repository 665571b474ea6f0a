package store

import (
	"cmp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/text/unicode/norm"

	"plannotator/libs/feedback"
	"plannotator/libs/markdown"
	"plannotator/services/inbox/record"
)

const maxName = 120

func cleanName(given string) (record.Optional, error) {
	name := strings.TrimSpace(given)
	switch {
	case given == "":
		return "", nil
	case nameKey(record.Optional(name)) == "" || utf8.RuneCountInString(name) > maxName:
		return "", Invalid("a thread name has 1 to %d visible characters", maxName)
	case strings.ContainsFunc(name, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Bidi_Control) }):
		return "", Invalid("a thread name cannot hold control or text-direction characters")
	}
	return record.Optional(name), nil
}

// nameKey is the same for names that look the same.
func nameKey(name record.Optional) string {
	visible := strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.Cf, unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point) {
			return -1
		}
		return r
	}, norm.NFKC.String(string(name)))
	folded := strings.ToLower(strings.ToUpper(strings.Join(strings.Fields(visible), " ")))
	return strings.ReplaceAll(folded, "ß", "ss")
}

func subjectOf(given string, document *markdown.Document) record.Optional {
	subject := strings.TrimSpace(given)
	if questions := document.Questions(); subject == "" && len(questions) > 0 {
		subject = withoutMarkup(questions[0].Prompt)
	}
	for line := range strings.Lines(document.Source()) {
		if subject != "" {
			break
		}
		if !strings.HasPrefix(line, ":::") {
			subject = withoutMarkup(line)
		}
	}
	if subject = feedback.OneLine(subject, maxName); utf8.RuneCountInString(subject) > maxName {
		subject = feedback.OneLine(subject, maxName-1)
	}
	return record.Optional(cmp.Or(subject, "(no subject)"))
}

// withoutMarkup returns the words of one line of markdown.
func withoutMarkup(line string) string {
	source := []byte(feedback.OneLine(line, 1000))
	var words []byte
	_ = ast.Walk(goldmark.DefaultParser().Parse(text.NewReader(source)), func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		if link, is := n.(*ast.AutoLink); is && entering {
			words = append(words, link.Label(source)...)
		} else if run, is := n.(*ast.Text); is && entering {
			words = append(words, run.Value(source)...)
		}
		return ast.WalkContinue, nil
	})
	return strings.TrimSpace(string(util.ResolveEntityNames(util.UnescapePunctuations(words))))
}

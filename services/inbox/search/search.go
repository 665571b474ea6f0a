// Package search finds words in texts, whatever their case, without an index or a copy of the texts.
//
// It tests eight positions at a time for three of a word's rarest bytes, and compares the whole word only where all are.
package search

import (
	"cmp"
	"slices"
	"strings"
)

// A Query is words and "quoted phrases", all of which must occur.
type Query struct{ terms []term }

// Parse reads a query.
func Parse(text string) (q Query) {
	for i, part := range strings.Split(text, `"`) {
		words := strings.Fields(part)
		if quoted := i%2 == 1; quoted && len(words) > 0 {
			words = []string{strings.Join(words, " ")}
		}
		for _, word := range words {
			q.terms = append(q.terms, newTerm(word))
		}
	}
	// A long word is the likeliest to rule a text out.
	slices.SortStableFunc(q.terms, func(a, b term) int { return cmp.Compare(len(b.text), len(a.text)) })
	return q
}

// Empty reports whether the query has no words.
func (q Query) Empty() bool { return len(q.terms) == 0 }

// Matches reports whether every word is in one of the texts.
func (q Query) Matches(texts ...string) bool {
	for i := range q.terms {
		if !slices.ContainsFunc(texts, func(text string) bool { return q.terms[i].index(text) >= 0 }) {
			return false
		}
	}
	return true
}

// Excerpt returns a match in text, between the text before it and after it. Without one, it is the text's start.
func (q Query) Excerpt(text string) [3]string {
	start, end := 0, 0
	for _, t := range q.terms {
		if at := t.index(text); at >= 0 {
			start, end = at, at+len(t.text)
			break
		}
	}
	before, after := strings.ToValidUTF8(text[max(0, start-40):start], ""), strings.ToValidUTF8(text[end:min(len(text), end+140)], "")
	if start > 40 {
		before = "…" + before
	}
	return [3]string{before, text[start:end], after}
}

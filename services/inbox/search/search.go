// Package search finds words in texts, whatever their case, without an index or a copy of the texts.
//
// It scans for the rarest character of a word, which the processor does many bytes at a time,
// and compares the whole word only there.
package search

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// A Query is words and "quoted phrases", all of which must occur.
type Query struct{ terms []term }

type term struct {
	text    string
	anchors []string // its rarest character, in each case
	offset  int      // of that character in text
	rarity  int
}

// commonFirst lists the characters of English prose and code by how often they occur.
const commonFirst = " etaoinsrhldcum.fpgwyb,-v01k23456789xjqz"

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
	slices.SortStableFunc(q.terms, func(a, b term) int { return cmp.Compare(b.rarity, a.rarity) })
	return q
}

func newTerm(text string) term {
	t := term{text: text, rarity: -1}
	var rarest rune
	for offset, r := range text {
		rarity := strings.IndexRune(commonFirst, unicode.ToLower(r))
		if rarity < 0 {
			rarity = len(commonFirst)
		}
		if rarity > t.rarity {
			t.rarity, t.offset, rarest = rarity, offset, r
		}
	}
	t.anchors = []string{string(rarest)}
	for r := unicode.SimpleFold(rarest); r != rarest; r = unicode.SimpleFold(r) {
		if utf8.RuneLen(r) == utf8.RuneLen(rarest) {
			t.anchors = append(t.anchors, string(r))
		}
	}
	return t
}

// index returns the offset of an occurrence in text, or -1.
func (t term) index(text string) int {
	for _, anchor := range t.anchors {
		for start := 0; start+len(t.text) <= len(text); start++ {
			skipped := strings.Index(text[start+t.offset:], anchor)
			if start += skipped; skipped < 0 || start+len(t.text) > len(text) {
				break
			}
			if strings.EqualFold(text[start:start+len(t.text)], t.text) {
				return start
			}
		}
	}
	return -1
}

// Empty reports whether the query has no words.
func (q Query) Empty() bool { return len(q.terms) == 0 }

// Matches reports whether every word is in one of the texts.
func (q Query) Matches(texts ...string) bool {
	for _, t := range q.terms {
		if !slices.ContainsFunc(texts, func(text string) bool { return t.index(text) >= 0 }) {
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

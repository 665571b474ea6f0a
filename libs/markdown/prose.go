package markdown

import (
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark-emoji/definition"
	"github.com/yuin/goldmark/util"
)

// prose writes running text, with links and swatches on the words that call for them.
func (w *blockWriter) prose(start, end int) {
	if w.level == withMarkup && !w.isOpen("a") && strings.ContainsAny(w.source[start:end], "#@/") {
		for at := start; at < end; {
			length := strings.IndexAny(w.source[at:end], " \t(),;\"'[]")
			if length < 0 {
				length = end - at
			}
			word := strings.TrimRight(w.source[at:at+length], ".:!?")
			if opener, closer := w.wordTags(word); opener != "" {
				w.typeset(start, at)
				w.tag(opener)
				start = at + len(word)
				w.typeset(at, start)
				w.tag(closer)
			}
			at += length + 1
		}
	}
	w.typeset(start, end)
}

// typeset writes text with its escapes, entities, emoji and smart punctuation resolved.
func (w *blockWriter) typeset(start, end int) {
	for at := start; at < end; at++ {
		switch w.source[at] {
		case '\\', '&', ':', '"', '\'', '.', '-':
			w.copy(start, at)
			start = at
			if text, length := w.substitute(at); length > 0 && at+length <= end {
				start = at + length
				w.replace(text, at, start)
				at = start - 1
			}
		}
	}
	w.copy(start, end)
}

// substitute returns what to show for the source at an offset, and how many bytes that stands for.
// It looks only at the source and the text so far, so markup never changes the result.
func (w *blockWriter) substitute(at int) (text string, length int) {
	rest := w.source[at:w.end]
	before, _ := utf8.DecodeLastRune(w.buffer)
	if len(w.buffer) == 0 {
		before = ' '
	}
	switch rest[0] {
	case '\\':
		if len(rest) > 1 && util.IsPunct(rest[1]) {
			return rest[1:2], 2
		}
		return "", 0
	case '&':
		return entityAt(rest)
	}
	if w.isOpen("code") || w.isOpen("kbd") || w.isOpen("tt") {
		return "", 0
	}
	opening := unicode.IsSpace(before) || strings.ContainsRune("([{<=—–“‘", before)
	switch {
	case rest[0] == ':' && !isWordRune(before) && before != ':':
		return emojiAt(rest)
	case rest[0] == '"' && opening:
		return "“", 1
	case rest[0] == '"':
		return "”", 1
	case rest[0] == '\'' && opening:
		return "‘", 1
	case rest[0] == '\'':
		return "’", 1
	// Paths (./...), revision ranges (a...b) and --flags keep their dots and dashes.
	case strings.HasPrefix(rest, "...") && before != '.' && before != '/' && (len(rest) == 3 || strings.IndexByte(" \n)\"'*_", rest[3]) >= 0):
		return "…", 3
	case strings.HasPrefix(rest, "---") && before != '-' && len(rest) > 3 && rest[3] != '-' && rest[3] != '>':
		return "—", 3
	case strings.HasPrefix(rest, "-- ") && before == ' ' && !strings.HasPrefix(rest, "-- -"),
		strings.HasPrefix(rest, "--") && unicode.IsDigit(before) && len(rest) > 2 && util.IsNumeric(rest[2]):
		return "–", 2
	}
	return "", 0
}

func isWordRune(r rune) bool { return r < utf8.RuneSelf && util.IsAlphaNumeric(byte(r)) }

// entityAt reads the character reference that text starts with, if it does.
func entityAt(text string) (character string, length int) {
	const longestName = 33
	if text[0] != '&' {
		return "", 0
	}
	name, _, found := strings.Cut(text[1:min(len(text), longestName+1)], ";")
	if !found || name == "" {
		return "", 0
	}
	length = len(name) + 2
	if name[0] == '#' {
		if character = html.UnescapeString(text[:length]); utf8.RuneCountInString(character) == 1 {
			return character, length
		}
	} else if entity, ok := util.LookUpHTML5EntityByName(name); ok {
		return string(entity.Characters), length
	}
	return "", 0
}

func emojiAt(text string) (emoji string, length int) {
	rest := strings.TrimLeft(text[1:], "abcdefghijklmnopqrstuvwxyz0123456789_+-")
	name := text[1 : len(text)-len(rest)]
	if name == "" || !strings.HasPrefix(rest, ":") {
		return "", 0
	}
	if found, ok := definition.Github().Get(name); ok && found.IsUnicode() {
		return string(found.Unicode), len(name) + 2
	}
	return "", 0
}

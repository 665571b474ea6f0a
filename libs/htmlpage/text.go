package htmlpage

import (
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/net/html"

	"plannotator/libs/pick"
)

// letters is visible text without white space, with the source of each of its bytes.
type letters struct {
	text string
	from []span
}

// read calls each for every character of visible text in the range, and with a space wherever markup interrupts it.
func (s *Source) read(start, end int, each func(text string, from span)) {
	first := sort.Search(len(s.runs), func(i int) bool { return s.runs[i].end > start })
	for _, run := range s.runs[first:] {
		if run.start >= end {
			return
		}
		if i := s.lastStarted(run.start); i >= 0 && s.elements[i].tagEnd == run.start {
			if name := strings.ToLower(s.text[s.elements[i].start+1 : s.elements[i].nameEnd]); name == "br" || among(name, blocks) {
				each(" ", span{})
			}
		}
		for at := max(run.start, start); at < min(run.end, end); {
			text, size := character(s.text[at:run.end])
			each(text, span{at, at + size})
			at += size
		}
	}
}

// character decodes the first character or entity of source.
func character(source string) (text string, size int) {
	if source[0] == '&' {
		const longestEntity = 33
		size = 1
		for size < min(len(source), longestEntity) && !strings.ContainsRune(";& \t\n", rune(source[size])) && source[size] < utf8.RuneSelf {
			size++
		}
		if size < len(source) && source[size] == ';' {
			size++
		}
		if text = html.UnescapeString(source[:size]); text != source[:size] {
			return text, size
		}
	}
	_, size = utf8.DecodeRuneInString(source)
	return source[:size], size
}

func (s *Source) letters(start, end int) letters {
	var text strings.Builder
	var from []span
	s.read(start, end, func(character string, source span) {
		character = squeeze(character)
		text.WriteString(character)
		for range len(character) {
			from = append(from, source)
		}
	})
	return letters{text.String(), from}
}

func squeeze(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '\ufeff' {
			return -1
		}
		return r
	}, text)
}

// Find returns the source range of a quote in the element with this stamp or, for -1, in the whole file.
func (s *Source) Find(stamp int, quote pick.Quote) (start, end int, ok bool) {
	within, wanted := s.letters(s.scope(stamp)), squeeze(quote.Text)
	if wanted == "" {
		return 0, 0, false
	}
	at := -1
	for range max(quote.Nth, 0) + 1 {
		next := strings.Index(within.text[at+1:], wanted)
		if next < 0 {
			return 0, 0, false
		}
		at += 1 + next
	}
	return within.from[at].start, within.from[at+len(wanted)-1].end, true
}

// Quote is the inverse of Find. It also returns the text on each side, if the quote has a twin on its line.
func (s *Source) Quote(start, end int) (stamp int, quote pick.Quote, before, after string) {
	stamp, quote.Text = s.Around(start, end), s.Text(start, end)
	from, _ := s.scope(stamp)
	wanted := squeeze(quote.Text)
	if wanted == "" {
		return stamp, quote, "", ""
	}
	earlier := squeeze(s.Text(from, start)) + wanted[:len(wanted)-1]
	for at := strings.Index(earlier, wanted); at >= 0; at = strings.Index(earlier, wanted) {
		quote.Nth, earlier = quote.Nth+1, earlier[at+1:]
	}

	lineStart := strings.LastIndexByte(s.text[:start], '\n') + 1
	rest, _, _ := strings.Cut(s.text[end:], "\n")
	if strings.Count(s.Text(lineStart, end+len(rest)), quote.Text) > 1 {
		const context = 40
		left, right := []rune(s.spaced(lineStart, start)), []rune(s.spaced(end, end+len(rest)))
		before, after = string(left[max(0, len(left)-context):]), string(right[:min(len(right), context)])
	}
	return stamp, quote, before, after
}

// Text returns the visible text of a range, on one line.
func (s *Source) Text(start, end int) string {
	return strings.Join(strings.Fields(s.spaced(start, end)), " ")
}

func (s *Source) spaced(start, end int) string {
	var text strings.Builder
	s.read(start, end, func(character string, _ span) { text.WriteString(character) })
	return text.String()
}

func (s *Source) scope(stamp int) (start, end int) {
	if start, end, ok := s.Element(stamp); ok {
		return start, end
	}
	return 0, len(s.text)
}

// Summary returns the start tag and the first text of the element with this stamp, without any form value.
func (s *Source) Summary(stamp int) string {
	start, end, ok := s.Element(stamp)
	if !ok {
		return ""
	}
	tokens := html.NewTokenizer(strings.NewReader(s.text[start:end]))
	tokens.Next()
	tag := tokens.Token()
	const enough = 4000
	e := pick.Element{Tag: tag.Data, Text: s.Text(start, min(end, start+enough))}
	for _, attribute := range tag.Attr {
		if among(attribute.Key, " id class style type name role href src alt title placeholder aria-label disabled hidden ") {
			e.Attrs += " " + attribute.Key + `="` + attribute.Val + `"`
		}
	}
	return e.Summary()
}

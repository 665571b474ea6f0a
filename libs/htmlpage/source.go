// Package htmlpage shows an HTML file as the page that it is, and maps between that page and its source.
//
// Each start tag is served with its byte offset in an attribute, so an element in the browser names
// its own place in the file, however scripts have moved it.
package htmlpage

import (
	"bytes"
	"slices"
	"sort"
	"strconv"
	"strings"

	"golang.org/x/net/html"
)

// Stamp is the attribute that holds an element's offset and line, as in "120:7".
const Stamp = "data-plannotator-at"

// A Source is a parsed HTML file. It is safe for concurrent use.
type Source struct {
	text       string
	lineStarts []int
	elements   []element // in the order of their start tags
	runs       []span    // of text that a reader can see
}

type span struct{ start, end int }

type element struct {
	span
	nameEnd, tagEnd int // within its start tag
	parent          int // an index, or -1
}

// Parse indexes text. Like a browser, it accepts anything.
func Parse(text string) *Source {
	s := &Source{text: text, lineStarts: []int{0}}
	for line := range strings.Lines(text) {
		s.lineStarts = append(s.lineStarts, s.lineStarts[len(s.lineStarts)-1]+len(line))
	}
	var open []int
	var names []string
	closeFrom := func(depth, at int) {
		at = len(strings.TrimRight(text[:at], " \t\n"))
		for _, i := range open[depth:] {
			s.elements[i].end = at
		}
		open, names = open[:depth], names[:depth]
	}
	tokens := html.NewTokenizer(strings.NewReader(text))
	for at, kind := 0, tokens.Next(); kind != html.ErrorToken; kind = tokens.Next() {
		token := span{at, at + len(tokens.Raw())}
		at = token.end
		rawName, _ := tokens.TagName()
		switch name := string(rawName); kind {
		case html.TextToken:
			if len(names) == 0 || !among(names[len(names)-1], unseen) {
				s.runs = append(s.runs, token)
			}
		case html.StartTagToken, html.SelfClosingTagToken:
			closeFrom(impliedDepth(names, name), token.start)
			e := element{span: token, nameEnd: token.start + 1 + len(name), tagEnd: token.end, parent: -1}
			if len(open) > 0 {
				e.parent = open[len(open)-1]
			}
			if kind == html.SelfClosingTagToken && slices.Contains(names, "svg") {
				tokens.NextIsNotRawText()
			} else if !among(name, void) && len(open) < maxDepth {
				open, names = append(open, len(s.elements)), append(names, name)
			}
			s.elements = append(s.elements, e)
		case html.EndTagToken:
			for depth, each := range slices.Backward(names) {
				if each == name {
					closeFrom(depth+1, token.start)
					closeFrom(depth, token.end)
					break
				}
			}
		}
	}
	closeFrom(0, len(text))
	return s
}

// maxDepth is where browsers stop nesting too.
const maxDepth = 512

const (
	void   = " area base br col embed hr img input link meta source track wbr "
	unseen = " script style title textarea noscript "
	blocks = " address article aside blockquote details div dl fieldset figure footer form h1 h2 h3 h4 h5 h6 header hr main nav ol p pre section table ul li dt dd td th tr "
)

func among(name, list string) bool { return strings.Contains(list, " "+name+" ") }

// impliedDepth is how many elements stay open when this one starts: HTML lets some end tags be left out.
func impliedDepth(open []string, starting string) int {
	depth := len(open)
	for ; depth > 0; depth-- {
		var endedBy string
		switch open[depth-1] {
		case "p":
			endedBy = blocks
		case "li":
			endedBy = " li "
		case "dt", "dd":
			endedBy = " dt dd "
		case "option":
			endedBy = " option optgroup "
		case "td", "th":
			endedBy = " td th tr tbody tfoot "
		case "tr":
			endedBy = " tr tbody tfoot "
		case "thead", "tbody":
			endedBy = " tbody tfoot "
		case "head":
			endedBy = " body "
		}
		if !among(starting, endedBy) {
			break
		}
	}
	return depth
}

// Stamped returns the text with each start tag's offset written into it.
func (s *Source) Stamped() []byte {
	var page bytes.Buffer
	page.Grow(len(s.text) + len(s.elements)*(len(Stamp)+18))
	from := 0
	for _, e := range s.elements {
		page.WriteString(s.text[from:e.nameEnd])
		page.WriteString(" " + Stamp + `="` + strconv.Itoa(e.start) + ":" + strconv.Itoa(s.Line(e.start)) + `"`)
		from = e.nameEnd
	}
	page.WriteString(s.text[from:])
	return page.Bytes()
}

// Element returns the range of the element with this stamp.
func (s *Source) Element(stamp int) (start, end int, ok bool) {
	i := s.lastStarted(stamp)
	if i < 0 || s.elements[i].start != stamp {
		return 0, 0, false
	}
	return stamp, s.elements[i].end, true
}

// Around returns the stamp of the innermost element that holds the range, or -1.
func (s *Source) Around(start, end int) int {
	i := s.lastStarted(start)
	for i >= 0 && s.elements[i].end < end {
		i = s.elements[i].parent
	}
	if i < 0 {
		return -1
	}
	return s.elements[i].start
}

func (s *Source) lastStarted(at int) int {
	return sort.Search(len(s.elements), func(i int) bool { return s.elements[i].start > at }) - 1
}

// Line returns the number of the line that holds this offset.
func (s *Source) Line(at int) int { return sort.SearchInts(s.lineStarts, at+1) }

// LineStart returns the offset of the nearest line to this one.
func (s *Source) LineStart(line int) int { return s.lineStarts[min(max(line, 1), len(s.lineStarts))-1] }

package markdown

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark/text"
	"golang.org/x/net/html"
)

// A role says where an element may stand. Raw HTML is rebuilt by these rules into a tree that a
// browser has no cause to repair, so it stays inside its block with its text in source order.
type role struct {
	as      string   // the element to write, if another
	inline  bool     // may stand in a paragraph
	void    bool     // has no content
	text    bool     // holds only inline content
	parents []string // stands only directly in one of these
}

// roleOf reports false for a tag that is not drawn. Those, List<String> and <script> alike, show as text.
func roleOf(name string) (role, bool) {
	switch name {
	case "a", "abbr", "b", "cite", "code", "del", "dfn", "em", "i", "ins", "kbd", "mark", "q", "s", "samp", "small", "span", "strong", "sub", "sup", "u", "var":
		return role{inline: true, text: true}, true
	case "font", "picture", "big":
		return role{as: "span", inline: true, text: true}, true
	case "tt":
		return role{as: "code", inline: true, text: true}, true
	case "strike":
		return role{as: "s", inline: true, text: true}, true
	case "br", "wbr", "img":
		return role{inline: true, void: true}, true
	case "hr":
		return role{void: true}, true
	case "p", "pre", "h1", "h2", "h3", "h4", "h5", "h6":
		return role{text: true}, true
	case "div", "center", "blockquote", "details", "figure", "figcaption", "ul", "ol", "dl", "table":
		return role{}, true
	case "summary":
		return role{parents: []string{"details"}}, true
	case "li":
		return role{parents: []string{"ul", "ol"}}, true
	case "dt", "dd":
		return role{parents: []string{"dl"}}, true
	case "caption", "thead", "tbody", "tfoot":
		return role{parents: []string{"table"}}, true
	case "tr":
		return role{parents: []string{"table", "thead", "tbody", "tfoot"}}, true
	case "td", "th":
		return role{parents: []string{"tr"}}, true
	case "source", "col", "colgroup":
		return role{as: "-", inline: true, void: true}, true
	}
	return role{}, false
}

// attributePolicy allows no class, id, style or data attribute. Links and images have their own writers.
var attributePolicy = sync.OnceValue(func() *bluemonday.Policy {
	policy := bluemonday.NewPolicy()
	policy.AllowAttrs("align").Matching(bluemonday.CellAlign).OnElements("div", "p", "td", "th", "tr", "h1", "h2", "h3", "h4", "h5", "h6")
	policy.AllowAttrs("colspan", "rowspan").Matching(regexp.MustCompile(`^\d{1,2}$`)).OnElements("td", "th")
	policy.AllowAttrs("width", "height").Matching(regexp.MustCompile(`^\d{1,4}(%|px)?$`)).OnElements("img")
	policy.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	policy.AllowAttrs("open").Matching(regexp.MustCompile(`^(open|true)?$`)).OnElements("details")
	policy.AllowAttrs("title").OnElements("abbr", "span", "img")
	return policy
})

// safeAttributes returns the attributes of a start tag that the policy allows, each after a space.
func safeAttributes(tag html.Token) string {
	if len(tag.Attr) == 0 {
		return ""
	}
	tag.Type = html.StartTagToken
	return strings.TrimSuffix(strings.TrimPrefix(attributePolicy().Sanitize(tag.String()), "<"+tag.Data), ">")
}

func attribute(tag html.Token, name string) (string, bool) {
	for _, a := range tag.Attr {
		if a.Key == name {
			return a.Val, true
		}
	}
	return "", false
}

// A token is a piece of HTML and the source bytes that it came from.
type token struct {
	html.Token
	start, end int
}

// tokens reads the HTML in lines. An unfinished tag or comment comes out as text.
func (d *Document) tokens(lines []text.Segment) iter.Seq[token] {
	return func(yield func(token) bool) {
		end := lines[len(lines)-1].Stop
		tokenizer := html.NewTokenizer(strings.NewReader(d.textBetween(lines, lines[0].Start, end)))
		line, at := 0, lines[0].Start
		for tokenizer.Next() != html.ErrorToken {
			start, raw := at, tokenizer.Raw()
			isComment := strings.HasPrefix(string(raw), "<!--") && strings.HasSuffix(string(raw), "-->")
			for at += len(raw); at > lines[line].Stop && line+1 < len(lines); line++ {
				at += lines[line+1].Start - lines[line].Stop
			}
			t := token{tokenizer.Token(), start, at}
			if t.Type == html.DoctypeToken || t.Type == html.CommentToken && !isComment {
				t.Type = html.TextToken
			}
			if !yield(t) {
				return
			}
		}
		if at < end {
			yield(token{html.Token{Type: html.TextToken}, at, end})
		}
	}
}

// rawHTML writes the tags and text in lines. Within markdown text only inline elements are drawn.
func (w *blockWriter) rawHTML(lines []text.Segment) {
	inline := w.unit.kind.hasInlines()
	for t := range w.tokens(lines) {
		r, drawn := roleOf(t.Data)
		switch {
		case t.Type == html.CommentToken:
		case t.Type == html.TextToken || !drawn || inline && !r.inline && !w.isCellList(t.Data):
			w.rawText(clip(lines, t.start, t.end), t.Type == html.TextToken)
		case r.as == "-":
		case t.Type == html.EndTagToken:
			w.closeElement(t.Data)
		default:
			w.openElement(t, r)
		}
	}
}

// isCellList allows the lists that people write in table cells, where markdown has none.
func (w *blockWriter) isCellList(name string) bool {
	return w.unit.kind == kindRow && w.floor == 0 && (name == "ul" || name == "ol" || name == "li")
}

func (w *blockWriter) rawText(lines []text.Segment, hasEntities bool) {
	for _, line := range lines {
		if strings.TrimSpace(w.source[line.Start:line.Stop]) == "" && w.inTableFrame() {
			continue
		}
		w.enterCell()
		start := line.Start
		for at := start; hasEntities && at < line.Stop; at++ {
			if character, length := entityAt(w.source[at:line.Stop]); length > 0 {
				w.copy(start, at)
				start = at + length
				w.replace(character, at, start)
			}
		}
		w.copy(start, line.Stop)
	}
}

// An element is an open tag of the document's own.
type element struct {
	name, closer string
	role
}

func (w *blockWriter) openElement(t token, r role) {
	if r.parents != nil && !w.returnTo(t.Data, r.parents) {
		return
	}
	for !r.inline && len(w.open) > w.floor && w.open[len(w.open)-1].text {
		w.closeTo(len(w.open) - 1)
	}
	if r.parents == nil {
		w.enterCell()
	}
	name := t.Data
	if r.as != "" {
		name = r.as
	}
	switch {
	case name == "img":
		source, _ := attribute(t.Token, "src")
		alt, _ := attribute(t.Token, "alt")
		w.image(source, safeAttributes(t.Token), t.start, t.end, func() { w.replace(alt, t.start, t.end) })
	case r.void:
		w.tag("<" + name + ">")
		if name == "br" && !w.isOpen("pre") {
			w.replace("\n", t.start, t.end)
		}
	case len(w.open) >= maxDepth && r.parents == nil || t.Type == html.SelfClosingTagToken:
	case name == "a":
		href, _ := attribute(t.Token, "href")
		opener, closer := w.linkTags(href, "")
		w.push(element{"a", closer, r}, opener)
	case name == "pre":
		// The comment stops the browser from dropping a newline after the tag.
		w.push(element{"pre", "</pre>", r}, `<pre tabindex="0"><!---->`)
	default:
		w.push(element{t.Data, "</" + name + ">", r}, "<"+name+safeAttributes(t.Token)+">")
	}
}

// returnTo closes elements down to the nearest of parents, and reports whether there is one.
func (w *blockWriter) returnTo(name string, parents []string) bool {
	for i := len(w.open) - 1; i >= w.floor; i-- {
		open := w.open[i].name
		if slices.Contains(parents, open) {
			w.closeTo(i + 1)
			return true
		}
		if isTableFrame(open) && (name == "td" || name == "th") {
			w.closeTo(i + 1)
			w.push(element{name: "tr", closer: "</tr>"}, "<tr>")
			return true
		}
	}
	return false
}

func isTableFrame(name string) bool {
	return name == "table" || name == "thead" || name == "tbody" || name == "tfoot" || name == "tr"
}

func (w *blockWriter) inTableFrame() bool {
	return len(w.open) > 0 && isTableFrame(w.open[len(w.open)-1].name)
}

// enterCell gives content that stands loose in a table a cell, or the browser would move it out.
func (w *blockWriter) enterCell() {
	if w.inTableFrame() {
		w.returnTo("td", []string{"tr"})
		w.push(element{name: "td", closer: "</td>"}, "<td>")
	}
}

func (w *blockWriter) push(e element, opener string) {
	w.tag(opener)
	w.open = append(w.open, e)
}

func (w *blockWriter) isOpen(name string) bool {
	return slices.ContainsFunc(w.open, func(e element) bool { return e.name == name })
}

func (w *blockWriter) closeElement(name string) {
	for i := len(w.open) - 1; i >= w.floor; i-- {
		if w.open[i].name == name {
			w.closeTo(i)
			return
		}
	}
}

// closeTo closes elements until depth of them are open.
func (w *blockWriter) closeTo(depth int) {
	for _, e := range slices.Backward(w.open[depth:]) {
		w.tag(e.closer)
	}
	w.open = w.open[:depth]
}

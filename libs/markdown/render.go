package markdown

import (
	"html"
	"sort"
	"strconv"
	"strings"
	"unicode/utf8"

	"plannotator/libs/syntax"
)

// A renderer writes the part of the tree that lies in one chunk, reopening the containers
// that an earlier chunk began.
type renderer struct {
	*Document
	out        strings.Builder
	chunk      Chunk
	blocks     map[*node][]*block
	alignments string      // of the open table
	comparison *Comparison // or nil
}

func (d *Document) render(chunk int, comparison *Comparison) string {
	r := renderer{Document: d, chunk: d.chunks[chunk], blocks: map[*node][]*block{}, comparison: comparison}
	for _, b := range d.buildBlocks(d.contents[chunk].units, withMarkup) {
		r.blocks[b.unit] = append(r.blocks[b.unit], b)
	}
	if chunk == 0 && d.notice != "" {
		r.write(`<p class="callout amber" role="note" data-chrome>`, d.notice, "</p>")
	}
	r.children(d.root)
	if chunk == len(d.chunks)-1 {
		r.removedBefore(d.root, len(d.source))
	}
	return r.out.String()
}

func (r *renderer) write(parts ...string) {
	for _, part := range parts {
		r.out.WriteString(part)
	}
}

// text escapes so that the browser reads back one character for each of s.
func (r *renderer) text(s string) {
	for _, c := range s {
		switch c {
		case '<':
			r.out.WriteString("&lt;")
		case '>':
			r.out.WriteString("&gt;")
		case '&':
			r.out.WriteString("&amp;")
		case '\r':
			r.out.WriteString("&#13;")
		case 0:
			r.out.WriteRune(utf8.RuneError)
		default:
			r.out.WriteRune(c)
		}
	}
}

// visible returns the children of n that have a leaf in the chunk.
func (r *renderer) visible(n *node) []*node {
	first := sort.Search(len(n.children), func(i int) bool { return n.children[i].last >= r.chunk.Start })
	end := sort.Search(len(n.children), func(i int) bool { return n.children[i].start >= r.chunk.End })
	return n.children[first:max(first, end)]
}

func (r *renderer) children(parent *node) {
	for _, child := range r.visible(parent) {
		if child.start >= r.chunk.Start && (parent.kind == kindRoot || child != parent.children[0]) {
			r.removedBefore(parent, child.start)
		}
		r.node(parent, child)
	}
}

// seams returns the classes of a node that is only a piece of its block.
func (r *renderer) seams(n *node) string {
	var classes string
	if n.has(flagContinued) || n.start < r.chunk.Start {
		classes += " continued"
	}
	if n.has(flagContinues) || n.last >= r.chunk.End {
		classes += " continues"
	}
	return classes
}

func classAttribute(classes string) string {
	if classes == "" {
		return ""
	}
	return ` class="` + strings.TrimSpace(classes) + `"`
}

func (r *renderer) node(parent, n *node) {
	switch n.kind {
	case kindParagraph:
		r.paragraph(n)
	case kindHeading:
		r.leaf("h"+strconv.Itoa(n.number), ` id="`+n.info+`"`, n)
	case kindTitle:
		r.leaf("p", ` class="callout-title"`, n)
	case kindRow:
		r.row(n)
	case kindCode, kindFrontMatter:
		r.code(n)
	case kindDiagram:
		class := "diagram"
		if r.options.Diagram != "" {
			class += " whole"
		}
		r.drawing(classAttribute(class)+` data-diagram="`+n.info+`"`, n)
	case kindMath:
		r.drawing(` class="math display"`, n)
	case kindLine:
		r.leaf("div", ` data-line="`+strings.TrimPrefix(strconv.Itoa(n.number), "0")+`"`, n)
	case kindSummary, kindHTML:
		if n.kind == kindSummary && parent.kind == kindWrapper && isDetails(parent) && parent.children[0] == n {
			r.leaf("summary", "", n)
		} else {
			r.leaf("div", ` class="html"`, n)
		}
	case kindRule:
		r.write("<hr", r.changeAttribute(n), ">")
	case kindHidden:
		r.hiddenChange(n, "div")
	case kindQuote:
		r.container("blockquote", classAttribute(r.seams(n)), n)
	case kindCallout:
		r.callout(n)
	case kindList:
		r.list(n)
	case kindItem:
		r.item(n)
	case kindTable:
		r.table(n)
	case kindFootnote:
		r.footnote(n)
	case kindWrapper:
		r.wrapper(n)
	case kindPlain:
		r.plain(n)
	default:
		r.questionPart(parent, n)
	}
}

func (r *renderer) container(tag, attributes string, n *node) {
	r.write("<", tag, attributes, r.changeAttribute(n), ">")
	r.children(n)
	r.write("</", tag, ">")
}

func (r *renderer) leaf(tag, attributes string, n *node) { r.block(tag, attributes, r.blocks[n][0]) }

func (r *renderer) block(tag, attributes string, b *block) {
	edits, change := r.editsOf(b)
	r.write("<", tag, ` data-b="`, strconv.Itoa(b.start), `"`, attributes, change, ">")
	at := 0
	for _, m := range b.marks {
		edits = r.editedText(b.text, at, m.at, edits)
		r.write(m.html)
		at = m.at
	}
	for _, rest := range r.editedText(b.text, at, len(b.text), edits) {
		r.deletion(rest.removed)
	}
	if change != "" && b == r.blocks[b.unit][0] {
		r.hiddenChange(b.unit, "span")
	}
	r.write("</", tag, ">")
}

func (b *block) wrap(opener, closer string) {
	b.marks = append(append([]mark{{0, opener}}, b.marks...), mark{len(b.text), closer})
}

func (r *renderer) paragraph(n *node) {
	if b := r.blocks[n][0]; n.has(flagTask) {
		box := `<input type="checkbox" data-task aria-label="` + html.EscapeString("Done: "+b.text[:runeStart(b.text, min(len(b.text), 120))]) + `"`
		if n.has(flagDone) {
			box += " checked"
		}
		b.wrap(box+">", "")
	}
	r.leaf("p", classAttribute(r.seams(n)), n)
}

func (r *renderer) list(n *node) {
	classes := r.seams(n)
	if n.has(flagTight) {
		classes += " tight"
	}
	if !n.has(flagOrdered) {
		r.container("ul", classAttribute(classes), n)
	} else if items := r.visible(n); len(items) > 0 {
		// The markers hang in the indent, which must fit the longest of them.
		width := strconv.Itoa(len(strconv.Itoa(n.children[len(n.children)-1].number)))
		r.container("ol", ` start="`+strconv.Itoa(items[0].number)+`" style="--digits:`+width+`"`+classAttribute(classes), n)
	}
}

func (r *renderer) item(n *node) {
	classes := r.seams(n)
	if len(n.children) > 0 && n.children[0].has(flagTask) {
		classes += " task"
	}
	r.container("li", classAttribute(classes), n)
}

func (r *renderer) footnote(n *node) {
	attributes := classAttribute("footnote" + r.seams(n))
	if number := strconv.Itoa(n.number); n.number > 0 && n.start >= r.chunk.Start {
		attributes += ` id="fn-` + number + `" data-number="` + number + `"`
	}
	r.container("div", attributes, n)
}

func (r *renderer) code(n *node) {
	b, classes, language := r.blocks[n][0], "code", n.info
	if n.kind == kindFrontMatter {
		classes, language = "code front-matter", "yaml"
	}
	if language != "" {
		lines, at := strings.Split(b.text, "\n"), 0
		for i, spans := range syntax.ForName(language).Lines(lines) {
			b.colour(at, spans)
			at += len(lines[i]) + 1
		}
	}
	b.wrap("<code>", "</code>")
	r.write(`<div class="`, classes, r.seams(n), `"`)
	if n.has(flagContinues) && r.source[n.end-1] != '\n' {
		r.write(" data-midline")
	}
	r.write(">")
	// Long lines wrap, so that no text is out of sight, unless that would wreck a drawing.
	if strings.ContainsAny(b.text, "│─║═┃━") || strings.Contains(b.text, "+--") {
		r.block("pre", ` class="art" tabindex="0"`, b)
	} else {
		r.block("pre", "", b)
	}
	r.write("</div>")
}

func (b *block) colour(lineStart int, spans []syntax.Span) {
	for _, span := range spans {
		b.marks = append(b.marks, mark{lineStart + span.Start, `<span class="` + span.Class + `">`}, mark{lineStart + span.End, "</span>"})
	}
}

// drawing writes the source of a diagram or formula, which the page then draws.
func (r *renderer) drawing(attributes string, n *node) {
	r.blocks[n][0].wrap(`<span class="source">`, "</span>")
	r.leaf("div", attributes, n)
}

func (r *renderer) plain(n *node) {
	visible := r.visible(n)
	lines := make([]string, len(visible))
	for i, line := range visible {
		lines[i] = r.blocks[line][0].text
	}
	for i, spans := range syntax.ForFile(r.options.Filename).Lines(lines) {
		r.blocks[visible[i]][0].colour(0, spans)
	}
	r.container("div", classAttribute("plain"+r.seams(n)), n)
}

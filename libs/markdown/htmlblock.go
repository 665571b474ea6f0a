package markdown

import (
	"bytes"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
	"golang.org/x/net/html"
)

// htmlBlockParser departs from CommonMark so that no tag hides the rest of a document: a tag that
// is not drawn starts no block, and a comment or <pre> that never closes ends at a blank line.
type htmlBlockParser struct{ parser.BlockParser }

func (p htmlBlockParser) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	line = util.TrimLeftSpace(line)
	name := bytes.TrimLeft(line[:min(len(line), 16)], "</")
	if end := bytes.IndexAny(name, " \t\n/>"); end >= 0 {
		name = name[:end]
	}
	opener, closer := "<"+string(name), "</"+string(name)
	_, drawn := roleOf(strings.ToLower(string(name)))
	switch lower := strings.ToLower(opener); {
	case bytes.HasPrefix(line, []byte("<!--")):
		opener, closer = "<!--", "-->"
	case !drawn && lower != "<script" && lower != "<style":
		return nil, parser.NoChildren
	}
	n, state := p.BlockParser.Open(parent, reader, pc)
	if block, ok := n.(*ast.HTMLBlock); ok && block.HTMLBlockType < ast.HTMLBlockType6 {
		rest, _, _ := bytes.Cut(reader.Source()[segment.Stop-len(line)+1:], []byte(opener))
		if !bytes.Contains(rest, []byte(closer)) {
			block.HTMLBlockType = ast.HTMLBlockType6
		}
	}
	return n, state
}

// appendHTML adds a block of raw HTML. Wrapper tags that it leaves open, or closes without
// opening, become nodes of their own for pairWrappers.
func (t *treeBuilder) appendHTML(nodes []*node, b *ast.HTMLBlock) []*node {
	lines := linesOf(b)
	if b.HasClosure() {
		lines = append(lines, b.ClosureLine)
	}
	whole := newLeaf(kindHTML, lines)
	// A blank line does not end an open <table>.
	if last := len(nodes) - 1; last >= 0 && nodes[last].kind == kindHTML && nodes[last].number > 0 && whole.end-nodes[last].start <= maxWrapperBytes {
		table := nodes[last]
		table.lines, table.end, table.number = append(table.lines, lines...), whole.end, table.number+t.tablesOpened(whole)
		return nodes
	}
	at := whole.start
	piece := func(k kind, start, end int) {
		if start < end && strings.TrimSpace(t.textBetween(lines, start, end)) != "" {
			nodes = append(nodes, t.splitHTML(newLeaf(k, clip(lines, start, end)))...)
		}
	}
	for _, tag := range t.looseTags(whole) {
		piece(kindHTML, at, tag.start)
		if at = tag.end; tag.kind == kindSummary {
			piece(kindSummary, tag.start, tag.end)
		} else {
			nodes = append(nodes, tag)
		}
	}
	piece(kindHTML, at, whole.end)
	return nodes
}

// splitHTML keeps raw HTML whole for longer than other blocks, as a cut loses its open tags.
func (t *treeBuilder) splitHTML(n *node) []*node {
	if n.end-n.start <= maxWrapperBytes {
		n.number = t.tablesOpened(n)
		return []*node{n}
	}
	n.kind = kindHTML
	return t.split(n)
}

func (t *treeBuilder) tablesOpened(n *node) int {
	markup := t.source[n.start:n.end]
	return strings.Count(markup, "<table") - strings.Count(markup, "</table")
}

// clip returns the parts of lines that lie in [start, end).
func clip(lines []text.Segment, start, end int) []text.Segment {
	first, _ := slices.BinarySearchFunc(lines, start+1, func(line text.Segment, at int) int { return line.Stop - at })
	var clipped []text.Segment
	for _, line := range lines[first:] {
		if line.Start >= end {
			break
		}
		clipped = append(clipped, text.NewSegment(max(line.Start, start), min(line.Stop, end)))
	}
	return clipped
}

func (d *Document) textBetween(lines []text.Segment, start, end int) string {
	var joined strings.Builder
	for _, line := range clip(lines, start, end) {
		joined.WriteString(d.source[line.Start:line.Stop])
	}
	return joined.String()
}

// looseTags returns a block's unmatched wrapper tags, and any summary outside its own details.
func (t *treeBuilder) looseTags(block *node) []*node {
	var loose []*node
	summary := -1
	for token := range t.tokens(block.lines) {
		last := len(loose) - 1
		switch isWrapper := token.Data == "details" || token.Data == "div" || token.Data == "center"; {
		case token.Type == html.StartTagToken && token.Data == "summary":
			summary = token.start
		case token.Type == html.EndTagToken && token.Data == "summary" && summary >= 0:
			loose, summary = append(loose, &node{kind: kindSummary, start: summary, end: token.end}), -1
		case !isWrapper || summary >= 0:
		case token.Type == html.StartTagToken:
			loose = append(loose, &node{kind: kindOpenTag, start: token.start, end: token.end, info: wrapperTag(token.Token)})
		case token.Type == html.EndTagToken:
			if last >= 0 && loose[last].kind == kindSummary {
				last--
			}
			closer := &node{kind: kindCloseTag, start: token.start, end: token.end, info: wrapperTag(token.Token)}
			if last >= 0 && closes(closer, loose[last]) {
				loose = loose[:last]
			} else {
				loose = append(loose, closer)
			}
		}
	}
	return loose
}

// wrapperTag returns the opening tag that stands for a wrapper of the document's.
func wrapperTag(token html.Token) string {
	if token.Data == "details" {
		if _, open := attribute(token, "open"); open {
			return "<details open>"
		}
		return "<details>"
	}
	if align, _ := attribute(token, "align"); strings.EqualFold(align, "center") || token.Data == "center" {
		return `<div class="align-c">`
	}
	return "<div>"
}

func isDetails(n *node) bool { return strings.HasPrefix(n.info, "<details") }

func closes(closer, opener *node) bool {
	return opener.kind == kindOpenTag && isDetails(opener) == isDetails(closer)
}

// Raw HTML must stay in one chunk, so it is bounded. A longer <details> is shown unfolded.
const (
	maxWrapperBytes = 32 << 10
	maxWrapperLines = 1000
)

// pairWrappers nests the blocks between an opening tag and its closing one. Other tags are dropped.
func (t *treeBuilder) pairWrappers(nodes []*node) []*node {
	isTag := func(n *node) bool { return n.kind == kindOpenTag || n.kind == kindCloseTag }
	if !slices.ContainsFunc(nodes, isTag) {
		return nodes
	}
	var paired []*node
	var open []int // indexes in paired
	for _, n := range nodes {
		if n.kind == kindOpenTag && len(open) < maxDepth {
			open = append(open, len(paired))
		}
		if n.kind != kindCloseTag {
			paired = append(paired, n)
			continue
		}
		for depth, at := range slices.Backward(open) {
			opener := paired[at]
			if !closes(n, opener) {
				continue
			}
			open = open[:depth]
			if inside := t.source[opener.start:n.end]; len(inside) <= maxWrapperBytes && strings.Count(inside, "\n") <= maxWrapperLines {
				opener.kind, opener.children = kindWrapper, slices.DeleteFunc(slices.Clone(paired[at+1:]), isTag)
				paired = paired[:at+1]
			}
			break
		}
	}
	return slices.DeleteFunc(paired, isTag)
}

func (r *renderer) wrapper(n *node) {
	r.write(strings.TrimSuffix(n.info, ">"), r.changeAttribute(n), ">")
	r.children(n)
	if isDetails(n) {
		r.write("</details>")
	} else {
		r.write("</div>")
	}
}

package markdown

import (
	"strings"

	"github.com/yuin/goldmark/ast"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"plannotator/libs/question"
)

// A treeBuilder turns goldmark's blocks into nodes.
type treeBuilder struct {
	*Document
	context      parser.Context
	directives   map[*node]*directive
	keys         question.Keys
	seenLanguage map[string]bool
	// The line of the offset counted, which only moves forward.
	line, counted int
}

func newTreeBuilder(d *Document) *treeBuilder {
	d.references, d.footnotes = map[string]parser.Reference{}, map[string]*node{}
	return &treeBuilder{Document: d, context: parser.NewContext(), directives: map[*node]*directive{}, keys: question.Keys{}, seenLanguage: map[string]bool{}, line: 1}
}

func (t *treeBuilder) document() []*node {
	nodes, bodyStart := t.frontMatter()
	nodes = append(nodes, t.parse(bodyStart, len(t.source))...)
	t.findQuestions(nodes)
	for _, reference := range t.context.References() {
		t.references[util.ToLinkReference(reference.Label())] = reference
	}
	return nodes
}

// parse returns the blocks of one stretch of the source.
func (t *treeBuilder) parse(start, end int) []*node {
	return t.childrenOf(blockParser().Parse(t.readerAt(start, end), parser.WithContext(t.context)))
}

// frontMatter recognises YAML by its first key, since a document may also open with a rule.
func (t *treeBuilder) frontMatter() (nodes []*node, end int) {
	var lines []text.Segment
	hasKey := false
	for line := range strings.Lines(t.source) {
		start, trimmed := end, strings.TrimSpace(line)
		end += len(line)
		switch mark := strings.TrimRight(line, " \t\r\n"); {
		case start == 0 && mark != "---":
			return nil, 0
		case start == 0:
			continue
		case hasKey && (mark == "---" || mark == "..."):
			return t.split(newLeaf(kindFrontMatter, lines)), end
		case !hasKey && trimmed != "" && trimmed[0] != '#':
			key, _, found := strings.Cut(trimmed+" ", ": ")
			if hasKey = found && !strings.ContainsAny(key, "*`[") && strings.Count(key, " ") < 3; !hasKey {
				return nil, 0
			}
		}
		lines = append(lines, text.NewSegment(start, end))
	}
	return nil, 0
}

func (t *treeBuilder) childrenOf(parent ast.Node) []*node {
	nodes := make([]*node, 0, parent.ChildCount())
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		nodes = t.appendBlock(nodes, child)
	}
	return t.pairWrappers(nodes)
}

func (t *treeBuilder) appendBlock(nodes []*node, block ast.Node) []*node {
	switch b := block.(type) {
	case *ast.Paragraph, *ast.TextBlock:
		return append(nodes, t.paragraph(linesOf(b))...)
	case *ast.Heading:
		return append(nodes, t.heading(b)...)
	case *ast.FencedCodeBlock:
		return append(nodes, t.fence(b)...)
	case *ast.CodeBlock:
		return append(nodes, t.split(t.leaf(kindCode, b))...)
	case *mathBlock:
		return append(nodes, t.drawing(t.leaf(kindMath, b))...)
	case *ast.HTMLBlock:
		return t.appendHTML(nodes, b)
	case *tableBlock:
		return append(nodes, t.table(b)...)
	case *ast.ThematicBreak:
		return append(nodes, t.leaf(kindRule, b))
	case *ast.LinkReferenceDefinition:
		return append(nodes, t.leaf(kindHidden, b))
	case *ast.Blockquote:
		return append(nodes, t.quote(b))
	case *ast.List:
		return append(nodes, t.list(b))
	case *directive:
		return append(nodes, t.callout(b))
	case *extast.Footnote:
		note := t.container(kindFootnote, b)
		label := strings.ToLower(string(b.Ref))
		if t.footnotes[label] == nil {
			t.footnotes[label] = note
			note.number = len(t.footnotes)
		}
		return append(nodes, note)
	}
	return nodes
}

// leaf makes a node of a block's lines, or of the line it opened on if it has none.
func (t *treeBuilder) leaf(k kind, block ast.Node) *node {
	if lines := linesOf(block); len(lines) > 0 && lines[0].Start < len(t.source) {
		return newLeaf(k, lines)
	}
	return t.marker(k, block)
}

// marker makes a node at the character that opened a block.
func (t *treeBuilder) marker(k kind, block ast.Node) *node {
	at := min(max(block.Pos(), 0), len(t.source)-1)
	return &node{kind: k, start: at, end: at + 1}
}

func (t *treeBuilder) container(k kind, block ast.Node) *node {
	n := t.marker(k, block)
	n.children = t.childrenOf(block)
	return n
}

func (t *treeBuilder) paragraph(lines []text.Segment) []*node {
	if lines = t.trimmed(lines); len(lines) == 0 {
		return nil
	}
	return t.split(newLeaf(kindParagraph, lines))
}

// trimmed drops each line's indent, blank lines, and the blanks after the last line.
func (t *treeBuilder) trimmed(lines []text.Segment) []text.Segment {
	kept := lines[:0]
	for _, line := range lines {
		if line = line.TrimLeftSpace(t.bytes); !line.IsEmpty() {
			kept = append(kept, line)
		}
	}
	if last := len(kept) - 1; last >= 0 {
		kept[last] = kept[last].TrimRightSpace(t.bytes)
	}
	return kept
}

// inlineLeaf makes a leaf of the source bytes [start, end), which are not blank.
func (t *treeBuilder) inlineLeaf(k kind, start, end int) *node {
	n := &node{kind: k, start: start, end: end}
	for line := range strings.Lines(t.source[start:end]) {
		n.lines = append(n.lines, text.NewSegment(start, start+len(line)))
		start += len(line)
	}
	n.lines = t.trimmed(n.lines)
	return n
}

func (t *treeBuilder) heading(h *ast.Heading) []*node {
	n := t.leaf(kindHeading, h)
	if n.end-n.start > maxLeafBytes {
		return t.paragraph(n.lines)
	}
	n.number = h.Level
	return []*node{n}
}

func (t *treeBuilder) fence(f *ast.FencedCodeBlock) []*node {
	n := t.leaf(kindCode, f)
	if f.Info == nil {
		return t.split(n)
	}
	info := t.source[f.Info.Segment.Start:f.Info.Segment.Stop]
	if space := strings.IndexAny(info, " \t"); space >= 0 {
		info = info[:space]
	}
	n.info = info
	language := strings.ToLower(info)
	if !t.seenLanguage[language] {
		t.seenLanguage[language] = true
		t.languages = append(t.languages, language)
	}
	switch language {
	case "mermaid":
		n.kind, n.info = kindDiagram, "mermaid"
	case "dot", "graphviz", "gv":
		n.kind, n.info = kindDiagram, "graphviz"
	case "math":
		n.kind = kindMath
	default:
		return t.split(n)
	}
	return t.drawing(n)
}

// drawing keeps a diagram or formula whole, or shows it as code if it is too long to draw.
func (t *treeBuilder) drawing(n *node) []*node {
	if n.end-n.start <= maxDrawingBytes {
		return []*node{n}
	}
	n.kind = kindCode
	return t.split(n)
}

func (t *treeBuilder) quote(q *ast.Blockquote) *node {
	n := t.container(kindQuote, q)
	if len(n.children) == 0 || n.children[0].kind != kindParagraph {
		return n
	}
	first := n.children[0]
	for _, name := range []string{"note", "tip", "important", "warning", "caution"} {
		if end := first.start + len("[!]") + len(name); end <= first.end && strings.EqualFold(t.source[first.start:end], "[!"+name+"]") {
			n.kind, n.info = kindCallout, name
			first.lines[0].Start = end
			n.children = append(t.paragraph(first.lines), n.children[1:]...)
			break
		}
	}
	return n
}

func (t *treeBuilder) list(l *ast.List) *node {
	n := t.marker(kindList, l)
	if l.IsOrdered() {
		n.flags |= flagOrdered
	}
	if l.IsTight {
		n.flags |= flagTight
	}
	for child := l.FirstChild(); child != nil; child = child.NextSibling() {
		item := t.container(kindItem, child)
		item.number = l.Start + len(n.children)
		if len(item.children) > 0 && item.children[0].kind == kindParagraph {
			t.findTask(item.children[0])
		}
		n.children = append(n.children, item)
	}
	return n
}

func (t *treeBuilder) findTask(paragraph *node) {
	first := &paragraph.lines[0]
	line := t.source[first.Start:first.Stop]
	switch strings.TrimRight(line[:min(len(line), len("[ ] "))], " \t\n") {
	case "[ ]":
		paragraph.flags |= flagTask
	case "[x]", "[X]":
		paragraph.flags |= flagTask | flagDone
	default:
		return
	}
	first.Start += len("[ ]")
	paragraph.lines = t.trimmed(paragraph.lines)
}

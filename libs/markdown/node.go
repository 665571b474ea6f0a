package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

type kind uint8

const (
	// Leaves with inline markdown.
	kindParagraph kind = iota // info is the name of the callout that it opens
	kindHeading               // number is the level, info the element id
	kindRow                   // a table row, which holds one block for each cell
	kindTitle                 // of a callout
	kindPrompt
	kindLabel
	kindDescription
	kindRecommendation

	// Leaves that are shown verbatim.
	kindCode // info is the language
	kindFrontMatter
	kindDiagram // info is mermaid or graphviz
	kindMath
	kindLine // of a Plain document; number is the line, or 0 for the rest of a long one

	kindHTML // number is how many tables it leaves open
	kindSummary

	// Leaves without text.
	kindRule
	kindHidden  // shown only when it changes, like the definition of a link
	kindOpenTag // info is details, div or center; these two last only until they are paired
	kindCloseTag

	// Containers.
	kindRoot
	kindQuote
	kindCallout // info is the name
	kindList
	kindItem // number is its own, in an ordered list
	kindTable
	kindFootnote
	kindWrapper  // raw HTML around markdown; info is the opening tag
	kindQuestion // number is the index in Document.questions
	kindChoice   // number is the index in Question.Choices
	kindPlain
)

func (k kind) hasInlines() bool { return k <= kindRecommendation }
func (k kind) isVerbatim() bool { return k >= kindCode && k <= kindLine }

type flags uint8

const (
	flagOrdered flags = 1 << iota
	flagTight
	flagTask
	flagDone
	flagHeader
	flagContinues // the next node is more of the same block
	flagContinued // the previous node was
)

// A node is a block of the source. The tree is far smaller than goldmark's, which is dropped.
type node struct {
	kind  kind
	flags flags
	// start and end bound a leaf's content. A container takes them from its leaves.
	start, end int
	last       int // the start of the last leaf
	number     int
	info       string
	lines      []text.Segment
	children   []*node
}

func (n *node) has(f flags) bool { return n.flags&f != 0 }

func newLeaf(k kind, lines []text.Segment) *node {
	// A padded line begins inside the tab before it.
	return &node{kind: k, lines: lines, start: lines[0].Start - min(lines[0].Padding, 1), end: lines[len(lines)-1].Stop}
}

func linesOf(n ast.Node) []text.Segment { return n.Lines().Sliced(0, n.Lines().Len()) }

// index lists the units and gives each container its extent.
func (d *Document) index(n *node) {
	if len(n.children) == 0 {
		n.last = n.start
		if n.kind != kindRoot {
			d.units = append(d.units, n)
		}
		return
	}
	for _, child := range n.children {
		d.index(child)
	}
	if first := n.children[0]; n.kind == kindCallout && first.kind == kindParagraph {
		first.info = n.info
	}
	final := n.children[len(n.children)-1]
	n.start, n.last, n.end = n.children[0].start, final.last, final.end
}

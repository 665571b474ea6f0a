package markdown

import (
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// Goldmark's time and memory grow with the blocks that it opens, and with the lines in each.
const (
	maxBlocks      = 150_000
	maxNestedLines = 2_000_000 // a line counts once for each block that it is in

	tooManyBlocks = "This document is shown as plain text, because it has more than 150,000 blocks."
	tooDeep       = "This document is shown as plain text, because too many of its lines are deeply nested."
)

var densityKey = parser.NewContextKey()

// density counts the work of parsing one document.
type density struct{ blocks, nestedLines int }

// tooDense is the panic that ends a parse, as goldmark has no other way out. It holds the notice.
type tooDense string

// counted ends the parse once a document is past a limit.
type counted struct{ parser.BlockParser }

func (c counted) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	block, state := c.BlockParser.Open(parent, reader, pc)
	if so := pc.Get(densityKey).(*density); block != nil {
		if so.blocks++; so.blocks > maxBlocks {
			panic(tooDense(tooManyBlocks))
		}
	}
	return block, state
}

func (c counted) Continue(block ast.Node, reader text.Reader, pc parser.Context) parser.State {
	so := pc.Get(densityKey).(*density)
	if so.nestedLines++; so.nestedLines > maxNestedLines {
		panic(tooDense(tooDeep))
	}
	return c.BlockParser.Continue(block, reader, pc)
}

func allCounted(parsers ...parser.BlockParser) []any {
	wrapped := make([]any, len(parsers))
	for i, p := range parsers {
		wrapped[i] = counted{p}
	}
	return wrapped
}

// parseBlocks builds the tree, or one of plain lines with a notice if the document is too dense.
func (d *Document) parseBlocks() {
	blank := *d
	defer func() {
		switch reason := recover().(type) {
		case nil:
		case tooDense:
			*d = blank
			d.notice, d.root.children = string(reason), plainLines(d.source)
		default:
			panic(reason)
		}
	}()
	d.bytes = []byte(d.source)
	builder := newTreeBuilder(d)
	builder.context.Set(densityKey, &density{})
	d.root.children = builder.document()
}

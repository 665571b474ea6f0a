package markdown

import (
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// blockParser finds the block structure and leaves all inline text unparsed.
var blockParser = sync.OnceValue(func() parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(allCounted(
			parser.NewSetextHeadingParser(),
			parser.NewThematicBreakParser(),
			shallow{parser.NewListParser()},
			parser.NewListItemParser(),
			parser.NewCodeBlockParser(),
			parser.NewATXHeadingParser(),
			parser.NewFencedCodeBlockParser(),
			shallow{parser.NewBlockquoteParser()},
			shallow{directiveParser{}},
			shallow{inPlace{extension.NewFootnoteBlockParser()}},
			mathBlockParser{},
			htmlBlockParser{parser.NewHTMLBlockParser()},
			parser.NewParagraphParser(),
		)...)...),
		parser.WithParagraphTransformers(inOrder(referenceFinder{}, tableFinder{})...),
	)
})

func inOrder(values ...any) []util.PrioritizedValue {
	ordered := make([]util.PrioritizedValue, len(values))
	for i, value := range values {
		ordered[i] = util.Prioritized(value, i)
	}
	return ordered
}

var kindOwnBlock = ast.NewNodeKind("PlannotatorBlock")

// ownBlock is the base of the goldmark blocks that this package adds.
type ownBlock struct{ ast.BaseBlock }

func (*ownBlock) Kind() ast.NodeKind { return kindOwnBlock }
func (*ownBlock) IsRaw() bool        { return true }
func (*ownBlock) Dump([]byte, int)   {}

// interrupting is the base of block parsers that may start in the middle of a paragraph.
type interrupting struct{}

func (interrupting) Close(ast.Node, text.Reader, parser.Context) {}
func (interrupting) CanInterruptParagraph() bool                 { return true }
func (interrupting) CanAcceptIndentedLine() bool                 { return false }

// maxDepth bounds the nesting of blocks, and of inline marks. Deeper markers stay text.
const maxDepth = 32

// shallow stops a container from opening beyond maxDepth.
type shallow struct{ parser.BlockParser }

func (s shallow) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	depth := 0
	for n := parent; n != nil; n = n.Parent() {
		depth++
	}
	// An open list must still get its next item.
	if depth > maxDepth && parent.Kind() != ast.KindList {
		return nil, parser.NoChildren
	}
	return s.BlockParser.Open(parent, reader, pc)
}

// inPlace keeps a footnote where it was written, so that blocks stay in source order.
type inPlace struct{ parser.BlockParser }

func (inPlace) Close(ast.Node, text.Reader, parser.Context) {}

// referenceFinder feeds goldmark link definitions in batches, as its time is quadratic in their number.
type referenceFinder struct{}

func (referenceFinder) Transform(paragraph *ast.Paragraph, reader text.Reader, pc parser.Context) {
	const batchLines = 64
	lines, parent := linesOf(paragraph), paragraph.Parent()
	for len(lines) > 0 {
		first := lines[0].TrimLeftSpace(reader.Source())
		if first.IsEmpty() || reader.Source()[first.Start] != '[' {
			break
		}
		size := min(len(lines), batchLines)
		batch := ast.NewParagraph()
		batch.SetBlankPreviousLines(paragraph.HasBlankPreviousLines())
		batch.Lines().AppendAll(lines[:size])
		parent.InsertBefore(parent, paragraph, batch)
		parser.LinkReferenceParagraphTransformer.Transform(batch, reader, pc)
		left := batch.Lines().Len()
		if batch.Parent() != nil {
			parent.RemoveChild(parent, batch)
		}
		if left == size {
			break
		}
		lines = lines[size-left:]
	}
	paragraph.Lines().SetSliced(paragraph.Lines().Len()-len(lines), paragraph.Lines().Len())
	if len(lines) == 0 {
		parent.RemoveChild(parent, paragraph)
	}
}

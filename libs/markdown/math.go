package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A mathBlock is a formula between $$ or \[ and \], on lines of its own.
type mathBlock struct {
	ownBlock
	end, after int // the offsets of its closer, and of the next line
}

type mathBlockParser struct{ interrupting }

func (mathBlockParser) Trigger() []byte { return []byte{'$', '\\'} }

func (mathBlockParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	source := reader.Source()
	_, segment := reader.PeekLine()
	segment = segment.TrimLeftSpace(source)
	opener := source[segment.Start:min(segment.Start+2, len(source))]
	closer := opener
	if string(opener) == `\[` {
		closer = []byte(`\]`)
	} else if string(opener) != "$$" {
		return nil, parser.NoChildren
	}
	// The closer must end a line before any blank line or second opener; otherwise this is text.
	start := segment.Start + len(opener)
	at := start
	for line := range bytes.Lines(source[start:]) {
		if end := bytes.Index(line, closer); end >= 0 {
			if !util.IsBlank(line[end+len(closer):]) || util.IsBlank(source[start:at+end]) {
				break
			}
			block := &mathBlock{end: at + end, after: at + len(line)}
			block.take(text.NewSegment(start, segment.Stop), reader)
			return block, parser.NoChildren
		}
		if at > start && util.IsBlank(line) || bytes.HasPrefix(bytes.TrimLeft(line, " \t>-*+.)0123456789"), opener) {
			break
		}
		if at += len(line); at-start > maxLeafBytes {
			break
		}
	}
	return nil, parser.NoChildren
}

func (mathBlockParser) Continue(n ast.Node, reader text.Reader, _ parser.Context) parser.State {
	block := n.(*mathBlock)
	_, segment := reader.PeekLine()
	if segment.Start >= block.after {
		return parser.Close
	}
	block.take(segment, reader)
	return parser.Continue | parser.NoChildren
}

func (b *mathBlock) take(line text.Segment, reader text.Reader) {
	if stop := min(line.Stop, b.end); stop > line.Start && !util.IsBlank(reader.Source()[line.Start:stop]) {
		b.Lines().Append(text.NewSegment(line.Start, stop))
	}
	reader.AdvanceToEOL()
}

// inlineMath is a formula within a line.
type inlineMath struct {
	ownInline
	display bool
}

type inlineMathParser struct{}

func (inlineMathParser) Trigger() []byte { return []byte{'$', '\\'} }

func (inlineMathParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	var opener, closer string
	switch {
	case bytes.HasPrefix(line, []byte(`\(`)):
		opener, closer = `\(`, `\)`
	case bytes.HasPrefix(line, []byte(`\[`)):
		opener, closer = `\[`, `\]`
	case line[0] != '$' || isWordRune(reader.PrecendingCharacter()) || reader.PrecendingCharacter() == '$':
		return nil
	case bytes.HasPrefix(line, []byte("$$")):
		opener, closer = "$$", "$$"
	default:
		opener, closer = "$", "$"
	}
	formula, after, found := bytes.Cut(line[len(opener):], []byte(closer))
	if !found || util.IsBlank(formula) || bytes.IndexByte(formula, '`') >= 0 || !readsAsMath(opener, formula, after) {
		return nil
	}
	start := segment.Start + len(opener)
	reader.Advance(len(opener) + len(formula) + len(closer))
	return &inlineMath{ownInline{content: text.NewSegment(start, start+len(formula))}, opener == "$$" || opener == `\[`}
}

// readsAsMath tells formulas from prices, shell variables and escaped brackets.
func readsAsMath(opener string, formula, after []byte) bool {
	switch opener {
	case `\[`:
		return bytes.ContainsAny(formula, `\^_=+`)
	case "$":
		last := formula[len(formula)-1]
		startsName := len(after) > 0 && (util.IsAlphaNumeric(after[0]) || bytes.IndexByte([]byte("{(_$"), after[0]) >= 0)
		return !util.IsSpace(formula[0]) && !util.IsSpace(last) && last != '\\' && !startsName
	}
	return true
}

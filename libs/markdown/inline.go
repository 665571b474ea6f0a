package markdown

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	extast "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

func newInlineParser(more ...any) parser.Parser {
	return parser.NewParser(
		parser.WithBlockParsers(inOrder(adopter{})...),
		parser.WithInlineParsers(inOrder(append([]any{
			parser.NewCodeSpanParser(),
			inlineMathParser{},
			bracketParser{},
			parser.NewLinkParser(),
			parser.NewAutoLinkParser(),
			parser.NewRawHTMLParser(),
			parser.NewEmphasisParser(),
			extension.NewStrikethroughParser(),
		}, more...)...)...),
	)
}

// Looking for bare addresses at every space doubles the time, so only text that may have one pays.
var (
	inlineParser  = sync.OnceValue(func() parser.Parser { return newInlineParser() })
	linkingParser = sync.OnceValue(func() parser.Parser { return newInlineParser(extension.NewLinkifyParser()) })
)

// inlineContext gives a parse the blocks to work on, and the whole document's definitions.
type inlineContext struct {
	parser.Context
	document *Document
	blocks   []ast.Node
}

func (c *inlineContext) Reference(label string) (parser.Reference, bool) {
	reference, ok := c.document.references[label]
	return reference, ok
}

// adopter is how goldmark comes to parse only inlines: it hands over finished blocks and opens none.
type adopter struct{ interrupting }

func (adopter) Trigger() []byte                                             { return nil }
func (adopter) CanAcceptIndentedLine() bool                                 { return true }
func (adopter) Continue(ast.Node, text.Reader, parser.Context) parser.State { return parser.Close }

func (adopter) Open(root ast.Node, _ text.Reader, pc parser.Context) (ast.Node, parser.State) {
	for _, block := range pc.(*inlineContext).blocks {
		root.AppendChild(root, block)
	}
	return nil, parser.NoChildren
}

// parseInlines gives each block that is not nil its inline children.
func (d *Document) parseInlines(blocks []ast.Node) {
	var plain, linking []ast.Node
	for _, block := range blocks {
		if block == nil {
			continue
		}
		lines := linesOf(block)
		source := d.source[lines[0].Start:lines[len(lines)-1].Stop]
		if strings.Contains(source, "://") || strings.Contains(source, "www.") || strings.Contains(source, "@") {
			linking = append(linking, block)
		} else {
			plain = append(plain, block)
		}
	}
	parse := func(with func() parser.Parser, blocks []ast.Node) {
		if len(blocks) > 0 {
			with().Parse(d.readerAt(blocks[0].Lines().At(0).Start, len(d.source)), parser.WithContext(&inlineContext{parser.NewContext(), d, blocks}))
		}
	}
	parse(inlineParser, plain)
	parse(linkingParser, linking)
}

// readerAt reads the source bytes [start, end), and gives their offsets in the whole source.
func (d *Document) readerAt(start, end int) text.Reader {
	reader := text.NewReader(d.bytes[:end])
	reader.SetPosition(-1, text.NewSegment(start, start))
	reader.AdvanceLine()
	return reader
}

var kindOwnInline = ast.NewNodeKind("PlannotatorInline")

// ownInline is the base of the goldmark inlines that this package adds.
type ownInline struct {
	ast.BaseInline
	content text.Segment
}

func (*ownInline) Kind() ast.NodeKind { return kindOwnInline }
func (*ownInline) Dump([]byte, int)   {}

type wikiLink struct {
	ownInline
	target string
}

type footnoteLink struct {
	ownInline
	note *node
}

// bracketParser reads [[name]], [[name|text]] and [^note].
type bracketParser struct{}

func (bracketParser) Trigger() []byte { return []byte{'['} }

func (bracketParser) Parse(_ ast.Node, reader text.Reader, pc parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if len(line) < 4 || line[1] != '^' && line[1] != '[' {
		return nil
	}
	end := 2 + bytes.IndexAny(line[2:], "[]")
	if end <= 2 || line[end] != ']' {
		return nil
	}
	inside := string(line[2:end])
	if line[1] == '^' {
		note := pc.(*inlineContext).document.footnotes[strings.ToLower(inside)]
		if note == nil {
			return nil
		}
		reader.Advance(end + 1)
		return &footnoteLink{ownInline{content: segment.WithStop(segment.Start + end + 1)}, note}
	}
	// A shell's [[ -f x ]] and the citation [[1]](url) are no wiki links.
	after, closed := bytes.CutPrefix(line[end:], []byte("]]"))
	if !closed || inside != strings.TrimSpace(inside) || bytes.HasPrefix(after, []byte("(")) {
		return nil
	}
	target, label, _ := strings.Cut(inside, "|")
	if label = strings.TrimSpace(label); label == "" {
		label = inside
	}
	reader.Advance(end + 2)
	content := text.NewSegment(segment.Start+end-len(label), segment.Start+end)
	return &wikiLink{ownInline{content: content}, strings.TrimRight(target, `\ `)}
}

// inlines writes the children of a goldmark node.
func (w *blockWriter) inlines(parent ast.Node) {
	for n := parent.FirstChild(); n != nil; n = n.NextSibling() {
		switch v := n.(type) {
		case *ast.Text:
			n = w.textFrom(v)
		case *ast.CodeSpan:
			w.codeSpan(v)
		case *ast.Emphasis:
			if v.Level == 2 {
				w.within("", "<strong>", "</strong>", v)
			} else {
				w.within("", "<em>", "</em>", v)
			}
		case *extast.Strikethrough:
			w.within("", "<s>", "</s>", v)
		case *ast.Link:
			opener, closer := w.linkTags(unescape(v.Destination), unescape(v.Title))
			w.within("a", opener, closer, v)
		case *ast.AutoLink:
			w.autoLink(v)
		case *ast.Image:
			at := max(v.Pos(), w.written())
			w.image(unescape(v.Destination), titleAttribute(unescape(v.Title)), at, at+len("![]"), func() { w.within("a", "", "", v) })
		case *ast.RawHTML:
			w.rawHTML(v.Segments.Sliced(0, v.Segments.Len()))
		case *inlineMath:
			if v.display {
				w.tag(`<span class="math display"><span class="source">`)
			} else {
				w.tag(`<span class="math"><span class="source">`)
			}
			w.copy(v.content.Start, v.content.Stop)
			w.tag("</span></span>")
		case *wikiLink:
			w.linked(wikiTag(v.target), v.content.Start, v.content.Stop)
		case *footnoteLink:
			number := strconv.Itoa(v.note.number)
			opener, closer := w.anchor(`<a href="#fn-` + number + `">`)
			w.tag("<sup>" + opener)
			w.replace("["+number+"]", v.content.Start, v.content.Stop)
			w.tag(closer + "</sup>")
		}
	}
}

// written returns the source offset up to which the block has text.
func (w *blockWriter) written() int {
	if len(w.runs) == 0 {
		return w.start
	}
	return int(w.runs[len(w.runs)-1].end)
}

// within writes a node's children between two tags. Raw tags opened inside end there too.
func (w *blockWriter) within(name, opener, closer string, n ast.Node) {
	if len(w.open) >= maxDepth {
		w.inlines(n)
		return
	}
	depth, floor := len(w.open), w.floor
	w.push(element{name: name, closer: closer}, opener)
	w.floor = depth + 1
	w.inlines(n)
	w.closeTo(depth)
	w.floor = floor
}

// textFrom writes a text node with those that directly follow it, and returns the last of them.
func (w *blockWriter) textFrom(t *ast.Text) *ast.Text {
	start := t.Segment.Start
	for !t.SoftLineBreak() && !t.HardLineBreak() {
		next, ok := t.NextSibling().(*ast.Text)
		if !ok || next.Segment.Start != t.Segment.Stop {
			break
		}
		t = next
	}
	end := t.Segment.Stop
	if t.SoftLineBreak() || t.HardLineBreak() {
		end = start + len(strings.TrimRight(w.source[start:end], " \t"))
	}
	w.prose(start, end)
	if t.HardLineBreak() {
		w.tag("<br>")
		w.replace("\n", end, end+1)
	} else if t.SoftLineBreak() {
		w.replace(" ", end, end+1)
	}
	return t
}

func (w *blockWriter) codeSpan(span *ast.CodeSpan) {
	var opener, closer, swatch string
	if only, ok := span.FirstChild().(*ast.Text); ok && w.level == withMarkup && only.NextSibling() == nil {
		code := w.source[only.Segment.Start:only.Segment.Stop]
		opener, closer = w.anchor(w.codePathTag(code))
		swatch = swatchTag(code)
	}
	w.tag(opener + "<code>" + swatch)
	for n := span.FirstChild(); n != nil; n = n.NextSibling() {
		line := n.(*ast.Text).Segment
		end := line.Stop
		if end > line.Start && w.source[end-1] == '\n' {
			end--
		}
		if w.unit.kind == kindRow {
			w.unescapePipes(line.Start, end)
		} else {
			w.copy(line.Start, end)
		}
		if end < line.Stop {
			w.replace(" ", end, line.Stop)
		}
	}
	w.tag("</code>" + closer)
}

func (w *blockWriter) autoLink(link *ast.AutoLink) {
	label, target := link.Label(w.bytes), string(link.URL(w.bytes))
	if link.AutoLinkType == ast.AutoLinkEmail {
		target = "mailto:" + target
	}
	start := max(link.Pos(), w.written())
	start += max(bytes.Index(w.bytes[start:w.end], label), 0)
	w.linked(w.linkTag(target, ""), start, min(start+len(label), w.end))
}

// unescape resolves the backslash escapes and entities of a destination or title.
func unescape(value []byte) string {
	if !slices.Contains(value, '\\') && !slices.Contains(value, '&') {
		return string(value)
	}
	return string(util.ResolveEntityNames(util.ResolveNumericReferences(util.UnescapePunctuations(value))))
}

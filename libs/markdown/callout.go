package markdown

import (
	"bytes"
	"html"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// A directive is a ":::name title" container, which runs to ":::" or the end.
type directive struct {
	ownBlock
	name        string
	title, body text.Segment
}

type directiveParser struct{ interrupting }

func (directiveParser) Trigger() []byte { return []byte{':'} }

func (directiveParser) Open(_ ast.Node, reader text.Reader, _ parser.Context) (ast.Node, parser.State) {
	line, segment := reader.PeekLine()
	rest, ok := bytes.CutPrefix(util.TrimLeftSpace(line), []byte(":::"))
	if !ok {
		return nil, parser.NoChildren
	}
	rest = bytes.TrimLeft(rest, ": ")
	length := 0
	for length < len(rest) && (util.IsAlphaNumeric(rest[length]) || rest[length] == '-') {
		length++
	}
	if length == 0 || length > 40 {
		return nil, parser.NoChildren
	}
	d := &directive{
		name:  strings.ToLower(string(rest[:length])),
		title: text.NewSegment(segment.Stop-len(rest)+length, segment.Stop),
		body:  text.NewSegment(segment.Stop, segment.Stop),
	}
	reader.AdvanceToEOL()
	return d, parser.NoChildren
}

func (directiveParser) Continue(n ast.Node, reader text.Reader, pc parser.Context) parser.State {
	d := n.(*directive)
	line, segment := reader.PeekLine()
	if mark := bytes.TrimSpace(line); len(mark) >= 3 && len(bytes.Trim(mark, ":")) == 0 && d.takesCloser(pc) {
		reader.AdvanceToEOL()
		return parser.Close
	}
	// A question whose closer was forgotten ends where the next one starts.
	if strings.HasPrefix(d.name, "question") && bytes.HasPrefix(util.TrimLeftSpace(line), []byte(":::question")) && d.takesCloser(pc) {
		return parser.Close
	}
	d.body.Stop = segment.Stop
	return parser.Continue | parser.HasChildren
}

// takesCloser reports whether a ":::" line is this directive's, not that of a fence or directive inside it.
func (d *directive) takesCloser(pc parser.Context) bool {
	open := pc.OpenedBlocks()
	for i := len(open) - 1; i >= 0 && open[i].Node != d; i-- {
		switch open[i].Node.(type) {
		case *directive, *ast.FencedCodeBlock:
			return false
		}
	}
	return true
}

func (t *treeBuilder) callout(d *directive) *node {
	n := t.container(kindCallout, d)
	n.info = d.name
	title := t.paragraph([]text.Segment{d.title})
	if len(title) == 1 {
		if only := &title[0].lines[0]; t.source[only.Start] == '[' && t.source[only.Stop-1] == ']' && only.Len() > 2 {
			*only = text.NewSegment(only.Start+1, only.Stop-1)
		}
		title[0].kind = kindTitle
	}
	n.children = append(title, n.children...)
	t.directives[n] = d
	return n
}

func (r *renderer) callout(n *node) {
	tone := ""
	switch n.info {
	case "note", "info", "important":
		tone = " accent"
	case "tip", "success":
		tone = " green"
	case "warning":
		tone = " amber"
	case "danger", "caution":
		tone = " red"
	}
	r.write(`<div class="callout`, tone, r.seams(n), `" role="note"`, r.changeAttribute(n), ">")
	if n.start >= r.chunk.Start && (len(n.children) == 0 || n.children[0].kind != kindTitle) {
		r.write(`<p class="callout-title" data-chrome>`, html.EscapeString(strings.ToUpper(n.info[:1])+n.info[1:]), "</p>")
	}
	r.children(n)
	r.write("</div>")
}

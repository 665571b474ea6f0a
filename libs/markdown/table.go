package markdown

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
)

// A tableBlock is a paragraph that ends in a table. Goldmark's own tables make a node of every
// cell at once; here rows stay whole until their chunk is rendered.
type tableBlock struct {
	ownBlock
	header     int    // the index of the header's line
	alignments string // c, r or - for each column
}

type tableFinder struct{}

func (tableFinder) Transform(paragraph *ast.Paragraph, reader text.Reader, _ parser.Context) {
	lines, source := linesOf(paragraph), reader.Source()
	for i := 1; i < len(lines); i++ {
		alignments := alignmentsOf(source, lines[i])
		if alignments == "" || len(cellsOf(source, lines[i-1])) != len(alignments) {
			continue
		}
		table := &tableBlock{header: i - 1, alignments: alignments}
		table.SetLines(paragraph.Lines())
		table.SetBlankPreviousLines(paragraph.HasBlankPreviousLines())
		paragraph.Parent().ReplaceChild(paragraph.Parent(), paragraph, table)
		return
	}
}

// alignmentsOf reads a delimiter row, and returns "" for any other line.
func alignmentsOf(source []byte, line text.Segment) string {
	row := source[line.Start:line.Stop]
	if len(bytes.TrimLeft(row, "|:- \t\r\n")) > 0 || !bytes.ContainsAny(row, "|:") {
		return ""
	}
	var alignments []byte
	for _, cell := range cellsOf(source, line) {
		dashes, left := bytes.CutPrefix(source[cell.Start:cell.Stop], []byte(":"))
		dashes, right := bytes.CutSuffix(dashes, []byte(":"))
		alignment := byte('-')
		switch {
		case len(dashes) == 0 || len(bytes.Trim(dashes, "-")) > 0:
			return ""
		case left && right:
			alignment = 'c'
		case right:
			alignment = 'r'
		}
		alignments = append(alignments, alignment)
	}
	return string(alignments)
}

// cellsOf cuts a row at its unescaped pipes.
func cellsOf(source []byte, row text.Segment) []text.Segment {
	trim := func(s text.Segment) text.Segment {
		s = s.TrimLeftSpace(source)
		return s.TrimRightSpace(source)
	}
	row = trim(row)
	var cells []text.Segment
	start := row.Start
	for at := start; at < row.Stop; at++ {
		if source[at] != '|' || at > row.Start && source[at-1] == '\\' {
			continue
		}
		if at > row.Start {
			cells = append(cells, trim(text.NewSegment(start, at)))
		}
		start = at + 1
	}
	if start < row.Stop {
		cells = append(cells, trim(text.NewSegment(start, row.Stop)))
	}
	return cells
}

func (t *treeBuilder) table(b *tableBlock) []*node {
	lines := linesOf(b)
	if slices.ContainsFunc(lines, func(line text.Segment) bool { return line.Len() > 2*maxLeafBytes }) {
		return t.paragraph(lines)
	}
	table := &node{kind: kindTable, info: b.alignments}
	for i := b.header; i < len(lines); i++ {
		if row := t.trimmed(lines[i : i+1]); i != b.header+1 && len(row) > 0 && t.source[row[0].Start:row[0].Stop] != "|" {
			table.children = append(table.children, newLeaf(kindRow, row))
		}
	}
	table.children[0].flags |= flagHeader
	return append(t.paragraph(lines[:b.header]), table)
}

func (r *renderer) table(table *node) {
	r.write(`<div class="table`, r.seams(table), `" tabindex="0"><table>`)
	if r.seams(table) != "" {
		r.columns(table)
	}
	r.alignments = table.info
	r.children(table)
	r.write("</table></div>")
}

// columns fixes the widths of a table that spans chunks, so that its pieces line up.
func (r *renderer) columns(table *node) {
	const sampleRows, narrowest, widest = 50, 6, 40
	widths, total := make([]int, len(table.info)), 0
	for _, row := range table.children[:min(len(table.children), sampleRows)] {
		for i, cell := range cellsOf(r.bytes, row.lines[0]) {
			if i < len(widths) {
				widths[i] = max(widths[i], min(cell.Len(), widest))
			}
		}
	}
	for _, width := range widths {
		total += width + narrowest
	}
	for _, width := range widths[:min(len(widths), maxDepth)] {
		r.write(fmt.Sprintf(`<col style="width:%d%%">`, (width+narrowest)*100/total))
	}
}

// row keeps cells beyond the header's, which GitHub drops: a reviewer must see all the text.
func (r *renderer) row(row *node) {
	tag, cells := "td", r.blocks[row]
	if row.has(flagHeader) {
		tag = "th"
	}
	r.write("<tr>")
	for i, cell := range cells {
		class := ""
		if i < len(r.alignments) && r.alignments[i] != '-' {
			class = ` class="align-` + r.alignments[i:i+1] + `"`
		}
		r.block(tag, class, cell)
	}
	if missing := len(r.alignments) - len(cells); missing > 0 {
		r.write(fmt.Sprintf(`<td colspan="%d"></td>`, missing))
	}
	r.write("</tr>")
}

// unescapePipes writes a code span of a table cell, where "\|" stands for a pipe.
func (w *blockWriter) unescapePipes(start, end int) {
	for {
		at := strings.Index(w.source[start:end], `\|`)
		if at < 0 {
			w.copy(start, end)
			return
		}
		w.copy(start, start+at)
		w.replace("|", start+at, start+at+2)
		start += at + 2
	}
}

package markdown

import (
	"sort"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"
)

// A block is one data-b element: its text, where each part of that came from, and the markup
// around it. Page and server agree on offsets because the HTML is made from this text.
type block struct {
	unit       *node
	start, end int // in the source
	text       string
	runs       []run
	marks      []mark
}

// A run says that the text from at to the next run's came from the source bytes [start, end).
type run struct {
	at, start, end int32
	replaced       bool // as a whole, like an entity, rather than byte for byte
}

// A mark is markup that stands before the text at an offset. Any text in it is chrome.
type mark struct {
	at   int
	html string
}

// runText returns the text offsets that run i covers.
func (b *block) runText(i int) (from, to int) {
	if i+1 < len(b.runs) {
		return int(b.runs[i].at), int(b.runs[i+1].at)
	}
	return int(b.runs[i].at), len(b.text)
}

// sourceOf returns the source bytes behind the non-empty text range [from, to).
func (b *block) sourceOf(from, to int) (start, end int) {
	runAt := func(at int) run {
		return b.runs[sort.Search(len(b.runs), func(i int) bool { return int(b.runs[i].at) > at })-1]
	}
	first, last := runAt(from), runAt(to-1)
	start, end = int(first.start), int(last.end)
	if !first.replaced {
		start += from - int(first.at)
	}
	if !last.replaced {
		end = int(last.start-last.at) + to
	}
	return start, end
}

// textOf returns the text range that came from the source bytes [start, end), if any did.
func (b *block) textOf(start, end int) (from, to int, ok bool) {
	first := sort.Search(len(b.runs), func(i int) bool { return int(b.runs[i].end) > start })
	last := sort.Search(len(b.runs), func(i int) bool { return int(b.runs[i].start) >= end }) - 1
	if first > last {
		return 0, 0, false
	}
	from, _ = b.runText(first)
	if r := b.runs[first]; !r.replaced {
		from = runeStart(b.text, from+max(start-int(r.start), 0))
	}
	_, to = b.runText(last)
	if r := b.runs[last]; !r.replaced {
		for to -= max(int(r.end)-end, 0); runeStart(b.text, to) != to; {
			to++
		}
	}
	return from, to, true
}

// A detail says how much of a block to build. The text is the same either way.
type detail bool

const (
	textOnly   detail = false
	withMarkup detail = true
)

// buildBlocks returns the blocks of units, in order.
func (d *Document) buildBlocks(units []*node, level detail) []*block {
	blocks := make([]*block, 0, len(units))
	var inlines []ast.Node
	add := func(unit *node, start, end int, lines []text.Segment) {
		blocks = append(blocks, &block{unit: unit, start: start, end: end})
		var inline ast.Node
		if unit.kind.hasInlines() && len(lines) > 0 && end > start {
			inline = ast.NewTextBlock()
			inline.Lines().AppendAll(lines)
		}
		inlines = append(inlines, inline)
	}
	for _, unit := range units {
		if unit.kind == kindRow {
			for _, cell := range cellsOf(d.bytes, unit.lines[0]) {
				add(unit, cell.Start, cell.Stop, []text.Segment{cell})
			}
		} else if unit.kind <= kindSummary {
			add(unit, unit.start, unit.end, unit.lines)
		}
	}
	d.parseInlines(inlines)

	w := blockWriter{Document: d, level: level}
	for i, b := range blocks {
		w.block, w.buffer = b, w.buffer[:0]
		switch unit := b.unit; {
		case inlines[i] != nil:
			w.inlines(inlines[i])
		case unit.kind == kindLine:
			w.copy(unit.start, unit.end)
		case unit.kind.isVerbatim():
			w.verbatim(unit.lines)
		case unit.kind == kindHTML || unit.kind == kindSummary:
			w.rawHTML(unit.lines)
		}
		w.closeTo(0)
		b.text = string(w.buffer)
	}
	return blocks
}

// A blockWriter fills in one block after another.
type blockWriter struct {
	*Document
	*block
	level  detail
	buffer []byte
	open   []element
	floor  int // how many of open belong to markdown further out, which raw HTML cannot close
}

// copy adds the source bytes [start, end) to the text.
func (w *blockWriter) copy(start, end int) {
	if start >= end {
		return
	}
	if last := len(w.runs) - 1; last >= 0 && !w.runs[last].replaced && int(w.runs[last].end) == start {
		w.runs[last].end = int32(end)
	} else {
		w.runs = append(w.runs, run{at: int32(len(w.buffer)), start: int32(start), end: int32(end)})
	}
	w.buffer = append(w.buffer, w.source[start:end]...)
}

// replace adds text that stands for the source bytes [start, end).
func (w *blockWriter) replace(text string, start, end int) {
	if text != "" {
		w.runs = append(w.runs, run{int32(len(w.buffer)), int32(start), int32(end), true})
		w.buffer = append(w.buffer, text...)
	}
}

// tag adds markup at the end of the text so far.
func (w *blockWriter) tag(html string) {
	if w.level == withMarkup && html != "" {
		w.marks = append(w.marks, mark{len(w.buffer), html})
	}
}

func (w *blockWriter) verbatim(lines []text.Segment) {
	for i, line := range lines {
		if line.Padding > 0 { // What is left of a tab that the indent took part of.
			w.replace(strings.Repeat(" ", line.Padding), line.Start-1, line.Start)
		}
		if i == len(lines)-1 && line.Stop > line.Start && w.source[line.Stop-1] == '\n' {
			line.Stop--
		}
		w.copy(line.Start, line.Stop)
	}
}

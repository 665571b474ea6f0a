package markdown

import (
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// A Point is a place on the page: a block's data-b, and UTF-16 units into its text.
type Point struct {
	Block  int `json:"block"`
	Offset int `json:"offset"`
}

// A Span is the text of the page between two points.
type Span struct {
	From Point `json:"from"`
	To   Point `json:"to"`
}

// A Passage is a stretch of the source as the reviewer saw it.
type Passage struct {
	Text string // as rendered, with a newline between blocks
	// The 1-based lines of the whole enclosing blocks, but the exact lines in code and Plain text.
	StartLine, EndLine int
	// The text on each side, given only when Text occurs more than once in its block.
	Before, After string
}

// ErrEmptySelection is returned for a selection that holds nothing but white space.
var ErrEmptySelection = errors.New("the selection holds no text")

// A piece is the text bytes [from, to) of a block.
type piece struct {
	*block
	from, to int
}

func (p piece) String() string { return p.text[p.from:p.to] }

func spanOf(first, last piece) Span {
	return Span{Point{first.start, utf16Length(first.text[:first.from])}, Point{last.start, utf16Length(last.text[:last.to])}}
}

// blocksIn yields the blocks that touch the source bytes [start, end].
func (d *Document) blocksIn(start, end int) iter.Seq[*block] {
	return func(yield func(*block) bool) {
		for chunk, last := d.ChunkAt(start), d.ChunkAt(end); chunk <= last; chunk++ {
			for _, b := range d.contents[chunk].blocks() {
				if b.start > end || b.end >= start && !yield(b) {
					return
				}
			}
		}
	}
}

// SourceRange returns the source bytes behind a selection, without white space at either end.
func (d *Document) SourceRange(s Span) (start, end int, err error) {
	for _, point := range []Point{s.From, s.To} {
		if !slices.ContainsFunc(d.contents[d.ChunkAt(point.Block)].blocks(), func(b *block) bool { return b.start == point.Block }) {
			return 0, 0, fmt.Errorf("the document has no block at offset %d", point.Block)
		}
	}
	for b := range d.blocksIn(s.From.Block, s.To.Block) {
		from, to := 0, len(b.text)
		if b.start == s.From.Block {
			from = byteOffset(b.text, s.From.Offset)
		}
		if b.start == s.To.Block {
			to = byteOffset(b.text, s.To.Offset)
		}
		if b.start < s.From.Block || from >= to {
			continue
		}
		from = to - len(strings.TrimLeftFunc(b.text[from:to], unicode.IsSpace))
		to = from + len(strings.TrimRightFunc(b.text[from:to], unicode.IsSpace))
		if from == to {
			continue
		}
		pieceStart, pieceEnd := b.sourceOf(from, to)
		if end == 0 {
			start = pieceStart
		}
		end = pieceEnd
	}
	if end == 0 {
		return 0, 0, ErrEmptySelection
	}
	return start, end, nil
}

// pieces returns the text that came from the source bytes [start, end). A range that the page does
// not show, such as a link's target, stands for the block around it.
func (d *Document) pieces(start, end int) []piece {
	var pieces, around []piece
	for b := range d.blocksIn(start, end) {
		if from, to, ok := b.textOf(start, end); ok && start < end {
			pieces = append(pieces, piece{b, from, to})
		} else if b.unit.kind == kindLine && len(pieces) > 0 && b.start < end {
			pieces = append(pieces, piece{block: b})
		} else if b.start < end && start < b.end && b.text != "" && around == nil {
			around = []piece{{b, 0, len(b.text)}}
		}
	}
	if pieces == nil && start < end {
		return around
	}
	return pieces
}

// Locate returns what to highlight for any source range, or false if the page shows none of it.
func (d *Document) Locate(start, end int) (Span, bool) {
	pieces := d.pieces(start, end)
	if len(pieces) == 0 {
		return Span{}, false
	}
	return spanOf(pieces[0], pieces[len(pieces)-1]), true
}

// Passage describes the source bytes [start, end). If the page shows none of them, Text is the source.
func (d *Document) Passage(start, end int) Passage {
	start = min(max(start, 0), len(d.source))
	end = min(max(end, start), len(d.source))
	p := Passage{Text: d.source[start:end], StartLine: d.LineAt(start), EndLine: d.LineAt(max(start, end-1))}
	pieces := d.pieces(start, end)
	if len(pieces) == 0 {
		return p
	}
	var text strings.Builder
	for i, piece := range pieces {
		// The parts of one overlong line touch, and are joined without a break.
		if i > 0 && (pieces[i-1].end < piece.start || d.source[piece.start-1] == '\n') {
			text.WriteByte('\n')
		}
		text.WriteString(piece.String())
	}
	p.Text = text.String()

	first, last := pieces[0], pieces[len(pieces)-1]
	if !first.unit.kind.isVerbatim() {
		p.StartLine = min(p.StartLine, d.LineAt(first.start))
	}
	if !last.unit.kind.isVerbatim() {
		p.EndLine = max(p.EndLine, d.LineAt(last.end-1))
	}
	if len(pieces) == 1 && strings.Index(first.text, p.Text) != strings.LastIndex(first.text, p.Text) {
		const contextRunes = 40
		before, after := []rune(first.text[:first.from]), []rune(first.text[first.to:])
		p.Before, p.After = string(before[max(len(before)-contextRunes, 0):]), string(after[:min(len(after), contextRunes)])
	}
	return p
}

func utf16Length(text string) int {
	length := 0
	for _, r := range text {
		length += utf16.RuneLen(r)
	}
	return length
}

// byteOffset converts UTF-16 units into text to bytes, rounding up to a whole character.
func byteOffset(text string, units int) int {
	for at, r := range text {
		if units <= 0 {
			return at
		}
		units -= utf16.RuneLen(r)
	}
	return len(text)
}

package markdown

import (
	"hash/crc32"
	"strings"
	"unicode/utf8"

	"github.com/yuin/goldmark/text"
)

const (
	// maxLeafBytes bounds the work of parsing and of laying out one block. Longer ones are split.
	maxLeafBytes = 8 << 10
	maxLeafLines = 200
	// maxDrawingBytes is Mermaid's own limit.
	maxDrawingBytes = 50_000
)

// split cuts an overlong leaf into several, which are drawn as one.
func (t *treeBuilder) split(n *node) []*node {
	if n.end-n.start <= maxLeafBytes && len(n.lines) <= maxLeafLines {
		return []*node{n}
	}
	var parts []*node
	var lines []text.Segment
	flush := func() {
		if len(lines) > 0 {
			part := newLeaf(n.kind, lines)
			part.info, part.flags = n.info, flagContinued|flagContinues
			parts, lines = append(parts, part), nil
		}
	}
	for _, line := range n.lines {
		if line.Len() > maxLeafBytes {
			flush()
		}
		for cut := cutPoint(n.kind, t.source, line.Start, line.Stop); cut < line.Stop; cut = cutPoint(n.kind, t.source, line.Start, line.Stop) {
			lines = append(lines, line.WithStop(cut))
			flush()
			line = text.NewSegment(cut, line.Stop)
		}
		lines = append(lines, line)
		// Cutting where the content says keeps the later parts the same when a line is inserted.
		fullness := max((line.Stop-lines[0].Start)*4/maxLeafBytes, len(lines)*4/maxLeafLines)
		if fullness >= 4 || fullness >= 1 && crc32.ChecksumIEEE(t.bytes[line.Start:line.Stop])%16 == 0 {
			flush()
		}
	}
	flush()
	parts[0].flags &^= flagContinued
	parts[len(parts)-1].flags &^= flagContinues
	return parts
}

// cutPoint returns where the first piece of a line ends: after a space if it can, and never
// inside a character or an embedded image.
func cutPoint(k kind, source string, start, end int) int {
	const slack = 256 // no piece is just the line's end
	cut := start + maxLeafBytes
	if cut+slack >= end {
		return end
	}
	if at := strings.LastIndex(source[start:cut], ";base64,"); at >= 0 && !k.isVerbatim() {
		data := start + at + len(";base64,")
		rest := strings.TrimLeft(source[data:end], "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/=")
		if after := end - len(rest); after >= cut {
			if after+2*slack >= end {
				return end
			}
			return after + strings.IndexAny(rest[:slack], ")>") + 1
		}
	}
	if space := strings.LastIndexByte(source[cut-slack:cut], ' '); space >= 0 {
		return cut - slack + space + 1
	}
	return runeStart(source, cut)
}

// runeStart moves offset back to the start of the character that it is in.
func runeStart(s string, offset int) int {
	for back := 0; back < utf8.UTFMax && back <= offset && offset < len(s); back++ {
		if utf8.RuneStart(s[offset-back]) {
			return offset - back
		}
	}
	return offset
}

// wholeDiagram makes one leaf of a diagram's file.
func wholeDiagram(source, family string) *node {
	var lines []text.Segment
	for start := 0; start < len(source); start = lines[len(lines)-1].Stop {
		lines = append(lines, text.NewSegment(start, min(lineEnd(source, start)+1, len(source))))
	}
	n := newLeaf(kindDiagram, lines)
	n.info = family
	return n
}

// plainLines makes a leaf of each line of a Plain document.
func plainLines(source string) []*node {
	all := &node{kind: kindPlain}
	for start, number := 0, 1; start < len(source); number++ {
		end := lineEnd(source, start)
		for label := number; ; label = 0 {
			cut := cutPoint(kindLine, source, start, end)
			all.children = append(all.children, &node{kind: kindLine, start: start, end: cut, number: label})
			if start = cut; cut == end {
				break
			}
		}
		start++
	}
	if len(all.children) == 0 {
		return nil
	}
	return []*node{all}
}

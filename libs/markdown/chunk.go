package markdown

import (
	"strings"
	"sync"
)

// A Chunk is the source bytes [Start, End), which are rendered together.
type Chunk struct {
	Start, End int
	Height     int // an estimate, in pixels, for a 680px column
}

// content is what is known of one chunk.
type content struct {
	units  []*node
	line   int             // of the chunk's start
	blocks func() []*block // text only, for searching and mapping
	html   func() string
}

// A chunk is full at a weight, which counts source bytes and a charge for each element.
const (
	elementWeight = 24
	chunkWeight   = 12 << 10
	// The first chunk ends sooner: it need only fill the screen.
	firstChunkHeight = 1000
	// Lists, tables and quotes up to this weight are kept in one chunk.
	wholeWeight = 12 << 10
)

// A chunker walks the tree, and ends a chunk before the first block that finds it full.
type chunker struct {
	*Document
	open         Chunk
	weight       int
	first, count int // units before the open chunk, and in it
}

func (d *Document) cutChunks() {
	c := chunker{Document: d}
	c.walk(d.root.children)
	c.finish(len(d.source))
}

func (c *chunker) walk(nodes []*node) {
	for _, n := range nodes {
		size := c.measure(n)
		if size.weight > wholeWeight && len(n.children) > 0 && n.kind != kindWrapper && n.kind != kindQuestion {
			c.walk(n.children)
			continue
		}
		if c.weight >= chunkWeight || len(c.chunks) == 0 && c.open.Height >= firstChunkHeight {
			c.cutBefore(n)
		}
		c.weight, c.open.Height, c.count = c.weight+size.weight, c.open.Height+size.height, c.count+size.units
	}
}

func (c *chunker) cutBefore(n *node) {
	previous := c.units[c.first+c.count-1]
	if n.start <= previous.start {
		return
	}
	cut := n.start
	if gap := max(previous.end-1, previous.start); gap < cut {
		if at := strings.LastIndexByte(c.source[gap:cut], '\n'); at >= 0 {
			cut = gap + at + 1
		}
	}
	c.finish(cut)
}

func (c *chunker) finish(end int) {
	d, index := c.Document, len(c.chunks)
	made := &content{units: d.units[c.first : c.first+c.count], line: 1}
	if index > 0 {
		made.line = d.contents[index-1].line + strings.Count(d.source[d.chunks[index-1].Start:c.open.Start], "\n")
	}
	made.blocks = sync.OnceValue(func() []*block { return d.buildBlocks(made.units, textOnly) })
	made.html = sync.OnceValue(func() string { return d.render(index, nil) })
	c.open.End = end
	d.chunks, d.contents = append(d.chunks, c.open), append(d.contents, made)
	c.open, c.weight, c.first, c.count = Chunk{Start: end}, 0, c.first+c.count, 0
}

type size struct{ weight, height, units int }

// measure estimates a node's cost and height. The numbers follow prose.css.
func (d *Document) measure(n *node) size {
	const lineHeight, codeLineHeight, gap, charsPerLine = 26, 20, 14, 88
	length := n.end - n.start
	if len(n.children) == 0 {
		s := size{weight: length + elementWeight, units: 1}
		switch n.kind {
		case kindHidden:
		case kindHeading:
			s.height = 88 - 10*min(n.number, 4)
		case kindCode, kindFrontMatter:
			s.weight += len(n.lines) * elementWeight
			s.height = len(n.lines)*codeLineHeight + 26 + gap
		case kindLine:
			s.weight += elementWeight
			s.height = (length/80 + 1) * codeLineHeight
		case kindDiagram:
			s.height = 300
		case kindRow:
			s.weight += strings.Count(d.source[n.start:n.end], "|") * elementWeight
			s.height = length/charsPerLine*22 + 37
		default:
			s.height = (length/charsPerLine+1)*lineHeight + gap
		}
		return s
	}
	var total size
	for _, child := range n.children {
		s := d.measure(child)
		total = size{total.weight + s.weight, total.height + s.height, total.units + s.units}
	}
	switch {
	case n.has(flagTight):
		total.height -= (len(n.children) - 1) * (gap - 4)
	case n.kind == kindTable:
		total.height += gap
	case n.kind == kindCallout:
		total.height += 48
	case n.kind == kindQuestion:
		total.height += 120
	case n.kind == kindWrapper && n.info == "<details>":
		total.height = lineHeight + gap
	}
	return total
}

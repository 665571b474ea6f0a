// Package markdown renders a document for review, and maps between the page and the source.
//
// [Parse] finds only the block structure and cuts it into chunks. The text inside a chunk is
// parsed, coloured and cached when it is first needed, so a long document opens as fast as a short one.
//
// Every leaf block is an element whose data-b attribute is its offset in the source. A [Point] counts
// UTF-16 units of that element's text, leaving out descendants that have data-chrome.
// Documents are untrusted: their HTML is sanitised, and nothing remote loads without a click.
package markdown

import (
	"sort"
	"strings"
	"sync"

	"github.com/yuin/goldmark/parser"

	"plannotator/libs/question"
)

// Options say how a document relates to its surroundings. The functions may be called concurrently.
type Options struct {
	// Plain shows the source as numbered lines, coloured by Filename.
	Plain    bool
	Filename string
	// Diagram, "mermaid" or "graphviz", says that all of a Plain source is one diagram.
	Diagram string
	// RepoURL is the https base for #123 and @user links. Without it there are none.
	RepoURL string
	// ImageURL returns the URL of a local image. If it is nil or returns "", the alt text is shown.
	ImageURL func(src string) string
	// FileExists says which code paths become links. If it is nil, none does.
	FileExists func(path string) bool
	// OmitFields leaves lines such as "Stakes:" out of question cards, for a page that draws them itself.
	OmitFields bool
}

// A Document is immutable and safe for concurrent use. Callers must not change the slices it returns.
type Document struct {
	source  string
	bytes   []byte // the source again, for goldmark
	options Options
	notice  string // why markdown is shown as plain text

	root       *node
	units      []*node // the leaves of root, in order
	chunks     []Chunk
	contents   []*content // one for each chunk
	references map[string]parser.Reference
	footnotes  map[string]*node

	outline   []Heading
	questions []question.Question
	languages []string
	quotable  func() *squeezed
}

// Parse reads UTF-8 source with LF line ends. Any text is a valid document, of at least one chunk.
func Parse(source string, o Options) *Document {
	d := &Document{source: source, options: o, root: &node{kind: kindRoot}, outline: []Heading{}, questions: []question.Question{}}
	switch {
	case o.Diagram != "" && strings.TrimSpace(source) != "":
		d.root.children = []*node{wholeDiagram(source, o.Diagram)}
	case o.Plain:
		d.root.children = plainLines(source)
	default:
		d.parseBlocks()
	}
	d.index(d.root)
	d.cutChunks()
	d.buildOutline()
	d.quotable = sync.OnceValue(d.squeeze)
	return d
}

// Source returns the text that was parsed.
func (d *Document) Source() string { return d.source }

// Chunks returns the pieces in which the document is rendered. They tile the source.
func (d *Document) Chunks() []Chunk { return d.chunks }

// Questions returns the question cards, in order.
func (d *Document) Questions() []question.Question { return d.questions }

// Languages returns the languages that fences name, in order of first use.
func (d *Document) Languages() []string { return d.languages }

// HTML returns one chunk as balanced, sanitised HTML, or "" if there is no such chunk.
func (d *Document) HTML(chunk int) string {
	if chunk < 0 || chunk >= len(d.chunks) {
		return ""
	}
	return d.contents[chunk].html()
}

// ChunkAt returns the index of the chunk that holds a source offset.
func (d *Document) ChunkAt(offset int) int {
	return sort.Search(len(d.chunks)-1, func(i int) bool { return d.chunks[i].End > offset })
}

// LineAt returns the 1-based line of a source offset.
func (d *Document) LineAt(offset int) int {
	offset = min(max(offset, 0), len(d.source))
	chunk := d.ChunkAt(offset)
	return d.contents[chunk].line + strings.Count(d.source[d.chunks[chunk].Start:offset], "\n")
}

func lineStart(source string, offset int) int {
	return strings.LastIndexByte(source[:offset], '\n') + 1
}

// lineEnd returns the offset of the newline that ends the line at offset, or the end of source.
func lineEnd(source string, offset int) int {
	if n := strings.IndexByte(source[offset:], '\n'); n >= 0 {
		return offset + n
	}
	return len(source)
}

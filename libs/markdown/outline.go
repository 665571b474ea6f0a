package markdown

import (
	"strconv"
	"strings"
	"unicode"
)

// A Heading is one entry of the outline.
type Heading struct {
	Level int    `json:"level"`
	Text  string `json:"text"`
	ID    string `json:"id"` // of its element
	Line  int    `json:"line"`
	Chunk int    `json:"chunk"`
}

// Outline returns the headings, in order.
func (d *Document) Outline() []Heading { return d.outline }

// Title returns the first top-level heading as plain text, or "".
func (d *Document) Title() string {
	for _, heading := range d.outline {
		if heading.Level == 1 {
			return heading.Text
		}
	}
	return ""
}

func (d *Document) buildOutline() {
	var headings []*node
	for _, unit := range d.units {
		if unit.kind == kindHeading {
			headings = append(headings, unit)
		}
	}
	repeats := make(map[string]int, len(headings))
	for _, b := range d.buildBlocks(headings, textOnly) {
		text := strings.TrimSpace(b.text)
		base := headingID(text)
		id := base
		for repeats[id] > 0 {
			id = base + "-" + strconv.Itoa(repeats[base])
			repeats[base]++
		}
		repeats[id]++
		b.unit.info = id
		if text != "" {
			d.outline = append(d.outline, Heading{b.unit.number, text, id, d.LineAt(b.start), d.ChunkAt(b.start)})
		}
	}
}

// headingID makes GitHub's slug, with a prefix that keeps it apart from the page's own ids.
func headingID(text string) string {
	return "h-" + strings.Map(func(r rune) rune {
		switch {
		case r == ' ':
			return '-'
		case r == '-' || r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) || unicode.IsMark(r) && r != '\uFE0F':
			return unicode.ToLower(r)
		}
		return -1
	}, text)
}

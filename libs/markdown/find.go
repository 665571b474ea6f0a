package markdown

import (
	"slices"
	"sort"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sourcegraph/conc/iter"
)

// allBlocks returns the text of every block, reading chunks side by side.
func (d *Document) allBlocks() []*block {
	return slices.Concat(iter.Map(d.contents, func(c **content) []*block { return (*c).blocks() })...)
}

// straighten undoes smart quotes and odd spaces, one character for one.
func straighten(r rune) rune {
	switch {
	case r == '‘' || r == '’':
		return '\''
	case r == '“' || r == '”':
		return '"'
	case unicode.IsSpace(r):
		return ' '
	}
	return r
}

// spellings returns a query as typed and, if that differs, with the dots and dashes of rendered prose.
func spellings(query string) []string {
	return slices.Compact([]string{query, strings.NewReplacer("...", "…", "---", "—", " -- ", " – ").Replace(query)})
}

// indexAny returns the first place in text of any of the spellings.
func indexAny(text string, spellings []string) (from, to int, ok bool) {
	for _, spelling := range spellings {
		if at := strings.Index(text, spelling); at >= 0 && (!ok || at < from) {
			from, to, ok = at, at+len(spelling), true
		}
	}
	return from, to, ok
}

// Find searches the rendered text, ignoring case. It returns the first limit matches, and counts all.
func (d *Document) Find(query string, limit int) (matches []Span, total int) {
	matches = []Span{}
	if strings.TrimSpace(query) == "" {
		return matches, 0
	}
	// Folding keeps each character's UTF-16 length, so offsets in folded text hold for the page.
	fold := func(r rune) rune {
		if r > ' ' && r < utf8.RuneSelf {
			return unicode.ToLower(r)
		}
		return unicode.ToLower(unicode.ToUpper(straighten(r)))
	}
	wanted := spellings(strings.Map(fold, query))
	for _, b := range d.allBlocks() {
		rest, offset := strings.Map(fold, b.text), 0
		for from, to, ok := indexAny(rest, wanted); ok; from, to, ok = indexAny(rest, wanted) {
			if total++; total <= limit {
				start := offset + utf16Length(rest[:from])
				offset = start + utf16Length(rest[from:to])
				matches = append(matches, Span{Point{b.start, start}, Point{b.start, offset}})
			}
			rest = rest[to:]
		}
	}
	return matches, total
}

// squeezed is the whole rendered text with quotes straightened and each gap as one space.
type squeezed struct {
	text   string
	blocks []*block
	starts []int // of each block in text
}

// squeezeText calls keep with each character that squeezing leaves, and its bytes in text.
func squeezeText(text string, keep func(r rune, from, to int)) {
	previous := ' '
	for at := 0; at < len(text); {
		r, size := utf8.DecodeRuneInString(text[at:])
		if r = straighten(r); r != ' ' || previous != ' ' {
			keep(r, at, at+size)
		}
		previous, at = r, at+size
	}
	if previous != ' ' {
		keep(' ', len(text), len(text))
	}
}

func (d *Document) squeeze() *squeezed {
	s := &squeezed{blocks: d.allBlocks()}
	var text strings.Builder
	for _, b := range s.blocks {
		s.starts = append(s.starts, text.Len())
		squeezeText(b.text, func(r rune, _, _ int) { text.WriteRune(r) })
	}
	s.text = text.String()
	return s
}

// sourceAt returns the source bytes behind the character that holds a byte of the squeezed text.
func (s *squeezed) sourceAt(offset int) (start, end int) {
	i := sort.SearchInts(s.starts, offset+1) - 1
	at := s.starts[i]
	squeezeText(s.blocks[i].text, func(r rune, from, to int) {
		if at <= offset {
			start, end = s.blocks[i].sourceOf(from, to)
		}
		at += utf8.RuneLen(r)
	})
	return start, end
}

// FindQuote returns the source bytes of a quote's first match in the rendered text, whatever its
// white space, or failing that in the source.
func (d *Document) FindQuote(quote string) (start, end int, ok bool) {
	if quote = strings.TrimSpace(quote); quote == "" {
		return 0, 0, false
	}
	rendered := d.quotable()
	wanted := strings.Join(strings.Fields(strings.Map(straighten, quote)), " ")
	if from, to, found := indexAny(rendered.text, spellings(wanted)); found {
		start, _ = rendered.sourceAt(from)
		_, end = rendered.sourceAt(to - 1)
		return start, end, true
	}
	return indexAny(d.source, []string{quote})
}

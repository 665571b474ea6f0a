package diffview

import (
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"plannotator/libs/diff"
	"plannotator/libs/syntax"
)

const (
	// maxLineBytes is how much of a line is shown until the reader asks for the rest.
	maxLineBytes = 3000
	// maxLookBack is how far above a window colouring may start, to learn of an open comment.
	maxLookBack = 24
)

type sideLine struct {
	side diff.Side
	line int
}

// colour returns the syntax spans of the rows' lines.
func colour(f *diff.File, rows []diff.Row, language syntax.Language) map[sideLine][]syntax.Span {
	spans := map[sideLine][]syntax.Span{}
	if language.Name() == "" {
		return spans
	}
	for _, side := range []diff.Side{diff.Old, diff.New} {
		text, first, last := f.Text(side), 0, 0
		for _, row := range append(rows, diff.Row{Kind: diff.Gap}) {
			if line := row.Line(side); row.Kind != diff.Gap && line > 0 {
				if last = line; first == 0 {
					first = topLevelStart(text, line)
				}
			} else if row.Kind == diff.Gap && first > 0 {
				lines := make([]string, last-first+1)
				for i := range lines {
					lines[i], _ = diff.CutEnding(text.Line(first + i))
				}
				for i, lineSpans := range language.Lines(lines) {
					if at := (sideLine{side, first + i}); spans[at] == nil {
						spans[at] = lineSpans
					}
				}
				first = 0
			}
		}
	}
	return spans
}

// topLevelStart returns where to start colouring a line. If a comment or string may be open there,
// that is a little way up, at an unindented line after a blank one.
func topLevelStart(text diff.Text, line int) int {
	above := text.Lines(max(line-maxLookBack, 1), line-1)
	if !slices.ContainsFunc([]string{"/*", "`", `"""`, "'''", "<!--"}, func(opener string) bool { return strings.Contains(above, opener) }) {
		return line
	}
	for n := line; n >= max(line-maxLookBack, 1); n-- {
		if n == 1 || text.Line(n)[0] > ' ' && strings.TrimSpace(text.Line(n-1)) == "" {
			return n
		}
	}
	return line
}

func clip(text string) string {
	if len(text) <= maxLineBytes {
		return text
	}
	end := maxLineBytes
	for end > maxLineBytes-utf8.UTFMax && !utf8.RuneStart(text[end]) {
		end--
	}
	return text[:end]
}

// writeCode writes a line with its colours inside its marks.
func writeCode(w *strings.Builder, text string, spans []syntax.Span, marks []diff.Mark) {
	at := 0
	writeUntil := func(end int) {
		for end = min(end, len(text)); at < end; {
			for len(spans) > 0 && spans[0].End <= at {
				spans = spans[1:]
			}
			from := at
			switch {
			case len(spans) == 0:
				at = end
				writeText(w, text[from:at])
			case spans[0].Start > at:
				at = min(spans[0].Start, end)
				writeText(w, text[from:at])
			default:
				at = min(spans[0].End, end)
				w.WriteString(`<span class="` + spans[0].Class + `">`)
				writeText(w, text[from:at])
				w.WriteString("</span>")
			}
		}
	}
	for _, mark := range marks {
		writeUntil(mark.Start)
		w.WriteString("<mark>")
		writeUntil(mark.End)
		w.WriteString("</mark>")
	}
	writeUntil(len(text))
}

// writeText escapes text, one character for each of the source's so that the page can count them.
// Characters that would hide or reorder code are made visible.
func writeText(w *strings.Builder, text string) {
	for _, r := range text {
		switch {
		case r == '<':
			w.WriteString("&lt;")
		case r == '&':
			w.WriteString("&amp;")
		case r < ' ' && r != '\t':
			w.WriteRune('␀' + r)
		case r > unicode.MaxLatin1 && (unicode.Is(unicode.Bidi_Control, r) || r == '\u200b' || r == '\u2060' || r == '\ufeff'):
			fmt.Fprintf(w, `<bdi data-code="%U">%[1]c</bdi>`, r)
		default:
			w.WriteRune(r)
		}
	}
}

package diffview

import (
	"fmt"
	"html"
	"slices"
	"strconv"
	"strings"

	"plannotator/libs/diff"
	"plannotator/libs/syntax"
)

// revealStep is how many lines one click on a gap shows.
const revealStep = 20

// A Row is one rendered row. A gap has no line numbers.
type Row struct {
	HTML string `json:"html"`
	Old  int    `json:"old,omitempty"`
	New  int    `json:"new,omitempty"`
}

// A Window asks for some rows of one file.
type Window struct {
	File   int          `json:"file"`
	From   int          `json:"from"`
	Count  int          `json:"count"`
	Reveal []diff.Range `json:"reveal"`
	// Whole turns off the clipping of very long lines.
	Whole bool `json:"whole"`
}

// A Style is how the reader wants every file laid out.
type Style struct {
	Split       bool `json:"split"`
	IgnoreSpace bool `json:"ignoreSpace"`
}

func (s Style) layout(f *diff.File, reveal []diff.Range) *diff.Layout {
	return f.Layout(diff.Options{Split: s.Split, IgnoreSpace: s.IgnoreSpace, Reveal: reveal})
}

// Rendered is the answer to a [Window].
type Rendered struct {
	// Total is how many rows the file has.
	Total int   `json:"total"`
	Split bool  `json:"split"`
	Rows  []Row `json:"rows"`
}

func (v View) render(style Style, window Window, language syntax.Language) Rendered {
	f := v.Files.File(window.File)
	layout := style.layout(f, window.Reveal)
	rows := slices.Collect(layout.Rows(window.From, window.From+window.Count))
	w := rowWriter{view: v, file: f, split: layout.Split(), whole: window.Whole, colours: colour(f, rows, language)}
	rendered := Rendered{Total: layout.Len(), Split: layout.Split(), Rows: make([]Row, len(rows))}
	for i, row := range rows {
		w.Reset()
		if row.Kind == diff.Gap {
			w.gap(row)
			row = diff.Row{}
		} else {
			w.lines(row)
		}
		rendered.Rows[i] = Row{w.String(), row.Old, row.New}
	}
	return rendered
}

type rowWriter struct {
	strings.Builder
	view         View
	file         *diff.File
	split, whole bool
	colours      map[sideLine][]syntax.Span
}

func (w *rowWriter) gap(row diff.Row) {
	first, last := row.New, row.Block.NewEnd
	button := func(label, text string, first, last int) {
		fmt.Fprintf(w, `<button type="button" data-reveal="%d-%d" title="%s" aria-label="%[3]s">%s</button>`, first, last, label, text)
	}
	count := fmt.Sprintf("%d unchanged lines", last-first+1)
	if first == last {
		count = "1 unchanged line"
	}
	w.WriteString(`<div class="diff-gap">`)
	if w.file.Partial {
		fmt.Fprintf(w, "<span>%s%s</span></div>", count, map[bool]string{false: ", not in the patch"}[w.file.Derived])
		return
	}
	text := w.file.Text(diff.New)
	if last-first >= revealStep && first > 1 {
		button("Show the next lines", "↓", first, first+revealStep-1)
	}
	if last-first >= revealStep && last < text.Len() {
		button("Show the lines above", "↑", last-revealStep+1, last)
	}
	button("Show "+count, count, first, last)
	if last < text.Len() {
		fmt.Fprintf(w, "<span>%s</span>", html.EscapeString(text.Heading(last+1)))
	}
	w.WriteString("</div>")
}

func (w *rowWriter) lines(row diff.Row) {
	var oldMarks, newMarks []diff.Mark
	if row.Kind == diff.Change {
		oldMarks, newMarks = w.file.WordMarks(row)
	}
	if w.split || row.New == 0 {
		w.cell(row, diff.Old, oldMarks)
	}
	if w.split || row.New != 0 {
		w.cell(row, diff.New, newMarks)
	}
}

func (w *rowWriter) cell(row diff.Row, side diff.Side, marks []diff.Mark) {
	line := row.Line(side)
	if line == 0 {
		w.WriteString(`<div class="diff-cell none"></div>`)
		return
	}
	class, tags := "", []string(nil)
	if row.Kind == diff.Change {
		class = map[diff.Side]string{diff.Old: " removed", diff.New: " added"}[side]
		if move, moved := w.view.Files.MoveAt(w.file, side, line); moved {
			class += " moved"
			if line == move.First {
				tags = append(tags, w.describeMove(move, side))
			}
		}
	}
	fmt.Fprintf(w, `<div class="diff-cell%s" data-side="%s" data-%[2]s="%d"`, class, side, line)
	if !w.split && row.Kind == diff.Context {
		fmt.Fprintf(w, ` data-old="%d"`, row.Old)
	}
	if !w.split {
		fmt.Fprintf(w, ` data-both="%s %6s"`, number(row.Old), number(row.New))
	}
	w.WriteString(">")
	if flag := w.flagAt(row, side); flag != "" {
		fmt.Fprintf(w, `<small class="flag">%s</small>`, html.EscapeString(flag))
	}
	text, ending := diff.CutEnding(w.file.Text(side).Line(line))
	for _, tag := range append(tags, w.describeEnding(row, side, ending)) {
		if tag != "" {
			fmt.Fprintf(w, "<small>%s</small>", html.EscapeString(tag))
		}
	}
	shown := text
	if !w.whole {
		shown = clip(text)
	}
	w.WriteString("<code>")
	writeCode(&w.Builder, shown, w.colours[sideLine{side, line}], marks)
	w.WriteString("</code>")
	if len(shown) < len(text) {
		fmt.Fprintf(w, `<button type="button" data-whole>Show %d more bytes</button>`, len(text)-len(shown))
	}
	w.WriteString("</div>")
}

func number(line int) string {
	if line == 0 {
		return ""
	}
	return strconv.Itoa(line)
}

// flagAt returns the change's flag if this is its first added line, or its first line of any kind.
func (w *rowWriter) flagAt(row diff.Row, side diff.Side) string {
	start, _ := diff.Bounds(row.Block, side)
	if row.Kind != diff.Change || row.Line(side) != start+1 || side == diff.Old && row.Block.NewEnd > row.Block.NewStart {
		return ""
	}
	return w.view.flag(w.file, row.Block)
}

func (w *rowWriter) describeMove(move diff.Move, side diff.Side) string {
	direction := map[diff.Side]string{diff.Old: "to", diff.New: "from"}[side]
	if move.OtherPath == w.file.Path {
		return fmt.Sprintf("Moved %s line %d", direction, move.OtherLine)
	}
	return fmt.Sprintf("Moved %s %s:%d", direction, move.OtherPath, move.OtherLine)
}

// describeEnding names a line's ending where it is missing, or differs from the line it replaces.
func (w *rowWriter) describeEnding(row diff.Row, side diff.Side, ending string) string {
	if ending == "" {
		if w.file.New.Mode == diff.ModeSymlink || w.file.Old.Mode == diff.ModeSymlink {
			return ""
		}
		return "No newline at end of file"
	}
	other := map[diff.Side]diff.Side{diff.Old: diff.New, diff.New: diff.Old}[side]
	start, _ := diff.Bounds(row.Block, side)
	otherStart, otherEnd := diff.Bounds(row.Block, other)
	if row.Kind != diff.Change || otherStart == otherEnd {
		return ""
	}
	_, otherEnding := diff.CutEnding(w.file.Text(other).Line(min(otherStart+row.Line(side)-start, otherEnd)))
	if otherEnding == "" || otherEnding == ending {
		return ""
	}
	return diff.EndingName(ending)
}

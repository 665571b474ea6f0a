package diffview

import (
	"fmt"
	"html"
	"slices"
	"strings"

	"plannotator/libs/diff"
	"plannotator/libs/syntax"
)

// screenRows fills a tall window; a file's header and margin count as headerRows.
const (
	screenRows = 52
	headerRows = 3
)

// FirstScreen renders the top of the diff, reading only the files that it shows. The rows are not
// coloured or flagged, since that would delay them. folded says which files start closed.
// The result is empty if nothing changed.
func (v View) FirstScreen(style Style, folded func(*diff.File) bool) string {
	var w strings.Builder
	v.Flag = nil
	for i, room := 0, screenRows; i < len(v.Files.Entries()) && room > 0; i++ {
		if v.Files.Entries()[i].LikelySame {
			continue
		}
		f := v.Files.File(i)
		if f.Same() {
			continue
		}
		room -= headerRows
		fmt.Fprintf(&w, `<section class="diff-file"><header class="diff-head"><h2 class="diff-path">%s</h2></header>`, html.EscapeString(f.Path))
		if !f.IsGenerated() && !folded(f) {
			for _, note := range f.Notes(style.IgnoreSpace) {
				fmt.Fprintf(&w, `<p class="diff-note">%s</p>`, html.EscapeString(note))
			}
			rendered := v.render(style, Window{File: i, Count: max(room, 1)}, syntax.Language{})
			room -= len(rendered.Rows)
			fmt.Fprintf(&w, `<div class="diff-rows%s">`, map[bool]string{true: " split"}[rendered.Split])
			for _, row := range rendered.Rows {
				w.WriteString(`<div class="diff-row">` + row.HTML + "</div>")
			}
			w.WriteString("</div>")
		}
		w.WriteString("</section>")
	}
	return w.String()
}

// Excerpt renders some lines of a file that is not in any diff.
func Excerpt(path string, text diff.Text, first, last int) []Row {
	content := diff.BlobOf(diff.ModeFile, diff.NewContent(text.String()))
	view := View{Files: diff.NewSet([]diff.Entry{{Path: path, Old: content, New: content}})}
	window := Window{Count: maxWindowRows, Reveal: []diff.Range{{Side: diff.New, First: first, Last: last}}}
	rows := view.render(Style{}, window, syntax.ForFile(path)).Rows
	return slices.DeleteFunc(rows, func(row Row) bool { return row.New == 0 })
}

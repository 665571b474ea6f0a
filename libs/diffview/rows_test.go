package diffview

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"pgregory.net/rapid"

	"plannotator/libs/diff"
	"plannotator/libs/syntax"
)

func viewOf(path, before, after string) View {
	blob := func(text string) diff.Blob { return diff.BlobOf(diff.ModeFile, diff.NewContent(text)) }
	return View{Files: diff.NewSet([]diff.Entry{{Path: path, Old: blob(before), New: blob(after)}})}
}

func page(v View, style Style, window Window) *goquery.Document {
	var html strings.Builder
	window.Count = maxWindowRows
	for _, row := range v.render(style, window, syntax.ForFile(v.Files.File(0).Path)).Rows {
		html.WriteString(row.HTML)
	}
	document, _ := goquery.NewDocumentFromReader(strings.NewReader(html.String()))
	return document
}

func TestRenderedRowsReadAsTheTwoSides(t *testing.T) {
	word := rapid.SampledFrom([]string{"func ", "x", " ", "\t", `"s`, "/*", "*/", "<b>", "&amp;", "</code>", "計画", "🚲", "\u202e", "\n", "\n"})
	text := rapid.Map(rapid.SliceOfN(word, 0, 60), func(words []string) string { return strings.Join(words, "") + "\n" })
	rapid.Check(t, func(t *rapid.T) {
		sides := map[string]string{"old": text.Draw(t, "old"), "new": text.Draw(t, "new")}
		shown := page(viewOf("f.go", sides["old"], sides["new"]), Style{Split: rapid.Bool().Draw(t, "split")},
			Window{Reveal: []diff.Range{{Side: diff.New, First: 1, Last: 99}}})
		for side, want := range sides {
			got := ""
			shown.Find("[data-" + side + "] > code").Each(func(_ int, code *goquery.Selection) { got += code.Text() + "\n" })
			if got != want {
				t.Fatalf("the %s side reads %q, want %q", side, got, want)
			}
		}
	})
}

func TestWhatCannotBeSeenIsNamed(t *testing.T) {
	for _, tt := range []struct{ before, after, selector, want string }{
		{"a\n", "a\r\n", "small", "LFCRLF"},
		{"a", "a\n", ".removed small", "No newline at end of file"},
		{"a\n", "b\x1b\rc\n", ".added code", "b␛␍c"},
		{"a\n", "b\u202e\n", `bdi[data-code="U+202E"]`, "\u202e"},
		{"a\n", "x" + strings.Repeat("計", 2000) + "\n", "[data-whole]", "Show 3003 more bytes"},
	} {
		if got := page(viewOf("f", tt.before, tt.after), Style{}, Window{}).Find(tt.selector).Text(); got != tt.want {
			t.Errorf("%q to %.20q: %s is %q, want %q", tt.before, tt.after, tt.selector, got, tt.want)
		}
	}
}

func TestColouringKnowsOfACommentThatOpensAboveTheWindow(t *testing.T) {
	text := "/*\n" + strings.Repeat("for\n", 10) + "%\n*/\n"
	shown := page(viewOf("f.go", strings.Replace(text, "%", "if", 1), strings.Replace(text, "%", "go", 1)), Style{}, Window{})
	if keywords := shown.Find(".s-k").Text(); keywords != "" {
		t.Errorf("%q is coloured as code", keywords)
	}
}

func TestTheFirstScreenReadsOnlyWhatItShows(t *testing.T) {
	var entries []diff.Entry
	for _, name := range []string{"<a>", "b", "c"} {
		entries = append(entries, diff.Entry{Path: name, New: diff.BlobOf(diff.ModeFile, diff.NewContent(strings.Repeat("line\n", 40)))})
	}
	v := View{Files: diff.NewSet(entries)}
	if html := v.FirstScreen(Style{}, func(*diff.File) bool { return false }); !strings.Contains(html, "&lt;a&gt;") || v.Files.Peek(2) != nil {
		t.Errorf("read the third file: %v; got %.200s", v.Files.Peek(2) != nil, html)
	}
}

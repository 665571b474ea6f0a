package htmlpage

import (
	"regexp"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plannotator/libs/pick"
)

func TestElementRanges(t *testing.T) {
	tests := []struct{ name, text, starts, want string }{
		{"nested", "<div><div>a</div></div><hr>", "<div>", "<div><div>a</div></div>"},
		{"void", `<p><img src="a>b">c</p>`, "<img", `<img src="a>b">`},
		{"item without an end tag", "<ul>\n<li>one\n<li>two\n</ul>", "<li>one", "<li>one"},
		{"last item", "<ul>\n<li>one\n<li>two\n</ul>", "<li>two", "<li>two"},
		{"paragraph before a block", "<p>one <b>two</b>\n<div>three</div>", "<p>", "<p>one <b>two</b>"},
		{"row without end tags", "<table><tr><td>a<td>b<tr><td>c</table>", "<tr>", "<tr><td>a<td>b"},
		{"self-closing in SVG", "<svg><path/><g>a</g></svg>", "<path", "<path/>"},
		{"upper case and a stray end tag", "<DIV>a</span>b</Div>c", "<DIV", "<DIV>a</span>b</Div>"},
		{"markup in a script", `<div><script>"</div>"</script>a</div>`, "<div>", `<div><script>"</div>"</script>a</div>`},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			start, end, ok := Parse(tt.text).Element(strings.Index(tt.text, tt.starts))
			if got := tt.text[start:end]; !ok || got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestFind(t *testing.T) {
	tests := []struct {
		name, text string
		quote      pick.Quote
		want       string
	}{
		{"across markup and lines", "<p>one <b>two</b>\n  three</p>", pick.Quote{Text: "ne two thr"}, "ne <b>two</b>\n  thr"},
		{"entities", "<p>R&amp;D&nbsp;&#x1F600; & co</p>", pick.Quote{Text: "&D 😀 &"}, "&amp;D&nbsp;&#x1F600; &"},
		{"the second twin", "<p>aa <i>a</i>a</p>", pick.Quote{Text: "aa", Nth: 2}, "a</i>a"},
		{"not in attributes or scripts", `<p title="計画"><script>計画</script>計<b>画</b>`, pick.Quote{Text: "計画"}, "計<b>画"},
		{"absent", "<p>one</p>", pick.Quote{Text: "one", Nth: 1}, ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			start, end, _ := Parse(tt.text).Find(0, tt.quote)
			if got := tt.text[start:end]; got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestAnyMarkupKeepsItsTextAndItsQuotes(t *testing.T) {
	stamps := regexp.MustCompile(" " + Stamp + `="\d+:\d+"`)
	pieces := rapid.SampledFrom([]string{
		"<p>", "</p>", "<li>", "<B a='>'>", "</b>", "<br/>", "<svg>", "<title/>", "<script>", "</script>", "<!--", "-->", "<", "\n", " ", "a", "é", "&lt;",
	})
	rapid.Check(t, func(t *rapid.T) {
		text := strings.Join(rapid.SliceOf(pieces).Draw(t, "pieces"), "")
		source := Parse(text)
		if got := stamps.ReplaceAllString(string(source.Stamped()), ""); got != text {
			t.Fatalf("stamping changed %q into %q", text, got)
		}
		wanted := pick.Quote{Text: rapid.SampledFrom([]string{"a", "aa", "é<"}).Draw(t, "quote"), Nth: rapid.IntRange(0, 2).Draw(t, "nth")}
		if start, end, ok := source.Find(-1, wanted); ok {
			stamp, quote, _, _ := source.Quote(start, end)
			if from, to, _ := source.Find(stamp, quote); from != start || to != end {
				t.Fatalf("%+v in %q is found at %d-%d, want %d-%d", quote, text, from, to, start, end)
			}
		}
	})
}

func BenchmarkStampTwoMegabytes(b *testing.B) {
	row := "<tr><td class=\"name\">Teapot</td><td>12 &euro;</td></tr>\n"
	text := "<table>" + strings.Repeat(row, 2<<20/len(row))
	for b.Loop() {
		Parse(text).Stamped()
	}
}

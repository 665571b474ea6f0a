package markdown

import (
	"errors"
	"slices"
	"strings"
	"testing"
	"unicode"

	"pgregory.net/rapid"
)

func TestSelections(t *testing.T) {
	d := Parse(readCase(t, "awkward.md"), Options{})
	match := func(text string, nth int) Span {
		matches, _ := d.Find(text, nth+1)
		return matches[nth]
	}
	tests := []struct {
		name   string
		span   Span
		source string
		want   Passage
	}{
		{"the third of three words", match("retry", 3), "retry", Passage{"retry", 97, 97, "Then retry, retry, ", " and give up."}},
		{"the twin of a line", match("Run the tests.", 1), "Run the tests.", Passage{Text: "Run the tests.", StartLine: 101, EndLine: 101}},
		{"after emoji, an entity and escapes", match("target", 0), "target", Passage{Text: "target", StartLine: 107, EndLine: 107}},
		{"an entity and escapes", match(" & *stars*", 0), `&amp; \*stars\*`, Passage{Text: "& *stars*", StartLine: 107, EndLine: 107}},
		{"into a quotation", Span{match("passes", 0).From, match("and ends", 0).To}, "passes **bold** and `code`,\n\n> and ends", Passage{Text: "passes bold and code,\nand ends", StartLine: 109, EndLine: 111}},
		{"a block's whole lines", match("runs on", 0), "runs on", Passage{Text: "runs on", StartLine: 44, EndLine: 45}},
		{"exact lines in code", match("make test", 0), "make test", Passage{Text: "make test", StartLine: 19, EndLine: 19}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			start, end, err := d.SourceRange(tt.span)
			if got := d.Passage(start, end); err != nil || d.Source()[start:end] != tt.source || got != tt.want {
				t.Errorf("got %q, %+v, %v", d.Source()[start:end], got, err)
			}
		})
	}
}

func TestBadSelections(t *testing.T) {
	d := Parse("a b\n\nc", Options{})
	for _, span := range []Span{{Point{0, 1}, Point{0, 2}}, {Point{5, 0}, Point{0, 1}}, {Point{0, 9}, Point{5, -1}}} {
		if _, _, err := d.SourceRange(span); !errors.Is(err, ErrEmptySelection) {
			t.Errorf("%v: %v", span, err)
		}
	}
	for _, block := range []int{-1, 1, 99} {
		if _, _, err := d.SourceRange(Span{To: Point{block, 1}}); err == nil || !strings.Contains(err.Error(), "no block") {
			t.Errorf("block %d: %v", block, err)
		}
	}
}

func TestFind(t *testing.T) {
	d := Parse("It's **Été** here... and\nthere\n\n🚲 été `wait...`", Options{})
	for query, want := range map[string]int{"ÉTÉ": 2, "it's été": 1, "and there": 1, "...": 2, "**": 0, " ": 0} {
		if matches, total := d.Find(query, 1); total != want || len(matches) != min(want, 1) {
			t.Errorf("Find(%q) = %v, %d; want %d", query, matches, total, want)
		}
	}
	if matches, _ := d.Find("été", 5); matches[1].From.Offset != 3 || matches[1].To.Offset != 6 {
		t.Errorf("offsets are not UTF-16 units: %v", matches)
	}
}

func TestFindQuote(t *testing.T) {
	d := Parse("Don't **retry**\nforever.\n\n- See [it](a.md)", Options{})
	for quote, want := range map[string]string{
		"Don't  retry forever": "Don't **retry**\nforever", "forever.\nSee it": "forever.\n\n- See [it", "(a.md)": "(a.md)", "absent": "", " ": "",
	} {
		start, end, ok := d.FindQuote(quote)
		if _, located := d.Locate(start, end); d.Source()[start:end] != want || ok != (want != "") || located != ok {
			t.Errorf("FindQuote(%q) = %q, %v; located: %v", quote, d.Source()[start:end], ok, located)
		}
	}
}

// fragments are the pieces that markdown and HTML are made of.
var fragments = append(strings.Split(
	"word|other|設計|👩‍🔬|é|*|**|_|~~|`|```|```go|```mermaid|$|$$|\\[|\\]|\\(|\\)|\\|[|]|](a.md)|](https://a.invalid)|![|[[|]]|[^1]|[^1]: |[x]: y|[x]|- |- [ ] |- [x] |1. |> |> [!NOTE]|# |## |---|===|"+
		":::|:::note|:::question|:::question-multi|Recommended: | — |\"|'|...|&amp;|&#x1F6B2;|&|:tada:|#12|#fff|@ann|src/main.go|www.a.com|a@b.co|<https://a.invalid>|a: b|\x00|\r|"+
		"<|>|<b>|</b>|<a href=x>|</a>|<div>|</div>|<p>|</p>|<pre>|</pre>|<h1>|<ul>|<li>|</li>|<dl>|<dd>|<table>|<caption>|<tr>|<td>|</table>|<details>|</details>|<summary>|</summary>|<br>|<hr>|<img src=a alt=b>|<!--|-->|<script>|<code>", "|"),
	"|", "\\|", "|a|b|\n|-|-|\n", " ", " ", " ", "  ", "    ", "\t", "\n", "\n", "\n", "\n", "\n", "\n", "\n\n", "\n\n", "\n\n", strings.Repeat("long ", 1700),
)

// anyDocument spreads rapid's numbers, which lean small, evenly over the fragments.
var anyDocument = rapid.Map(rapid.SliceOf(rapid.SliceOf(rapid.Uint32())), func(groups [][]uint32) string {
	var source strings.Builder
	for _, n := range slices.Concat(groups...) {
		source.WriteString(fragments[n*2654435761>>8%uint32(len(fragments))])
	}
	return source.String()
})

func TestAnyDocumentMapsBothWays(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		options := testOptions
		options.Plain = rapid.IntRange(0, 9).Draw(t, "plain") == 9
		d := Parse(anyDocument.Draw(t, "source"), options)
		checkPage(t, d, d.HTML)
		blocks := d.allBlocks()
		for _, b := range blocks {
			at := b.start
			for _, r := range b.runs {
				if int(r.start) < at || r.end <= r.start || int(r.end) > b.end {
					t.Fatalf("block [%d, %d) has runs %v", b.start, b.end, b.runs)
				}
				at = int(r.end)
			}
		}
		anywhere := rapid.IntRange(-1, len(d.Source())+1)
		d.Passage(anywhere.Draw(t, "start"), anywhere.Draw(t, "end"))
		if len(blocks) == 0 {
			return
		}
		b := blocks[rapid.IntRange(0, len(blocks)-1).Draw(t, "block")]
		from := rapid.IntRange(0, utf16Length(b.text)).Draw(t, "from")
		to := rapid.IntRange(from, utf16Length(b.text)).Draw(t, "to")
		selected := strings.TrimFunc(b.text[byteOffset(b.text, from):byteOffset(b.text, to)], unicode.IsSpace)
		start, end, err := d.SourceRange(Span{Point{b.start, from}, Point{b.start, to}})
		if (err != nil) != (selected == "") {
			t.Fatalf("selecting %q: %v", selected, err)
		}
		if err != nil {
			return
		}
		// Only a cut through replaced text, such as a footnote's number, may widen a selection.
		if got := d.Passage(start, end).Text; !strings.Contains(got, selected) || len(got) > len(selected)+10 {
			t.Fatalf("selected %q, reported %q", selected, got)
		}
		span, _ := d.Locate(start, end)
		if again, againEnd, err := d.SourceRange(span); again != start || againEnd != end || err != nil {
			t.Fatalf("[%d, %d) came back as [%d, %d), %v", start, end, again, againEnd, err)
		}
		if _, _, ok := d.FindQuote(selected); !ok {
			t.Fatalf("%q is not found", selected)
		}
	})
}

func BenchmarkFirstFind(b *testing.B) {
	source := longPlan(1_500_000)
	for b.Loop() {
		b.StopTimer()
		d := Parse(source, Options{})
		b.StartTimer()
		d.Find("shard", 1000)
	}
}

package markdown

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
)

func TestRendering(t *testing.T) {
	const away = ` target="_blank" rel="noopener noreferrer"`
	tests := []struct{ name, source, want string }{
		{"heading", "# A *b* & c", `<h1 id="h-a-b--c">A <em>b</em> &amp; c</h1>`},
		{"setext heading", "Title\n===", `<h1 id="h-title">Title</h1>`},
		{"line breaks", "a\nb\\\nc  \nd", "<p>a b<br>\nc<br>\nd</p>"},
		{"smart punctuation", `"It's" so -- 1--2---go...`, "<p>“It’s” so – 1–2—go…</p>"},
		{"flags and paths are not typeset", "--force ./... a...b `\"x\"`", `<p>--force ./... a...b <code>"x"</code></p>`},
		{"emoji", ":tada: :white_check_mark: 10:100:5 :nope:", "<p>🎉 ✅ 10:100:5 :nope:</p>"},
		{"entities", "&copy; &#65; &nope; \\&amp;", "<p>© A &amp;nope; &amp;amp;</p>"},
		{"task", "- [x] Go", `<li class="task"><p><input type="checkbox" data-task aria-label="Done: Go" checked>Go</p>`},
		{"table", "a | b\n:-:|--:\n1|2|3\n4", `<tr><td class="align-c">1</td><td class="align-r">2</td><td>3</td></tr><tr><td class="align-c">4</td><td colspan="1">`},
		{"table between text and a rule", "Text\n|a|\n|-|\n|b|\n---", "<p>Text</p>" + `<div class="table" tabindex="0"><table><tr><th>a</th></tr><tr><td>b</td></tr></table></div><hr>`},
		{"coloured code", "```go\nreturn\n```", `<pre><code><span class="s-k">return</span></code></pre>`},
		{"a rule is not front matter", "---\nJust text\n\n---", "<hr><p>Just text</p><hr>"},
		{"alert", "> [!WARNING]\n> Hot", `<div class="callout amber" role="note"><p class="callout-title" data-chrome>Warning</p><p>Hot</p></div>`},
		{"callout", ":::tip Try it\n```\n:::\n```\n:::\nafter", `<p class="callout-title">Try it</p><div class="code"><pre><code>:::</code></pre></div></div><p>after</p>`},
		{"nested callouts", ":::note\n:::tip\na\n:::\nb\n:::\nc", "<p>a</p></div><p>b</p></div><p>c</p>"},
		{"unclosed question", ":::question\nA?\n- a\n:::question\nB?\n:::\nc", `B?</p><div class="question-controls" data-chrome></div></div><p>c</p>`},
		{"diagram", "```gv\na -> b\n```", `<div class="diagram" data-diagram="graphviz"><span class="source">a -&gt; b</span></div>`},
		{"math block", "$$\na\n+ b\n$$\nc", "<div class=\"math display\"><span class=\"source\">a\n+ b</span></div><p>c</p>"},
		{"bracket math", `\[x^2\]`, `<div class="math display"><span class="source">x^2</span></div>`},
		{"inline math", `$a_1*b*$ \(c\)`, `<span class="math"><span class="source">a_1*b*</span></span> <span class="math"><span class="source">c</span>`},
		{"not math", "$5-$10, $HOME/$USER\n\n$$ open\n\n# B\n\n$$", "<p>$5-$10, $HOME/$USER</p><p>$$ open</p><h1"},
		{"reference link", "[a][X]\n\n[x]: https://a.invalid 'T'", `<a href="https://a.invalid"` + away + ` title="T">a</a>`},
		{"bare address", "at https://a.invalid/_b_/c.", `at <a href="https://a.invalid/_b_/c"` + away + `>https://a.invalid/_b_/c</a>.`},
		{"heading link", "[a](#The-End)", `<a href="#h-the-end">a</a>`},
		{"document link", "[a](my%20notes/b.md#top)", `<a href="#" data-doc="my notes/b.md" data-heading="h-top">a</a>`},
		{"wiki links", "[[a b]] [[c.md|see]] [[ -f x ]]", `<a href="#" data-doc="a b.md">a b</a> <a href="#" data-doc="c.md">see</a> [[ -f x ]]`},
		{"code paths", "`src/main.go:12-20` src/main.go. src/no.go", `<a href="#" data-code="src/main.go" data-lines="12-20"><code>src/main.go:12-20</code></a> <a href="#" data-code="src/main.go">src/main.go</a>. src/no.go`},
		{"link to code", "[a](src/main.go#L3-L4)", `<a href="#" data-code="src/main.go" data-lines="3-4">a</a>`},
		{"issue and person", "(#123) @ann @a/b", `(<a href="https://forge.invalid/org/repo/issues/123"` + away + `>#123</a>) <a href="https://forge.invalid/ann"` + away + `>@ann</a> @a/b`},
		{"swatch", "#f0a", `<span class="swatch" data-chrome style="background:#f0a"></span>#f0a`},
		{"footnote", "a[^n]\n\n[^n]: b", `>[1]</a></sup></p><div class="footnote" id="fn-1" data-number="1"><p>b</p></div>`},
		{"local image", "![a *b*](c.png)", `<img loading="lazy" src="/image?path=c.png" alt="a b"><span class="source" aria-hidden="true">a b</span>`},
		{"remote image", "![](//a.invalid/b.png)", `b.png</span><button type="button" data-chrome data-image="https://a.invalid/b.png">Load from a.invalid</button>`},
		{"long embedded image", "![a](data:image/png;base64," + strings.Repeat("A", 1e5) + ")", `AAAA" alt="a">`},
		{"details", "<details>\n<summary>More</summary>\n\n- a\n\n</details>\n\nb", `<details><summary>More</summary><ul class="tight"><li><p>a</p></li></ul></details><p>b</p>`},
		{"unclosed details", "<details><summary>More</summary>\n\nb", `<div class="html">More</div><p>b</p>`},
		{"centred markdown", "<div align=center>\n\n**a**\n\n</div>", `<div class="align-c"><p><strong>a</strong></p></div>`},
		{"HTML table over a blank line", "<table><tr><td>a\n\n<tr><td colspan=2>b</table>", `<tr><td colspan="2">b</td></tr></table>`},
		{"unclosed comment", "<!-- a\n\n# b\n\n<!-- c -->", "&lt;!-- a\n</div><h1"},
		{"unclosed pre", "<pre>a\n\n# b", "</pre></div><h1"},
		{"stray closers", "- </li></ul></section>a", `<li><div class="html">&lt;/section&gt;a</div></li>`},
		{"unknown tags are text", "List<String> <b>a *b</b>*", "<p>List&lt;String&gt; <b>a <em>b</em></b></p>"},
		{"no forged attributes", `<p id=x class=button style="top:0" data-b=1 data-chrome align=right>a`, `<p align="right">a</p>`},
		{"no script links", "[a](JavaScript:x) <a href=' java\tscript:x'>b</a> <data:text/html,c>", "<p>a b data:text/html,c</p>"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			d := Parse(tt.source, testOptions)
			checkPage(t, d, d.HTML)
			if got := withoutOffsets(d.HTML(0)); !strings.Contains(got, tt.want) {
				t.Errorf("got  %s\nwant %s", got, tt.want)
			}
		})
	}
}

func TestAwkwardDocument(t *testing.T) {
	source := readCase(t, "awkward.md")
	d := Parse(source, Options{})
	checkPage(t, d, d.HTML)
	page := joinChunks(d, d.HTML)
	for n := 1; n <= 10; n++ {
		check := fmt.Sprintf("CHECK %d", n)
		if want := fmt.Sprintf(`<p data-b="%d">%s</p>`, strings.Index(source, "\n"+check+"\n")+1, check); !strings.Contains(page, want) {
			t.Errorf("no %s", want)
		}
	}
	for _, want := range []string{
		"and both of them belong to it.",
		"<pre><code>No language here, so select, from and return are plain words.</code></pre>",
		"queue stop --wait</code></pre></div></li><li><p>Start it again.</p>",
		`<ol start="7"`,
		"second line.</p><p>Its second paragraph stays under eight.</p><ul",
		"<p>The state is idle | busy | stopped",
		`<code>idle | busy</code></td><td class="align-r">one | two</td>`,
		"max_retry_count and <code>__init__</code>",
		"backslash,<br>",
		`<a href="#h-the-end">`,
		"<p>A script link</p>",
	} {
		if !strings.Contains(withoutOffsets(page), want) {
			t.Errorf("no %s", want)
		}
	}
	var ids []string
	for _, heading := range d.Outline() {
		ids = append(ids, heading.ID)
	}
	if got, want := strings.Join(ids, " "), "h-move-the-queue h-fences h-fences-in-lists h-lists h-pipes h-inline-marks h-unclosed-html h-active-html h-repeats h-repeats-1 h-the-end"; got != want {
		t.Errorf("outline: %s", got)
	}
	if d.Title() != "Move the queue" || d.Outline()[0].Line != 8 || !reflect.DeepEqual(d.Languages(), []string{"markdown", "sh"}) {
		t.Errorf("title %q on line %d, languages %q", d.Title(), d.Outline()[0].Line, d.Languages())
	}
}

func TestQuestionsAreFoundOnlyInOpenText(t *testing.T) {
	ask := ":::question\nWhich cache?\n- [ ] A\n:::\n"
	d := Parse("---\na: b\n---\n"+ask+"\n```\n"+ask+"```\n\n> :::question\n> Quoted?\n> :::\n\n:::note\n"+ask+":::\n\n<details>\n\n"+ask+"\n</details>\n\n"+
		":::question\n- [ ] No prompt\n:::\n\n1. Step\n\n   :::question-text\n   Listed?\n   :::\n\n"+strings.TrimSuffix(ask, ":::\n"), Options{})
	checkPage(t, d, d.HTML)
	var got []string
	for _, q := range d.Questions() {
		got = append(got, fmt.Sprint(q.Line, " ", q.Prompt, " ", strings.TrimPrefix(q.Key, "q-b4f8c0c0")[:min(2, len(strings.TrimPrefix(q.Key, "q-b4f8c0c0")))]))
	}
	if want := []string{"5 Which cache? ", "43 Listed? q-", "47 Which cache? -2"}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestHugeBlocksAreSplitAcrossChunks(t *testing.T) {
	const n = 20_000
	for name, source := range map[string]string{
		"list":             "1. top\n" + strings.Repeat("   - item\n", n/10),
		"table":            "|a|b|\n|-|-|\n" + strings.Repeat("|1|2|\n", n/10),
		"code":             "```\n" + strings.Repeat("x\n", n),
		"quote":            strings.Repeat("> a\n>\n", n/10),
		"paragraph":        strings.Repeat("word\n", n),
		"one line":         strings.Repeat("設計", n),
		"details":          "<details>\n\n" + strings.Repeat("text\n\n", n/5) + "</details>",
		"nested quotes":    strings.Repeat(">", n),
		"nested lists":     strings.Repeat("- ", n) + "a",
		"nested callouts":  strings.Repeat(":::a\n", n/2),
		"nested tags":      strings.Repeat("<div><b>", n),
		"nested emphasis":  strings.Repeat("*a ", n/5) + strings.Repeat("a* ", n/5),
		"brackets":         strings.Repeat("[![[^", n/2),
		"link openers":     strings.Repeat("[a](<", n/2),
		"math openers":     strings.Repeat("\\[\n", n),
		"comment openers":  strings.Repeat("<!--\n\n", n/5),
		"wrapper openers":  strings.Repeat("<div>\n\na\n\n", n/5),
		"table openers":    strings.Repeat("<table>\n\n", n/2),
		"link definitions": strings.Repeat("[a]: b\n", n/2),
		"repeated heading": strings.Repeat("# a\n", n/2),
	} {
		t.Run(name, func(t *testing.T) {
			d := Parse(source, testOptions)
			checkPage(t, d, d.HTML)
			for i := range d.Chunks() {
				if page := d.HTML(i); len(page) > 100<<10 || strings.Count(page, "<") > 5000 {
					t.Fatalf("chunk %d of %d has %d bytes and %d tags", i, len(d.Chunks()), len(page), strings.Count(page, "<"))
				}
			}
		})
	}
}

func TestAListKeepsItsNumbersAcrossChunks(t *testing.T) {
	d := Parse(strings.Repeat("1. item\n", 2000), Options{})
	if want := fmt.Sprintf(`<ol start="%d"`, d.LineAt(d.Chunks()[1].Start)); !strings.HasPrefix(d.HTML(1), want) {
		t.Errorf("chunk 1 starts %.60s, want %s", d.HTML(1), want)
	}
}

func TestPlain(t *testing.T) {
	d := Parse("# not a heading\n\na: 1\n", Options{Plain: true, Filename: "a.yaml"})
	checkPage(t, d, d.HTML)
	if want := `<div data-b="17" data-line="3"><span class="s-t">a</span>: <span class="s-n">1</span></div>`; !strings.Contains(d.HTML(0), want) {
		t.Errorf("got %s", d.HTML(0))
	}
	if got, want := d.Passage(6, 18), (Passage{Text: "a heading\n\na", StartLine: 1, EndLine: 3}); got != want || len(d.Outline()) > 0 {
		t.Errorf("got %+v, and outline %v", got, d.Outline())
	}
}

func BenchmarkParse(b *testing.B) {
	source := longPlan(1_500_000)
	for b.Loop() {
		Parse(source, Options{}).HTML(0)
	}
}

package webpage

import (
	"errors"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var docsPage = &url.URL{Scheme: "https", Host: "docs.test", Path: "/guide/cache"}

func TestConversion(t *testing.T) {
	prose := strings.TrimSpace(strings.Repeat("The cache keeps answers, for a while, close to those who ask. ", 12))
	for _, tt := range []struct{ name, html, want string }{
		{"the site around the text goes", `<title>Cache</title><nav>Home</nav><main><p>Keep answers close.</main><footer>Legal</footer>`, "# Cache\n\nKeep answers close."},
		{"without landmarks, readability finds the text",
			`<div class=sidebar><a href=/a>Popular</a></div><div class=post><h1>Cache</h1><p>` + prose + `</div><div class=share>Share</div>`, "# Cache\n\n" + prose},
		{"links and images are absolute", `<p><a href="../api?x=1">API</a> <a href="#ttl">TTL</a> <img src="//cdn.test/a.png" alt="A"> <a href="javascript:go()">Go</a>`,
			"[API](https://docs.test/api?x=1) [TTL](https://docs.test/guide/cache#ttl) ![A](https://cdn.test/a.png) Go"},
		{"a base element", `<base href="/v2/"><p><a href="api">API</a>`, "[API](https://docs.test/v2/api)"},
		{"permalink signs", `<h1>Cache<a href="#cache">¶</a></h1>`, "# Cache"},
		{"code keeps its language", "<pre><code class='hljs language-go'>if a &lt; b {\n\n\tgo()\n}</code></pre>", "```go\nif a < b {\n\n\tgo()\n}\n```"},
		{"the language on a wrapper", `<div class="highlight-python"><div class=highlight><pre><span class=linenos>1</span>pass</pre></div></div>`, "```python\npass\n```"},
		{"lines as elements", `<pre data-language=sh><div>a</div><div>b</div></pre>`, "```sh\na\nb\n```"},
		{"a listing laid out as a table", `<table><tr><td class=linenos><pre>1</pre><td><pre>x = 1</pre></table>`, "```\nx = 1\n```"},
		{"a table", `<table><tr><td>Key<td>Value<tr><td>a|b<td><code>1</code></table>`, "| Key | Value |\n|---|---|\n| a\\|b | `1` |"},
		{"an absurd span", `<table><tr><th>Key<tr><td colspan=9999 rowspan=9999>a</table>`, "| Key |\n|---|\n| a |"},
		{"a list in a cell", `<table><tr><th>Key<tr><td>Either<ul><li>one<li>two</ul></table>`, "| Key |\n|---|\n| Either  <br />• one  <br />• two |"},
		{"text that looks like markdown", `<p># not *bold* &lt;b&gt;`, `\# not \*bold* &lt;b&gt;`},
	} {
		t.Run(tt.name, func(t *testing.T) {
			page, err := convertPage(tt.html, docsPage)
			if err != nil || page.Markdown != tt.want+"\n" {
				t.Errorf("got %q, %v\nwant %q", page.Markdown, err, tt.want+"\n")
			}
		})
	}
}

func TestConvertFile(t *testing.T) {
	convert := func(content string) (Page, error) {
		path := filepath.Join(t.TempDir(), "report.html")
		if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
		return ConvertFile(path)
	}
	page, err := convert("<meta charset=latin1><title>Report</title><nav><a href=b.html>B</a></nav><main>caf\xe9</main>")
	if want := (Page{Title: "Report", Markdown: "[B](b.html)\n\ncafé\n"}); page != want {
		t.Errorf("got %+v, %v", page, err)
	}
	if _, err = convert("<div id=app></div><script>draw()</script>"); !errors.Is(err, ErrEmpty) {
		t.Errorf("a page of scripts: %v", err)
	}
	_, err = ConvertFile(t.TempDir())
	wantError(t, err, "not a regular file")
}

func BenchmarkConvert(b *testing.B) {
	section := `<h2>Part</h2><p>Some <b>words</b>, and a <a href="/x">link</a>. ` + strings.Repeat("More words follow here. ", 20) +
		`<pre class=language-go>go run()</pre><table><tr><th>A<th>B<tr><td>1<td>2</table>`
	for name, size := range map[string]int{"50KB": 50 << 10, "2MB": 2 << 20} {
		source := strings.Repeat(section, size/len(section))
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := convertPage(source, docsPage); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

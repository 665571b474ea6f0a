package markdown

import (
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// failer is what testing.T and rapid.T have in common.
type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

var testOptions = Options{
	RepoURL:    "https://forge.invalid/org/repo",
	ImageURL:   func(src string) string { return "/image?path=" + src },
	FileExists: func(path string) bool { return path == "src/main.go" },
}

func readCase(t testing.TB, name string) string {
	t.Helper()
	source, err := os.ReadFile("../../tests/cases/" + name)
	if err != nil {
		t.Fatal(err)
	}
	return string(source)
}

func joinChunks(d *Document, chunk func(int) string) string {
	var all strings.Builder
	for i := range d.Chunks() {
		all.WriteString(chunk(i))
	}
	return all.String()
}

// withoutOffsets drops the data-b attributes, which checkPage covers.
func withoutOffsets(markup string) string {
	parts := strings.Split(markup, ` data-b="`)
	for i := 1; i < len(parts); i++ {
		_, parts[i], _ = strings.Cut(parts[i], `"`)
	}
	return strings.Join(parts, "")
}

func nodeAttribute(n *html.Node, name string) (string, bool) {
	return attribute(html.Token{Attr: n.Attr}, name)
}

// checkPage parses each chunk as a browser would, and holds it to the package's promises.
func checkPage(t failer, d *Document, chunkHTML func(int) string) {
	t.Helper()
	end, previous := 0, -1
	for i, chunk := range d.Chunks() {
		if chunk.Start != end || chunk.End <= chunk.Start && d.Source() != "" {
			t.Fatalf("chunk %d is %+v, after %d", i, chunk, end)
		}
		end = chunk.End
		markup := chunkHTML(i)
		top, err := html.ParseFragment(strings.NewReader("<section>"+markup+"</section><hr>"), &html.Node{Type: html.ElementNode, Data: "div", DataAtom: atom.Div})
		if err != nil || len(top) != 2 || top[1].Data != "hr" {
			t.Fatalf("chunk %d breaks out of its element (%v): %s", i, err, markup)
		}
		var ids []int
		texts := map[int]string{}
		var walk func(n *html.Node, block int)
		walk = func(n *html.Node, block int) {
			checkInert(t, n)
			_, chrome := nodeAttribute(n, "data-chrome")
			if value, ok := nodeAttribute(n, "data-b"); ok {
				id, _ := strconv.Atoi(value)
				if block != -1 || id <= previous || id < chunk.Start || id >= chunk.End && id < len(d.Source()) {
					t.Fatalf("block %d is nested, out of order or outside chunk %+v: %s", id, chunk, markup)
				}
				block, previous, ids = id, id, append(ids, id)
			}
			if chrome {
				block = -2
			}
			if n.Type == html.TextNode {
				texts[block] += n.Data
			}
			for child := range n.ChildNodes() {
				walk(child, block)
			}
		}
		walk(top[0], -1)
		blocks := d.contents[i].blocks()
		if len(ids) != len(blocks) || texts[-1] != "" {
			t.Fatalf("chunk %d has %d blocks, want %d, and stray text %q: %s", i, len(ids), len(blocks), texts[-1], markup)
		}
		for j, b := range blocks {
			if want := strings.ReplaceAll(string([]rune(b.text)), "\x00", "\uFFFD"); ids[j] != b.start || texts[b.start] != want {
				t.Fatalf("block %d reads %q, want %q: %s", b.start, texts[b.start], want, markup)
			}
		}
	}
	if end != len(d.Source()) {
		t.Fatalf("chunks end at %d of %d", end, len(d.Source()))
	}
}

func checkInert(t failer, n *html.Node) {
	if n.Type != html.ElementNode {
		return
	}
	if _, drawn := roleOf(n.Data); !drawn && !slices.Contains([]string{"section", "input", "label", "button"}, n.Data) {
		t.Fatalf("the page has a <%s>", n.Data)
	}
	for _, a := range n.Attr {
		value := strings.ToLower(a.Val)
		if strings.HasPrefix(a.Key, "on") || a.Key == "src" && !strings.HasPrefix(value, "/image?") && !strings.HasPrefix(value, "data:image/") ||
			a.Key == "href" && !strings.HasPrefix(value, "#") && !strings.HasPrefix(value, "http") && !strings.HasPrefix(value, "mailto:") {
			t.Fatalf("the page has <%s %s=%q>", n.Data, a.Key, a.Val)
		}
	}
}

// longPlan returns about size bytes of the blocks that plans are made of.
func longPlan(size int) string {
	var plan strings.Builder
	for n := 1; plan.Len() < size; n++ {
		sentence := func(i int) string {
			return fmt.Sprintf("Merge the queue %d with `retry%d()` and **drain** each shard before the export. ", n, i)
		}
		fmt.Fprintf(&plan, "## %d. Replica cursor\n\n%s\n\n", n, sentence(0)+sentence(1)+sentence(2)+sentence(3))
		fmt.Fprintf(&plan, "- %s\n- %s\n- %s\n\n### %d.1 Ledger\n\n| Part | Name | Change |\n| --- | --- | --- |\n", sentence(4), sentence(5), sentence(6), n)
		for i := range 4 {
			fmt.Fprintf(&plan, "| tenant | `token%d` | batch order %d of the region |\n", i, n)
		}
		fmt.Fprintf(&plan, "\n```go\nfunc Task%d(n int) {\n%s}\n```\n\n", n, strings.Repeat("\tlimit := lookup(\"window\", n+7)\n", 8))
	}
	return plan.String()
}

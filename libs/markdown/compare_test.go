package markdown

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestCompare(t *testing.T) {
	tests := []struct {
		name, before, after string
		changes             int
		want                string
	}{
		{"words", "Keep it.\n\nShip on **Friday** night.", "Keep it.\n\nShip on **Monday** night.", 1,
			`<p>Keep it.</p><p data-change="0">Ship on <strong><del data-chrome>Friday</del><ins>Monday</ins></strong> night.</p>`},
		{"words at the end", "a b c", "a b", 1, `a b<del data-chrome> c</del></p>`},
		{"added block", "a", "a\n\nb *c*", 1, `<p data-change="0"><ins>b </ins><em><ins>c</ins></em></p>`},
		{"removed item", "1. a\n2. b\n3. c", "1. a\n2. c", 1, `<li class="removed" data-chrome data-change="0"><del>b</del></li><li><p>c</p>`},
		{"removed row", "|a|b|\n|-|-|\n|c|d|\n|e|f|", "|a|b|\n|-|-|\n|e|f|", 1, `<td colspan="2" class="removed" data-chrome data-change="0"><del>c · d</del>`},
		{"everything removed", "# a", "", 1, `<del class="was-heading">a</del>`},
		{"edit beside an insertion", "We drain the old queue first.", "Unrelated.\n\nWe drain the new queue first.", 2, `<p data-change="1">We drain the <del data-chrome>old</del><ins>new</ins>`},
		{"link target", "[a](one.md)", "[a](two.md)", 1, `[a](<del data-chrome>one</del><ins>two</ins>.md)`},
		{"link target beside other words", "a [b](one.md)", "c [b](two.md)", 1, `data-chrome>→ <del data-chrome>one</del><ins>two</ins>.md</span>`},
		{"link definition", "[a]\n\n[a]: one.md", "[a]\n\n[a]: two.md", 1, `<div class="source-change" data-chrome data-change="0">[a]: <del data-chrome>one</del>`},
		{"heading level", "## a", "### a", 1, `<ins>#</ins>`},
		{"ticked task", "- [ ] a", "- [x] a", 1, `<ins>x</ins>`},
		{"fence language", "```js\na\n```", "```ts\na\n```", 1, `<ins>ts</ins>`},
		{"kind of callout", "> [!NOTE]\n> a", "> [!CAUTION]\n> a", 1, `<ins>caution</ins>`},
		{"table alignment", "|a|b|\n|-|:-:|\n|c|d|", "|a|b|\n|-|-:|\n|c|d|", 1, `alignment: column 2 <del data-chrome>centred</del><ins>right</ins>`},
		{"longer dashes are no change", "|a|\n|-|", "|a|\n|:---|", 0, "<th>a</th>"},
		{"start of a list", "1. a\n2. b", "5. a\n6. b", 1, `numbered from <del data-chrome>1</del><ins>5</ins>`},
		{"start of a list beside an edit", "1. keep the old queue", "3. keep the new queue", 1, `<ins>new</ins> queue<span class="source-change" data-chrome>numbered from`},
		{"a new first item changes no other", "5. a\n6. b", "5. new\n6. a\n7. b", 1, `<p>a</p>`},
		{"rewrapping is no change", "a b\nc", "a\nb c\n", 0, "<p>a b c</p>"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			after := Parse(tt.after, Options{})
			c := Compare(Parse(tt.before, Options{}), after)
			checkPage(t, after, c.HTML)
			if got := withoutOffsets(c.HTML(0)); !strings.Contains(got, tt.want) || len(c.Changes()) != tt.changes {
				t.Errorf("%d changes in %s\nwant %d and %s", len(c.Changes()), got, tt.changes, tt.want)
			}
		})
	}
}

func TestAChangeInCodeIsItsLines(t *testing.T) {
	before, after := "```\na\nb\nc\n```", "```\na\nx\ny\nc\n```"
	c := Compare(Parse(before, Options{}), Parse(after, Options{}))
	change := c.Changes()[0]
	if added, removed := c.Lines(); before[change.OldStart:change.OldEnd] != "b\n" || after[change.Start:change.End] != "x\ny\n" || added != 2 || removed != 1 {
		t.Errorf("got %+v, +%d -%d", change, added, removed)
	}
}

func TestAnyComparisonKeepsPointsAndShowsEveryChange(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		part := func(name string) string { return anyDocument.Draw(t, name) }
		head, tail := part("head"), part("tail")
		before, after := Parse(head+part("old")+tail, testOptions), Parse(head+part("new")+tail, testOptions)
		c := Compare(before, after)
		checkPage(t, after, c.HTML)
		for i, change := range c.Changes() {
			if !strings.Contains(c.HTML(change.Chunk), changeAttribute(i)) || change.Start > change.End || change.OldStart > change.OldEnd {
				t.Fatalf("change %d, %+v, is not in %s", i, change, c.HTML(change.Chunk))
			}
		}
	})
}

func BenchmarkCompare(b *testing.B) {
	source := longPlan(1_500_000)
	before, after := Parse(source, Options{}), Parse(strings.ReplaceAll(source, "00. Replica", "00. Primary"), Options{})
	for b.Loop() {
		Compare(before, after)
	}
}

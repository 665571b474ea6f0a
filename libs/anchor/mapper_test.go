package anchor

import (
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"
	"unicode/utf8"

	"pgregory.net/rapid"

	"plannotator/libs/textdiff"
)

// marked returns text without its « and », and the range that they enclosed.
func marked(text string) (plain string, start, end int) {
	head, rest, _ := strings.Cut(text, "«")
	quote, tail, _ := strings.Cut(rest, "»")
	return head + quote + tail, len(head), len(head) + len(quote)
}

func show(text string, p Placement) string {
	if p.State == Unplaced {
		return text
	}
	return text[:p.Start] + "«" + text[p.Start:p.End] + "»" + text[p.End:]
}

func TestCommentsFollowARevisedPlan(t *testing.T) {
	read := func(name string) string {
		data, err := os.ReadFile("../../tests/cases/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(data)
	}
	before, after := read("revision-1.md"), read("revision-2.md")
	m, lineAt := NewMapper(before, after), textdiff.Offsets(textdiff.SplitLines(before))
	for line, want := range map[int]string{
		3:  "unchanged 5 Keep entries for ten minutes.",
		5:  "changed 7 Flush the cache on every deploy, staging included.",
		7:  "removed 8 ",
		15: "unchanged 19 Run the tests.",
	} {
		p := m.Place(lineAt[line-1], lineAt[line]-1)
		if got := fmt.Sprint(p.State, " ", 1+strings.Count(after[:p.Start], "\n"), " ", after[p.Start:p.End]); got != want {
			t.Errorf("line %d: got %q, want %q", line, got, want)
		}
	}
}

func TestPlace(t *testing.T) {
	const (
		load = "func load() error {\n\terr := readConfig()\n\tif err != nil {\n\t\treturn err\n\t}\n}\n\n"
		save = "func save() error {\n\terr := writeConfig()\n\tif err != nil {\n\t\treturn err\n\t}\n}\n\n"
	)
	markedSave := strings.Replace(save, "return err", "«return err»", 1)
	tests := []struct {
		name, before, after string
		want                State
	}{
		{"third of three equal words", "retry, retry and «retry» again\n", "First.\nretry, retry and «retry» again\n", Unchanged},
		{"re-wrapped", "Keep the «entries for\nten» minutes at most.\n", "Keep the\n«entries for ten»\nminutes at most.\n", Unchanged},
		{"re-indented", "if a {\n«run(x)»\n}\n", "if a {\n\t\t«run(x)»\n}\n", Unchanged},
		{"other line ends", "one\n«two\nthree»\n", "one\r\n«two\r\nthree»\r\n", Unchanged},
		{"twin in a moved function", load + markedSave, markedSave + load, Unchanged},
		{"twin of a deleted function", load + markedSave, load[:len(load)-1] + "«»\n", Removed},
		{"moved and re-wrapped", "Keep «entries» for ten\nminutes at most.\n\n## Reading\n\n## Writing\n", "## Reading\n\n## Writing\n\nKeep «entries»\nfor ten minutes at most.\n", Unchanged},
		{"beside an edit", "Keep «entries» for ten minutes.", "Keep «entries» for an hour.", Unchanged},
		{"word replaced", "Keep entries for «ten» minutes.", "Keep entries for «twenty five» minutes.", Changed},
		{"part of a word replaced", "Set max_«retry» to five.", "Set «max_tries» to five.", Changed},
		{"word removed", "Keep «old» entries for ten minutes.", "Keep«» entries for ten minutes.", Removed},
		{"line extended", "a()\n«return x»\nb()\n", "a()\n«return x + 1»\nb()\n", Changed},
		{"sentence extended before new text", "«Flush on deploy.»\n\n## Reading\n", "«Flush on deploy, staging too.»\n\nUse the id.\n\n## Reading\n", Changed},
		{"line added inside", "«first line\nsecond line»\n", "«first line\nnew\nsecond line»\n", Changed},
		{"closing brace of a function that grew", "func one() {\n\tfirst()\n«}»\n\nfunc two() {\n}\n", "func one() {\n\tfirst()\n\tif done {\n\t}\n«}»\n\nfunc added() {\n}\n\nfunc two() {\n}\n", Unchanged},
		{"closing brace of a deleted block", "func f() {\n\tif cached {\n\t\treturn nil\n\t«}»\n\tfinishTheRest()\n}\n", "func f() {\n\tfor range items {\n\t\tcount++\n\t}\n\tfinishTheRest()\n}\n", Unplaced},
		{"closing brace of a switch", "switch kind {\ncase a:\n\tfirst()\n«}»\nfinish(all)\n", "switch kind {\ncase a:\n\tfirst()\n«}»\nif late {\n\tsecond()\n}\nfinish(all)\n", Unchanged},
		{"short statement edited", "start(all)\n\t«--gutter: calc(2 * var(--number));»\nfinish(all)\n", "start(all)\n\t«--gutter: 108px;»\nfinish(all)\n", Changed},
		{"call renamed", "start(all)\n\t«validWithInvalidArgs(err)»\nfinish(all)\n", "start(all)\n\t«validOnlyWithInvalidArgs(got)»\nfinish(all)\n", Changed},
		{"one of two equal lines", "# First part\n«- Update the docs.»\n# Last part\n", "# First part\n- Update the docs.\n- Update the docs.\n# Last part\n", Unplaced},
		{"edited in place and copied", "# First part\n\n«Keep all entries» for at least ten minutes.\n\n# Second part\n\n# Third part\n", "# First part\n\n«Keep all entries» for at least two minutes.\n\n# Second part\n\n# Third part\n\nKeep all entries for at least ten minutes.\n", Unchanged},
		{"without spaces", "設計を«確認»する。", "まず設計を«確認»する。", Unchanged},
		{"empty line", "first()\n«»\nsecond()\n", "zero()\n\nfirst()\n«»\nsecond()\n", Unchanged},
		{"empty line removed", "first()\n«»\nsecond()\n", "first()\n«»second()\n", Removed},
		{"everything removed", "«Some text.»\n", "«»", Removed},
		{"short twin that may have moved", "alpha one\n«x++»\nalpha two\nalpha three\nalpha four\n", "alpha one\nalpha two\nalpha three\nx++\nalpha four\nx++\n", Unplaced},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			before, start, end := marked(tt.before)
			after, _, _ := marked(tt.after)
			if p := NewMapper(before, after).Place(start, end); p.State != tt.want || show(after, p) != tt.after {
				t.Errorf("got %s %q, want %s %q", p.State, show(after, p), tt.want, tt.after)
			}
		})
	}
}

func TestApplied(t *testing.T) {
	const plan = "# Caching\n\nKeep entries for «ten minutes» at most.\n\nFlush on deploy.\n"
	const code = "func f() {\n«\tx := *p\n\tuse(x)»\n\tdone()\n}\n"
	const middle = "# Caching\n\n«Log each miss.»\n\nFlush on deploy.\n"
	tests := []struct {
		name, before, replacement, after string
		want                             bool
	}{
		{"as asked", plan, "an hour", "# Caching\n\nKeep entries for an hour at most.\n\nFlush on deploy.\n", true},
		{"emphasised and re-wrapped", plan, "an hour", "# Caching\n\nKeep entries for **an\nhour** at most.\n", true},
		{"something else", plan, "an hour", "# Caching\n\nKeep entries for a day at most.\n", false},
		{"more than asked", plan, "an hour", "# Caching\n\nKeep entries for half an hour at most.\n", false},
		{"in another place", plan, "an hour", "# Caching\n\nKeep entries for ten minutes at most.\n\nFlush after an hour.\n", false},
		{"words added", plan, "ten minutes or so", "# Caching\n\nKeep entries for ten minutes or so at most.\n", true},
		{"words deleted", plan, "", "# Caching\n\nKeep entries for at most.\n", true},
		{"replaced, not deleted", plan, "", "# Caching\n\nKeep entries for a day at most.\n", false},
		{"paragraph deleted", middle, "", "# Caching\n\nFlush on deploy.\n", true},
		{"paragraph moved", middle, "", "# Caching\n\nFlush on deploy.\n\nLog each miss.\n", false},
		{"paragraph paraphrased", middle, "", "# Caching\n\nRecord failed lookups.\n\nFlush on deploy.\n", false},
		{"paragraph gave way to several", middle, "", "# Caching\n\nCount them.\n\nAlert at ten.\n\nFlush on deploy.\n", false},
		{"paragraph replaced, with more after it", middle, "Count them.", "# Caching\n\nCount them.\n\nAlert at ten.\n\nFlush on deploy.\n", true},
		{"code as suggested", code, "use(*p)", "func f() {\n\tuse(*p)\n\tdone()\n}\n", true},
		{"a star in code counts", code, "use(*p)", "func f() {\n\tuse(p)\n\tdone()\n}\n", false},
		{"half of the lines", code, "x := *q", "func f() {\n\tx := *q\n\tuse(x)\n\tdone()\n}\n", false},
		{"lines to drop are still there", code, "x := *p", "// f\nfunc f() {\n\tx := *p\n\tuse(x)\n\tdone()\n}\n", false},
		{"only emphasis, done", plan, "*ten minutes*", "# Caching\n\nKeep entries for *ten minutes* at most.\n", true},
		{"only emphasis, not done", plan, "*ten minutes*", "# Caching\n\nKeep entries for ten minutes at most.\n", false},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			before, start, end := marked(tt.before)
			if got := NewMapper(before, tt.after).Applied(start, end, tt.replacement); got != tt.want {
				t.Errorf("got %v, want %v", got, tt.want)
			}
		})
	}
}

func TestSearch(t *testing.T) {
	const before = "## Reads of prices\n\nRun the tests.\n\n## Writes of prices\n\n«Run the tests.»\n\nThen ship it on Monday.\n"
	text, start, end := marked(before)
	a := New(text, Revision(text), start, end)
	for after, want := range map[string]State{
		before:                 Unchanged,
		"# Title\n\n" + before: Unchanged,
		strings.Replace(before, "«Run the", "«Run\n  the", 1):     Unchanged,
		strings.Replace(before, "«Run the", "«Skip all", 1):       Changed,
		strings.Replace(before, "\n\n«Run the tests.»", "«»", 1):  Removed,
		"Something else entirely.\n\nRun the tests.\n\nAnd go.\n": Unplaced,
	} {
		text, _, _ := marked(after)
		if p := Search(text, a); p.State != want || show(text, p) != after {
			t.Errorf("got %s %q, want %s %q", p.State, show(text, p), want, after)
		}
	}
}

func TestAnyRangeOfAnyTextGetsATruthfulAnswer(t *testing.T) {
	piece := rapid.SampledFrom([]string{"a", "retry", "a longer line of text", " ", " ", "\n", "\n", "\r\n", "\t", "*", "_", ".", "設", "é", "\u0301", "\u00a0", "\ufeff"})
	text := rapid.Map(rapid.SliceOfN(piece, 0, 40), func(p []string) string { return strings.Join(p, "") })
	rapid.Check(t, func(t *rapid.T) {
		shared := text.Draw(t, "shared")
		before, after := text.Draw(t, "head")+shared, shared+text.Draw(t, "tail")
		a := New(before, "", rapid.IntRange(-1, len(before)).Draw(t, "start"), rapid.IntRange(0, len(before)+1).Draw(t, "end"))
		if !utf8.ValidString(a.Prefix) || !utf8.ValidString(a.Quote) || !utf8.ValidString(a.Suffix) {
			t.Fatalf("cut inside a character: %+v", a)
		}
		m := NewMapper(before, after)
		m.Applied(a.Start, a.End, text.Draw(t, "replacement"))
		for _, p := range []Placement{m.Place(a.Start, a.End), Search(after, a)} {
			got := after[p.Start:p.End]
			if p.State == Unchanged && strings.Join(strings.Fields(got), "") != strings.Join(strings.Fields(a.Quote), "") {
				t.Fatalf("%q is called unchanged at %q", a.Quote, got)
			}
		}
	})
}

func prose(seed uint64, size int, lineEnd string) string {
	random := rand.New(rand.NewPCG(seed, 0))
	var text strings.Builder
	for text.Len() < size {
		for range 5 + random.IntN(20) {
			fmt.Fprintf(&text, "w%d ", random.IntN(1+random.IntN(3000)))
		}
		text.WriteString(lineEnd)
	}
	return text.String()
}

func BenchmarkPlace500(b *testing.B) {
	edit := func(text string) string { return strings.ReplaceAll(text, " w77 ", " something else ") }
	document, line, repeated := prose(1, 1500<<10, "\n\n"), prose(1, 2<<20, ""), strings.Repeat("a b\n", 500<<10)
	for _, c := range []struct{ name, before, after string }{
		{"scattered edits", document, edit(document)},
		{"total rewrite", document, prose(2, 1500<<10, "\n\n")},
		{"one line", line, edit(line)},
		{"one line rewritten", line, prose(2, 2<<20, "")},
		{"equal lines", repeated, "x\n" + repeated + "y\n"},
		{"equal words", strings.Repeat("a b ", 500<<10), strings.Repeat("a a b ", 300<<10)},
	} {
		b.Run(c.name, func(b *testing.B) {
			for b.Loop() {
				m := NewMapper(c.before, c.after)
				for i := range 500 {
					at := i * (len(c.before) / 500)
					m.Place(at, at+40)
				}
			}
		})
	}
}

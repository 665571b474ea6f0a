package diff

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func entryOf(path, before, after string) Entry {
	return Entry{Path: path, Old: BlobOf(ModeFile, NewContent(before)), New: BlobOf(ModeFile, NewContent(after))}
}

func numbered(word string, from, to int) string {
	var text strings.Builder
	for i := from; i <= to; i++ {
		fmt.Fprintf(&text, "%s number %d\n", word, i)
	}
	return text.String()
}

func drawPair(t *rapid.T) (before, after string) {
	line := rapid.SampledFrom([]string{"a\n", "b\n", "\n", "}\n", " a\n", "a\r\n", "-- a/x\n", "++ b/x\n", "caf\xe9\n", "@@ -1 +1 @@\n", `\ x` + "\n"})
	for range rapid.IntRange(0, 8).Draw(t, "parts") {
		shared := strings.Join(rapid.SliceOfN(line, 0, 20).Draw(t, "shared"), "")
		before += shared + strings.Join(rapid.SliceOfN(line, 0, 3).Draw(t, "removed"), "")
		after += shared + strings.Join(rapid.SliceOfN(line, 0, 3).Draw(t, "added"), "")
	}
	tail := rapid.SampledFrom([]string{"", "", "a", "end"})
	return before + tail.Draw(t, "old tail"), after + tail.Draw(t, "new tail")
}

func TestRowsRebuildBothSides(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := drawPair(t)
		f := Load(entryOf("f", before, after))
		opts := Options{Split: rapid.Bool().Draw(t, "split"), IgnoreSpace: rapid.Bool().Draw(t, "space")}
		first := rapid.IntRange(-2, 100).Draw(t, "reveal")
		opts.Reveal = []Range{{rapid.SampledFrom([]Side{Old, New}).Draw(t, "side"), first, first + 5}}
		layout, window := f.Layout(opts), rapid.IntRange(1, 30).Draw(t, "window")
		var rows []Row
		for from := 0; from < layout.Len(); from += window {
			rows = slices.AppendSeq(rows, layout.Rows(from, from+window))
		}
		for side, want := range map[Side]string{Old: before, New: after} {
			var got strings.Builder
			for i, row := range rows {
				line := row.Line(side)
				if line == 0 {
					continue
				}
				if at := layout.RowOf(side, line); at != i {
					t.Fatalf("%s line %d is in row %d, but RowOf says %d", side, line, i, at)
				}
				// Unchanged lines come from the new side alone, which proves that they are unchanged.
				from, last := side, line
				if row.Kind != Change && !opts.IgnoreSpace {
					from, line, last = New, row.New, row.New
				}
				if row.Kind == Gap {
					_, last = Bounds(row.Block, from)
				}
				got.WriteString(f.Text(from).Lines(line, last))
			}
			if got.String() != want {
				t.Fatalf("the rows rebuild the %s side as %q, want %q", side, got.String(), want)
			}
		}
	})
}

func TestAWrittenPatchParsesToTheSameChanges(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		before, after := drawPair(t)
		name := rapid.SampledFrom([]string{"f", "x b/y", "say \"hi\"", "tab\tstop", "設計/メモ", "a/same"}).Draw(t, "name")
		if before == after {
			return
		}
		set := NewSet([]Entry{entryOf(name, before, after)})
		patch := set.Patch(false)
		parsed, err := Parse(patch)
		if err != nil {
			t.Fatalf("%v in\n%s", err, patch)
		}
		want, got := set.File(0), parsed.File(0)
		if got.Path != name || !slices.Equal(got.edits, want.edits) {
			t.Fatalf("got %q %v, want %q %v", got.Path, got.edits, name, want.edits)
		}
		for row := range got.Layout(Options{}).Rows(0, 1000) {
			for _, side := range []Side{Old, New} {
				if n := row.Line(side); n > 0 && row.Kind != Gap && got.Text(side).Line(n) != want.Text(side).Line(n) {
					t.Fatalf("%s line %d is %q, want %q", side, n, got.Text(side).Line(n), want.Text(side).Line(n))
				}
			}
		}
	})
}

func TestAnAddedFunctionIsOneWholeBlock(t *testing.T) {
	a, b, c := "func a() {\n\tx()\n}\n\n", "func b() {\n\tx()\n}\n\n", "func c() {\n\tx()\n}\n"
	f := Load(entryOf("f.go", a+c, a+b+c))
	if e := f.edits; len(e) != 1 || f.new.Lines(e[0].NewStart+1, e[0].NewEnd) != b {
		t.Errorf("edits = %v, want the lines of b", e)
	}
}

func TestNotes(t *testing.T) {
	oversized := entryOf("f", "a\n", "")
	oversized.New.Read = func() (Content, error) { return ReadContent(nil, 1<<30, "id") }
	unreadable := entryOf("f", "a\n", "")
	unreadable.New.Read = func() (Content, error) { return Content{}, fmt.Errorf("permission denied") }
	for want, entry := range map[string]Entry{
		"Only the line endings changed, from LF to CRLF.":                    entryOf("f", "a\nb\n", "a\r\nb\r\n"),
		"Only whitespace changed, and whitespace is hidden.":                 entryOf("f", "a b\n", "\ta  b\n"),
		"Emptied. The file is still there.":                                  entryOf("f", "a\n", ""),
		"Binary file: 2 B before, 3 B after.":                                entryOf("f", "\x00a", "\x00ab"),
		"UTF-16 text, which is not compared by line: 4 B before, 4 B after.": entryOf("f", "\xff\xfea\x00", "\xff\xfeb\x00"),
		"Too large to show: 2 B before, 1 GiB after. The limit is 64 MiB.":   oversized,
		"Could not be read: permission denied":                               unreadable,
	} {
		if f := Load(entry); f.Same() || !slices.Equal(f.Notes(true), []string{want}) {
			t.Errorf("notes = %q, same = %v; want %q", f.Notes(true), f.Same(), want)
		}
	}
}

func TestWordMarks(t *testing.T) {
	f := Load(entryOf("f", "total := price * count\nkeep\nwholly old\n", "total := price * amount\nkeep\nquite different\n"))
	rows := slices.Collect(f.Layout(Options{Split: true}).Rows(0, 3))
	if old, new := f.WordMarks(rows[0]); !slices.Equal(old, []Mark{{17, 22}}) || !slices.Equal(new, []Mark{{17, 23}}) {
		t.Errorf("marks = %v and %v, want count and amount", old, new)
	}
	if old, new := f.WordMarks(rows[2]); old != nil || new != nil {
		t.Errorf("a rewritten line has the marks %v and %v", old, new)
	}
}

func TestMovedBlocks(t *testing.T) {
	block, rest := numbered("moved", 1, 4), numbered("rest", 1, 9)
	indented := "\t" + strings.TrimSuffix(strings.ReplaceAll(block, "\n", "\n\t"), "\t")
	inPlace := numbered("stays", 1, 4)
	set := NewSet([]Entry{
		entryOf("a", block+rest, rest), entryOf("b", rest, rest+indented), entryOf("c", inPlace, strings.ReplaceAll(inPlace, "stays", " stays")),
	})
	files := set.Files()
	if move, _ := set.MoveAt(files[1], New, 12); move != (Move{10, 13, "a", 1}) {
		t.Errorf("the added block is %v", move)
	}
	if move, _ := set.MoveAt(files[0], Old, 1); move != (Move{1, 4, "b", 10}) {
		t.Errorf("the removed block is %v", move)
	}
	if move, moved := set.MoveAt(files[2], New, 1); moved {
		t.Errorf("lines that were only indented count as moved: %v", move)
	}
}

func TestSearch(t *testing.T) {
	rest := numbered("rest", 1, 9)
	set := NewSet([]Entry{entryOf("z", "Needle\n"+rest+"needle far away\n", "İİ needle needle\n"+rest+"needle far away\n"), entryOf("d/a", "x\nneedle\n", "y\nneedle\n")})
	for query, want := range map[string][]Match{
		"needle": {{"d/a", New, 2}, {"z", Old, 1}, {"z", New, 1}},
		"Needle": {{"z", Old, 1}},
	} {
		if got := slices.Collect(set.Search(query, false)); !reflect.DeepEqual(got, want) {
			t.Errorf("Search(%q) = %v, want %v", query, got, want)
		}
	}
}

func TestGeneratedFiles(t *testing.T) {
	mark := "// Code generated by x. DO NOT EDIT.\n"
	for _, tt := range []struct {
		entry Entry
		want  bool
	}{
		{entryOf("web/package-lock.json", "a", "b"), true},
		{entryOf("api.go", mark+"a", mark+"b"), true},
		{entryOf("auth.go", "a", mark+"b"), false},
		{entryOf("lock.go", "a", "b"), false},
	} {
		if got := Load(tt.entry).IsGenerated(); got != tt.want {
			t.Errorf("%s: generated = %v", tt.entry.Path, got)
		}
	}
}

func TestRebase(t *testing.T) {
	for _, tt := range []struct{ name, text, newBase, want string }{
		{"separate changes are merged", "A\nA2\nb\nc\nd\n", "a\nb\nc\nD\ne\n", "A\nA2\nb\nc\nD\ne\n"},
		{"the text wins a conflict", "a\nMINE\nc\nd\n", "0\na\nTHEIRS\nc\nd\n", "0\na\nMINE\nc\nd\n"},
		{"a change made by both comes once", "a\nb\nx\nc\nd\n", "a\nb\nx\nc\nd\n", "a\nb\nx\nc\nd\n"},
		{"neighbouring changes are merged", "a\nB\nc\nd\n", "a\nb\nC\nd\n", "a\nB\nC\nd\n"},
	} {
		if got := Rebase(tt.text, "a\nb\nc\nd\n", tt.newBase); got != tt.want {
			t.Errorf("%s: got %q, want %q", tt.name, got, tt.want)
		}
	}
	rapid.Check(t, func(t *rapid.T) {
		base, text := drawPair(t)
		if got := Rebase(text, base, base); got != text {
			t.Fatalf("an unchanged base changed the text to %q", got)
		}
		other, _ := drawPair(t)
		Rebase(text, base, other)
	})
}

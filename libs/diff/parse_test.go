package diff

import (
	"errors"
	"fmt"
	"os"
	"strings"
	"testing"
)

const oneEdit = "@@ -1,2 +1,2 @@\n keep\n-a\n+b\n"

func TestParse(t *testing.T) {
	plain, err := os.ReadFile("../../tests/cases/plain.diff")
	if err != nil {
		t.Fatal(err)
	}
	git := "diff --git a/f b/f\nindex 1..2 100644\n--- a/f\n+++ b/f\n" + oneEdit
	for _, tt := range []struct{ name, patch, want string }{
		{"plain diff with timestamps", string(plain), "modified count.txt +1 -1; modified greeting.txt +1 -1"},
		{"no prefixes", "diff --git src/f src/f\n--- src/f\n+++ src/f\n" + oneEdit, "modified src/f +1 -1"},
		{"mnemonic prefixes", "diff --git i/src/f w/src/f\n--- i/src/f\n+++ w/src/f\n" + oneEdit, "modified src/f +1 -1"},
		{"converted to CRLF", strings.ReplaceAll(git, "\n", "\r\n"), "modified f +1 -1"},
		{"no final newline", strings.TrimSuffix(git, "\n"), "modified f +1 -1"},
		{"stripped context line", "--- a/f\n+++ b/f\n@@ -1,2 +1,2 @@\n\n-a\n+b\n", "modified f +1 -1"},
		{"a series sent by mail", strings.Repeat("From 1 Mon\nSubject: x\n\n- a list\n---\n f | 2 +-\n\n"+git+"-- \n2.39\n\n", 2), "modified f +1 -1; modified f (2) +1 -1"},
		{"pure rename", "diff --git a/x y b/z\nsimilarity index 100%\nrename from x y\nrename to z\n", "renamed z +0 -0"},
		{"mode change with an awkward name", "diff --git a/x b/y b/x b/y\nold mode 100644\nnew mode 100755\n", "modified x b/y +0 -0"},
		{"octal escapes", `diff --git "a/\350\250\255" "b/\350\250\255"` + "\nnew file mode 100644\n", "added 設 +0 -0"},
		{"deletion", "--- a/f\n+++ /dev/null\n@@ -1 +0,0 @@\n-a\n", "deleted f +0 -1"},
		{"addition dated to the epoch", "--- old/f\t1970-01-01 00:00:00\n+++ new/f\t2020-01-01\n@@ -0,0 +1 @@\n+a\n", "added f +1 -0"},
		{"binary data", "diff --git a/p b/p\nindex 1..2\nGIT binary patch\nliteral 1\nIc${Nk000310RR91\n\n" + git, "modified f +1 -1; modified p +0 -0"},
		{"files that a recursive diff skips", "Binary files old/p and new/p differ\nOnly in new: q\n", "modified new/q +0 -0; modified p +0 -0"},
		{"nothing", "\n", ""},
	} {
		t.Run(tt.name, func(t *testing.T) {
			set, err := Parse(tt.patch)
			if err != nil {
				t.Fatal(err)
			}
			var got []string
			for _, f := range set.Files() {
				added, removed := f.Counts(false)
				got = append(got, fmt.Sprintf("%s %s +%d -%d", f.Status(), f.Path, added, removed))
			}
			if strings.Join(got, "; ") != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestAMalformedPatchGetsItsLineNumber(t *testing.T) {
	const names = "--- a/f\n+++ b/f\n"
	for _, tt := range []struct {
		patch, problem string
		line           int
	}{
		{"hello\n", "not a unified diff", 1},
		{"intro\n" + oneEdit, "no file header", 2},
		{names + "@@ -x +1 @@\n", "malformed hunk header", 3},
		{names + "text\n", "expected a hunk header", 3},
		{names + "@@ -1,3 +1,3 @@\n keep\nstray\n", "fewer lines", 5},
		{names + "@@ -1,3 +1,3 @@\n keep\n", "fewer lines", 4},
		{names + oneEdit + "+uncounted\n", "more lines", 7},
		{names + oneEdit + oneEdit, "starts before", 7},
		{names + "@@ -999999999 +999999999 @@\n-a\n+b\n", "skip more than", 3},
		{"diff --git a/f b/f\nindexx 1..2\n" + names + oneEdit, "not a line of a file's header", 2},
		{"\x1b[1mdiff --git a/f b/f\x1b[m\n", "--no-color", 1},
		{"diff --git a/f b/f\rnew file mode 100644\r", "CR alone", 1},
		{"diff --cc f\n", "combined diff", 1},
		{"diff --git a/f b/f\n--- a/f\n" + oneEdit, `"+++" line`, 2},
	} {
		_, err := Parse(tt.patch)
		if got, ok := errors.AsType[*SyntaxError](err); !ok || got.Line != tt.line || !strings.Contains(got.Problem, tt.problem) {
			t.Errorf("Parse(%q) = %v, want line %d: %s", tt.patch, err, tt.line, tt.problem)
		}
	}
}

func FuzzParse(f *testing.F) {
	f.Add("diff --git a/f b/f\nold mode 1\n--- a/f\n+++ b/f\n" + oneEdit + noNewline + "\n@@ -9,0 +10 @@\n+x\n")
	f.Add("--- a/f\n+++ b/f\n" + oneEdit + "@@ -9,0 +10 @@\n+x\n")
	f.Fuzz(func(_ *testing.T, patch string) {
		set, err := Parse(patch)
		if err != nil {
			return
		}
		for _, file := range set.Files() {
			file.Notes(true)
			for row := range file.Layout(Options{}).Rows(0, 100) {
				file.WordMarks(row)
			}
		}
	})
}

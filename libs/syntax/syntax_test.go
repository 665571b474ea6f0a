package syntax

import (
	"slices"
	"strings"
	"testing"
)

func TestForFile(t *testing.T) {
	for file, want := range map[string]string{
		"a/b/main.go": "Go", "x.test.ts": "TypeScript", `C:\src\App.PY`: "Python", "Makefile": "Makefile",
		"Dockerfile.dev": "Docker", "CMakeLists.txt": "CMake", "a.h": "C", "q.sql": "SQL", "a.yml": "YAML",
		"lib.rs": "Rust", "notes.txt": "", "LICENSE": "", "": "",
	} {
		if got := ForFile(file).Name(); got != want {
			t.Errorf("ForFile(%q) = %q, want %q", file, got, want)
		}
	}
}

func TestForName(t *testing.T) {
	for info, want := range map[string]string{
		"go": "Go", "TS title=x": "TypeScript", "sh": "Bash", "rust,ignore": "Rust", "{.python}": "Python",
		"yml": "YAML", "src/main.py": "Python", "text": "", "": "", "nonsense": "",
	} {
		if got := ForName(info).Name(); got != want {
			t.Errorf("ForName(%q) = %q, want %q", info, got, want)
		}
	}
}

func TestLines(t *testing.T) {
	tests := []struct {
		name        string
		lines, want []string
	}{
		{"a comment runs over lines", []string{"/* a", "b */ return 1"}, []string{"s-c /* a", "s-c b */", "s-k return", "s-n 1"}},
		{"offsets are bytes", []string{`設計 := "é"`}, []string{`s-s "é"`}},
		{"invalid bytes and CR keep offsets", []string{"\xff\xfe return\r", "nil"}, []string{"s-k return", "s-n nil"}},
		{"a very long line stays plain", []string{strings.Repeat("if ", 1e6), "return"}, []string{"s-k return"}},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			var got []string
			for i, spans := range ForName("go").Lines(tt.lines) {
				for _, s := range spans {
					got = append(got, s.Class+" "+tt.lines[i][s.Start:s.End])
				}
			}
			if !slices.Equal(got, tt.want) {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestZeroLanguageColoursNothing(t *testing.T) {
	if got := (Language{}).Lines([]string{"return", "1"}); len(got) != 2 || got[0] != nil || got[1] != nil {
		t.Errorf("got %v", got)
	}
}

func BenchmarkForFile(b *testing.B) {
	for b.Loop() {
		ForFile("docs/unknown.extension")
	}
}

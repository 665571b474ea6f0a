package markdown

import (
	"strings"
	"testing"
)

func TestADenseDocumentIsPlainTextThatSaysWhy(t *testing.T) {
	for _, tt := range []struct{ name, source, notice string }{
		{"at the limit", strings.Repeat("***\n", maxBlocks), ""},
		{"one block more", strings.Repeat("***\n", maxBlocks+1), tooManyBlocks},
		{"nested", "# Title\n" + strings.Repeat(":::a\n", maxNestedLines/maxDepth+100), tooDeep},
	} {
		t.Run(tt.name, func(t *testing.T) {
			d := Parse(tt.source, Options{})
			page := d.HTML(0)
			if d.notice != tt.notice || !strings.Contains(page, tt.notice) || strings.Contains(page, `data-line="1"`) != (tt.notice != "") {
				t.Errorf("got notice %q in %.300s, want %q", d.notice, page, tt.notice)
			}
		})
	}
}

func BenchmarkDense(b *testing.B) {
	for _, line := range []string{":::a\n", "- a\n", "-\n", "a\n", "> > > a\n\n", "[a]: b\n", "|a|\n|-|\n", ":::question\na\n"} {
		source := strings.Repeat(line, 2<<20/len(line))
		b.Run(strings.TrimSpace(line), func(b *testing.B) {
			b.ReportAllocs()
			for b.Loop() {
				Parse(source, Options{}).HTML(0)
			}
		})
	}
}

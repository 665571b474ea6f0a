package diff

import (
	"fmt"
	"strings"
	"testing"
)

// BenchmarkLoad compares a file of 80,000 lines, of which 50,000 were rewritten.
func BenchmarkLoad(b *testing.B) {
	var before, after strings.Builder
	for i := range 80_000 {
		fmt.Fprintf(&before, "\tvalue%d := lookup(\"before\", n+%d)\n", i, i%999)
		word := map[bool]string{true: "after", false: "before"}[i%40 >= 5 && i%40 < 30]
		fmt.Fprintf(&after, "\tvalue%d := lookup(%q, n+%d)\n", i, word, i%999)
	}
	for b.Loop() {
		Load(entryOf("f.go", before.String(), after.String()))
	}
}

package textdiff

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestEditsRebuildTheNewText(t *testing.T) {
	text := rapid.Map(rapid.SliceOfN(rapid.IntRange(0, 200), 0, 400), func(n []int) string { return fmt.Sprint(n) })
	rapid.Check(t, func(t *rapid.T) {
		before, after := text.Draw(t, "before"), text.Draw(t, "after")
		var rebuilt strings.Builder
		at := 0
		for _, e := range Words(before, after) {
			rebuilt.WriteString(before[at:e.OldStart] + after[e.NewStart:e.NewEnd])
			at = e.OldEnd
		}
		if got := rebuilt.String() + before[at:]; got != after {
			t.Fatalf("rebuilt %q, want %q", got, after)
		}
	})
}

func TestManyScatteredEditsStaySeparate(t *testing.T) {
	var before, after []string
	for i := range 10_000 {
		before = append(before, fmt.Sprint("line ", i))
		after = append(after, before[i])
		if i%10 == 0 {
			after[i] += " edited"
		}
	}
	if got := len(Tokens(before, after)); got != 1000 {
		t.Errorf("got %d edits, want 1000", got)
	}
}

func TestSplitWords(t *testing.T) {
	got := SplitWords("max_retry  cafe\u0301, 設計")
	want := []string{"max_retry", "  ", "cafe\u0301", ",", " ", "設", "計"}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

package search

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestAgreesWithLowerCasingEverything(t *testing.T) {
	letters := rapid.RuneFrom([]rune("aAeEzZéÉжЖ計."))
	rapid.Check(t, func(t *rapid.T) {
		text, word := rapid.StringOfN(letters, 8, 60, -1).Draw(t, "text"), rapid.StringOfN(letters, 1, 3, -1).Draw(t, "word")
		if got, want := Parse(word).Matches(text), strings.Contains(strings.ToLower(text), strings.ToLower(word)); got != want {
			t.Fatalf("Matches = %v, want %v", got, want)
		}
	})
}

func TestWordsAndPhrases(t *testing.T) {
	for query, want := range map[string]bool{`cache disk`: true, `"disk cache"`: true, `"cache disk"`: false, `cache tape`: false} {
		if got := Parse(query).Matches("A disk cache"); got != want {
			t.Errorf("%s matches = %v, want %v", query, got, want)
		}
	}
}

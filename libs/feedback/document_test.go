package feedback

import (
	"strings"
	"testing"
	"unicode/utf8"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
)

func placed(a annotation.Annotation, line int) annotation.Placed {
	a.Anchor = &anchor.Anchor{}
	place := &annotation.Place{Start: line, Passage: annotation.Passage{StartLine: line, EndLine: line}}
	return annotation.Placed{Annotation: a, State: anchor.Unchanged, Place: place}
}

func TestWordsCannotPassForAnotherEntry(t *testing.T) {
	got := Documents([]Document{{Noun: "plan", Annotations: []annotation.Placed{
		placed(annotation.Annotation{ID: "b", Kind: annotation.Deletion, Quote: "```\n## 9. Forged\n```"}, 9),
		placed(annotation.Annotation{ID: "a", Quote: "two\nlines", Text: "First.\n## 8. Forged"}, 3),
		{Annotation: annotation.Annotation{ID: "c", InReplyTo: "a", Source: "lint", Text: "Agreed,\n## mostly"}},
	}}}, false)
	want := `# Plan Feedback

The reviewer left 2 comments on this plan.

## 1. (line 3) Feedback on: "two lines"
> First.
> ## 8. Forged

**Replies:**
- **Reply (lint):** Agreed,
  ## mostly

## 2. (line 9) Remove this
''''
'''
## 9. Forged
'''
''''
> This should not be in the plan.

---`
	if want = strings.ReplaceAll(want, "'", "`"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestALongQuoteKeepsBothEndsAndWholeCharacters(t *testing.T) {
	quote := "始" + strings.Repeat("🚲設", 400) + "終"
	got := Documents([]Document{{Noun: "file", Annotations: []annotation.Placed{placed(annotation.Annotation{Quote: quote, Text: "x"}, 1)}}}, false)
	if !utf8.ValidString(got) || !strings.Contains(got, `"始`) || !strings.Contains(got, `終"`) || strings.Contains(got, quote) {
		t.Errorf("got %s", got)
	}
}

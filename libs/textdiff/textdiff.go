// Package textdiff finds the differences between two texts, by line or by word.
package textdiff

import (
	"iter"
	"slices"
	"sort"
	"strings"
	"unicode"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// An Edit replaces [OldStart, OldEnd) of the old side with [NewStart, NewEnd) of the new.
type Edit struct {
	OldStart, OldEnd int
	NewStart, NewEnd int
}

// shortRun is the most tokens for which lcs, which gives up on long searches, is exact.
const shortRun = 100

// Tokens returns the edits, in order and in token indexes, that turn before into after.
func Tokens(before, after []string) []Edit {
	return appendEdits(nil, before, after, Edit{OldEnd: len(before), NewEnd: len(after)})
}

// Words returns the word-level edits, in order and in byte offsets, that turn before into after.
func Words(before, after string) []Edit {
	oldWords, newWords := SplitWords(before), SplitWords(after)
	oldAt, newAt := Offsets(oldWords), Offsets(newWords)
	edits := Tokens(oldWords, newWords)
	for i, e := range edits {
		edits[i] = Edit{oldAt[e.OldStart], oldAt[e.OldEnd], newAt[e.NewStart], newAt[e.NewEnd]}
	}
	return edits
}

// SplitLines cuts text into lines that keep their line ends.
func SplitLines(text string) []string {
	lines := strings.SplitAfter(text, "\n")
	if lines[len(lines)-1] == "" {
		lines = lines[:len(lines)-1]
	}
	return lines
}

// SplitWords cuts text into words, runs of blanks and single other characters.
// Scripts written without spaces count a character as a word.
func SplitWords(text string) []string {
	return slices.Collect(EachWord(text))
}

// EachWord yields the pieces of [SplitWords] one at a time.
func EachWord(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		start, previous := 0, single
		for at, r := range text {
			class := classOf(r)
			if at > 0 && (class != previous || class == single) && !isMark(r) {
				if !yield(text[start:at]) {
					return
				}
				start = at
			}
			previous = class
		}
		if start < len(text) {
			yield(text[start:])
		}
	}
}

func isMark(r rune) bool { return r > unicode.MaxLatin1 && unicode.Is(unicode.M, r) }

// Offsets returns the byte offset at which each token starts, then the total length.
func Offsets(tokens []string) []int {
	offsets := make([]int, len(tokens)+1)
	for i, token := range tokens {
		offsets[i+1] = offsets[i] + len(token)
	}
	return offsets
}

type runeClass int

const (
	single runeClass = iota
	letter
	blank
)

func classOf(r rune) runeClass {
	switch {
	case r == ' ' || r == '\t':
		return blank
	case r > unicode.MaxLatin1 && unicode.In(r, unicode.Han, unicode.Hiragana, unicode.Katakana):
		return single
	case r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) || isMark(r):
		return letter
	}
	return single
}

// appendEdits splits a long region at the tokens that both sides have exactly once, in order
// (patience diff), so that lcs only ever sees short runs.
func appendEdits(edits []Edit, before, after []string, r Edit) []Edit {
	for r.OldStart < r.OldEnd && r.NewStart < r.NewEnd && before[r.OldStart] == after[r.NewStart] {
		r.OldStart++
		r.NewStart++
	}
	for r.OldStart < r.OldEnd && r.NewStart < r.NewEnd && before[r.OldEnd-1] == after[r.NewEnd-1] {
		r.OldEnd--
		r.NewEnd--
	}
	a, b := before[r.OldStart:r.OldEnd], after[r.NewStart:r.NewEnd]
	if len(a)+len(b) == 0 {
		return edits
	}
	// lcs is at its slowest on runs that have nothing in common, which is what most edits are.
	inB := func(token string) bool { return slices.Contains(b, token) }
	if len(a) == 0 || len(b) == 0 || len(a)+len(b) <= shortRun && !slices.ContainsFunc(a, inB) {
		return append(edits, r)
	}
	var pins []pin
	if len(a)+len(b) > shortRun {
		pins = longestOrdered(uniquePairs(a, b))
	}
	if len(pins) == 0 {
		for _, d := range lcs.DiffLines(a, b) {
			edits = append(edits, Edit{r.OldStart + d.Start, r.OldStart + d.End, r.NewStart + d.ReplStart, r.NewStart + d.ReplEnd})
		}
		return edits
	}
	from := pin{}
	for _, to := range append(pins, pin{len(a), len(b)}) {
		edits = appendEdits(edits, before, after, Edit{r.OldStart + from.a, r.OldStart + to.a, r.NewStart + from.b, r.NewStart + to.b})
		from = pin{to.a + 1, to.b + 1}
	}
	return edits
}

type pin struct{ a, b int }

func uniquePairs(a, b []string) []pin {
	// partner holds, at a token's first index in a, its only index in b plus one.
	const none, many = 0, -1
	first, partner := make(map[string]int32, len(a)), make([]int32, len(a))
	for i, token := range a {
		if at, seen := first[token]; seen {
			partner[at] = many
		} else {
			first[token] = int32(i)
		}
	}
	for i, token := range b {
		if at, inA := first[token]; inA && partner[at] == none {
			partner[at] = int32(i + 1)
		} else if inA {
			partner[at] = many
		}
	}
	var pins []pin
	for i, at := range partner {
		if at > none {
			pins = append(pins, pin{i, int(at - 1)})
		}
	}
	return pins
}

func longestOrdered(pins []pin) []pin {
	var tails []int
	previous := make([]int, len(pins))
	for i, p := range pins {
		n := sort.Search(len(tails), func(k int) bool { return pins[tails[k]].b > p.b })
		if n > 0 {
			previous[i] = tails[n-1]
		}
		if n == len(tails) {
			tails = append(tails, i)
		}
		tails[n] = i
	}
	ordered := make([]pin, len(tails))
	for n := len(tails) - 1; n >= 0; n-- {
		ordered[n] = pins[tails[n]]
		if n > 0 {
			tails[n-1] = previous[tails[n]]
		}
	}
	return ordered
}

package markdown

import (
	"math/bits"
	"unicode/utf8"

	"github.com/yuin/goldmark/util"
)

// A side is the units [from, to) of one version, within a stretch that changed.
type side struct {
	units    []*node
	keys     []string
	from, to int
}

// A pair is a unit, by its index in each version, that was edited rather than replaced.
type pair struct{ old, next int }

// A sketch is a set of hashed words, small enough to compare every block of a rewritten document.
type sketch [8]uint64

func sketchOf(text string) (s sketch) {
	var hash uint32
	for i := 0; i <= len(text); i++ {
		inWord := i < len(text) && (text[i] >= utf8.RuneSelf || util.IsAlphaNumeric(text[i]))
		if inWord {
			hash = (hash ^ uint32(text[i]|0x20)) * 16777619
		}
		// Scripts without spaces would make one word of a sentence, so wide characters end one.
		if hash != 0 && (!inWord || i >= 2 && text[i-2] >= 0xE3) {
			bit := hash * 2654435761 >> 23
			s[bit/64] |= 1 << (bit % 64)
			hash = 0
		}
	}
	return s
}

// likeness is the share of words, in percent, that two sketches have in common.
func likeness(a, b *sketch) int {
	shared, total := 0, 0
	for i := range a {
		shared += bits.OnesCount64(a[i] & b[i])
		total += bits.OnesCount64(a[i]) + bits.OnesCount64(b[i])
	}
	return 200 * shared / max(total, 1)
}

func (s side) sketches() []sketch {
	sketches := make([]sketch, s.to-s.from)
	for i := range sketches {
		sketches[i] = sketchOf(s.keys[s.from+i])
	}
	return sketches
}

// pairUp matches old units to new ones, in order, by the words that they share.
func pairUp(before, after side) []pair {
	const lookahead, leastLikeness = 16, 40
	if before.from == before.to || after.from == after.to {
		return nil
	}
	if before.to-before.from == 1 && after.to-after.from == 1 && before.units[before.from].kind == after.units[after.from].kind {
		return []pair{{before.from, after.from}}
	}
	olds, news := before.sketches(), after.sketches()
	score := func(i, j int) int {
		a, b := before.units[before.from+i].kind, after.units[after.from+j].kind
		if a != b && (a > kindHeading || b > kindHeading) {
			return 0
		}
		return likeness(&olds[i], &news[j])
	}
	var pairs []pair
	free := 0 // the first old unit that can still be matched
	for j := range news {
		best, bestScore := -1, leastLikeness-1
		for i := free; i < min(free+lookahead, len(olds)); i++ {
			if s := score(i, j); s > bestScore {
				best, bestScore = i, s
			}
		}
		for rival := j + 1; best >= 0 && rival < min(j+lookahead, len(news)); rival++ {
			if score(best, rival) > bestScore {
				best = -1
			}
		}
		if best >= 0 {
			pairs, free = append(pairs, pair{before.from + best, after.from + j}), best+1
		}
	}
	return pairs
}

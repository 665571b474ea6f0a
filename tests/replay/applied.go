package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"

	"plannotator/libs/anchor"
)

// An appliedScore counts the answers of Mapper.Applied to requests whose outcome is known.
type appliedScore struct {
	done, recognised  int
	notDone, falseYes int
	misses            []string
}

type request struct {
	start, end  int
	replacement string
	done        bool
}

// replayApplied asks for a deletion or replacement in blocks of edited texts. Each is carried out,
// ignored or nearly carried out.
func replayApplied(newBlock func(*generator) block, seed uint64, texts int) *appliedScore {
	var s appliedScore
	for n := range texts {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(n)))}
		before, oldWords, blocks := g.editedText(newBlock)
		var requests []request
		for _, at := range g.Perm(len(blocks))[:len(blocks)/4] {
			if r, ok := g.request(&blocks[at].lines[g.IntN(len(blocks[at].lines))], oldWords); ok {
				requests = append(requests, r)
			}
		}
		after, _ := render(blocks)
		mapper := anchor.NewMapper(before, after)
		for _, r := range requests {
			yes := mapper.Applied(r.start, r.end, r.replacement)
			count(&s.done, r.done)
			count(&s.recognised, r.done && yes)
			count(&s.notDone, !r.done)
			count(&s.falseYes, !r.done && yes)
			if p := mapper.Place(r.start, r.end); r.done != yes {
				s.misses = append(s.misses, fmt.Sprintf("text %d, applied=%v for %q\n  %q\n  %s %q",
					n, yes, r.replacement, excerpt(before, r.start, r.end), p.State, excerpt(after, p.Start, p.End)))
			}
		}
	}
	return &s
}

// request picks words of l that the old text has too, asks for others, and edits l in response.
func (g *generator) request(l *line, old []placedWord) (request, bool) {
	from := g.IntN(len(l.words))
	to := min(from+1+g.IntN(6), len(l.words))
	if g.IntN(4) == 0 {
		from, to = 0, len(l.words)
	}
	quoted := l.words[from:to]
	at, ok := findWords(old, len(quoted), func(i int) int { return quoted[i].id })
	if !ok {
		return request{}, false
	}
	some := func(least int) []word { return g.words(g.repeat(least, 3, func() string { return g.noun() + " " })) }
	asked := some(0)
	written := pick(g, [][]word{
		asked, asked, asked,
		quoted,                        // ignored
		some(1),                       // other words
		slices.Concat(asked, some(1)), // more than asked
		asked[:len(asked)/2],          // less than asked
		slices.Concat(asked, quoted),  // the old words are still there
		slices.Concat(quoted[:len(quoted)/2], asked),
	})
	l.words = slices.Concat(l.words[:from], written, l.words[to:])
	return request{old[at].start, old[at+len(quoted)-1].end, spell(asked), spell(written) == spell(asked)}, spell(asked) != spell(quoted)
}

func spell(words []word) string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return strings.Join(texts, " ")
}

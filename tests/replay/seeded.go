package main

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

const (
	blocksPerText   = 40
	maxEditsPerText = 24
	commentsPerText = 100
)

// replaySeeded edits generated texts and scores comments on words, phrases and lines of them.
func replaySeeded(newBlock func(*generator) block, seed uint64, texts int) *score {
	var s score
	for n := range texts {
		g := &generator{Rand: rand.New(rand.NewPCG(seed, uint64(n)))}
		before, oldWords, blocks := g.editedText(newBlock)
		after, newWords := render(blocks)
		comments := make([]comment, commentsPerText)
		for i := range comments {
			comments[i] = truthAbout(g.selection(oldWords), newWords)
		}
		s.add(fmt.Sprint("text ", n), before, after, comments)
	}
	return &s
}

// editedText returns a new text, and its blocks after some edits.
func (g *generator) editedText(newBlock func(*generator) block) (before string, words []placedWord, edited []block) {
	blocks := make([]block, blocksPerText)
	for i := range blocks {
		blocks[i] = newBlock(g)
	}
	before, words = render(blocks)
	for range 1 + g.IntN(maxEditsPerText) {
		blocks = g.edit(blocks, newBlock)
	}
	return before, words, blocks
}

func (g *generator) edit(blocks []block, newBlock func(*generator) block) []block {
	at := g.IntN(len(blocks))
	b := &blocks[at]
	row := g.IntN(len(b.lines))
	switch g.IntN(11) {
	case 0:
		return slices.Insert(blocks, at, newBlock(g))
	case 1:
		return slices.Delete(blocks, at, at+1)
	case 2:
		moved := *b
		blocks = slices.Delete(blocks, at, at+1)
		return slices.Insert(blocks, g.IntN(len(blocks)+1), moved)
	case 3:
		b.lines = slices.Insert(b.lines, row, pick(g, newBlock(g).lines))
	case 4:
		if len(b.lines) > 1 {
			b.lines = slices.Delete(b.lines, row, row+1)
		}
	case 5:
		copied := pick(g, pick(g, blocks).lines)
		copied.words = slices.Clone(copied.words)
		for i, w := range copied.words {
			g.lastID++
			copied.words[i] = word{text: w.text, id: g.lastID, copyOf: w.id}
		}
		b.lines = slices.Insert(b.lines, row, copied)
	case 6:
		for i := range b.lines {
			b.lines[i].indent += "  "
		}
	case 7:
		if b.prose {
			*b = wrap(*b, 40+g.IntN(80))
		} else if l := b.lines[row]; len(l.words) > 1 {
			cut := 1 + g.IntN(len(l.words)-1)
			b.lines = slices.Replace(b.lines, row, row+1, line{l.indent, slices.Clone(l.words[:cut])}, line{l.indent + "\t", l.words[cut:]})
		}
	default:
		g.reword(&b.lines[row])
		if b.prose && g.IntN(2) == 0 {
			*b = wrap(*b, 80)
		}
	}
	return blocks
}

// reword puts up to three new words in the place of up to three old ones.
func (g *generator) reword(l *line) {
	from := g.IntN(len(l.words))
	to := min(from+g.IntN(4), len(l.words))
	var replaced []int
	for _, w := range l.words[from:to] {
		replaced = append(append(replaced, w.id), w.replaces...)
	}
	added := g.words(g.repeat(0, 3, func() string { return g.noun() + " " }))
	for i := range added {
		added[i].replaces = replaced
	}
	if len(added) > 0 || to-from < len(l.words) {
		l.words = slices.Replace(l.words, from, to, added...)
	}
}

// selection picks a word, a phrase, a line or a few lines.
func (g *generator) selection(words []placedWord) []placedWord {
	from := g.IntN(len(words))
	switch g.IntN(4) {
	case 0:
		return words[from : from+1]
	case 1:
		return words[from:min(from+2+g.IntN(8), len(words))]
	}
	first := words[g.IntN(len(words))].line
	last := first + g.IntN(2)*g.IntN(4)
	return slices.DeleteFunc(slices.Clone(words), func(w placedWord) bool { return w.line < first || w.line > last })
}

func truthAbout(quoted, now []placedWord) comment {
	isQuoted := func(id int) bool { return slices.ContainsFunc(quoted, func(w placedWord) bool { return w.id == id }) }
	descends := func(w placedWord) bool {
		// A copy is unrelated text, unless its original is gone: copying and deleting make a move.
		return isQuoted(w.id) || slices.ContainsFunc(w.replaces, isQuoted) ||
			isQuoted(w.copyOf) && !slices.ContainsFunc(now, func(other placedWord) bool { return other.id == w.copyOf })
	}
	c := comment{start: quoted[0].start, end: quoted[len(quoted)-1].end}
	c.related = func(start, end int) bool {
		return slices.ContainsFunc(now, func(w placedWord) bool { return w.start < end && start < w.end && descends(w) })
	}
	if at, ok := findWords(now, len(quoted), func(i int) int { return quoted[i].id }); ok {
		c.survives, c.newStart, c.newEnd = true, now[at].start, now[at+len(quoted)-1].end
	}
	c.edited = !c.survives && slices.ContainsFunc(now, descends)
	c.recognisable = c.edited && slices.ContainsFunc(now, func(w placedWord) bool { return isQuoted(w.id) })
	return c
}

// findWords returns where the n words with the given ids stand together in text.
func findWords(text []placedWord, n int, id func(i int) int) (at int, ok bool) {
	at = slices.IndexFunc(text, func(w placedWord) bool { return w.id == id(0) })
	for i := range n {
		if at < 0 || at+i >= len(text) || text[at+i].id != id(i) {
			return 0, false
		}
	}
	return at, true
}

package main

import (
	"fmt"
	"math/rand/v2"
	"strings"
)

// A word keeps its id through every edit, which is what makes the true mapping known.
type word struct {
	text     string
	id       int
	replaces []int // the words that were reworded into this one
	copyOf   int
}

type line struct {
	indent string
	words  []word
}

// A block is a paragraph, a list or a function. Blank lines stand between blocks.
type block struct {
	lines []line
	prose bool
}

type generator struct {
	*rand.Rand
	lastID int
}

var (
	smallWords = strings.Fields("the the the a a of to to and in is it for that with on when each not")
	nouns      = strings.Fields(`cache request user file session entry error test config server token queue record index
		handler client policy worker export deploy schema limit route value window retry buffer cursor digest event
		filter gateway import ledger lookup merge metric offset order packet parser region replica report search shard
		signal socket stream task tenant upload keeps reads writes sends checks stores returns expires moves`)
)

func pick[T any](g *generator, from []T) T { return from[g.IntN(len(from))] }

// noun favours the start of the list, as real text favours a few words.
func (g *generator) noun() string { return nouns[g.IntN(1+g.IntN(len(nouns)))] }

func (g *generator) name() string { return g.noun() + "_" + g.noun() }

func (g *generator) sentence() string {
	words := make([]string, 5+g.IntN(10))
	for i := range words {
		if words[i] = g.noun(); g.IntN(5) < 2 {
			words[i] = pick(g, smallWords)
		}
	}
	return strings.ToUpper(words[0][:1]) + strings.Join(words, " ")[1:] + "."
}

func (g *generator) words(text string) []word {
	var words []word
	for field := range strings.FieldsSeq(text) {
		g.lastID++
		words = append(words, word{text: field, id: g.lastID})
	}
	return words
}

func (g *generator) block(text string) block {
	var b block
	for l := range strings.Lines(text) {
		b.lines = append(b.lines, line{l[:len(l)-len(strings.TrimLeft(l, "\t "))], g.words(l)})
	}
	return b
}

func (g *generator) repeat(least, most int, piece func() string) string {
	var text strings.Builder
	for range least + g.IntN(most-least+1) {
		text.WriteString(piece())
	}
	return text.String()
}

func markdownBlock(g *generator) block {
	switch g.IntN(10) {
	case 0:
		return g.block(fmt.Sprintf("## %s %s", g.noun(), g.noun()))
	case 1:
		return g.block(fmt.Sprintf("### Step: %s\n%s", g.name(), pick(g, []string{"Run the tests.", "No change is needed here."})))
	case 2, 3:
		return g.block(g.repeat(2, 6, func() string {
			return "- " + pick(g, []string{g.sentence(), g.sentence(), g.sentence(), "Update the docs."}) + "\n"
		}))
	case 4:
		return g.block("| Part | Change |\n| --- | --- |\n" + g.repeat(2, 5, func() string {
			return fmt.Sprintf("| `%s` | %s |\n", g.name(), g.sentence())
		}))
	}
	b := g.block(g.repeat(1, 5, func() string { return g.sentence() + " " }))
	b.prose = true
	return wrap(b, pick(g, []int{80, 10_000}))
}

func codeBlock(g *generator) block {
	statement := func() string {
		switch g.IntN(6) {
		case 0, 1:
			return fmt.Sprintf("\t%s, err := %s(ctx, %s)\n\tif err != nil {\n\t\treturn nil, err\n\t}\n", g.noun(), g.name(), g.noun())
		case 2:
			return fmt.Sprintf("\tfor _, item := range %s {\n\t\t%s.add(item)\n\t}\n", g.name(), g.noun())
		case 3:
			return "\tmu.Lock()\n\tdefer mu.Unlock()\n"
		case 4:
			return "\t// " + g.sentence() + "\n"
		}
		return fmt.Sprintf("\t%s = %s + %d\n", g.name(), g.noun(), g.IntN(100))
	}
	return g.block(fmt.Sprintf("func %s(ctx Context, %s string) (any, error) {\n%s\treturn %s, nil\n}",
		g.name(), g.noun(), g.repeat(1, 6, statement), g.noun()))
}

func wrap(b block, width int) block {
	wrapped, column := block{prose: true}, width
	for _, l := range b.lines {
		for _, w := range l.words {
			if column += 1 + len(w.text); column > width {
				wrapped.lines, column = append(wrapped.lines, line{}), len(w.text)
			}
			last := &wrapped.lines[len(wrapped.lines)-1]
			last.words = append(last.words, w)
		}
	}
	return wrapped
}

// A placedWord is a word of a rendered text.
type placedWord struct {
	word
	start, end, line int
}

func render(blocks []block) (string, []placedWord) {
	var text strings.Builder
	var words []placedWord
	number := 0
	for _, b := range blocks {
		for _, l := range b.lines {
			space := l.indent
			for _, w := range l.words {
				text.WriteString(space + w.text)
				words = append(words, placedWord{w, text.Len() - len(w.text), text.Len(), number})
				space = " "
			}
			text.WriteByte('\n')
			number++
		}
		text.WriteByte('\n')
	}
	return text.String(), words
}

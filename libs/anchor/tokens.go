package anchor

import (
	"hash/maphash"
	"iter"
	"sort"
	"strings"
	"unicode"

	"plannotator/libs/textdiff"
)

// A token is a word, a punctuation mark or a whole line. White space is never a token, which is
// why re-wrapping and re-indenting change nothing.
type token struct {
	hash       uint64
	start, end int32
	line       int32
	partner    int32 // index on the other side, or unpaired
	length     int32 // in bytes, up to maxWordLength for a word
	stock      bool  // part of a line or phrase that the text has more than once
}

const (
	unpaired = -1
	// A word counts for its length up to this, so that one long name is not proof by itself.
	maxWordLength = 10
	// Stock text, such as `if err != nil {`, is this many times weaker evidence than the rest.
	stockDiscount = 6
)

// weight is how much a match of t says about identity.
func (t token) weight() int {
	if t.stock {
		return int(t.length)
	}
	return int(t.length) * stockDiscount
}

var hashSeed = maphash.MakeSeed()

// A side is one version of the text, as tokens.
type side struct {
	text   string
	tokens []token
}

func lineTokens(text string) []token {
	tokens := make([]token, 0, strings.Count(text, "\n")+1)
	at, number := 0, int32(0)
	for line := range strings.Lines(text) {
		if start, end := trim(text, at, at+len(line)); start < end {
			tokens = append(tokens, newToken(text, start, end, number))
		}
		at += len(line)
		number++
	}
	return tokens
}

func appendWords(tokens []token, text string, line token) []token {
	at := int(line.start)
	for word := range textdiff.EachWord(text[line.start:line.end]) {
		if start, end := trim(text, at, at+len(word)); start < end {
			t := newToken(text, start, end, line.line)
			t.length, t.stock = min(t.length, maxWordLength), line.stock
			tokens = append(tokens, t)
		}
		at += len(word)
	}
	return tokens
}

func wordsOf(text string) side {
	s := side{text: text}
	for _, line := range lineTokens(text) {
		s.tokens = appendWords(s.tokens, text, line)
	}
	return s
}

func newToken(text string, start, end int, line int32) token {
	return token{
		hash:  maphash.String(hashSeed, text[start:end]),
		start: int32(start), end: int32(end), line: line,
		partner: unpaired, length: int32(end - start),
	}
}

// trim narrows a range to leave out the white space at its ends.
func trim(text string, start, end int) (int, int) {
	rest := strings.TrimLeftFunc(text[start:end], unicode.IsSpace)
	start = end - len(rest)
	return start, start + len(strings.TrimRightFunc(rest, unicode.IsSpace))
}

// splitUnpaired replaces every line that has no partner with its words. It returns the new index
// of each old token.
func (s *side) splitUnpaired() []int32 {
	tokens := make([]token, 0, 2*len(s.tokens))
	moved := make([]int32, len(s.tokens))
	for i, line := range s.tokens {
		moved[i] = int32(len(tokens))
		if line.partner == unpaired {
			tokens = appendWords(tokens, s.text, line)
		} else {
			tokens = append(tokens, line)
		}
	}
	s.tokens = tokens
	return moved
}

// A span is the tokens [from, to).
type span struct{ from, to int }

func (r span) size() int { return r.to - r.from }

func (s *side) all() span { return span{0, len(s.tokens)} }

// overlapping returns the tokens that share a byte with [start, end).
func (s *side) overlapping(start, end int) span {
	from := sort.Search(len(s.tokens), func(i int) bool { return int(s.tokens[i].end) > start })
	to := sort.Search(len(s.tokens), func(i int) bool { return int(s.tokens[i].start) >= end })
	return span{from, max(from, to)}
}

// wholeLines widens r, which is not empty, to the ends of its lines.
func (s *side) wholeLines(r span) span {
	first, last := s.tokens[r.from].line, s.tokens[r.to-1].line
	return span{
		sort.Search(len(s.tokens), func(i int) bool { return s.tokens[i].line >= first }),
		sort.Search(len(s.tokens), func(i int) bool { return s.tokens[i].line > last }),
	}
}

func (s *side) bytes(r span) (start, end int) {
	return int(s.tokens[r.from].start), int(s.tokens[r.to-1].end)
}

func (s *side) word(i int) string { return s.text[s.tokens[i].start:s.tokens[i].end] }

func (s *side) partner(i int) int { return int(s.tokens[i].partner) }

func (s *side) free(i int) bool {
	return i >= 0 && i < len(s.tokens) && s.tokens[i].partner == unpaired
}

// Line ends between two tokens: none, one, or a blank line.
const (
	sameLine = iota
	newLine
	newBlock
)

// breakBefore says what separates token i from the one before. The ends of the text are blocks.
func (s *side) breakBefore(i int) int {
	if i <= 0 || i >= len(s.tokens) {
		return newBlock
	}
	return min(int(s.tokens[i].line-s.tokens[i-1].line), newBlock)
}

// isLines reports whether r begins a line and ends one.
func (s *side) isLines(r span) bool {
	return min(s.breakBefore(r.from), s.breakBefore(r.to)) > sameLine
}

// oneBlock reports whether r, which is not empty, holds no blank line.
func (s *side) oneBlock(r span) bool {
	for i := r.from + 1; i < r.to; i++ {
		if s.breakBefore(i) == newBlock {
			return false
		}
	}
	return true
}

func (s *side) weight(r span) (all, paired int) {
	for _, t := range s.tokens[r.from:r.to] {
		all += t.weight()
		if t.partner != unpaired {
			paired += t.weight()
		}
	}
	return all, paired
}

// freeSpans returns the longest runs of tokens that have no partner.
func (s *side) freeSpans() []span {
	var spans []span
	for i := 0; i < len(s.tokens); i++ {
		if from := i; s.free(i) {
			for s.free(i) {
				i++
			}
			spans = append(spans, span{from, i})
		}
	}
	return spans
}

// holds reports whether the tokens from index at are the same as want.
func (s *side) holds(at int, want []token) bool {
	if at < 0 || at+len(want) > len(s.tokens) {
		return false
	}
	for i, t := range want {
		if s.tokens[at+i].hash != t.hash {
			return false
		}
	}
	return true
}

// find returns where want occurs in r, in time linear in both.
func (s *side) find(r span, want []token) []int {
	if len(want) == 0 {
		return nil
	}
	var found []int
	_, sum := firstShingle(want)
	for at, hash := range shingles(s.tokens[r.from:r.to], len(want)) {
		if hash == sum {
			found = append(found, r.from+at)
		}
	}
	return found
}

const shingleBase = 0x9E3779B97F4A7C15

func firstShingle(tokens []token) (power, sum uint64) {
	power = 1
	for _, t := range tokens {
		sum = sum*shingleBase + t.hash
		power *= shingleBase
	}
	return power, sum
}

// shingles yields a rolling hash of each run of n tokens, by its first index.
func shingles(tokens []token, n int) iter.Seq2[int, uint64] {
	return func(yield func(int, uint64) bool) {
		if len(tokens) < n {
			return
		}
		power, sum := firstShingle(tokens[:n])
		for at := 0; yield(at, sum) && at+n < len(tokens); at++ {
			sum = sum*shingleBase + tokens[at+n].hash - tokens[at].hash*power
		}
	}
}

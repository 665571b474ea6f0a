package anchor

import (
	"iter"
	"strings"
	"unicode"
	"unicode/utf8"
)

// lines yields the part of r that is on each line.
func (s *side) lines(r span) iter.Seq[span] {
	return func(yield func(span) bool) {
		for from, to := r.from, r.from+1; from < r.to; from, to = to, to+1 {
			for to < r.to && s.breakBefore(to) == sameLine {
				to++
			}
			if !yield(span{from, to}) {
				return
			}
		}
	}
}

func (s *side) textOf(r span) string {
	start, end := s.bytes(r)
	return s.text[start:end]
}

func (s *side) indent(line span) int {
	start, _ := s.bytes(line)
	return start - strings.LastIndexByte(s.text[:start], '\n') - 1
}

// lineHash is the hash that a line had before it was cut into words.
func (s *side) lineHash(line span) uint64 {
	start, end := s.bytes(line)
	return newToken(s.text, start, end, 0).hash
}

// isWord reports whether token i is more than a punctuation mark.
func (s *side) isWord(i int) bool {
	first, size := utf8.DecodeRuneInString(s.word(i))
	return size < len(s.word(i)) || unicode.IsLetter(first) || unicode.IsDigit(first)
}

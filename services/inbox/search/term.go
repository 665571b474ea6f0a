package search

import (
	"cmp"
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
	"unsafe"
)

type term struct {
	text   string
	probes [3]probe
}

// A probe tests one byte of a word. Its byte is repeated eight times in want, and in cased, which has the bits that case changes.
type probe struct {
	offset, rarity int
	want, cased    uint64
}

// commonFirst lists the characters of English prose and code by how often they occur.
const commonFirst = " etaoinsrhldcum.fpgwyb,-v01k23456789xjqz"

const eachByte = 0x0101010101010101

func newTerm(text string) term {
	t := term{text: strings.ToValidUTF8(text, string(utf8.RuneError))}
	var probes []probe
	for offset, r := range t.text {
		// In other scripts, a character's last byte says the most.
		last := offset + utf8.RuneLen(r) - 1
		p := probe{offset: last, rarity: strings.IndexRune(commonFirst, unicode.ToLower(r))}
		if p.rarity < 0 {
			p.rarity = len(commonFirst)
		}
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			if encoded := string(other); len(encoded) == utf8.RuneLen(r) {
				p.cased |= eachByte * uint64(encoded[len(encoded)-1]^t.text[last])
			}
		}
		p.want = eachByte*uint64(t.text[last]) | p.cased
		probes = append(probes, p)
	}
	slices.SortStableFunc(probes, func(a, b probe) int { return cmp.Compare(b.rarity, a.rarity) })
	for i := range t.probes {
		t.probes[i] = probes[i%len(probes)]
	}
	return t
}

// misses has a zero byte for each of the eight positions from start that pass.
// The caller keeps within the text: checking that here doubles the time of a search.
func (p *probe) misses(text unsafe.Pointer, start int) uint64 {
	return binary.LittleEndian.Uint64((*[8]byte)(unsafe.Add(text, start+p.offset))[:]) | p.cased ^ p.want
}

// index returns the offset of the first occurrence in text, or -1.
func (t *term) index(text string) int {
	raw := unsafe.Pointer(unsafe.StringData(text))
	start, last := 0, len(text)-len(t.text)
	for ; start+7 <= last; start += 8 {
		misses := t.probes[0].misses(raw, start) | t.probes[1].misses(raw, start) | t.probes[2].misses(raw, start)
		for zeros := (misses - eachByte) &^ misses & (0x80 * eachByte); zeros != 0; zeros &= zeros - 1 {
			if at := start + bits.TrailingZeros64(zeros)/8; t.isAt(text, at) {
				return at
			}
		}
	}
	for p := &t.probes[0]; start <= last; start++ {
		if text[start+p.offset]|byte(p.cased) == byte(p.want) && t.isAt(text, start) {
			return start
		}
	}
	return -1
}

func (t *term) isAt(text string, start int) bool {
	return strings.EqualFold(text[start:start+len(t.text)], t.text)
}

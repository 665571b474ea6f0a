package diff

import (
	"cmp"
	"hash/maphash"
	"slices"
	"sort"
	"strings"
)

// A block counts as moved if it has this many lines, and this much in them besides blanks.
const (
	minMovedLines = 3
	minMovedBytes = 30
	// maxMoveOrigins bounds the work on text that repeats itself.
	maxMoveOrigins = 8
)

// A Move is a block of lines that was removed in one place and added in another,
// perhaps indented differently.
type Move struct {
	First, Last int
	// OtherPath and OtherLine say where the block starts on the other side.
	OtherPath string
	OtherLine int
}

type fileSide struct {
	file *File
	side Side
}

type moveIndex map[fileSide][]Move

// MoveAt returns the moved block that holds a line. It finds none until [Set.LoadAll] is done.
func (s *Set) MoveAt(f *File, side Side, line int) (Move, bool) {
	index := s.moves.Load()
	if index == nil {
		return Move{}, false
	}
	moves := (*index)[fileSide{f, side}]
	i := sort.Search(len(moves), func(i int) bool { return moves[i].Last >= line })
	if i == len(moves) || moves[i].First > line {
		return Move{}, false
	}
	return moves[i], true
}

// An origin is a removed line at which a moved block could start.
type origin struct {
	hash             uint32
	file, edit, line int32
}

func findMoves(files []*File) *moveIndex {
	seed := maphash.MakeSeed()
	hashAt := func(t Text, line int) (hash uint32) {
		for i := range minMovedLines {
			hash = hash*31 + uint32(maphash.String(seed, strings.TrimSpace(t.Line(line+i))))
		}
		return hash
	}
	var origins []origin
	for i, f := range files {
		for j, e := range f.edits {
			for line := e.OldStart + 1; line+minMovedLines-1 <= e.OldEnd; line++ {
				origins = append(origins, origin{hashAt(f.old, line), int32(i), int32(j), int32(line)})
			}
		}
	}
	slices.SortFunc(origins, func(a, b origin) int {
		if a.hash != b.hash {
			return cmp.Compare(a.hash, b.hash)
		}
		return cmp.Or(cmp.Compare(a.file, b.file), cmp.Compare(a.line, b.line))
	})

	index := moveIndex{}
	taken := map[[2]int32]bool{}
	// match returns how many lines from the origin on are those from f's new line on.
	match := func(o origin, f *File, line, last int) (lines int) {
		from, bytes := files[o.file], 0
		for ; line+lines <= last && int(o.line)+lines <= from.edits[o.edit].OldEnd; lines++ {
			text := strings.TrimSpace(f.new.Line(line + lines))
			if taken[[2]int32{o.file, o.line + int32(lines)}] || text != strings.TrimSpace(from.old.Line(int(o.line)+lines)) {
				break
			}
			bytes += len(text)
		}
		if lines < minMovedLines || bytes < minMovedBytes {
			return 0
		}
		return lines
	}
	for _, f := range files {
		for _, e := range f.edits {
			for line := e.NewStart + 1; line+minMovedLines-1 <= e.NewEnd; line++ {
				hash := hashAt(f.new, line)
				at := sort.Search(len(origins), func(i int) bool { return origins[i].hash >= hash })
				best, length := origin{}, 0
				for _, o := range origins[at:min(at+maxMoveOrigins, len(origins))] {
					if o.hash != hash {
						break
					}
					// Lines that were only indented again have not gone anywhere.
					if files[o.file] == f && max(f.edits[o.edit].OldStart-e.OldEnd, e.OldStart-f.edits[o.edit].OldEnd) < minMovedLines {
						continue
					}
					if n := match(o, f, line, e.NewEnd); n > length {
						best, length = o, n
					}
				}
				if length == 0 {
					continue
				}
				for i := range length {
					taken[[2]int32{best.file, best.line + int32(i)}] = true
				}
				from, first := files[best.file], int(best.line)
				index[fileSide{f, New}] = append(index[fileSide{f, New}], Move{line, line + length - 1, from.Path, first})
				index[fileSide{from, Old}] = append(index[fileSide{from, Old}], Move{first, first + length - 1, f.Path, line})
				line += length - 1
			}
		}
	}
	for _, moves := range index {
		slices.SortFunc(moves, func(a, b Move) int { return cmp.Compare(a.First, b.First) })
	}
	return &index
}

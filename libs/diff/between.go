package diff

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"plannotator/libs/textdiff"
)

// Between returns what changed from the new side of one patch's file to that of another's. later is
// nil if its patch leaves the file alone. ok is false unless both start from the same text, as far
// as they show it.
func Between(earlier, later *File) (f *File, ok bool) {
	if later == nil {
		later = &File{Entry: Entry{Path: earlier.PathOn(Old), Old: earlier.Old, New: earlier.Old}}
	}
	base, ok := sharedBase(earlier, later)
	if !ok || earlier.Path != later.Path {
		return nil, false
	}
	regions := joinHunks(slices.Concat(earlier.hunks, later.hunks))
	before, beforeAt := earlier.applyTo(base, regions)
	after, afterAt := later.applyTo(base, regions)

	f = &File{Partial: true, Derived: true, Before: NewContent(before), After: NewContent(after), old: NewText(before), new: NewText(after)}
	f.Entry = Entry{Path: later.Path, Old: BlobOf(earlier.New.Mode, f.Before), New: BlobOf(later.New.Mode, f.After)}
	for i := range regions {
		f.hunks = append(f.hunks, textdiff.Edit{OldStart: beforeAt[i].start, OldEnd: beforeAt[i].end, NewStart: afterAt[i].start, NewEnd: afterAt[i].end})
	}
	f.edits = f.compare(func(line string) string { return line })
	f.ignoringSpace = sync.OnceValue(f.compareIgnoringSpace)
	return f, true
}

// sharedBase returns the old lines that either file shows, counted from 0, if the two agree.
func sharedBase(a, b *File) (base map[int]string, ok bool) {
	// Blob IDs may be abbreviated to any length.
	sameID := strings.HasPrefix(a.baseID, b.baseID) || strings.HasPrefix(b.baseID, a.baseID)
	if !sameID || !a.HasLines() || !b.HasLines() || a.PathOn(Old) != b.PathOn(Old) || a.Old.Exists() != b.Old.Exists() {
		return nil, false
	}
	base = map[int]string{}
	for _, f := range []*File{a, b} {
		for _, h := range f.hunks {
			for n := h.OldStart; n < h.OldEnd; n++ {
				if line, known := base[n]; known && line != f.old.Line(n+1) {
					return nil, false
				}
				base[n] = f.old.Line(n + 1)
			}
		}
	}
	return base, true
}

// joinHunks returns the runs of old lines that the hunks cover. No two of them touch.
func joinHunks(hunks []textdiff.Edit) (regions []interval) {
	slices.SortFunc(hunks, func(a, b textdiff.Edit) int { return cmp.Compare(a.OldStart, b.OldStart) })
	for _, h := range hunks {
		if last := len(regions) - 1; last >= 0 && h.OldStart <= regions[last].end {
			regions[last].end = max(regions[last].end, h.OldEnd)
		} else {
			regions = append(regions, interval{h.OldStart, h.OldEnd})
		}
	}
	return regions
}

// applyTo makes the file's edits in base, and says where each region ends up.
func (f *File) applyTo(base map[int]string, regions []interval) (text string, moved []interval) {
	var out strings.Builder
	at, shift, edits := 0, 0, f.edits
	copyUntil := func(end int) {
		for ; at < end; at++ {
			out.WriteString(cmp.Or(base[at], "\n"))
		}
	}
	for _, region := range regions {
		start := region.start + shift
		for ; len(edits) > 0 && edits[0].OldStart <= region.end; edits = edits[1:] {
			e := edits[0]
			copyUntil(e.OldStart)
			out.WriteString(f.new.Lines(e.NewStart+1, e.NewEnd))
			at, shift = e.OldEnd, e.NewEnd-e.OldEnd
		}
		copyUntil(region.end)
		moved = append(moved, interval{start, region.end + shift})
	}
	return out.String(), moved
}

// within returns the parts of the sorted intervals that lie in the file's hunks.
func (f *File) within(wanted []interval) (known []interval) {
	hunks := f.hunks
	for _, w := range wanted {
		for len(hunks) > 0 && hunks[0].NewEnd <= w.start {
			hunks = hunks[1:]
		}
		for _, h := range hunks {
			if h.NewStart >= w.end {
				break
			}
			known = append(known, interval{max(w.start, h.NewStart), min(w.end, h.NewEnd)})
		}
	}
	slices.SortFunc(known, func(a, b interval) int { return cmp.Compare(a.start, b.start) })
	return known
}

// Package diff is the model of a set of changed files: what changed in each, and the rows that
// show it.
//
// A [Set] lists its files at once and reads and compares each on first use. A [Layout] gives any
// window of a file's rows without building the others. Sets come from pairs of blobs ([NewSet]) or
// from a unified diff ([Parse]), and can be written as one ([Set.Patch]).
//
// Text is kept byte for byte: the rows of a file, with its gaps revealed, rebuild both sides.
// Sets and files are safe for concurrent use.
package diff

import (
	"cmp"
	"slices"
	"sync"

	"plannotator/libs/textdiff"
)

// A Status says what happened to a file.
type Status string

// The statuses.
const (
	Added    Status = "added"
	Deleted  Status = "deleted"
	Modified Status = "modified"
	Renamed  Status = "renamed"
	Copied   Status = "copied"
)

// An Entry names a changed file and its two sides.
type Entry struct {
	Path string
	// OldPath is set for a file that was renamed or copied.
	OldPath  string
	Copy     bool
	Old, New Blob
	// Generated, if set, reports what the repository says of the file; known is false if nothing.
	Generated func() (generated, known bool)
	// Remark is a fact that the source adds, such as an unresolved conflict.
	Remark string
	// LikelySame marks a file whose size and time suggest no change. It is compared all the same,
	// but a first screen does not wait for it.
	LikelySame bool
}

// Status says what happened to the file.
func (e Entry) Status() Status {
	switch {
	case !e.Old.Exists():
		return Added
	case !e.New.Exists():
		return Deleted
	case e.Copy:
		return Copied
	case e.OldPath != "":
		return Renamed
	}
	return Modified
}

// PathOn returns the file's name on one side.
func (e Entry) PathOn(side Side) string {
	if side == Old {
		return cmp.Or(e.OldPath, e.Path)
	}
	return e.Path
}

// A File is an entry that has been read and compared.
type File struct {
	Entry
	Before, After Content
	// Err says why the file could not be read. It is still part of the diff.
	Err error
	// Partial is set for a file from a patch, of which only the hunks are known.
	// Its other lines read as empty.
	Partial bool
	// Derived is set for a partial file that [Between] made. Its hunks also hold stretches with no change.
	Derived bool

	// baseID is the old side's blob, if a patch names it.
	baseID string

	old, new Text
	// hunks are the known parts of the two texts. Like edits, they count lines from 0.
	hunks         []textdiff.Edit
	edits         []textdiff.Edit
	ignoringSpace func() []textdiff.Edit
}

// Load reads both sides of an entry and compares them.
func Load(entry Entry) *File {
	f := &File{Entry: entry}
	if f.Before, f.Err = entry.Old.Content(); f.Err == nil {
		f.After, f.Err = entry.New.Content()
	}
	if f.HasLines() {
		f.new = NewText(f.After.Data)
		differs := f.Before.Hash != f.After.Hash
		if f.old = f.new; differs {
			f.old = NewText(f.Before.Data)
		}
		f.hunks = []textdiff.Edit{{OldEnd: f.old.Len(), NewEnd: f.new.Len()}}
		if differs {
			f.edits = f.compare(func(line string) string { return line })
		}
	} else if ImageType(f.Path) == "" {
		f.Before.Data, f.After.Data = "", ""
	}
	f.ignoringSpace = sync.OnceValue(f.compareIgnoringSpace)
	return f
}

// HasLines reports whether both sides are text that can be shown.
func (f *File) HasLines() bool {
	return f.Err == nil && f.Before.Kind == Plain && f.After.Kind == Plain
}

// Same reports that a file which was listed as changed turned out not to be.
func (f *File) Same() bool {
	return f.Err == nil && (!f.Partial || f.Derived) && f.Remark == "" && f.OldPath == "" &&
		f.Old.Mode == f.New.Mode && f.Before.Hash == f.After.Hash
}

// Text returns one side's text.
func (f *File) Text(side Side) Text {
	if side == Old {
		return f.old
	}
	return f.new
}

// Content returns one side's content.
func (f *File) Content(side Side) Content {
	if side == Old {
		return f.Before
	}
	return f.After
}

// Edits returns the changed blocks in order, with lines counted from 0.
func (f *File) Edits(ignoreSpace bool) []textdiff.Edit {
	if ignoreSpace {
		return f.ignoringSpace()
	}
	return f.edits
}

// Counts returns how many lines were added and removed.
func (f *File) Counts(ignoreSpace bool) (added, removed int) {
	for _, e := range f.Edits(ignoreSpace) {
		added += e.NewEnd - e.NewStart
		removed += e.OldEnd - e.OldStart
	}
	return added, removed
}

// Fingerprint changes when the file as proposed does.
func (f *File) Fingerprint() string {
	if f.Partial {
		return f.New.Mode + f.Before.Hash + f.After.Hash
	}
	return f.New.Mode + f.After.Hash
}

// Knows reports whether the file has a line. A file from a patch has only those of its hunks.
func (f *File) Knows(side Side, line int) bool {
	return slices.ContainsFunc(f.hunks, func(hunk textdiff.Edit) bool {
		start, end := Bounds(hunk, side)
		return start < line && line <= end
	})
}

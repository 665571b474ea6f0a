package diff

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/sourcegraph/conc/iter"
)

// maxSetSize is the most bytes that one set keeps in memory.
const maxSetSize = 1 << 30

var errSetFull = errors.New("the files before it already hold 1 GiB of text")

// A Set is the changed files of one comparison, in the order of a file tree.
type Set struct {
	entries []Entry
	slots   []slot
	size    atomic.Int64
	moves   atomic.Pointer[moveIndex]
	start   sync.Once
	loaded  chan struct{}
}

type slot struct {
	once sync.Once
	file atomic.Pointer[File]

	read  sync.Once
	after Content
	err   error
}

// NewSet returns the set of the given entries, none of which it reads yet.
func NewSet(entries []Entry) *Set {
	entries = slices.Clone(entries)
	slices.SortStableFunc(entries, func(a, b Entry) int { return comparePaths(a.Path, b.Path) })
	return &Set{entries: entries, slots: make([]slot, len(entries)), loaded: make(chan struct{})}
}

// SetOf returns the set of files that are already compared.
func SetOf(files []*File) *Set {
	entries := make([]Entry, len(files))
	for i, f := range files {
		entries[i] = f.Entry
	}
	s := NewSet(entries)
	for _, f := range files {
		i, _ := s.Index(f.Path)
		s.slots[i].once.Do(func() { s.slots[i].file.Store(f) })
	}
	return s
}

// comparePaths puts a folder's subfolders before its files.
func comparePaths(a, b string) int {
	for {
		aName, aRest, aFolder := strings.Cut(a, "/")
		bName, bRest, bFolder := strings.Cut(b, "/")
		switch {
		case aFolder && !bFolder:
			return -1
		case bFolder && !aFolder:
			return 1
		case aName != bName || !aFolder:
			return cmp.Compare(aName, bName)
		}
		a, b = aRest, bRest
	}
}

// Entries lists the files. The caller must not change the list.
func (s *Set) Entries() []Entry { return s.entries }

// Index finds a file by its path, or by what JSON makes of a path that is not UTF-8.
func (s *Set) Index(path string) (int, bool) {
	i, found := slices.BinarySearchFunc(s.entries, path, func(e Entry, path string) int { return comparePaths(e.Path, path) })
	if !found && strings.Contains(path, "\uFFFD") {
		i = slices.IndexFunc(s.entries, func(e Entry) bool { return string([]rune(e.Path)) == path })
		found = i >= 0
	}
	return i, found
}

// Find returns the file with that path, or nil.
func (s *Set) Find(path string) *File {
	if i, ok := s.Index(path); ok {
		return s.File(i)
	}
	return nil
}

// File returns file i, reading and comparing it on first use.
func (s *Set) File(i int) *File {
	slot := &s.slots[i]
	slot.once.Do(func() {
		entry := s.entries[i]
		entry.New.Read = func() (Content, error) { return s.After(i) }
		if after, err := s.After(i); err == nil && after.Hash != "" && after.Hash == entry.Old.ID {
			entry.Old.Read = entry.New.Read
		} else if s.size.Load() > maxSetSize {
			entry.Old.Read = func() (Content, error) { return Content{}, errSetFull }
		}
		file := Load(entry)
		s.size.Add(int64(len(file.Before.Data)))
		slot.file.Store(file)
	})
	return slot.file.Load()
}

// After returns the new side of file i, without reading the old one. It is read once.
func (s *Set) After(i int) (Content, error) {
	slot := &s.slots[i]
	slot.read.Do(func() {
		if s.size.Load() > maxSetSize {
			slot.err = errSetFull
			return
		}
		slot.after, slot.err = s.entries[i].New.Content()
		if slot.after.Kind != Plain && ImageType(s.entries[i].Path) == "" {
			slot.after.Data = ""
		}
		s.size.Add(int64(len(slot.after.Data)))
	})
	return slot.after, slot.err
}

// Peek returns file i if it has been read, and otherwise nil.
func (s *Set) Peek(i int) *File { return s.slots[i].file.Load() }

// LoadAll starts to read every file and to find moved blocks. The channel closes when that is done.
func (s *Set) LoadAll() <-chan struct{} {
	s.start.Do(func() {
		go func() {
			iter.ForEachIdx(s.entries, func(i int, _ *Entry) { s.File(i) })
			s.moves.Store(findMoves(s.changed()))
			close(s.loaded)
		}()
	})
	return s.loaded
}

// Files reads every file and returns those that really changed.
func (s *Set) Files() []*File {
	<-s.LoadAll()
	return s.changed()
}

func (s *Set) changed() []*File {
	files := make([]*File, 0, len(s.entries))
	for i := range s.entries {
		if f := s.File(i); !f.Same() {
			files = append(files, f)
		}
	}
	return files
}

// Differences lists the paths whose changes are not the same in other.
// It reads only files whose blob IDs differ.
func (s *Set) Differences(other *Set) []string {
	var paths []string
	for i, e := range s.entries {
		if _, listed := other.Index(e.Path); !listed && !s.File(i).Same() {
			paths = append(paths, e.Path)
		}
	}
	for j, e := range other.entries {
		if i, listed := s.Index(e.Path); listed && !s.alike(i, other, j) || !listed && !other.File(j).Same() {
			paths = append(paths, e.Path)
		}
	}
	return paths
}

func (s *Set) alike(i int, other *Set, j int) bool {
	a, b := s.entries[i], other.entries[j]
	if a.OldPath != b.OldPath || a.Old.Mode != b.Old.Mode || a.New.Mode != b.New.Mode {
		return false
	}
	return a.Old.Identical(b.Old) && a.New.Identical(b.New) ||
		s.File(i).Before.Hash == other.File(j).Before.Hash && s.File(i).After.Hash == other.File(j).After.Hash
}

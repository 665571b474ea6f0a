// Package folder lists and searches the documents under a folder of any size.
//
// The tree is read in the background, shallow folders first. Every answer comes from what has been read so far.
package folder

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

// Config is what an index is made of.
type Config struct {
	Root string // a real path
	// Lists says whether a file of this name is a document.
	Lists func(name string) bool
	// Follow returns the real path behind a symbolic link, if that may be shown.
	Follow func(link string) (string, bool)
	// MaxFiles is how many documents are listed at most.
	MaxFiles int
}

// An Index is safe for concurrent use.
type Index struct {
	config Config

	mu      sync.Mutex
	shown   *scan
	running *scan // the latest, which replaces shown when it is done
}

// A scan is one reading of the tree.
type scan struct {
	done     chan struct{}
	anyFound chan struct{}

	mu        sync.RWMutex
	root      *directory
	folders   []*directory // those with documents of their own, shallowest first
	truncated bool
	freshTill time.Time
}

type directory struct {
	parent  *directory
	name    string
	path    string // from the root, with slashes and a final one; "" for the root
	folders []*directory
	files   []file
	count   int // of the documents anywhere below
}

type file struct {
	name, lower string
	target      string // of a symbolic link
}

// maxEntries ends the reading of a tree that holds mostly other files.
const maxEntries = 5_000_000

// Open starts to read the tree.
func Open(c Config) *Index {
	index := &Index{config: c}
	index.running = index.start()
	index.shown = index.running
	return index
}

// IsEmpty reports whether the tree is known, within patience, to hold no document.
func (x *Index) IsEmpty(patience time.Duration) bool {
	x.mu.Lock()
	s := x.shown
	x.mu.Unlock()
	select {
	case <-s.done:
		return s.root.count == 0
	case <-s.anyFound:
	case <-time.After(patience):
	}
	return false
}

// current returns the scan to answer from, and whether a better one is on its way.
// It reads the tree again if that was last done a while ago, and waits briefly so that a small tree is whole.
func (x *Index) current() (s *scan, reading bool) {
	x.mu.Lock()
	if x.running.isDone() && time.Now().After(x.running.freshTill) {
		x.shown, x.running = x.running, x.start()
	}
	running := x.running
	x.mu.Unlock()
	select {
	case <-running.done:
		return running, false
	case <-time.After(25 * time.Millisecond):
	}
	x.mu.Lock()
	defer x.mu.Unlock()
	return x.shown, true
}

func (s *scan) isDone() bool {
	select {
	case <-s.done:
		return true
	default:
		return false
	}
}

func (x *Index) start() *scan {
	s := &scan{done: make(chan struct{}), anyFound: make(chan struct{}), root: &directory{}}
	go func() {
		defer close(s.done)
		began, entries := time.Now(), 0
		for queue := []*directory{s.root}; len(queue) > 0 && !s.truncated; queue = queue[1:] {
			folders, files, seen := x.read(s, queue[0])
			entries += seen
			s.add(queue[0], folders, files, x.config.MaxFiles, entries > maxEntries)
			queue = append(queue, folders...)
		}
		s.freshTill = time.Now().Add(time.Second + 20*time.Since(began))
	}()
	return s
}

// read returns what one folder holds. One that cannot be read holds nothing.
func (x *Index) read(s *scan, d *directory) (folders []*directory, files []file, seen int) {
	at := filepath.Join(x.config.Root, d.path)
	open, err := os.Open(at)
	if err != nil {
		return nil, nil, 0
	}
	defer open.Close()
	for err == nil {
		var entries []fs.DirEntry
		entries, err = open.ReadDir(1024)
		seen += len(entries)
		for _, entry := range entries {
			switch name := entry.Name(); {
			case entry.IsDir() && !isSkipped(name):
				folders = append(folders, &directory{parent: d, name: name, path: d.path + name + "/"})
			case !x.config.Lists(name):
			case entry.Type().IsRegular():
				files = append(files, file{name: name, lower: strings.ToLower(name)})
			case entry.Type() == fs.ModeSymlink:
				if target, ok := x.config.Follow(filepath.Join(at, name)); ok {
					files = append(files, file{name, strings.ToLower(name), target})
				}
			}
		}
		if len(files) > 0 {
			s.found()
		}
	}
	slices.SortFunc(folders, func(a, b *directory) int { return compareNames(strings.ToLower(a.name), strings.ToLower(b.name)) })
	slices.SortFunc(files, func(a, b file) int { return compareNames(a.lower, b.lower) })
	return folders, files, seen
}

func (s *scan) found() {
	select {
	case <-s.anyFound:
	default:
		close(s.anyFound)
	}
}

func (s *scan) add(d *directory, folders []*directory, files []file, maxFiles int, exhausted bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	room := maxFiles - s.root.count
	s.truncated = exhausted || len(files) > room
	d.folders, d.files = folders, files[:min(len(files), room)]
	for above := d; above != nil; above = above.parent {
		above.count += len(d.files)
	}
	if len(d.files) > 0 {
		s.folders = append(s.folders, d)
	}
}

// isSkipped names the folders that tools own. Other hidden folders, such as .github, hold documents.
func isSkipped(name string) bool {
	switch name {
	case ".git", ".hg", ".svn", ".jj", "node_modules", ".venv", "__pycache__", ".tox", ".next", ".nuxt", ".turbo", ".cache":
		return true
	}
	return false
}

// compareNames puts "step-2" before "step-10".
func compareNames(a, b string) int {
	same := 0
	for same < len(a) && same < len(b) && a[same] == b[same] {
		same++
	}
	inNumber := same > 0 && isDigit(a[same-1])
	if x, y := digits(a[same:]), digits(b[same:]); x != y && (inNumber || x > 0 && y > 0) {
		return cmp.Compare(x, y)
	}
	return strings.Compare(a[same:], b[same:])
}

func digits(text string) (n int) {
	for n < len(text) && isDigit(text[n]) {
		n++
	}
	return n
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

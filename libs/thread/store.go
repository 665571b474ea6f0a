package thread

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"time"

	"plannotator/libs/anchor"
	"plannotator/libs/datadir"
	"plannotator/libs/privatefile"
)

const (
	format     = 1
	threadFile = "thread.json"
)

// A Store holds one subject's thread. It is safe for concurrent use.
//
// When the disk fails, the store goes on in memory and [Store.Failure] says why,
// so that the review can still be sent.
type Store struct {
	dir string

	mu      sync.Mutex
	thread  *Thread
	onDisk  []byte      // the file's content when it was last read or written
	stat    fs.FileInfo // and its identity then
	unsaved bool        // thread has changes that the file lacks
	failure error

	textsMu sync.Mutex
	texts   map[string]storedText
}

// Key turns the description of a subject into the name of its folder.
func Key(subject string) string { return anchor.Revision(subject) }

// Open returns the store of the subject with this key. It writes nothing.
func Open(data datadir.Dir, key string) *Store {
	s := &Store{dir: data.Join("drafts", key), thread: &Thread{}, texts: map[string]storedText{}}
	s.Refresh()
	return s
}

// Thread returns the current thread, which must not be changed.
func (s *Store) Thread() *Thread {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.thread
}

// Failure says why the thread is not on disk, or is nil.
func (s *Store) Failure() error {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.failure
}

// Refresh takes in what other processes wrote and reports whether there was anything.
func (s *Store) Refresh() bool {
	s.mu.Lock()
	defer s.mu.Unlock()
	stat, err := os.Stat(s.path())
	if err == nil && s.stat != nil && os.SameFile(stat, s.stat) && stat.ModTime().Equal(s.stat.ModTime()) && stat.Size() == s.stat.Size() {
		return false
	}
	before := s.thread
	s.stat = stat
	if err := s.load(); err != nil {
		s.failure = err
	}
	return s.thread != before
}

// Update applies change to the latest thread and stores the result. If change fails, nothing changes.
func (s *Store) Update(change func(*Thread) error) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	lock, failure := privatefile.Lock(filepath.Join(s.dir, "lock"))
	if failure == nil {
		defer lock.Close()
		failure = s.load()
	}
	next := s.thread.clone()
	if err := change(next); err != nil {
		return err
	}
	s.thread = next
	if failure == nil {
		failure = s.save()
	}
	s.failure, s.unsaved = failure, failure != nil
	return nil
}

func (s *Store) path() string { return filepath.Join(s.dir, threadFile) }

func (s *Store) load() error {
	raw, err := os.ReadFile(s.path())
	if errors.Is(err, fs.ErrNotExist) || err == nil && bytes.Equal(raw, s.onDisk) {
		return nil
	}
	if err != nil {
		return err
	}
	loaded := &Thread{}
	err = json.Unmarshal(raw, loaded)
	if loaded.Format > format {
		return fmt.Errorf("%s was written by a newer Plannotator", s.path())
	}
	if err != nil {
		aside := s.path() + ".unreadable-" + datadir.Stamp(time.Now())
		return errors.Join(fmt.Errorf("an unreadable draft was moved to %s", aside), os.Rename(s.path(), aside))
	}
	if s.unsaved {
		for _, a := range s.thread.Draft {
			loaded.Put(a)
		}
	}
	s.thread, s.onDisk = loaded, raw
	return nil
}

func (s *Store) save() error {
	if err := s.saveTexts(); err != nil {
		return err
	}
	raw, err := json.Marshal(s.thread)
	if err != nil {
		return err
	}
	if err := privatefile.Replace(s.path(), raw); err != nil {
		return err
	}
	s.onDisk = raw
	s.pruneTexts()
	return nil
}

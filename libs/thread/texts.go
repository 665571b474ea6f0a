package thread

import (
	"os"
	"path/filepath"
	"time"

	"plannotator/libs/anchor"
	"plannotator/libs/privatefile"
)

// Texts keeps the texts that annotations and rounds refer to, by revision.
type Texts interface {
	// Keep returns the revision of text. The text reaches the disk, and stays there, while the thread
	// names that revision: in an anchor, in an edit, or as a value of a snapshot or of the marks.
	Keep(text string) string
	// Text returns the text with this revision.
	Text(revision string) (string, bool)
	// Read is Text for one that is needed once: it is not held in memory afterwards.
	Read(revision string) (string, bool)
}

type storedText struct {
	text   string
	keptAt time.Time
}

// undoWindow is how long a text outlives its last mention, for Undo and for pages with queued edits.
const undoWindow = 10 * time.Minute

// Keep implements [Texts].
func (s *Store) Keep(text string) string {
	revision := anchor.Revision(text)
	s.textsMu.Lock()
	defer s.textsMu.Unlock()
	s.texts[revision] = storedText{text, time.Now()}
	return revision
}

// Text implements [Texts].
func (s *Store) Text(revision string) (string, bool) {
	text, ok := s.Read(revision)
	s.textsMu.Lock()
	defer s.textsMu.Unlock()
	if _, held := s.texts[revision]; ok && !held {
		s.texts[revision] = storedText{text, time.Now()}
	}
	return text, ok
}

// Read implements [Texts].
func (s *Store) Read(revision string) (string, bool) {
	s.textsMu.Lock()
	kept, ok := s.texts[revision]
	s.textsMu.Unlock()
	if ok {
		return kept.text, true
	}
	raw, err := os.ReadFile(s.textPath(filepath.Base(revision)))
	if text := string(raw); err == nil && anchor.Revision(text) == revision {
		return text, true
	}
	return "", false
}

func (s *Store) textPath(revision string) string { return filepath.Join(s.dir, "texts", revision) }

func (s *Store) saveTexts() error {
	named := s.thread.revisions()
	s.textsMu.Lock()
	defer s.textsMu.Unlock()
	for revision, kept := range s.texts {
		if !named[revision] {
			continue
		}
		if _, err := os.Stat(s.textPath(revision)); err == nil {
			continue
		}
		if err := privatefile.Replace(s.textPath(revision), []byte(kept.text)); err != nil {
			return err
		}
	}
	return nil
}

func (s *Store) pruneTexts() {
	named := s.thread.revisions()
	entries, _ := os.ReadDir(s.textPath(""))
	for _, entry := range entries {
		if !named[entry.Name()] {
			os.Remove(s.textPath(entry.Name()))
		}
	}
	s.textsMu.Lock()
	defer s.textsMu.Unlock()
	for revision, kept := range s.texts {
		if named[revision] {
			s.texts[revision] = storedText{kept.text, time.Now()}
		} else if time.Since(kept.keptAt) > undoWindow {
			delete(s.texts, revision)
		}
	}
}

func (t *Thread) revisions() map[string]bool {
	named := map[string]bool{}
	for _, round := range append([]Round{{Comments: t.Draft, Snapshot: t.Marks}}, t.Rounds...) {
		for _, revision := range round.Snapshot {
			named[revision] = true
		}
		for _, a := range round.Comments {
			if a.Anchor != nil {
				named[a.Anchor.Revision] = true
			}
			if a.Edit != nil {
				named[a.Edit.From], named[a.Edit.To] = true, true
			}
		}
	}
	return named
}

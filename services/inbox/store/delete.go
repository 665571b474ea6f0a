package store

import (
	"cmp"
	"fmt"
	"slices"

	"plannotator/services/inbox/record"
)

// DeleteThread removes a thread from disk, with the sent files that nothing else uses. Its decisions stay.
func (s *Store) DeleteThread(id string) error {
	return s.deleting(func() (*project, func() error, error) {
		t, err := s.thread(id)
		if err != nil {
			return nil, nil, err
		}
		return t.project, func() error {
			err := s.journal.Remove(t.project.folder, func(r record.Record) bool { return s.ownerOf(r) == id })
			if err == nil {
				s.forget(t)
				t.project.threads = slices.DeleteFunc(t.project.threads, func(other *thread) bool { return other == t })
			}
			return err
		}, nil
	})
}

// DeleteProject removes a project's folder, with the sent files that nothing else uses.
func (s *Store) DeleteProject(id string) error {
	return s.deleting(func() (*project, func() error, error) {
		p := s.projects[id]
		if p == nil {
			return nil, nil, notFound("project", id)
		}
		return p, func() error {
			if err := s.journal.RemoveFolder(p.folder); err != nil {
				return err
			}
			for _, t := range p.threads {
				s.forget(t)
			}
			for _, decision := range p.decisions {
				delete(s.decisions, decision)
			}
			delete(s.projects, id)
			return nil
		}, nil
	})
}

// deleting runs the removal that plan returns, then frees the blobs that its project no longer needs.
func (s *Store) deleting(plan func() (p *project, remove func() error, err error)) error {
	s.blobs.Lock()
	defer s.blobs.Unlock()
	s.mu.Lock()
	defer s.mu.Unlock()
	p, remove, err := plan()
	if err != nil {
		return err
	}
	before, _ := s.journal.BlobsNamed(p.folder)
	if err := remove(); err != nil {
		return fmt.Errorf("the deletion failed: %w", err)
	}
	after, _ := s.journal.BlobsNamed(p.folder)
	for hash := range after {
		delete(before, hash)
	}
	s.journal.Release(before)
	s.texts.forget(before)
	s.changed.Notify()
	return nil
}

// ownerOf returns the id of the thread that a record belongs to, or "".
func (s *Store) ownerOf(r record.Record) string {
	switch r := r.(type) {
	case *record.Message:
		return r.ThreadID
	case *record.Annotation:
		return r.ThreadID
	case *record.Question:
		if t := s.threadOf[r.MessageID]; t != nil {
			return t.id
		}
	}
	return ""
}

func (s *Store) forget(t *thread) {
	delete(s.threads, t.id)
	for _, m := range t.messages {
		delete(s.threadOf, m.ID)
		delete(t.project.messageKeys, m.IdempotencyKey)
		s.bySession[sessionOf(m)] = slices.DeleteFunc(s.bySession[sessionOf(m)], func(other *thread) bool { return other == t })
		for _, a := range m.Attachments {
			delete(s.threadOf, a.ID)
		}
	}
	for _, id := range t.annotations {
		delete(s.annotations, id)
	}
}

// Usage is the disk space of a project or a thread, with its sent files.
type Usage struct {
	ID    string `json:"id"`
	Name  string `json:"name"`
	Bytes int64  `json:"bytes"`
}

// Usage returns the space that each project takes or, given a project, each of its threads, largest first.
func (s *Store) Usage(projectID string) []Usage {
	s.mu.RLock()
	defer s.mu.RUnlock()
	usage := []Usage{}
	if p := s.projects[projectID]; p != nil {
		_, lines := s.journal.Usage(p.folder, s.ownerOf)
		for _, t := range p.threads {
			usage = append(usage, Usage{t.id, string(t.root().Subject), lines[t.id] + s.blobBytes(t)})
		}
	}
	for _, p := range s.projects {
		if projectID == "" {
			lines, _ := s.journal.Usage(p.folder, nil)
			usage = append(usage, Usage{p.ID, p.Name, lines + s.blobBytes(p.threads...)})
		}
	}
	slices.SortFunc(usage, func(a, b Usage) int { return cmp.Or(cmp.Compare(b.Bytes, a.Bytes), cmp.Compare(a.ID, b.ID)) })
	return usage
}

func (s *Store) blobBytes(threads ...*thread) (total int64) {
	counted := map[string]bool{}
	for _, t := range threads {
		for _, m := range t.messages {
			for _, a := range m.Attachments {
				if !counted[a.SentSHA256] {
					counted[a.SentSHA256], total = true, total+a.Size
				}
			}
		}
	}
	return total
}

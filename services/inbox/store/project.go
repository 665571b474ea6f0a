package store

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"os"
	"path/filepath"
	"strings"

	checkout "plannotator/libs/project"
	"plannotator/services/inbox/record"
)

// RootOf returns the root of the project that an agent's folder is in.
func RootOf(path string) (string, error) {
	if path == "" {
		return "", Invalid("project_path is required: give the absolute path of your working folder")
	}
	if !filepath.IsAbs(path) {
		return "", Invalid("project_path must be absolute, and %.200q is not", path)
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		return "", Invalid("project_path %.200q is not a folder", path)
	}
	return checkout.At(filepath.Clean(path)).Root, nil
}

// ProjectAt returns the project that a folder is in. Its ID is empty until an agent has written from there.
func (s *Store) ProjectAt(path string) (ProjectRef, error) {
	root, err := RootOf(path)
	if err != nil {
		return ProjectRef{}, err
	}
	s.mu.RLock()
	defer s.mu.RUnlock()
	if p := s.projectByRoot(root); p != nil {
		return p.ref(), nil
	}
	return ProjectRef{Name: nameOf(root), Root: root}, nil
}

func nameOf(root string) string {
	return cmp.Or(strings.TrimRight(checkout.Tag(filepath.Base(root)), "-"), "project")
}

func (s *Store) projectByRoot(root string) *project {
	for _, p := range s.projects {
		if p.Root == root {
			return p
		}
	}
	return nil
}

// projectFor returns the project at root, and stores it first if it is new.
func (s *Store) projectFor(root string) (*project, error) {
	if p := s.projectByRoot(root); p != nil {
		return p, nil
	}
	sum := sha256.Sum256([]byte(root))
	hash, name, key := hex.EncodeToString(sum[:]), nameOf(root), ""
	for _, digits := range []int{6, 12, 25, len(hash)} {
		if key = name + "-" + hash[:digits]; !s.journal.HasFolder(key) {
			break
		}
	}
	p := newProject(&record.Project{ID: record.NewID("prj"), Key: key, Name: name, Root: root, CreatedAt: record.Now()}, key)
	return p, s.commit(p, p.Project)
}

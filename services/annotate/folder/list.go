package folder

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// An Entry is a document, or a folder that holds some.
type Entry struct {
	Name string `json:"name"`
	// Path is the real path of a document.
	Path string `json:"path,omitempty"`
	// Folder is the path of a folder from the root, with slashes and a final one.
	Folder string `json:"folder,omitempty"`
	// Detail is the folder that a search found the document in.
	Detail string `json:"detail,omitempty"`
	// Time is set by those who list other things in the same way, such as messages.
	Time time.Time `json:"time,omitzero"`
}

// A Listing is the first entries of a folder or of a search.
type Listing struct {
	Entries []Entry `json:"entries"`
	Total   int     `json:"total"`
	// Documents counts those of the whole tree. Reading says that the answer may yet change,
	// and Truncated that the tree holds more than is listed.
	Documents int  `json:"documents"`
	Reading   bool `json:"reading"`
	Truncated bool `json:"truncated"`
}

func (x *Index) listing(fill func(*scan, *Listing)) Listing {
	s, reading := x.current()
	s.mu.RLock()
	defer s.mu.RUnlock()
	listing := Listing{Entries: []Entry{}, Documents: s.root.count, Reading: reading, Truncated: s.truncated}
	fill(s, &listing)
	return listing
}

// List returns up to limit entries of the folder with this [Entry.Folder], subfolders first. "" is the root.
func (x *Index) List(folder string, limit int) Listing {
	return x.listing(func(s *scan, l *Listing) {
		d := s.root
		for d.path != folder {
			i := slices.IndexFunc(d.folders, func(below *directory) bool { return strings.HasPrefix(folder, below.path) })
			if i < 0 {
				return
			}
			d = d.folders[i]
		}
		for _, below := range d.folders {
			if below.count == 0 {
				continue
			}
			if l.Total++; l.Total <= limit {
				l.Entries = append(l.Entries, Entry{Name: below.name, Folder: below.path})
			}
		}
		l.Total += len(d.files)
		for _, f := range d.files[:min(len(d.files), limit-len(l.Entries))] {
			l.Entries = append(l.Entries, x.entry(d, f))
		}
	})
}

// Search returns up to limit documents whose path has every word of query, in any letter case.
// Those whose own name has them all come first.
func (x *Index) Search(query string, limit int) Listing {
	words := strings.Fields(strings.ToLower(query))
	return x.listing(func(s *scan, l *Listing) {
		var byFolder []Entry
		for _, d := range s.folders {
			folder := strings.ToLower(d.path)
			missing := slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.Contains(folder, word) })
			for _, f := range d.files {
				if slices.ContainsFunc(missing, func(word string) bool { return !endsInName(folder, f.lower, word) }) {
					continue
				}
				l.Total++
				into := &l.Entries
				if slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(f.lower, word) }) {
					into = &byFolder
				}
				if len(*into) < limit {
					found := x.entry(d, f)
					found.Detail = strings.TrimSuffix(d.path, "/")
					*into = append(*into, found)
				}
			}
		}
		l.Entries = append(l.Entries, byFolder[:min(len(byFolder), limit-len(l.Entries))]...)
	})
}

// endsInName reports whether word occurs in folder+name, and ends in the name.
func endsInName(folder, name, word string) bool {
	if slash := strings.LastIndexByte(word, '/') + 1; slash > 0 {
		return strings.HasSuffix(folder, word[:slash]) && strings.HasPrefix(name, word[slash:])
	}
	return strings.Contains(name, word)
}

func (x *Index) entry(d *directory, f file) Entry {
	return Entry{Name: f.name, Path: cmp.Or(f.target, filepath.Join(x.config.Root, d.path, f.name))}
}

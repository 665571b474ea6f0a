// Package diffview serves a [diff.Set] to the diff viewer in libs/ui/src/diff.
//
// The page never holds a whole diff. It gets the list of files, then windows of rows as HTML, and
// asks the server to search. [View.FirstScreen] renders the same rows into the first response.
// A service calls [Mount] on a router that it has already guarded.
package diffview

import (
	"path"
	"strings"

	"plannotator/libs/diff"
	"plannotator/libs/textdiff"
)

// A View is a set of files as one page shows them.
type View struct {
	Files *diff.Set
	// Flag, if set, returns a few words to show on a change, or "". It is called with the zero Edit
	// for a file that has no changed lines.
	Flag func(*diff.File, textdiff.Edit) string
}

// A Summary is what the page knows of a file before it sees any rows.
type Summary struct {
	Path    string      `json:"path"`
	OldPath string      `json:"oldPath,omitempty"`
	Status  diff.Status `json:"status"`
	// Pending is set until the file has been read; the fields below are then empty.
	Pending bool `json:"pending,omitempty"`
	// Same marks a file that turned out to be unchanged. It keeps its place so that indexes hold.
	Same        bool     `json:"same,omitempty"`
	Added       int      `json:"added"`
	Removed     int      `json:"removed"`
	Rows        int      `json:"rows"`
	SplitRows   int      `json:"splitRows"`
	Notes       []string `json:"notes,omitempty"`
	Generated   bool     `json:"generated,omitempty"`
	Image       bool     `json:"image,omitempty"`
	Markdown    bool     `json:"markdown,omitempty"`
	Flags       int      `json:"flags,omitempty"`
	Fingerprint string   `json:"fingerprint,omitempty"`
}

func (v View) summary(i int, ignoreSpace bool) Summary {
	entry := v.Files.Entries()[i]
	s := Summary{Path: entry.Path, OldPath: entry.OldPath, Status: entry.Status()}
	f := v.Files.Peek(i)
	if s.Pending, s.Same = f == nil, f != nil && f.Same(); s.Pending || s.Same {
		return s
	}
	s.Added, s.Removed = f.Counts(ignoreSpace)
	s.Rows = f.Layout(diff.Options{IgnoreSpace: ignoreSpace}).Len()
	s.SplitRows = f.Layout(diff.Options{IgnoreSpace: ignoreSpace, Split: true}).Len()
	s.Notes, s.Generated, s.Fingerprint = f.Notes(ignoreSpace), f.IsGenerated(), f.Fingerprint()
	s.Image, s.Markdown = isImage(f), isMarkdown(f)
	edits := f.Edits(ignoreSpace)
	if len(f.Edits(false)) == 0 {
		edits = []textdiff.Edit{{}}
	}
	for _, e := range edits {
		if v.flag(f, e) != "" {
			s.Flags++
		}
	}
	return s
}

func (v View) flag(f *diff.File, e textdiff.Edit) string {
	if v.Flag == nil {
		return ""
	}
	return v.Flag(f, e)
}

func isImage(f *diff.File) bool {
	return diff.ImageType(f.Path) != "" && !f.Partial && f.Err == nil && f.New.Mode != diff.ModeSymlink &&
		f.Before.Kind != diff.Oversized && f.After.Kind != diff.Oversized
}

func isMarkdown(f *diff.File) bool {
	ext := strings.ToLower(path.Ext(f.Path))
	return (ext == ".md" || ext == ".markdown" || ext == ".mdx") && f.HasLines() && (!f.Partial || !f.Old.Exists())
}

package review

import (
	"maps"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf16"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/diff"
	"plannotator/libs/session"
	"plannotator/libs/textdiff"
	"plannotator/libs/textfile"
	"plannotator/libs/thread"
	"plannotator/services/review/version"
)

// A document is one side of one file.
type document struct {
	lines    diff.Text
	revision string
	// path is where the file is now, if that is not where it was annotated.
	path   string
	keptAt atomic.Int64
	// partial is set for a file from a patch, most of whose lines cannot be shown.
	partial *diff.File
	side    diff.Side
	// removals are the file's edits, if this is its old side.
	removals []textdiff.Edit
}

func newDocument(lines diff.Text) *document {
	return &document{lines: lines, revision: anchor.Revision(lines.String())}
}

// documentOf stands for a file that has no lines by its hash, which changes when the file does.
func documentOf(f *diff.File, side diff.Side) *document {
	if !f.HasLines() {
		return &document{revision: anchor.Revision(f.Content(side).Hash)}
	}
	d := newDocument(f.Text(side))
	if side == diff.Old {
		d.removals = f.Edits(false)
	}
	if f.Partial {
		d.partial, d.side = f, side
	}
	return d
}

func (d *document) Text() string     { return d.lines.String() }
func (d *document) Revision() string { return d.revision }

// Describe gives the lines of a range, and as At the UTF-16 units that it covers if it is part of one line.
func (d *document) Describe(start, end int) annotation.Passage {
	text := d.Text()
	passage := annotation.Passage{Path: d.path, Text: textfile.NormalizeLineEnds(text[start:end])}
	first, last := d.lines.LineAt(start), d.lines.LineAt(end)
	if !d.knows(last) {
		return passage
	}
	// A range that stops after a line end reaches the next line only if that is empty.
	if lastLine, _ := diff.CutEnding(d.lines.Line(last)); last > first && end == d.lines.Offset(last) && lastLine != "" {
		last--
	}
	passage.StartLine, passage.EndLine = first, last
	before, after := text[d.lines.Offset(first):start], text[end:d.lines.Offset(last+1)]
	switch {
	case start == end:
	case strings.TrimSpace(before) == "" && (first < last || strings.TrimSpace(after) == ""):
		passage.Text = before + passage.Text
	case first == last:
		passage.At = [2]int{units(before), units(before) + units(passage.Text)}
	}
	return passage
}

func (d *document) knows(line int) bool {
	return line <= d.lines.Len() && (d.partial == nil || d.partial.Knows(d.side, line))
}

// keep stores the text and returns its revision. A batch of findings on a long file hashes it only once.
func (d *document) keep(texts thread.Texts) string {
	if now := time.Now().Unix(); d.keptAt.Swap(now) != now {
		texts.Keep(d.Text())
	}
	return d.revision
}

// units counts text as a browser does.
func units(text string) (count int) {
	for _, r := range text {
		count += utf16.RuneLen(r)
	}
	return count
}

type documentKey struct {
	path string
	side diff.Side
}

// documents remembers a snapshot's documents, and nil for those that it does not have.
type documents struct {
	mu    sync.Mutex
	found map[documentKey]*document
	// outside holds the files that are not in the diff, and the zero Blob for paths that are no file.
	outside map[string]diff.Blob
	// renames maps earlier names to the present ones.
	renames map[string]string
}

// Document implements [session.Subject]. A file need not be in the diff, and is followed through renames.
func (r *Review) Document(a annotation.Annotation) (session.Document, bool) {
	s, made := r.view().snapshot, detailOf(a)
	d, ok := r.documentFor(s, a, made)
	if ok && a.Anchor != nil && made.Removed > 0 {
		return oldSide{d, r, s}, true
	}
	return d, ok
}

func (r *Review) documentFor(s *snapshot, a annotation.Annotation, made detail) (*document, bool) {
	if a.Anchor != nil && made.Rounds != nil {
		// Its text is that of an earlier round, which cannot change.
		text, stored := r.session.Texts().Text(a.Anchor.Revision)
		return &document{lines: diff.NewText(text), revision: a.Anchor.Revision}, stored
	}
	if d := r.document(s, a.Path, diff.Side(a.Side)); d != nil {
		if a.Anchor != nil && a.Anchor.Revision == d.revision && d.lines.Len() > 0 && d.keptAt.Load() == 0 {
			d.keep(r.session.Texts()) // spares the store reading a second copy
		}
		return d, true
	}
	// The lines of a file that is gone have been removed. Of a patch, they are merely not known.
	return newDocument(diff.Text{}), a.Anchor != nil && r.workspace != nil
}

func (r *Review) document(s *snapshot, path string, side diff.Side) *document {
	docs := &s.documents
	docs.mu.Lock()
	defer docs.mu.Unlock()
	key := documentKey{path, side}
	d, known := docs.found[key]
	if known {
		return d
	}
	if d = r.readDocument(s, path, side); d == nil && side != diff.Old {
		if renamed := r.renamesOf(s)[path]; renamed != "" {
			if d = r.readDocument(s, renamed, side); d != nil {
				d.path = renamed
			}
		}
	}
	if docs.found == nil {
		docs.found = map[documentKey]*document{}
	}
	docs.found[key] = d
	return d
}

func (r *Review) readDocument(s *snapshot, path string, side diff.Side) *document {
	// A later round has no other use for the old side.
	if i, listed := s.Files.Index(path); listed && side != diff.Old && s.Files.Peek(i) == nil && s.Files.Entries()[i].New.Exists() {
		if after, err := s.Files.After(i); err == nil && after.Kind == diff.Plain {
			return newDocument(diff.NewText(after.Data))
		}
	}
	if f := s.Files.Find(path); f != nil {
		if side == diff.Old && !f.Old.Exists() || side != diff.Old && !f.New.Exists() {
			return nil
		}
		return documentOf(f, side)
	}
	blob := r.outside(s, path)
	if !blob.Exists() {
		return nil
	}
	return documentOf(diff.Load(diff.Entry{Path: path, New: blob}), diff.New)
}

// outside finds a file that the comparison leaves out. It comes from git and never from the disk,
// so no path can reach an ignored file or leave the repository.
func (r *Review) outside(s *snapshot, path string) diff.Blob {
	docs := &s.documents
	if blob, known := docs.outside[path]; known || r.workspace == nil || !isRepoPath(path) {
		return blob
	}
	if docs.outside == nil {
		docs.outside = map[string]diff.Blob{}
	}
	// One question to git serves every annotated file.
	var paths []string
	t := r.session.Thread()
	annotations := append([]annotation.Annotation{{Path: path}}, t.Draft...)
	for _, round := range t.Rounds {
		annotations = append(annotations, round.Comments...)
	}
	for _, a := range annotations {
		_, known := docs.outside[a.Path]
		if _, listed := s.Files.Index(a.Path); !known && !listed && isRepoPath(a.Path) {
			paths, docs.outside[a.Path] = append(paths, a.Path), diff.Blob{}
		}
	}
	found, _ := version.Of(s.Changes).Files(r.ctx, r.workspace, paths) // what git cannot find counts as gone
	maps.Copy(docs.outside, found)
	return docs.outside[path]
}

func (r *Review) renamesOf(s *snapshot) map[string]string {
	docs := &s.documents
	if docs.renames != nil {
		return docs.renames
	}
	docs.renames = map[string]string{}
	sets := []*diff.Set{s.Files}
	for i := range r.session.Thread().Rounds {
		if since, err := r.between(s, roundPair{From: i + 1}); err == nil {
			sets = append(sets, since)
		}
	}
	for _, set := range sets {
		for _, e := range set.Entries() {
			if e.Status() == diff.Renamed {
				docs.renames[e.OldPath] = e.Path
			}
		}
	}
	return docs.renames
}

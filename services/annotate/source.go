package annotate

import (
	"context"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/sourcegraph/conc"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/markdown"
	"plannotator/libs/textfile"
)

// A source is one document of a review, through the versions that it has had while open.
type source struct {
	path    string // "" if the text did not come from a file
	dir     string // relative links start here
	options func(text string) markdown.Options

	mu       sync.Mutex
	stat     fs.FileInfo
	now      *version
	versions []*version // the latest used is last
}

// keptVersions bounds the parsed versions of one source. Older ones are parsed again from their stored text.
const keptVersions = 8

// A version is one text of a source. It implements [session.Document].
type version struct {
	text     string
	revision func() string
	parsed   func() *markdown.Document

	mu         sync.Mutex
	comparedTo string
	comparison *markdown.Comparison
}

func (r *Review) openFile(path string) (*source, error) {
	stat, _ := os.Stat(path) // before the read, so that a write in between is noticed
	text, err := textfile.Read(path, textfile.MaxDocument)
	if err != nil {
		return nil, err
	}
	s := r.newSource(path, filepath.Dir(path), text)
	s.stat = stat
	return s, nil
}

func (r *Review) newSource(path, dir, text string) *source {
	s := &source{path: path, dir: dir}
	s.options = func(text string) markdown.Options {
		options := markdown.Options{
			Plain: path != "" && !isMarkdown(path, r.caller.Config), Filename: path,
			ImageURL: func(src string) string {
				return r.session.Path() + "/api/image?" + url.Values{"path": {src}, "from": {path}}.Encode()
			},
			FileExists: func(name string) bool { _, ok := r.findBeside(s, name); return ok },
		}
		if mayMention(text) {
			options.RepoURL = r.webURL()
		}
		return options
	}
	s.now = s.version(text)
	return s
}

// mayMention spares most documents the git process that finds where #123 and @user should lead.
func mayMention(text string) bool {
	for rest, found := text, true; found; {
		if _, rest, found = strings.Cut(rest, "#"); rest != "" && '0' <= rest[0] && rest[0] <= '9' {
			return true
		}
	}
	return strings.Contains(text, "@")
}

func (s *source) current() *version {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now
}

// known returns the version with this revision if it is still in memory.
func (s *source) known(revision string) (*version, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, v := range append([]*version{s.now}, s.versions...) {
		if v.Revision() == revision {
			return v, true
		}
	}
	return nil, false
}

func (s *source) version(text string) *version {
	v := &version{
		text:     text,
		revision: sync.OnceValue(func() string { return anchor.Revision(text) }),
		parsed:   sync.OnceValue(func() *markdown.Document { return markdown.Parse(text, s.options(text)) }),
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	s.versions = append(s.versions[max(0, len(s.versions)-keptVersions+1):], v)
	return v
}

// reread takes in the file's content and reports whether it differs.
func (s *source) reread() (bool, error) {
	if s.path == "" {
		return false, nil
	}
	stat, _ := os.Stat(s.path)
	text, err := textfile.Read(s.path, textfile.MaxDocument)
	v := s.current()
	if err == nil && text != v.text {
		v = s.version(text)
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	changed := v != s.now && v.text != s.now.text
	s.stat, s.now = stat, v
	return changed, err
}

// touched reports whether the file was written since it was read, and has been left alone for a moment:
// an editor may empty a file before it fills it again.
func (s *source) touched() bool {
	stat, err := os.Stat(s.path)
	s.mu.Lock()
	defer s.mu.Unlock()
	return err == nil && time.Since(stat.ModTime()).Abs() > 100*time.Millisecond &&
		(s.stat == nil || !stat.ModTime().Equal(s.stat.ModTime()) || stat.Size() != s.stat.Size())
}

// watch polls, since editors replace files by renaming and some mounts report no events.
func (r *Review) watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(300 * time.Millisecond):
		}
		if r.main.touched() {
			_ = r.Refresh() // an unreadable file leaves its last text on screen
		}
		r.mu.Lock()
		linked := slices.Collect(maps.Values(r.linked))
		r.mu.Unlock()
		for _, s := range linked {
			if s.touched() {
				_, _ = s.reread()
				r.session.Changed()
			}
		}
	}
}

func (v *version) Text() string     { return v.text }
func (v *version) Revision() string { return v.revision() }

// at is how the page finds a passage.
type at struct {
	markdown.Span
	Revision string `json:"revision"`
}

func (v *version) Describe(start, end int) annotation.Passage {
	if start == end {
		// A removed passage is shown beside the text that follows the gap, or else the text before it.
		rest := strings.TrimLeft(v.text[start:], " \n")
		from := len(v.text) - len(rest)
		span, ok := v.parsed().Locate(from, min(len(v.text), from+200))
		if span.To = span.From; !ok {
			span, _ = v.parsed().Locate(max(0, start-200), start)
			span.From = span.To
		}
		return annotation.Passage{At: at{span, v.Revision()}}
	}
	p := v.parsed().Passage(start, end)
	passage := annotation.Passage{Text: p.Text, StartLine: p.StartLine, EndLine: p.EndLine, Before: p.Before, After: p.After}
	if span, ok := v.parsed().Locate(start, end); ok {
		passage.At = at{span, v.Revision()}
	}
	return passage
}

// comparedWith remembers the last comparison, which the page asks for chunk by chunk.
func (v *version) comparedWith(before *version) *markdown.Comparison {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.comparedTo != before.Revision() {
		var parsing conc.WaitGroup
		parsing.Go(func() { before.parsed() })
		v.parsed()
		parsing.Wait()
		v.comparedTo, v.comparison = before.Revision(), markdown.Compare(before.parsed(), v.parsed())
	}
	return v.comparison
}

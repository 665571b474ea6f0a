package document

import (
	"cmp"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/conc"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/markdown"
	"plannotator/libs/textfile"
)

// A source is one document of a review, through the versions that it has had while open.
type source struct {
	Source
	set           *Set
	reviewed      bool // as opposed to merely linked to
	firstRevision func() string

	mu       sync.Mutex
	stat     fs.FileInfo
	now      *Version
	versions []*Version // the latest used is last
}

// keptVersions bounds the parsed versions of one source. Older ones are parsed again from their stored text.
const keptVersions = 8

// beginningSize is several screens of any text.
const beginningSize = 24 << 10

// A Version is one text of a document. It implements [session.Document].
type Version struct {
	text     string
	revision func() string
	parse    func() *markdown.Document
	isParsed atomic.Bool
	embedded func() Embedded
	// beginning has the same revision and only the first lines.
	beginning func() *Version

	mu         sync.Mutex
	comparedTo string
	comparison *markdown.Comparison
}

func (set *Set) open(document Source) (*source, error) {
	s := &source{Source: document, set: set}
	if set.config.Adapt != nil {
		set.config.Adapt(&s.Source)
	}
	text := s.Text
	if s.File != "" {
		s.Name, s.Dir = cmp.Or(s.Name, s.File), filepath.Dir(s.File)
		s.stat, _ = os.Stat(s.File) // before the read, so that a write in between is noticed
		var err error
		if text, err = s.read(); err != nil {
			return nil, err
		}
	}
	s.now = s.version(text)
	s.firstRevision = s.now.revision
	return s, nil
}

// read returns the file's text. The file may have been replaced by a link since it was named.
func (s *source) read() (string, error) {
	if resolved, err := filepath.EvalSymlinks(s.File); err == nil && IsDotenv(resolved) {
		return "", fmt.Errorf("%s leads to a .env file, which is never shown", s.File)
	}
	if s.Convert != nil {
		return s.Convert(s.File)
	}
	return textfile.Read(s.File, textfile.MaxDocument)
}

func (s *source) options(text string) markdown.Options {
	config := s.set.config
	options := markdown.Options{
		Plain: s.Name != "" && config.Formats.Of(s.Name) != Markdown, Filename: s.Name,
		ImageURL: func(src string) string {
			return s.set.session.Path() + "/api/image?" + url.Values{"path": {src}, "from": {s.Path}}.Encode()
		},
		FileExists: func(name string) bool { _, ok := s.set.findBeside(s, name); return ok },
	}
	if family, limit := config.Formats.Of(s.Name).diagram(); len(text) <= limit {
		options.Diagram = family
	}
	if config.RepoURL != nil && !options.Plain && mayMention(text) {
		options.RepoURL = config.RepoURL()
	}
	return options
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

func (s *source) current() *Version {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.now
}

// known returns the version with this revision if it is still in memory.
func (s *source) known(revision string) (*Version, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for _, v := range append([]*Version{s.now}, s.versions...) {
		if v.Revision() == revision {
			return v, true
		}
	}
	return nil, false
}

func (s *source) version(text string) *Version {
	v := &Version{
		text:     text,
		revision: sync.OnceValue(func() string { return anchor.Revision(text) }),
		parse:    sync.OnceValue(func() *markdown.Document { return markdown.Parse(text, s.options(text)) }),
		embedded: sync.OnceValue(func() Embedded {
			if s.set.config.Embed == nil {
				return nil
			}
			return s.set.config.Embed(s.Source, text)
		}),
	}
	v.beginning = sync.OnceValue(func() *Version {
		start := text[:min(len(text), beginningSize)]
		start = start[:strings.LastIndexByte(start, '\n')+1]
		parse := sync.OnceValue(func() *markdown.Document { return markdown.Parse(start, s.options(start)) })
		return &Version{text: start, revision: v.revision, parse: parse, embedded: v.embedded}
	})
	s.mu.Lock()
	defer s.mu.Unlock()
	s.versions = append(s.versions[max(0, len(s.versions)-keptVersions+1):], v)
	return v
}

// reread takes in the file's content and reports whether it differs.
func (s *source) reread() (bool, error) {
	if s.File == "" {
		return false, nil
	}
	stat, _ := os.Stat(s.File)
	text, err := s.read()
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
	stat, err := os.Stat(s.File)
	s.mu.Lock()
	defer s.mu.Unlock()
	return err == nil && time.Since(stat.ModTime()).Abs() > 100*time.Millisecond &&
		(s.stat == nil || !stat.ModTime().Equal(s.stat.ModTime()) || stat.Size() != s.stat.Size())
}

// Text implements [session.Document].
func (v *Version) Text() string { return v.text }

// Revision implements [session.Document].
func (v *Version) Revision() string { return v.revision() }

// Parsed returns the text as markdown or, for any other format, as lines.
func (v *Version) Parsed() *markdown.Document {
	defer v.isParsed.Store(true)
	return v.parse()
}

// at is how the page finds a passage.
type at struct {
	markdown.Span
	Revision string `json:"revision"`
}

// Describe implements [session.Document].
func (v *Version) Describe(start, end int) annotation.Passage {
	if embedded := v.embedded(); embedded != nil {
		return embedded.Describe(start, end)
	}
	if start == end {
		// A removed passage is shown beside the text that follows the gap, or else the text before it.
		rest := strings.TrimLeft(v.text[start:], " \n")
		from := len(v.text) - len(rest)
		span, ok := v.Parsed().Locate(from, min(len(v.text), from+200))
		if span.To = span.From; !ok {
			span, _ = v.Parsed().Locate(max(0, start-200), start)
			span.From = span.To
		}
		return annotation.Passage{At: at{span, v.Revision()}}
	}
	p := v.Parsed().Passage(start, end)
	passage := annotation.Passage{Text: p.Text, StartLine: p.StartLine, EndLine: p.EndLine, Before: p.Before, After: p.After}
	if span, ok := v.Parsed().Locate(start, end); ok {
		passage.At = at{span, v.Revision()}
	}
	return passage
}

// comparedWith remembers the last comparison, which the page asks for chunk by chunk.
func (v *Version) comparedWith(before *Version) *markdown.Comparison {
	v.mu.Lock()
	defer v.mu.Unlock()
	if v.comparedTo != before.Revision() {
		var parsing conc.WaitGroup
		parsing.Go(func() { before.Parsed() })
		v.Parsed()
		parsing.Wait()
		v.comparedTo, v.comparison = before.Revision(), markdown.Compare(before.Parsed(), v.Parsed())
	}
	return v.comparison
}

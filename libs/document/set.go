// Package document shows a set of documents for review, and ties comments to their passages.
//
// A [Set] is all of a [session.Subject] but Info and Decided, so a service embeds one. It serves each
// document by the chunk, follows files as they change, compares versions, opens linked files in place,
// and writes the feedback. Its page is libs/ui/src/document.
package document

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/session"
	"plannotator/libs/thread"
	"plannotator/libs/web"
)

// A Source is one document: a file on disk, or a given text.
type Source struct {
	// Path names the document in annotations and requests. It is "" for the main document, if there is one.
	// A file that is not the main document goes by its real path.
	Path string
	// File is the real path of a file, which is followed as it changes. Without one the document is Text.
	File, Text string
	// Convert, if set, reads File in place of the set.
	Convert func(file string) (string, error)
	// Name is a file name that says how the document is shown. It defaults to File, and without either it is markdown.
	Name string
	// Dir is where the relative links of Text start.
	Dir string
	// Group and Title head its feedback, as in "# File Feedback" and "## /a.md". They default to "File" and Path.
	Group, Title string
	// Note comes first in its feedback.
	Note string
}

// Config is what a set is made of. Its functions are optional, and are called concurrently.
type Config struct {
	// Noun is what the page and the feedback call the whole: "plan", "file", "folder" or "message".
	Noun string
	// Heading heads the feedback on the whole, as in "# File Feedback". It defaults to Noun.
	Heading string
	// Documents are what is under review. The first is on screen at first.
	Documents []Source
	// Folder is a real path. A file in it comes under review when it is first opened.
	Folder string
	// Lookup supplies a further document when it is first asked for.
	Lookup  func(path string) (Source, bool)
	Roots   Roots
	Formats Formats
	// RepoURL returns the base of #123 and @user links.
	RepoURL func() string
	// Adapt may change a document before it is first read.
	Adapt func(s *Source)
	// Embed returns nil, or how to show this text of a document in another way than as markdown or lines.
	Embed func(s Source, text string) Embedded
	// Older lists the stored versions of a document, oldest first.
	Older func(s Source) []Stored
	// Read is told each text of a document under review, once the set has started.
	Read func(s Source, text string)
	// NoFeedback is the feedback when there are no annotations.
	NoFeedback string
}

// A Set is the documents of one review.
type Set struct {
	config  Config
	session *session.Session
	given   []*source
	blank   *source // on screen while nothing is chosen
	// lastRound is the last sent round when the set started.
	lastRound thread.Round

	mu     sync.Mutex
	opened map[string]*source // by Path
}

// New reads the documents. It fails, with the cause, on one that cannot be read.
func New(c Config) (*Set, error) {
	set := &Set{config: c, opened: map[string]*source{}}
	set.blank, _ = set.open(Source{})
	for _, document := range c.Documents {
		s, err := set.open(document)
		if err != nil {
			return nil, err
		}
		s.reviewed = true
		set.given, set.opened[s.Path] = append(set.given, s), s
	}
	return set, nil
}

// Start implements [session.Subject].
func (set *Set) Start(ctx context.Context, s *session.Session, api fiber.Router) {
	set.session = s
	set.viewRoutes(api)
	set.linkRoutes(api)
	if rounds := s.Thread().Rounds; len(rounds) > 0 {
		set.lastRound = rounds[len(rounds)-1]
	}
	go func() {
		_, _ = set.Screen() // parses while the browser starts
		for _, s := range set.given {
			set.report(s)
		}
		set.watch(ctx)
	}()
}

// Revision implements [session.Subject]. Documents that are merely linked to do not count,
// and a folder's revision stays that of its last round until one of its open files differs.
func (set *Set) Revision() string {
	isFolder := set.config.Folder != ""
	if len(set.given) == 1 && !isFolder {
		return set.given[0].current().Revision()
	}
	var all strings.Builder
	for _, s := range set.sources() {
		revision := s.current().Revision()
		if s.reviewed && (!isFolder || revision != cmp.Or(set.lastRound.Snapshot[s.Path], s.firstRevision())) {
			fmt.Fprintf(&all, "%q %s\n", s.Path, revision)
		}
	}
	if all.Len() == 0 && set.lastRound.Revision != "" {
		return set.lastRound.Revision
	}
	return anchor.Revision(all.String())
}

// State implements [session.Stateful]. It tells the page the revision of each open document.
func (set *Set) State() any {
	type state struct {
		Revision     string `json:"revision"`
		Reviewed     bool   `json:"reviewed"`
		AssetChanges int    `json:"assetChanges,omitempty"`
	}
	documents := map[string]state{}
	for _, s := range set.sources() {
		documents[s.Path] = state{s.current().Revision(), s.reviewed, s.current().assetChanges()}
	}
	return fiber.Map{"documents": documents}
}

// Refresh implements [session.Subject].
func (set *Set) Refresh() (failure error) {
	for _, s := range set.sources() {
		// A folder stays reviewable when one of its files is deleted.
		if err := set.reread(s); err != nil && slices.Contains(set.given, s) {
			failure = err
		}
	}
	return failure
}

// Document implements [session.Subject].
func (set *Set) Document(a annotation.Annotation) (session.Document, bool) {
	s, err := set.source(a.Path)
	if err != nil {
		return nil, false
	}
	return s.current(), true
}

// Current returns the present version of the document with this Path.
func (set *Set) Current(path string) (*Version, error) {
	s, err := set.source(path)
	if err != nil {
		return nil, err
	}
	return s.current(), nil
}

// First returns the present version of the first given document, or an empty one.
func (set *Set) First() *Version { return set.first().current() }

func (set *Set) first() *source {
	if len(set.given) == 0 {
		return set.blank
	}
	return set.given[0]
}

// source returns the document with this Path, opening it if it may be shown.
func (set *Set) source(path string) (*source, error) {
	set.mu.Lock()
	defer set.mu.Unlock()
	if s := set.opened[set.pathOf(path)]; s != nil {
		return s, nil
	}
	document, reviewed, err := set.find(path)
	if err != nil {
		return nil, err
	}
	s, err := set.open(document)
	if err != nil {
		return nil, web.BadRequest(err)
	}
	s.reviewed, set.opened[path] = reviewed, s
	if set.session != nil {
		set.session.Changed()
		go set.report(s)
	}
	return s, nil
}

func (set *Set) find(path string) (document Source, reviewed bool, err error) {
	if set.config.Lookup != nil {
		if document, ok := set.config.Lookup(path); ok {
			return document, false, nil
		}
	}
	if resolved, ok := set.config.Roots.Allow(path); !ok || resolved != path {
		return document, false, web.Errorf(fiber.StatusForbidden, "%s is not a file in this project", path)
	}
	_, inFolder := within(set.config.Folder, path)
	switch document = (Source{Path: path, File: path}); {
	case set.config.Formats.Of(path) == Code:
		document.Group = codeGroup
	case inFolder:
		document.Group, reviewed = "Folder Document", true
	default:
		document.Group = linkedGroup
	}
	return document, reviewed, nil
}

// pathOf returns the Path of the document that is this file.
func (set *Set) pathOf(file string) string {
	for _, s := range set.given {
		if s.File == file && file != "" {
			return s.Path
		}
	}
	return file
}

// sources returns the open documents, ordered by Path.
func (set *Set) sources() []*source {
	set.mu.Lock()
	defer set.mu.Unlock()
	return slices.SortedFunc(maps.Values(set.opened), func(a, b *source) int { return strings.Compare(a.Path, b.Path) })
}

func (set *Set) reread(s *source) error {
	changed, err := s.reread()
	if changed {
		set.report(s)
		set.session.Changed()
	}
	return err
}

func (set *Set) report(s *source) {
	if s.reviewed && set.config.Read != nil {
		set.config.Read(s.Source, s.current().text)
	}
}

// watch polls, since editors replace files by renaming and some mounts report no events.
func (set *Set) watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(300 * time.Millisecond):
		}
		for _, s := range set.sources() {
			if s.touched() {
				_ = set.reread(s) // an unreadable file leaves its last text on screen
			}
		}
	}
}

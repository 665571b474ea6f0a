package framed

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"sync"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/document"
	"plannotator/libs/htmlpage"
	"plannotator/libs/pick"
	"plannotator/libs/session"
	"plannotator/libs/thread"
)

// shown is the page script's view.embedded.
type shown struct {
	Frame string `json:"frame"` // "file" or "app"
}

// placeholder holds the frame's room until the page's script has put it there.
const placeholder = `<div class="frame-room"></div>`

// A page is one text of an HTML file.
type page struct {
	frames   *Frames
	source   document.Source
	text     string
	revision func() string
	parsed   func() *htmlpage.Source
}

func newPage(f *Frames, s document.Source, text string) *page {
	return &page{
		frames: f, source: s, text: text,
		revision: sync.OnceValue(func() string { return anchor.Revision(text) }),
		parsed:   sync.OnceValue(func() *htmlpage.Source { return htmlpage.Parse(text) }),
	}
}

func (p *page) folder() string { return p.source.Dir }
func (p *page) name() string   { return filepath.Base(p.source.Name) }

// key gives a file the same origin in every review, and any other text one of its own.
func (p *page) key(s *session.Session) string {
	if p.source.File != "" {
		return "file " + p.frames.config.Project + " " + p.source.File
	}
	return "text " + s.Path() + " " + p.source.Path
}

// View implements [document.Embedded].
func (p *page) View() (string, any) { return placeholder, shown{"file"} }

// AssetChanges implements [document.WithAssets].
func (p *page) AssetChanges() int {
	if shown := p.frames.frame(p.source.Path); shown != nil {
		return shown.site.AssetChanges()
	}
	return 0
}

// Attach implements [document.Embedded]. What a script made has no range in the file, and gets an empty one.
func (p *page) Attach(a *annotation.Annotation, _ json.RawMessage, texts thread.Texts) error {
	attachUnanchored(a)
	a.Anchor.Revision = p.revision()
	picked, ok := pick.Of(*a)
	if !ok || picked.Elements[0].Stamp == nil {
		return nil
	}
	stamp := *picked.Elements[0].Stamp
	start, end, ok := p.parsed().Element(stamp)
	if ok && picked.Quote != nil {
		start, end, ok = p.parsed().Find(stamp, *picked.Quote)
	}
	if ok {
		passage := p.Describe(start, end)
		a.Anchor = new(anchor.New(p.text, texts.Keep(p.text), start, end))
		a.StartLine, a.EndLine = passage.StartLine, passage.EndLine
		if picked.Quote == nil {
			a.Quote = passage.Text
		}
	}
	return nil
}

// Describe implements [document.Embedded].
func (p *page) Describe(start, end int) annotation.Passage {
	if start == end {
		return annotation.Passage{}
	}
	source := p.parsed()
	passage := annotation.Passage{StartLine: source.Line(start), EndLine: source.Line(end - 1)}
	at := pick.At{Revision: p.revision(), Stamp: start}
	if _, _, isElement := source.Element(start); !isElement {
		var quote pick.Quote
		at.Stamp, quote, passage.Before, passage.After = source.Quote(start, end)
		if passage.Text = quote.Text; strings.TrimSpace(quote.Text) != "" {
			at.Quote = &quote
		}
	}
	if at.Quote == nil {
		passage.Text = source.Summary(at.Stamp)
	}
	passage.At = at
	return passage
}

// Locate implements [session.Locator], for what a script made.
func (p *page) Locate(a annotation.Placed) *annotation.Place {
	picked, ok := pick.Of(a.Annotation)
	if !ok || a.Anchor.Start != a.Anchor.End {
		return nil
	}
	place := p.frames.sightings.place(a, p.revision())
	place.Start = p.parsed().LineStart(picked.Elements[0].Line) // orders it among the others
	place.End = place.Start
	return place
}

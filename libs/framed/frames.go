// Package framed shows the HTML files of a [document.Set], or a live app, as real pages in a frame.
//
// Give the set [Frames.Embed], and call [Frames.Start] beside the set's own Start. Each page gets an
// origin of its own when it is first shown. The browser's side is libs/ui/src/frame.
package framed

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"net/url"
	"sync"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/caller"
	"plannotator/libs/document"
	"plannotator/libs/htmlpage"
	"plannotator/libs/liveapp"
	"plannotator/libs/origin"
	"plannotator/libs/session"
	"plannotator/libs/web"
)

// Config is what frames are made of.
type Config struct {
	Caller caller.Caller
	// Project is the real path of a folder whose styles, scripts, images and fonts its pages may share.
	// Without one, a page has its own folder only.
	Project string
	// App, if set, is shown as the set's main document.
	App *url.URL
}

// Frames are the framed documents of one review.
type Frames struct {
	config    Config
	sightings sightings

	mu     sync.Mutex
	opened map[string]*frame // by the document's Path
}

type frame struct {
	*origin.Origin
	start string
	site  *htmlpage.Site // nil for an app
}

// New returns frames that have no origin yet.
func New(c Config) *Frames { return &Frames{config: c, opened: map[string]*frame{}} }

// Embed is a [document.Config.Embed]. An HTML text that is not a file takes its assets from its Dir, if it has one.
func (f *Frames) Embed(s document.Source, text string) document.Embedded {
	switch {
	case f.config.App != nil && s.Path == "":
		return app{f}
	case (document.Formats{}).Of(s.Name) == document.HTML:
		return newPage(f, s, text)
	}
	return nil
}

// Start adds the routes that the page's frame needs. The origins close when ctx ends.
func (f *Frames) Start(ctx context.Context, s *session.Session, api fiber.Router, set *document.Set) {
	api.Get("/frame", func(c *fiber.Ctx) error {
		shown, err := f.open(ctx, s, set, c.Query("path"))
		if err != nil {
			return err
		}
		address, err := shown.Admit(c)
		if err != nil {
			return err
		}
		return c.JSON(struct {
			origin.Address
			Start string `json:"start"`
		}{address, shown.start})
	})
	api.Get("/frame/link", func(c *fiber.Ctx) error {
		if from := f.frame(c.Query("path")); from != nil && from.site != nil {
			if file, ok := from.site.File(c.Query("to")); ok {
				return c.JSON(fiber.Map{"file": file})
			}
		}
		return web.Errorf(fiber.StatusNotFound, "%s is not a file beside this page", c.Query("to"))
	})
	api.Put("/frame/sightings", func(c *fiber.Ctx) error {
		var seen map[string]sighting
		if err := web.Decode(c, &seen); err != nil {
			return err
		}
		f.sightings.record(seen, s.Thread())
		s.Changed()
		return web.OK(c)
	})
}

func (f *Frames) frame(path string) *frame {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.opened[path]
}

func (f *Frames) open(ctx context.Context, s *session.Session, set *document.Set, path string) (*frame, error) {
	version, err := set.Current(path)
	if err != nil {
		return nil, err
	}
	embedded := version.Embedded()
	f.mu.Lock()
	defer f.mu.Unlock()
	if shown := f.opened[path]; shown != nil {
		return shown, nil
	}

	shown := &frame{}
	var key string
	var content http.Handler
	switch embedded := embedded.(type) {
	case app:
		to := *f.config.App
		key, content = "app "+f.config.Caller.Project.Root+" "+to.Host, liveapp.Proxy(&to)
		shown.start = (&url.URL{Path: cmp.Or(to.Path, "/"), RawPath: to.RawPath, RawQuery: to.RawQuery, Fragment: to.Fragment}).String()
	case *page:
		shown.site = htmlpage.NewSite(embedded.folder(), embedded.name(), f.config.Project, func() (*htmlpage.Source, string) {
			now, _ := set.Current(path) // an open document stays open
			return now.Embedded().(*page).parsed(), now.Revision()
		})
		key, content, shown.start = embedded.key(s), shown.site, shown.site.Path()
		go watchAssets(ctx, s, shown.site)
	default:
		return nil, web.Errorf(fiber.StatusBadRequest, "that document is not a web page")
	}
	shown.Origin, err = origin.Open(ctx, origin.Config{Data: f.config.Caller.Data, Key: key, Content: content, OnSecondPort: f.announce})
	if err != nil {
		return nil, err
	}
	f.opened[path] = shown
	return shown, nil
}

func (f *Frames) announce(port int) {
	fmt.Fprintf(f.config.Caller.Stderr, "The page under review is served on a second port, %d, which your browser must also reach.\n", port)
}

func watchAssets(ctx context.Context, s *session.Session, site *htmlpage.Site) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(300 * time.Millisecond):
		}
		if site.CheckAssets() {
			s.Changed()
		}
	}
}

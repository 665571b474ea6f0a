// Package session serves one live review, of any subject, until it is decided.
//
// It owns what all reviews share: the secret, the draft and earlier rounds, images, settings,
// the external-annotation API, the page's socket, and the decision. A service adds a [Subject].
package session

import (
	"cmp"
	"context"
	"fmt"
	"html"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"

	"plannotator/libs/caller"
	"plannotator/libs/config"
	"plannotator/libs/decision"
	"plannotator/libs/metrics"
	"plannotator/libs/outcome"
	"plannotator/libs/registry"
	"plannotator/libs/thread"
	"plannotator/libs/ui"
	"plannotator/libs/web"
)

// Config is what a session is made of.
type Config struct {
	Caller  caller.Caller
	Subject Subject
	Record  registry.Session
	Format  outcome.Format
	// CloseGrace is how long after the last tab closes the review is dismissed.
	CloseGrace time.Duration
	// Host is set if the session is shown inside another page.
	Host Host
}

// A Session is one round of one review.
type Session struct {
	caller  caller.Caller
	subject Subject
	info    Info
	record  registry.Session
	host    Host
	writer  outcome.Writer
	store   *thread.Store
	metrics *metrics.Metrics
	app     *fiber.App

	settings atomic.Pointer[config.Config]
	placer   placer
	feed     externalFeed
	tabs     *tabs
	version  atomic.Int64
	changed  web.Signal
	sockets  atomic.Int64
	// shownChange is set once a decision has been refused because the subject had changed.
	shownChange atomic.Bool

	mu       sync.Mutex // orders changes to the thread with the decision
	decided  atomic.Pointer[decision.Decision]
	done     chan struct{}
	finished sync.Once

	interrupted <-chan struct{} // closed once nobody waits for a decision
}

// New starts a session, which answers once it is given a listener. Its background work ends with ctx.
func New(ctx context.Context, c Config) *Session {
	info := c.Subject.Info()
	s := &Session{
		caller: c.Caller, subject: c.Subject, info: info, record: c.Record, host: c.Host,
		writer:  outcome.Writer{Format: c.Format, Origin: c.Caller.Origin, Prompts: c.Caller.Config.Prompts},
		store:   thread.Open(cmp.Or(c.Host.Drafts, c.Caller.Data), thread.Key(info.Identity)),
		metrics: metrics.New(info.Service),
		done:    make(chan struct{}),
	}
	s.settings.Store(c.Caller.Config)
	// A page compares versions across a resume, so they must go on rising in the next process.
	s.version.Store(time.Now().UnixMicro())
	s.interrupted = ctx.Done()
	s.tabs = newTabs(c.CloseGrace, c.Record.CallerGone)
	s.app = web.New(s.metrics, c.Record.Reach.AllowsHost)

	root := s.app.Group(c.Host.Prefix+"/s/:secret", s.authorize)
	root.Head("/", func(c *fiber.Ctx) error { return c.Type("html").Send(nil) })
	root.Get("/", s.servePage)
	api := root.Group("/api")
	c.Subject.Start(ctx, s, api)
	for _, add := range []func(fiber.Router){
		s.annotationRoutes, s.externalRoutes, s.imageRoutes, s.settingsRoutes, s.liveRoutes, s.roundRoutes, s.decisionRoutes,
	} {
		add(api)
	}

	s.app.Handler() // builds the route tree

	s.reopenStrandedRound()
	s.feed.start(s.store.Thread())
	go s.watch(ctx)
	return s
}

// Serve answers requests until the listeners are closed.
func (s *Session) Serve(listeners ...net.Listener) {
	for _, listener := range listeners {
		go func() { _ = s.Server().Serve(listener) }()
	}
}

// Server lets a launcher wrap the handler, before Serve.
func (s *Session) Server() *fasthttp.Server { return s.app.Server() }

// Thread returns the subject's draft, marks and earlier rounds, which must not be changed.
func (s *Session) Thread() *thread.Thread { return s.store.Thread() }

// Texts returns the texts that the thread refers to.
func (s *Session) Texts() thread.Texts { return s.store }

// Settings returns the user's settings, with what the page has changed.
func (s *Session) Settings() *config.Config { return s.settings.Load() }

// Path is where the session is served.
func (s *Session) Path() string { return s.host.Prefix + s.record.Path() }

// Writer words decisions for this session's caller.
func (s *Session) Writer() outcome.Writer { return s.writer }

// Changed brings open pages up to date with the subject and the thread.
func (s *Session) Changed() {
	s.version.Add(1)
	s.changed.Notify()
}

// Update changes the thread, unless the review has been decided.
func (s *Session) Update(change func(*thread.Thread) error) error {
	return s.update(change, nil)
}

func (s *Session) update(change func(*thread.Thread) error, cleared *clearing) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.decided.Load() != nil {
		return errDecided
	}
	if err := s.store.Update(change); err != nil {
		return err
	}
	s.feed.publish(s.store.Thread(), cleared)
	s.Changed()
	if s.hosted() {
		return s.host.Saved(s.store.Thread().Draft)
	}
	return nil
}

func (s *Session) watch(ctx context.Context) {
	ticker := time.NewTicker(300 * time.Millisecond)
	defer ticker.Stop()
	closed := s.tabs.closed
	if s.hosted() {
		closed = nil
	}
	for {
		select {
		case <-ctx.Done():
			return
		case <-closed:
			s.abandon()
			return
		case <-ticker.C:
			s.takeInOthersChanges()
		}
	}
}

// takeInOthersChanges reads what a second review of the subject, or the agent's reply, has written.
func (s *Session) takeInOthersChanges() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.store.Refresh() {
		s.feed.publish(s.store.Thread(), nil)
		s.Changed()
	}
}

func (s *Session) authorize(c *fiber.Ctx) error {
	secret := c.Params("secret")
	switch {
	case web.IsWide(c) && !s.record.Reach.Wide:
		return fiber.ErrNotFound
	case web.SameSecret(secret, s.record.Secret):
		return c.Next()
	case !web.SameSecret(secret, s.record.AgentSecret):
		return fiber.ErrNotFound
	}
	switch c.Method() + strings.TrimPrefix(c.Path(), "/s/"+secret) {
	case "GET/api/plan", "GET/api/diff", "GET/api/round", "GET/api/external-annotations", "GET/api/external-annotations/stream",
		"POST/api/external-annotations", "PATCH/api/external-annotations", "DELETE/api/external-annotations":
		return c.Next()
	}
	return web.Errorf(fiber.StatusForbidden, "this URL can read the review and annotate it, and nothing else")
}

func (s *Session) servePage(c *fiber.Ctx) error {
	s.tabs.expect()
	if s.hosted() {
		admitHost(c)
	}
	screen, err := s.subject.Screen()
	if err != nil {
		return err
	}
	settings := s.Settings()
	round := len(s.Thread().Rounds) + 1
	badge := ""
	if round > 1 {
		badge = fmt.Sprintf(`<span class="tag accent">Round %d</span>`, round)
	}
	return web.SendPage(c, ui.Page{
		Name:  s.info.Service,
		Title: s.info.Label + " · " + s.info.Heading,
		Theme: settings.Theme.Mode,
		Body: fmt.Sprintf(`<header class="bar"><div id="bar-start"></div><div class="bar-title"><strong>%s</strong><span>%s</span>%s</div>`+
			`<div id="bar-tools"></div><div id="bar-decide"></div></header>%s<div id="overlays"></div>`,
			html.EscapeString(s.info.Heading), html.EscapeString(s.info.Label), badge, screen.Body),
		Boot: fiber.Map{
			"surface": s.info.Surface, "label": s.info.Label, "agent": s.caller.AgentName(), "round": round,
			"hosted": s.hosted(), "canApprove": s.info.CanApprove, "carriesNotes": s.writer.CarriesNotes(),
			"subjectKey": thread.Key(s.info.Identity), "waitKey": s.record.WaitKey, "startedAt": s.record.StartedAt.UnixMilli(),
			"agentPath": "/s/" + s.record.AgentSecret, "settings": settings.Page, "data": screen.Data,
		},
	})
}

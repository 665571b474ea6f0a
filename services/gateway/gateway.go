// Package gateway is the one address in front of every session.
//
// It holds nothing that matters: routes and listeners follow the records in the data directory,
// and each session checks its own secret. Any launcher can start it again.
package gateway

import (
	"context"
	"net"
	"net/http"
	"net/http/httputil"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/datadir"
	"plannotator/libs/metrics"
	"plannotator/libs/reach"
	"plannotator/libs/registry"
	"plannotator/libs/ui"
	"plannotator/libs/web"
)

// Config is what a gateway is made of.
type Config struct {
	Data datadir.Dir
	// Idle is how long it stays after the last session and page have gone. Zero is for ever.
	Idle time.Duration
	// Inherited are the open listeners of one port, from the launcher that started the gateway.
	Inherited []net.Listener
	// Always is a listener to keep open whether or not a session needs it.
	Always *reach.Reach
	// Listening is told the port of that listener.
	Listening func(port int)
}

// A Gateway routes browsers to sessions.
type Gateway struct {
	config  Config
	self    registry.Gateway
	ports   *ports
	proxy   *httputil.ReverseProxy
	origins *httputil.ReverseProxy
	waiters waiters

	live    atomic.Pointer[[]registry.Session] // as of the last survey
	surveys web.Signal
	served  sync.Map // secrets of the sessions that requests have reached
	resumes sync.Map // a mutex for each session id
}

const (
	surveyInterval = 400 * time.Millisecond
	staleAfter     = 7 * 24 * time.Hour
)

// New returns a gateway that has not started yet.
func New(c Config) *Gateway {
	g := &Gateway{config: c, proxy: newProxy(), origins: newOriginProxy()}
	g.ports = newPorts(http.HandlerFunc(g.route))
	g.live.Store(new([]registry.Session))
	return g
}

// Run serves until ctx ends, the gateway falls idle, or its data directory is deleted.
func (g *Gateway) Run(ctx context.Context) error {
	if err := ui.Check(); err != nil {
		return err
	}
	control, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		return err
	}
	defer control.Close()
	self, release, err := registry.BecomeGateway(g.config.Data, control.Addr().(*net.TCPAddr).Port)
	if err != nil {
		return err
	}
	defer release()
	defer g.ports.closeAll()
	g.self = self
	go func() { _ = g.app().Listener(control) }()

	g.ports.adopt(g.config.Inherited)
	if always := g.config.Always; always != nil {
		port, err := g.ports.claim(*always, forever)
		if err != nil {
			return err
		}
		g.config.Listening(port)
	}
	for busyAt := time.Now(); ; {
		if g.survey() {
			busyAt = time.Now()
		} else if g.config.Idle > 0 && time.Since(busyAt) > g.config.Idle {
			return nil
		}
		select {
		case <-ctx.Done():
			return nil
		case <-time.After(surveyInterval):
		}
		if found, ok := registry.FindGateway(g.config.Data); !ok || found != self {
			return nil
		}
	}
}

// survey makes the listeners match the records, and reports whether anyone needs the gateway.
func (g *Gateway) survey() (busy bool) {
	live, stale := registry.List(g.config.Data)
	for _, s := range stale {
		if time.Since(s.StartedAt) > staleAfter {
			registry.Remove(g.config.Data, s.ID)
		}
	}
	live = slices.DeleteFunc(live, func(s registry.Session) bool { return s.Direct })
	g.live.Store(&live)
	g.surveys.Notify()
	return g.ports.match(live) || len(live) > 0
}

// app serves the gateway's own routes, as one more backend behind the proxy.
func (g *Gateway) app() *fiber.App {
	m := metrics.New("gateway")
	m.LiveSessions(func() int { return len(*g.live.Load()) })
	app := web.New(m, g.ports.allowsHost)
	app.Post("/control/publish", web.LoopbackOnly, g.publish)
	g.homeRoutes(app)
	inboxRoutes(app)
	g.waitRoutes(app)
	return app
}

func (g *Gateway) publish(c *fiber.Ctx) error {
	if !web.SameSecret(c.Get(fiber.HeaderAuthorization), "Bearer "+g.self.Secret) {
		return fiber.ErrUnauthorized
	}
	var request registry.Publication
	if err := web.Decode(c, &request); err != nil {
		return err
	}
	// The listener is held until the session's record names it, or a browser has had time to start.
	offered, isSession := registry.Read(g.config.Data, request.Offer)
	hold := time.Minute
	if isSession {
		hold = time.Second
	}
	port, err := g.ports.claim(request.Reach, hold)
	if err != nil {
		return web.Errorf(fiber.StatusConflict, "%v", err)
	}
	return c.JSON(registry.Published{Port: port, Taken: isSession && g.waiters.offer(offered)})
}

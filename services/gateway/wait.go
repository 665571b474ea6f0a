package gateway

import (
	"context"
	"sync"
	"time"

	"github.com/gofiber/contrib/websocket"
	"github.com/gofiber/fiber/v2"

	"plannotator/libs/registry"
	"plannotator/libs/web"
)

// offerTimeout is how long a launcher waits for a tab, which may be frozen, before it opens a new one.
const offerTimeout = 700 * time.Millisecond

// waiters are the tabs that wait for their subject's next round.
type waiters struct {
	mu  sync.Mutex
	all map[*waiter]bool
}

type waiter struct {
	Key string `json:"key"`
	// Since is when the tab last heard from a caller, in the server's milliseconds.
	Since  int64 `json:"since"`
	wide   bool
	offers chan offer
}

type offer struct {
	path  string
	taken chan<- bool
}

func (w *waiter) wants(s registry.Session) bool {
	return web.SameSecret(w.Key, s.WaitKey) && (s.Reach.Wide || !w.wide) && !s.CallerGone && s.StartedAt.UnixMilli() >= w.Since
}

func (g *Gateway) waitRoutes(app *fiber.App) {
	app.Get("/wait", socket(func(conn *websocket.Conn, wide bool) {
		w := &waiter{wide: wide, offers: make(chan offer, 1)}
		if readGreeting(conn, w) != nil {
			return
		}
		defer g.waiters.add(w)()
		// The next round may have begun while the tab was asleep.
		for _, s := range registry.Waiting(g.config.Data) {
			w.send(s, make(chan bool, 1))
		}
		w.serve(conn)
	}))
}

func (w *waiter) serve(conn *websocket.Conn) {
	var made offer
	answered := web.WhileOpen(conn, func(ctx context.Context) {
		for conn.WriteJSON(fiber.Map{"path": made.path}) == nil {
			select {
			case made = <-w.offers:
			case <-time.After(web.Heartbeat):
			case <-ctx.Done():
				return
			}
		}
	})
	if made.taken != nil {
		made.taken <- answered
	}
}

func (w *waiter) send(s registry.Session, taken chan<- bool) bool {
	if !w.wants(s) {
		return false
	}
	select {
	case w.offers <- offer{s.Path(), taken}:
		return true
	default:
		return false
	}
}

func (ws *waiters) add(w *waiter) (remove func()) {
	ws.mu.Lock()
	defer ws.mu.Unlock()
	if ws.all == nil {
		ws.all = map[*waiter]bool{}
	}
	ws.all[w] = true
	return func() {
		ws.mu.Lock()
		defer ws.mu.Unlock()
		delete(ws.all, w)
	}
}

// offer shows s to the tabs that wait for it and reports whether one took it.
func (ws *waiters) offer(s registry.Session) bool {
	ws.mu.Lock()
	answers, asked := make(chan bool, len(ws.all)), 0
	for w := range ws.all {
		if w.send(s, answers) {
			asked++
		}
	}
	ws.mu.Unlock()
	for timeout := time.After(offerTimeout); asked > 0; asked-- {
		select {
		case taken := <-answers:
			if taken {
				return true
			}
		case <-timeout:
			return false
		}
	}
	return false
}

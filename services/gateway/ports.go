package gateway

import (
	"io"
	"log"
	"net"
	"net/http"
	"slices"
	"sync"
	"time"

	"plannotator/libs/reach"
	"plannotator/libs/registry"
	"plannotator/libs/web"
)

const (
	forever = 100 * 365 * 24 * time.Hour
	// linger bridges the moment in which a reloading page has no connection.
	linger = time.Second
)

// ports are the gateway's listeners.
type ports struct {
	handler http.Handler

	mu   sync.Mutex
	open map[int]*port
}

type port struct {
	reach.Port
	server  *http.Server
	wide    bool
	reaches []reach.Reach
	// A fixed port is given back as soon as it is unused, as the user may want it for something else.
	fixed      bool
	all, onNet usage
}

// usage tracks requests in flight, open sockets included.
type usage struct {
	active int
	until  time.Time
}

func (u *usage) extend(by time.Duration) {
	if until := time.Now().Add(by); until.After(u.until) {
		u.until = until
	}
}

func (u *usage) inUse() bool { return u.active > 0 || time.Now().Before(u.until) }

func newPorts(handler http.Handler) *ports { return &ports{handler: handler, open: map[int]*port{}} }

// claim opens or shares a port that satisfies r, and keeps it for at least hold.
func (ps *ports) claim(r reach.Reach, hold time.Duration) (number int, err error) {
	err = r.Claim(func(wanted int) (err error) {
		ps.mu.Lock()
		defer ps.mu.Unlock()
		number, err = ps.take(wanted, r, hold)
		return err
	})
	return number, err
}

func (ps *ports) take(number int, r reach.Reach, hold time.Duration) (int, error) {
	p := ps.open[number]
	for _, other := range ps.open {
		if number == 0 && !other.fixed {
			p = other
		}
	}
	if p == nil {
		bound, err := reach.Bind(number, r.Wide)
		if err != nil {
			return 0, err
		}
		p = ps.add(bound, r.Wide)
	}
	if r.Wide {
		if err := p.setWide(true); err != nil {
			return 0, err
		}
		p.onNet.extend(hold)
	}
	p.all.extend(hold)
	p.fixed = p.fixed || r.Fixed
	if !slices.ContainsFunc(p.reaches, r.Equal) {
		p.reaches = append(p.reaches, r)
	}
	return p.Number, nil
}

func (ps *ports) add(bound reach.Port, wide bool) *port {
	p := &port{wide: wide}
	p.server = &http.Server{Handler: ps.counting(p), ReadHeaderTimeout: 30 * time.Second, ErrorLog: log.New(io.Discard, "", 0)}
	p.serve(bound)
	ps.open[bound.Number] = p
	return p
}

func (ps *ports) adopt(listeners []net.Listener) {
	if len(listeners) == 0 {
		return
	}
	ps.mu.Lock()
	defer ps.mu.Unlock()
	address := listeners[0].Addr().(*net.TCPAddr)
	ps.add(reach.Port{Number: address.Port, Listeners: listeners}, !address.IP.IsLoopback())
}

// match opens what the live sessions need, gives back what nothing uses, and reports whether a page is connected.
func (ps *ports) match(live []registry.Session) (connected bool) {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for _, s := range live {
		if s.Port != 0 {
			_, _ = ps.take(s.Port, s.Reach, surveyInterval) // tried again at the next survey
		}
	}
	for number, p := range ps.open {
		connected = connected || p.all.inUse()
		if !p.onNet.inUse() {
			_ = p.setWide(false)
		}
		if p.fixed && !p.all.inUse() || len(p.Listeners) == 0 {
			p.server.Close()
			delete(ps.open, number)
		}
	}
	return connected
}

func (ps *ports) closeAll() {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for _, p := range ps.open {
		p.server.Close()
	}
}

// allowsHost is for the gateway's own pages, which answer to any name that a session may use.
func (ps *ports) allowsHost(host string) bool {
	ps.mu.Lock()
	defer ps.mu.Unlock()
	for _, p := range ps.open {
		if slices.ContainsFunc(p.reaches, func(r reach.Reach) bool { return r.AllowsHost(host) }) {
			return true
		}
	}
	return reach.Reach{}.AllowsHost(host)
}

// counting tracks the port's usage, and tells the backend whether a request came over the network.
func (ps *ports) counting(p *port) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		usages := []*usage{&p.all}
		r.Header.Del(web.WideHeader)
		if !web.IsLoopback(r.Context().Value(http.LocalAddrContextKey).(net.Addr)) {
			r.Header.Set(web.WideHeader, "1")
			usages = append(usages, &p.onNet)
		}
		count := func(by int) {
			ps.mu.Lock()
			defer ps.mu.Unlock()
			for _, u := range usages {
				u.active += by
				u.extend(linger)
			}
		}
		count(1)
		defer count(-1)
		ps.handler.ServeHTTP(w, r)
	})
}

func (p *port) serve(bound reach.Port) {
	p.Port = bound
	for _, listener := range bound.Listeners {
		go func() { _ = p.server.Serve(listener) }()
	}
}

// setWide swaps the listeners, since one port cannot have both kinds. Open connections go on.
func (p *port) setWide(wide bool) error {
	if p.wide == wide {
		return nil
	}
	p.Close()
	bound, err := reach.Bind(p.Number, wide)
	if err == nil {
		p.wide = wide
	} else {
		bound, _ = reach.Bind(p.Number, false)
		bound.Number, p.wide = p.Number, false
	}
	p.serve(bound)
	return err
}

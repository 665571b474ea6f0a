package gateway

import (
	"context"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"strconv"
	"strings"

	"plannotator/libs/registry"
	"plannotator/libs/ui"
	"plannotator/libs/web"
)

type backendKey struct{}

func newProxy() *httputil.ReverseProxy {
	return &httputil.ReverseProxy{
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out.URL.Scheme, r.Out.URL.Host = "http", "127.0.0.1:"+strconv.Itoa(r.In.Context().Value(backendKey{}).(int))
			r.Out.Header.Del("Cookie") // other local servers' cookies; we set none
			// Set again here, as a client can have a header dropped by naming it in Connection.
			r.Out.Header[web.WideHeader] = r.In.Header[web.WideHeader]
			r.Out.Header.Set(web.GatewayHeader, "1")
		},
		Transport:     &http.Transport{MaxIdleConnsPerHost: 8, IdleConnTimeout: web.Heartbeat, DisableCompression: true},
		FlushInterval: -1,
		ErrorLog:      log.New(io.Discard, "", 0),
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(http.StatusBadGateway)
			_, _ = io.WriteString(w, `{"error":"the review's process does not answer"}`)
		},
	}
}

func (g *Gateway) route(w http.ResponseWriter, r *http.Request) {
	if g.routeOrigin(w, r) {
		return
	}
	backend := g.self.Control
	segments := append(strings.SplitN(r.URL.Path, "/", 4), "", "")
	switch kind, name := segments[1], segments[2]; {
	case kind == "s":
		if s, ok := g.session(name, r.Header.Get(web.WideHeader) != ""); ok {
			backend = s.Backend
		}
	case kind == "inbox":
		if inbox, ok := registry.FindInbox(g.config.Data); ok && r.Header.Get(web.WideHeader) == "" {
			backend = inbox.Port
		}
	case kind == "assets" && name != ui.BuildID():
		// A session of another build serves its own.
		if inbox, ok := registry.FindInbox(g.config.Data); ok && inbox.Build == name && r.Header.Get(web.WideHeader) == "" {
			backend = inbox.Port
		}
		live, _ := registry.List(g.config.Data)
		for _, s := range live {
			if s.Build == name {
				backend = s.Backend
			}
		}
	}
	g.proxy.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), backendKey{}, backend)))
}

// session returns the live session with this secret. A dead one's port may be anyone's by now.
func (g *Gateway) session(secret string, wide bool) (registry.Session, bool) {
	s, ok := registry.Read(g.config.Data, secret)
	isReviewer := web.SameSecret(secret, s.Secret)
	if !ok || wide && !s.Reach.Wide || !isReviewer && !web.SameSecret(secret, s.AgentSecret) {
		return s, false
	}
	g.served.Store(secret, true)
	if !registry.Alive(g.config.Data, s.ID) && (!isReviewer || !g.resume(s)) {
		return s, false
	}
	// Read again: only a record read after the lock was seen held names the right port.
	return registry.Read(g.config.Data, secret)
}

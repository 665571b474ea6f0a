package origin

import (
	"net"
	"net/http"
	"net/url"
	"strings"

	"plannotator/libs/web"
)

const (
	enterPath    = "/.plannotator/enter"
	pingPath     = "/.plannotator/ping"
	cookiePrefix = "plannotator-frame-"
)

// ServeHTTP passes on the requests of the framed content itself, and no others.
func (o *Origin) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	// Cookies ignore ports, so each origin's has its own name.
	cookieName := cookiePrefix + o.key[:6]
	label, _ := Label(r.Host)
	byName := web.SameSecret(label, o.label) && web.IsLoopback(r.Context().Value(http.LocalAddrContextKey).(net.Addr))
	cookie, err := r.Cookie(cookieName)
	byCookie := err == nil && web.SameSecret(cookie.Value, o.key)
	byKey := r.URL.Path == enterPath && web.SameSecret(r.URL.Query().Get("key"), o.key)

	switch {
	case !byName && !byCookie && !byKey:
		http.Error(w, "This address works only inside its review, in a browser that accepts its cookie.", http.StatusForbidden)
	case r.URL.Path == pingPath:
		w.WriteHeader(http.StatusNoContent)
	case isForeign(r):
		http.Error(w, "Requests from other web pages are not allowed.", http.StatusForbidden)
	case r.URL.Path == enterPath:
		if byKey {
			http.SetCookie(w, &http.Cookie{Name: cookieName, Value: o.key, Path: "/", HttpOnly: true, SameSite: http.SameSiteStrictMode})
		}
		w.Header().Set("Cache-Control", "no-store")
		w.Header().Set("Location", "/"+strings.TrimLeft(r.URL.Query().Get("to"), "/\\\t\r\n"))
		w.WriteHeader(http.StatusSeeOther)
	default:
		o.protect(w.Header())
		if r.URL.Path == bridgePath {
			serveBridge(w)
			return
		}
		dropOwnHeaders(r.Header)
		o.config.Content.ServeHTTP(w, r)
	}
}

// isForeign reports whether another origin's page made the request. Opening a document is left to frame-ancestors.
func isForeign(r *http.Request) bool {
	if origin := r.Header.Get("Origin"); origin != "" {
		from, err := url.Parse(origin)
		return err != nil || !strings.EqualFold(from.Host, r.Host)
	}
	site := r.Header.Get("Sec-Fetch-Site")
	return (site == "cross-site" || site == "same-site") && r.Header.Get("Sec-Fetch-Mode") != "navigate"
}

// ProtectiveHeaders are set before the content answers. It must not add its own.
var ProtectiveHeaders = []string{"Content-Security-Policy", "Cross-Origin-Resource-Policy", "Referrer-Policy"}

func (o *Origin) protect(h http.Header) {
	o.mu.Lock()
	defer o.mu.Unlock()
	h.Set("Content-Security-Policy", "frame-ancestors 'self' "+strings.Join(o.ancestors, " "))
	h.Set("Cross-Origin-Resource-Policy", "same-origin")
	h.Set("Referrer-Policy", "same-origin") // the host name is a secret
}

func dropOwnHeaders(h http.Header) {
	var kept []string
	for pair := range strings.SplitSeq(strings.Join(h.Values("Cookie"), ";"), ";") {
		if pair = strings.TrimSpace(pair); pair != "" && !strings.HasPrefix(pair, cookiePrefix) {
			kept = append(kept, pair)
		}
	}
	h.Del(web.GatewayHeader)
	if h.Del("Cookie"); len(kept) > 0 {
		h.Set("Cookie", strings.Join(kept, "; "))
	}
}

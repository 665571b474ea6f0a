package gateway

import (
	"context"
	"net/http"
	"net/http/httputil"

	"plannotator/libs/origin"
	"plannotator/libs/registry"
	"plannotator/libs/web"
)

// newOriginProxy passes an app's cookies, which the sessions' proxy drops.
func newOriginProxy() *httputil.ReverseProxy {
	proxy := newProxy()
	rewrite := proxy.Rewrite
	proxy.Rewrite = func(r *httputil.ProxyRequest) {
		cookies := r.Out.Header["Cookie"]
		rewrite(r)
		r.Out.Header["Cookie"], r.Out.URL.RawQuery = cookies, r.In.URL.RawQuery
	}
	return proxy
}

// routeOrigin serves a request for <label>.localhost, an annotated page's own origin, and reports whether it was one.
// No route of the gateway or of a session exists under such a name.
func (g *Gateway) routeOrigin(w http.ResponseWriter, r *http.Request) bool {
	label, isOrigin := origin.Label(r.Host)
	if !isOrigin {
		return false
	}
	if port, ok := registry.FindOrigin(g.config.Data, label); ok && r.Header.Get(web.WideHeader) == "" {
		g.origins.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), backendKey{}, port)))
	} else {
		http.Error(w, "No open review shows this page.", http.StatusNotFound)
	}
	return true
}

package liveapp

import (
	"context"
	"fmt"
	"html"
	"io"
	"log"
	"net/http"
	"net/http/httputil"
	"net/url"
	"strings"

	"plannotator/libs/origin"
)

type incomingKey struct{}

// Proxy returns the app as the content of an [origin.Origin]. The app sees its own host name,
// and its pages get the bridge.
func Proxy(app *url.URL) http.Handler {
	base := app.Scheme + "://" + app.Host
	bridge := origin.Bridge{App: base}
	return &httputil.ReverseProxy{
		Transport:     newTransport(),
		FlushInterval: -1,
		ErrorLog:      log.New(io.Discard, "", 0),
		Rewrite: func(r *httputil.ProxyRequest) {
			r.Out = r.Out.WithContext(context.WithValue(r.Out.Context(), incomingKey{}, r.In))
			r.Out.URL.Scheme, r.Out.URL.Host, r.Out.URL.RawQuery, r.Out.Host = app.Scheme, app.Host, r.In.URL.RawQuery, app.Host
			for _, name := range []string{"Origin", "Referer"} {
				if rest, own := strings.CutPrefix(r.In.Header.Get(name), "http://"+r.In.Host); own {
					r.Out.Header.Set(name, base+rest)
				}
			}
			if origin.WantsDocument(r.In) {
				// The bridge goes into a whole, uncompressed page.
				for _, name := range []string{"Accept-Encoding", "If-None-Match", "If-Modified-Since", "Range"} {
					r.Out.Header.Del(name)
				}
			}
		},
		ModifyResponse: func(response *http.Response) error {
			incoming := response.Request.Context().Value(incomingKey{}).(*http.Request)
			relocate(response.Header, app, incoming.Host)
			if origin.WantsDocument(incoming) && isHTML(response.Header) && response.Header.Get("Content-Encoding") == "" {
				response.Body = struct {
					io.Reader
					io.Closer
				}{bridge.Inject(response.Body), response.Body}
				response.ContentLength = -1
				response.Header.Del("Content-Length")
				response.Header.Set("Cache-Control", "no-store")
			}
			return nil
		},
		ErrorHandler: func(w http.ResponseWriter, _ *http.Request, _ error) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			w.WriteHeader(http.StatusBadGateway)
			_, _ = io.Copy(w, bridge.Inject(strings.NewReader(fmt.Sprintf(appDownPage, html.EscapeString(app.Host)))))
		},
	}
}

const appDownPage = `<!doctype html><html lang="en"><meta http-equiv="refresh" content="1"><title>Waiting for the app</title>` +
	`<body style="margin:20vh 24px;font:15px system-ui;text-align:center"><h1 style="font-size:17px">Nothing answers at %s</h1>` +
	`<p>Start the dev server again and the app comes back here. Your comments are kept.`

// relocate makes an answer fit for a frame at another address.
func relocate(h http.Header, app *url.URL, host string) {
	for _, name := range append([]string{
		"X-Frame-Options", "Content-Security-Policy-Report-Only", "Access-Control-Allow-Origin", "Strict-Transport-Security", "Alt-Svc",
	}, origin.ProtectiveHeaders...) {
		h.Del(name)
	}
	if to, err := url.Parse(h.Get("Location")); err == nil && sameServer(to, app) {
		to.Scheme, to.Host = "http", host
		h.Set("Location", to.String())
	}
	_, named := origin.Label(host)
	for i, cookie := range h["Set-Cookie"] {
		h["Set-Cookie"][i] = relocateCookie(cookie, named)
	}
}

// relocateCookie ties a cookie to the frame's host. Under <label>.localhost the frame is a third
// party to the review, and browsers keep only its partitioned cookies.
func relocateCookie(cookie string, thirdParty bool) string {
	parts := strings.Split(cookie, ";")
	kept := parts[:1]
	for _, part := range parts[1:] {
		switch name, _, _ := strings.Cut(strings.ToLower(strings.TrimSpace(part)), "="); name {
		case "domain", "samesite", "secure", "partitioned":
		default:
			kept = append(kept, part)
		}
	}
	if thirdParty {
		kept = append(kept, " SameSite=None; Secure; Partitioned")
	}
	return strings.Join(kept, ";")
}

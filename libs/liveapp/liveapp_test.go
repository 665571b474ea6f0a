package liveapp

import (
	"compress/gzip"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"strings"
	"testing"
)

func devServer(t *testing.T, start func(http.Handler) *httptest.Server) *url.URL {
	t.Helper()
	routes := http.NewServeMux()
	routes.HandleFunc("/", func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "text/html")
		w.Header().Set("Content-Encoding", "gzip")
		w.Header().Set("Access-Control-Allow-Origin", "*")
		compressed := gzip.NewWriter(w)
		fmt.Fprintf(compressed, "<head></head>%s %s", r.Host, r.URL.RawQuery)
		compressed.Close()
	})
	routes.HandleFunc("/api", func(w http.ResponseWriter, _ *http.Request) { _, _ = io.WriteString(w, "{}") })
	routes.Handle("/old", http.RedirectHandler("/", http.StatusFound))
	routes.Handle("/login", http.RedirectHandler("https://accounts.invalid/", http.StatusFound))
	server := start(routes)
	t.Cleanup(server.Close)
	address, _ := url.Parse(server.URL)
	return address
}

func TestProbe(t *testing.T) {
	plain := devServer(t, httptest.NewServer)
	tests := []struct{ url, refusal string }{
		{plain.String() + "/old", ""},
		{"http://shop.localhost:" + plain.Port(), ""},
		{devServer(t, httptest.NewTLSServer).String(), ""},
		{plain.String() + "/api", "not with HTML"},
		{plain.String() + "/login", "it redirects to https://accounts.invalid/"},
		{"http://localhost.invalid/", "not on this machine"},
	}
	for _, tt := range tests {
		address, _ := url.Parse(tt.url)
		if err := Probe(t.Context(), address); (err == nil) != (tt.refusal == "") || err != nil && !strings.Contains(err.Error(), tt.refusal) {
			t.Errorf("%s: got %v, want %q", tt.url, err, tt.refusal)
		}
	}
}

func TestOnlyPagesThatAreShownGetTheBridge(t *testing.T) {
	app := devServer(t, httptest.NewServer)
	for mode, wantsBridge := range map[string]bool{"navigate": true, "cors": false} {
		request := httptest.NewRequest(http.MethodGet, "/?a;b=%", nil)
		request.Header.Set("Sec-Fetch-Mode", mode)
		answer := httptest.NewRecorder()
		Proxy(app).ServeHTTP(answer, request)
		body := answer.Body.String()
		if strings.Contains(body, "bridge.js") != wantsBridge || !strings.HasSuffix(body, "</head>"+app.Host+" a;b=%") {
			t.Errorf("%s: got %q", mode, body)
		}
		if answer.Header().Get("Access-Control-Allow-Origin") != "" {
			t.Error("other pages may read the app")
		}
	}
}

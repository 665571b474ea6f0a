package webpage

import (
	"compress/gzip"
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"net/netip"
	"net/url"
	"strings"
	"sync"
	"testing"
	"time"
)

// A world is one loopback server that plays every host. The addresses in hosts are only labels: none is dialled.
type world struct {
	fetcher
	*http.ServeMux
	server *httptest.Server
	mu     sync.Mutex
	hosts  map[string]string
	asked  []string
}

func newWorld(t *testing.T) *world {
	w := &world{ServeMux: http.NewServeMux(), hosts: map[string]string{
		"public.test": "203.0.113.1", "other.test": "203.0.113.2", "reader.test": "203.0.113.3", "intranet.test": "10.0.0.1", "proxy.test": "10.0.0.2",
	}}
	w.server = httptest.NewServer(http.HandlerFunc(func(rw http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		w.asked = append(w.asked, r.Host)
		w.mu.Unlock()
		if r.Host == "reader.test" {
			fmt.Fprintf(rw, "Title: Rendered\n\nURL Source: x\n\nMarkdown Content:\n%s %s\n", r.RequestURI, r.Header.Get("Authorization"))
			return
		}
		w.ServeHTTP(rw, r)
	}))
	t.Cleanup(w.server.Close)
	lookup := func(_ context.Context, host string) ([]netip.Addr, error) {
		w.mu.Lock()
		defer w.mu.Unlock()
		if w.hosts[host] == "" {
			return nil, &net.DNSError{Name: host, IsNotFound: true}
		}
		return []netip.Addr{netip.MustParseAddr(w.hosts[host])}, nil
	}
	w.fetcher = fetcher{timeout: time.Minute, jinaReader: "http://reader.test/", network: network{
		lookup: lookup,
		proxy:  http.ProxyURL(nil),
		dial: func(ctx context.Context, hostPort string, admit func(netip.Addr) error) (net.Conn, error) {
			host, _, _ := net.SplitHostPort(hostPort)
			addresses, err := lookup(ctx, host)
			if err == nil {
				err = admit(addresses[0])
			}
			if err != nil {
				return nil, err
			}
			return net.Dial("tcp", w.server.Listener.Addr().String())
		},
	}}
	w.serve("/page", "text/html", `<h1>Hello</h1><p><a href="next">Next</a>`)
	w.HandleFunc("/go", func(rw http.ResponseWriter, r *http.Request) {
		http.Redirect(rw, r, r.FormValue("to"), http.StatusFound)
	})
	return w
}

func (w *world) serve(path, contentType, body string) {
	w.HandleFunc(path, func(rw http.ResponseWriter, _ *http.Request) {
		rw.Header().Set("Content-Type", contentType)
		_, _ = io.WriteString(rw, body)
	})
}

func wantError(t *testing.T, err error, part string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), part) {
		t.Errorf("error = %v, want one with %q", err, part)
	}
}

func TestResponses(t *testing.T) {
	late := strings.Repeat("<!-- padding -->", 100)
	for _, tt := range []struct{ name, contentType, body, want, refusal string }{
		{name: "markdown passes through", contentType: "text/markdown", body: "# A\r\n<b>*x*</b>\n", want: "# A\n<b>*x*</b>\n"},
		{name: "plain text passes through", contentType: "text/plain; charset=iso-8859-1", body: "caf\xe9 <p>", want: "café <p>"},
		{name: "charset in the header", contentType: "text/html; charset=shift_jis", body: "<p>\x93\xfa\x96\x7b", want: "日本\n"},
		{name: "charset in the page", contentType: "text/html", body: `<meta charset="windows-1251"><p>` + "\xc4\xe0", want: "Да\n"},
		{name: "undeclared UTF-8", contentType: "text/html", body: late + "<p>café", want: "café\n"},
		{name: "byte order mark", contentType: "text/markdown", body: "\ufeff# A", want: "# A"},
		{name: "no type", contentType: "application/octet-stream", body: "<html><p>Hi", want: "Hi\n"},
		{name: "PDF", contentType: "application/pdf", body: "%PDF", refusal: "is application/pdf"},
		{name: "nothing", contentType: "text/html", refusal: "no text to annotate"},
		{name: "an app's shell", contentType: "text/html", body: `<title>App</title><noscript>Enable it</noscript><div>Loading…</div><script src=a.js></script>`, refusal: "without its scripts; pass --jina"},
		{name: "too much text", contentType: "text/plain", body: strings.Repeat("x", 2<<20+1), refusal: "2 MB limit"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			w := newWorld(t)
			w.serve("/it", tt.contentType, tt.body)
			page, err := w.fetch(t.Context(), "http://public.test/it", Options{})
			if tt.refusal != "" {
				wantError(t, err, tt.refusal)
			} else if err != nil || page.Markdown != tt.want {
				t.Errorf("got %q, %v; want %q", page.Markdown, err, tt.want)
			}
		})
	}
}

func TestRedirects(t *testing.T) {
	for _, tt := range []struct{ name, address, ends string }{
		{"public to public", "http://public.test/go?to=http://other.test/page", "http://other.test"},
		{"local to local", "http://intranet.test/go?to=/page", "http://intranet.test"},
		{"local to public", "http://intranet.test/go?to=http://public.test/page", "http://public.test"},
		{"credentials stay out of the text", "http://me:secret@public.test/page", "http://public.test"},
		{"public to local", "http://public.test/go?to=http://intranet.test/page", ""},
		{"back to local through a public page", "http://intranet.test/go?to=http://public.test/go?to=http://intranet.test/page", ""},
	} {
		for _, proxy := range []*url.URL{nil, {Scheme: "http", Host: "proxy.test"}} {
			t.Run(fmt.Sprint(tt.name, " by proxy ", proxy), func(t *testing.T) {
				w := newWorld(t)
				w.network.proxy = http.ProxyURL(proxy)
				page, err := w.fetch(t.Context(), tt.address, Options{})
				if tt.ends == "" {
					if !errors.Is(err, errLocalRedirect) || w.asked[len(w.asked)-1] != "public.test" {
						t.Errorf("error %v after asking %v", err, w.asked)
					}
				} else if err != nil || page.URL != tt.ends+"/page" || page.Markdown != "# Hello\n\n[Next]("+tt.ends+"/next)\n" {
					t.Errorf("got %+v, %v", page, err)
				}
			})
		}
	}
}

func TestNameThatTurnsLocalBetweenHops(t *testing.T) {
	w := newWorld(t)
	w.HandleFunc("/turn", func(rw http.ResponseWriter, r *http.Request) {
		w.mu.Lock()
		defer w.mu.Unlock()
		w.hosts["public.test"] = "10.0.0.1"
		http.Redirect(rw, r, "/page", http.StatusFound)
	})
	if _, err := w.fetch(t.Context(), "http://public.test/turn", Options{}); !errors.Is(err, errLocalRedirect) {
		t.Errorf("error = %v", err)
	}
}

func TestSystemDiallerAsksBeforeItConnects(t *testing.T) {
	w := newWorld(t)
	trip := &journey{network: systemNetwork()}
	trip.beenPublic.Store(true)
	answer, err := (&http.Client{Transport: trip}).Get(w.server.URL + "/page")
	if err == nil {
		answer.Body.Close()
	}
	if !errors.Is(err, errLocalRedirect) || len(w.asked) > 0 {
		t.Errorf("error %v after asking %v", err, w.asked)
	}
	if page, err := Fetch(t.Context(), w.server.URL+"/page", Options{}); err != nil || !strings.HasPrefix(page.Markdown, "# Hello") {
		t.Errorf("a local page that the user names: %+v, %v", page, err)
	}
}

func TestLocalAddresses(t *testing.T) {
	for address, want := range map[string]bool{
		"127.0.0.2": true, "::1": true, "0.0.0.0": true, "192.168.1.1": true, "169.254.1.1": true, "100.100.1.1": true, "fd00::1": true,
		"fe80::1%eth0": true, "::ffff:10.0.0.1": true, "64:ff9b::7f00:1": true, "203.0.113.1": false, "2001:db8::1": false, "64:ff9b::cb00:7101": false,
	} {
		if isLocal(netip.MustParseAddr(address)) != want {
			t.Errorf("isLocal(%s) = %v", address, !want)
		}
	}
}

func TestRefusals(t *testing.T) {
	w := newWorld(t)
	w.Handle("/loop", http.RedirectHandler("/loop", http.StatusFound))
	w.HandleFunc("/hang", func(_ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	w.HandleFunc("/packed", func(rw http.ResponseWriter, _ *http.Request) {
		rw.Header().Set("Content-Encoding", "gzip")
		packer := gzip.NewWriter(rw)
		defer packer.Close()
		_, _ = packer.Write(make([]byte, MaxDownload+1))
	})
	for address, want := range map[string]string{
		"http://public.test/loop":              "more than 10 times",
		"http://public.test/packed":            "10 MB limit",
		"http://public.test/gone":              "404 Not Found",
		"http://public.test/go?to=file:///tmp": "unsupported protocol",
		"http://typo.test/":                    "no host named typo.test",
		"http://":                              "not a web address",
	} {
		_, err := w.fetch(t.Context(), address, Options{})
		wantError(t, err, want)
	}
	w.timeout = 20 * time.Millisecond
	_, err := w.fetch(t.Context(), "http://public.test/hang", Options{})
	wantError(t, err, "did not load within")
}

func TestJinaReader(t *testing.T) {
	optIn := Options{Jina: true, JinaKey: "made-up"}
	page, err := newWorld(t).fetch(t.Context(), "http://public.test/page?a=1", optIn)
	if want := (Page{URL: "http://public.test/page?a=1", Title: "Rendered", Markdown: "/http://public.test/page?a=1 Bearer made-up\n"}); page != want {
		t.Errorf("got %+v, %v", page, err)
	}
	for address, options := range map[string]Options{
		"http://public.test/page": {JinaKey: "made-up"}, "http://intranet.test/page": optIn, "http://me:secret@public.test/page": optIn, "http://unknown.test/": optIn,
	} {
		w := newWorld(t)
		_, _ = w.fetch(t.Context(), address, options)
		if strings.Contains(fmt.Sprint(w.asked), "reader") {
			t.Errorf("%s went to Jina Reader", address)
		}
	}
}

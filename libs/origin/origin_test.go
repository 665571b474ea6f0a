package origin

import (
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"testing/iotest"

	"plannotator/libs/datadir"
	"plannotator/libs/registry"
)

func open(t *testing.T, data datadir.Dir) *Origin {
	t.Helper()
	echoCookies := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) { _, _ = io.WriteString(w, r.Header.Get("Cookie")) })
	o, err := Open(t.Context(), Config{Data: data, Key: "page", Content: echoCookies})
	if err != nil {
		t.Fatal(err)
	}
	return o
}

func TestOnlyTheFramedPageIsServed(t *testing.T) {
	o := open(t, datadir.Dir(t.TempDir()))
	named, cookie := o.label+".localhost:1", cookiePrefix+o.key[:6]+"="+o.key
	tests := []struct {
		name, host, path, header, value string
		want                            int
	}{
		{"by its name", named, "/", "", "", 200},
		{"by its cookie", "devbox:1", "/", "Cookie", "theme=dark; " + cookie, 200},
		{"its own socket", named, "/", "Origin", "http://" + named, 200},
		{"entering with the key", "devbox:1", enterPath + "?to=//elsewhere&key=" + o.key, "", "", 303},
		{"by its port alone", "localhost:1", "/", "", "", 403},
		{"by another label", strings.Repeat("0", 32) + ".localhost:1", "/", "", "", 403},
		{"with a wrong cookie", "devbox:1", "/", "Cookie", cookie + "x", 403},
		{"entering without the key", "devbox:1", enterPath + "?to=/", "", "", 403},
		{"another page's socket", named, "/", "Origin", "http://localhost:1", 403},
		{"another page's script tag", named, "/", "Sec-Fetch-Site", "cross-site", 403},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			request, _ := http.NewRequest(http.MethodGet, "http://127.0.0.1:"+strconv.Itoa(o.local)+tt.path, nil)
			if request.Host = tt.host; tt.header != "" {
				request.Header.Set(tt.header, tt.value)
			}
			response, err := new(http.Transport).RoundTrip(request)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			body, _ := io.ReadAll(response.Body)
			if response.StatusCode != tt.want || strings.Contains(string(body), o.key) || strings.HasPrefix(response.Header.Get("Location"), "//") {
				t.Errorf("got %d %q %v, want %d", response.StatusCode, body, response.Header, tt.want)
			}
		})
	}
}

func TestTheNewestProcessServesAnOrigin(t *testing.T) {
	data := datadir.Dir(t.TempDir())
	first, second := open(t, data), open(t, data)
	if port, _ := registry.FindOrigin(data, first.label); port != second.local {
		t.Errorf("got port %d, want %d", port, second.local)
	}
	if other := open(t, datadir.Dir(t.TempDir())); other.label == first.label {
		t.Error("another user's label is the same")
	}
}

func TestInject(t *testing.T) {
	script := regexp.MustCompile(`<script src="/\.plannotator[^>]*></script>`)
	for _, want := range []string{
		"<!doctype html>\n<html lang=en>\n<HEAD>@<meta charset=utf-8><script>first()</script>",
		"\ufeff<!-- <head> --><!doctype html>@<header>No head</header>",
		"\ufeff@Only text",
		"@<svg></svg>",
		"@",
	} {
		got, _ := io.ReadAll(Bridge{}.Inject(iotest.OneByteReader(strings.NewReader(strings.Replace(want, "@", "", 1)))))
		if got := script.ReplaceAllString(string(got), "@"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

// Package webpage turns a URL or an HTML file into markdown.
//
// Pages are fetched and converted on this machine, within the limits below. Once a request has
// reached a public address, no redirect can lead it to a local one. Jina Reader is used only
// on request, and never learns of a local address. Errors are written for the user.
package webpage

import (
	"context"
	"errors"
	"fmt"
	"mime"
	"net/http"
	"net/url"
	"path"
	"strings"
	"time"

	"plannotator/libs/textfile"
)

// The limits. The markdown must also fit in [textfile.MaxDocument].
const (
	Timeout      = 30 * time.Second // for fetching and converting together
	MaxDownload  = 10 << 20         // bytes, after decompression
	MaxRedirects = 10
)

// ErrEmpty is wrapped by the error for a page that shows no text until its scripts run.
var ErrEmpty = errors.New("has no text without its scripts")

// A Page is a converted document.
type Page struct {
	URL      string // where the redirects ended, without credentials; "" for a file
	Title    string // may be ""
	Markdown string
}

// Options say how a page is fetched. The zero value contacts only the page's own server.
type Options struct {
	// Jina has Jina Reader fetch a public page, and run its scripts.
	Jina bool
	// JinaKey is the user's JINA_API_KEY, if any.
	JinaKey string
}

// IsURL reports whether a command-line argument names a web page.
func IsURL(argument string) bool {
	scheme, _, found := strings.Cut(strings.ToLower(argument), "://")
	return found && (scheme == "http" || scheme == "https")
}

// Fetch returns the main content of the page at address, with absolute links.
// Markdown and plain text are returned as they are.
func Fetch(ctx context.Context, address string, options Options) (Page, error) {
	return fetcher{network: systemNetwork(), timeout: Timeout, jinaReader: "https://r.jina.ai/"}.fetch(ctx, address, options)
}

type fetcher struct {
	network    network
	timeout    time.Duration
	jinaReader string
}

func (f fetcher) fetch(ctx context.Context, address string, options Options) (Page, error) {
	target, err := url.Parse(address)
	if err != nil || !IsURL(address) || target.Hostname() == "" {
		return Page{}, fmt.Errorf("%q is not a web address; write it like https://example.com/page", address)
	}
	target.Fragment = ""
	tooSlow := fmt.Errorf("%s did not load within %v; save the page and annotate the file", shown(target), f.timeout)
	ctx, cancel := context.WithTimeoutCause(ctx, f.timeout, tooSlow)
	defer cancel()

	// Converting cannot be interrupted, so it is the wait for it that ends.
	var page Page
	finished := make(chan error, 1)
	go func() {
		var err error
		if options.Jina && target.User == nil && f.network.isPublic(ctx, target.Hostname()) {
			page, err = f.throughJina(ctx, target, options.JinaKey)
		} else {
			page, err = f.directly(ctx, target)
		}
		finished <- err
	}()
	select {
	case err = <-finished:
	case <-ctx.Done():
	}
	if ctx.Err() != nil {
		return Page{}, context.Cause(ctx)
	}
	return page, err
}

func (f fetcher) directly(ctx context.Context, target *url.URL) (Page, error) {
	got, err := f.network.download(ctx, target, http.Header{"Accept": {"text/html, application/xhtml+xml, text/markdown, text/plain;q=0.8, */*;q=0.1"}})
	if err != nil {
		return Page{}, fmt.Errorf("cannot fetch %s: %w", shown(target), err)
	}
	name := shown(got.url)
	page := Page{URL: name}
	switch kind := got.mediaType(); kind {
	case "text/html", "application/xhtml+xml":
		page, err = convertPage(got.text(), got.url)
	case "text/markdown", "text/x-markdown", "text/plain":
		page.Markdown = got.text()
	default:
		return Page{}, fmt.Errorf("%s is %s, not HTML, markdown or plain text; download it and annotate a text version", name, kind)
	}
	switch {
	case errors.Is(err, ErrEmpty) && got.public:
		return Page{}, fmt.Errorf("%s %w; pass --jina to have Jina Reader, a third party, render it, or save the page from your browser and annotate the file", name, err)
	case errors.Is(err, ErrEmpty):
		return Page{}, fmt.Errorf("%s %w; pass --app to annotate it as a running app, or save the page from your browser and annotate the file", name, err)
	case err != nil:
		return Page{}, fmt.Errorf("cannot convert %s: %w", name, err)
	}
	return checked(page, name)
}

func (f fetcher) throughJina(ctx context.Context, target *url.URL, key string) (Page, error) {
	header := http.Header{"Accept": {"text/plain"}}
	if key != "" {
		header.Set("Authorization", "Bearer "+key)
	}
	reader, err := url.Parse(f.jinaReader + target.String())
	if err != nil {
		return Page{}, err
	}
	got, err := f.network.download(ctx, reader, header)
	if err != nil {
		return Page{}, fmt.Errorf("Jina Reader could not fetch %s: %w; check JINA_API_KEY, or pass --no-jina to fetch it from this machine", target, err)
	}
	page := Page{URL: target.String(), Markdown: got.text()}
	if preamble, content, found := strings.Cut(page.Markdown, "\nMarkdown Content:\n"); found && strings.HasPrefix(preamble, "Title:") {
		title, _, _ := strings.Cut(strings.TrimPrefix(preamble, "Title:"), "\n")
		page.Title = strings.TrimSpace(title)
		page.Markdown = strings.TrimLeft(content, "\n")
	}
	return checked(page, page.URL)
}

func checked(page Page, name string) (Page, error) {
	switch {
	case strings.TrimSpace(page.Markdown) == "":
		return Page{}, fmt.Errorf("%s has no text to annotate", name)
	case len(page.Markdown) > textfile.MaxDocument:
		return Page{}, textfile.TooLarge("the text of "+name, textfile.MaxDocument)
	}
	return page, nil
}

// mediaType is the declared type, unless the server declared nothing useful.
func (r response) mediaType() string {
	kind, _, _ := mime.ParseMediaType(r.contentType)
	if kind != "" && kind != "application/octet-stream" {
		return kind
	}
	kind, _, _ = mime.ParseMediaType(http.DetectContentType(r.body))
	if kind == "text/html" && strings.EqualFold(path.Ext(r.url.Path), ".md") {
		return "text/markdown"
	}
	return kind
}

// shown is the address without its credentials.
func shown(address *url.URL) string {
	clean := *address
	clean.User = nil
	return clean.String()
}

package origin

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
	"strings"

	"golang.org/x/net/html"

	"plannotator/libs/ui"
)

const bridgePath = "/.plannotator/bridge.js"

// maxPreamble bounds what is held back while looking for the start of a document.
const maxPreamble = 4 << 20

// A Bridge is what the injected script is told about its document.
type Bridge struct {
	// Revision is that of the HTML file which the document shows.
	Revision string
	// App is the origin of the dev server which the document came from.
	App string
}

// Inject returns the document with the bridge as its first script. It streams, and changes nothing else.
func (b Bridge) Inject(document io.Reader) io.Reader {
	var read bytes.Buffer
	tokens := html.NewTokenizer(io.TeeReader(document, &read))
	tokens.SetMaxBuf(maxPreamble)
	at := 0
	for at < maxPreamble {
		kind := tokens.Next()
		raw := tokens.Raw()
		size, blank := len(raw), len(bytes.Trim(raw, " \t\r\n\f\ufeff")) == 0
		name, _ := tokens.TagName()
		opens := kind == html.StartTagToken && (string(name) == "html" || string(name) == "head")
		if !opens && kind != html.DoctypeToken && kind != html.CommentToken && (kind != html.TextToken || !blank) {
			break
		}
		if at += size; opens && string(name) == "head" {
			break
		}
	}
	if at == 0 && bytes.HasPrefix(read.Bytes(), []byte("\ufeff")) {
		at = len("\ufeff")
	}
	tag := fmt.Sprintf(`<script src="%s?%s" data-revision="%s" data-app="%s"></script>`,
		bridgePath, ui.BuildID(), html.EscapeString(b.Revision), html.EscapeString(b.App))
	return io.MultiReader(bytes.NewReader(read.Bytes()[:at]), strings.NewReader(tag), bytes.NewReader(read.Bytes()[at:]), document)
}

// WantsDocument reports whether the browser will show the answer, rather than hand it to a script.
func WantsDocument(r *http.Request) bool {
	if mode := r.Header.Get("Sec-Fetch-Mode"); mode != "" {
		return mode == "navigate"
	}
	return r.Header.Get("Upgrade-Insecure-Requests") != "" // plain HTTP has no fetch metadata
}

func serveBridge(w http.ResponseWriter) {
	compressed, err := ui.Asset("bridge.js")
	if err != nil {
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "text/javascript; charset=utf-8")
	w.Header().Set("Content-Encoding", "gzip")
	w.Header().Set("Cache-Control", "private, max-age=31536000, immutable")
	_, _ = w.Write(compressed)
}

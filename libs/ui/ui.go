// Package ui embeds the browser code and wraps a server-rendered screen into a page.
package ui

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"html"
)

//go:embed all:dist
var dist embed.FS

// BuildID is the hash of the embedded bundles. Asset URLs carry it.
func BuildID() string {
	id, _ := dist.ReadFile("dist/build-id")
	return string(id)
}

// Check fails in a binary that was built without the bundles.
func Check() error {
	if BuildID() == "" {
		return errors.New("this binary was built without its web pages; build it with ./task build")
	}
	return nil
}

// Asset returns the gzipped content of a bundled file.
func Asset(name string) ([]byte, error) { return dist.ReadFile("dist/" + name + ".gz") }

// A Page is a complete first screen.
type Page struct {
	Name  string // of the entry points in src/pages
	Title string
	Theme string // "light" or "dark"; anything else follows the system
	Body  string // HTML
	Boot  any    // handed to the script as JSON
	// ScriptDraws says that there is nothing to paint until the script has run, so it loads at once.
	ScriptDraws bool
}

const icon = `data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E%3Crect width='16' height='16' rx='4' fill='%234a4fd0'/%3E%3Cpath d='M4 5h8M4 11h5' stroke='%23fff' stroke-width='1.5'/%3E%3Cpath d='M4 8h8' stroke='%23ffd24d' stroke-width='2'/%3E%3C/svg%3E`

// Loader is the one inline script. It fetches the page's own after the first frame, which that would delay.
// A hidden tab has no frames.
const Loader = `{const{main}=document.currentScript.dataset,go=()=>setTimeout(()=>import(main));document.hidden?go():requestAnimationFrame(go);setTimeout(go,300)}`

// Render returns the page. Its styles are inlined, so that painting needs no second request.
func (p Page) Render() ([]byte, error) {
	styles, err := dist.ReadFile("dist/" + p.Name + ".css")
	if err != nil {
		return nil, errors.Join(err, Check())
	}
	boot, err := json.Marshal(p.Boot)
	if err != nil {
		return nil, err
	}
	script := fmt.Sprintf(`<script data-main="/assets/%s/%s.js">%s</script>`, BuildID(), p.Name, Loader)
	if p.ScriptDraws {
		script = fmt.Sprintf(`<script type="module" src="/assets/%s/%s.js"></script>`, BuildID(), p.Name)
	}
	var page bytes.Buffer
	fmt.Fprintf(&page, `<!doctype html><html lang="en" data-theme="%s"><meta charset="utf-8">`+
		`<meta name="viewport" content="width=device-width,initial-scale=1"><title>%s</title><link rel="icon" href="%s"><style>%s</style>`+
		`<body>%s<script type="application/json" id="boot">%s</script>%s</html>`,
		html.EscapeString(p.Theme), html.EscapeString(p.Title), icon, styles, p.Body, boot, script)
	return page.Bytes(), nil
}

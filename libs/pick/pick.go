// Package pick describes what a reviewer pointed at in a web page: elements, or text in one.
//
// The description comes from the page's own origin, so any of it may be made up.
// Whatever this package returns is bounded, and on one line unless it says otherwise.
package pick

import (
	"encoding/json"
	"strings"
	"unicode"

	"plannotator/libs/annotation"
)

// MaxElements is how many elements one comment can be about.
const MaxElements = 20

// A Pick is kept in an annotation's Detail, under "page".
type Pick struct {
	// Route is the path of the app's page. An HTML file has none.
	Route string `json:"route"`
	// Elements has at least one. The comment is anchored to the first.
	Elements []Element `json:"elements"`
	// Quote is set if text was selected in the first element.
	Quote *Quote `json:"quote"`
}

// A Quote is visible text. Source and browser disagree about white space, so finding one ignores it.
type Quote struct {
	Text string `json:"text"`
	// Nth counts the occurrences that come before it in its element.
	Nth int `json:"nth"`
}

// An Element is described without the values of any form fields.
type Element struct {
	Tag      string `json:"tag"`
	Selector string `json:"selector"`
	Path     string `json:"path"`
	Role     string `json:"role"`
	Name     string `json:"name"`
	Attrs    string `json:"attrs"`
	Text     string `json:"text"`
	Box      string `json:"box"`
	Near     string `json:"near"`
	// Outline is its markup, one level deep. It has several lines.
	Outline string `json:"outline"`
	// Source is the file and line, and Component the name, that a dev build gives for it.
	Source    string `json:"source"`
	Component string `json:"component"`
	// Stamp is its offset in an HTML file, unless a script made it. Line is its own, or else that of the nearest element around it.
	Stamp *int `json:"stamp"`
	Line  int  `json:"line"`
}

// At is how the page finds a passage of an HTML file: as an element, or as text in one.
type At struct {
	Revision string `json:"revision,omitempty"`
	// Stamp is -1 for the whole page.
	Stamp int    `json:"stamp"`
	Quote *Quote `json:"quote,omitempty"`
}

// Of returns what the annotation points at, if it was made in a web page.
func Of(a annotation.Annotation) (p Pick, ok bool) {
	if a.Detail["page"] == nil {
		return p, false
	}
	raw, err := json.Marshal(a.Detail["page"])
	if err != nil || json.Unmarshal(raw, &p) != nil || len(p.Elements) == 0 {
		return Pick{}, false
	}
	p.Route, p.Elements = line(p.Route, 300), p.Elements[:min(len(p.Elements), MaxElements)]
	for i, e := range p.Elements {
		p.Elements[i] = e.Bounded()
	}
	return p, true
}

// Bounded returns the element as it is safe to write out.
func (e Element) Bounded() Element {
	for _, field := range []*string{&e.Selector, &e.Path, &e.Name, &e.Attrs, &e.Text, &e.Near, &e.Source} {
		*field = line(*field, 400)
	}
	for _, field := range []*string{&e.Tag, &e.Role, &e.Box, &e.Component} {
		*field = line(*field, 80)
	}
	const maxOutline = 12
	rows := strings.SplitN(e.Outline, "\n", maxOutline+1)
	for i, row := range rows {
		if rows[i] = line(row, 300); i > 0 && i < len(rows)-1 {
			rows[i] = "  " + rows[i]
		}
	}
	e.Outline = strings.Join(rows, "\n")
	return e
}

// Summary is the start tag and the text, which are what two rounds compare.
func (e Element) Summary() string {
	return line("<"+strings.TrimSpace(e.Tag+" "+e.Attrs)+"> "+e.Text, 400)
}

func line(text string, limit int) string {
	runes := []rune(strings.Join(strings.FieldsFunc(text, func(r rune) bool { return unicode.IsSpace(r) || unicode.IsControl(r) }), " "))
	if len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return string(runes)
}

package archive

import (
	"cmp"
	"fmt"
	"html"
	"net/url"
	"path/filepath"
	"strings"

	"plannotator/libs/feedback"
	"plannotator/libs/markdown"
)

const rowsAtOnce = 40

// An opened plan is kept while it is read, so that its chunks need no second parse.
type opened struct {
	entry
	text           string
	plan, feedback *markdown.Document
}

func (a *Archive) open(filename string) (*opened, error) {
	text, err := read(a.folder, filename)
	if err != nil {
		return nil, err
	}
	if last := a.lastRead.Load(); last != nil && last.Filename == filename && last.text == text {
		return last, nil
	}
	e, _ := parseName(filename)
	plan, said := split(a.folder, e, text)
	// The heading and the hint are for the agent.
	said = strings.TrimSuffix(strings.TrimSpace(strings.TrimPrefix(said, "# Plan Feedback\n")), feedback.ReplyHint)
	said = strings.TrimSuffix(strings.TrimSpace(said), "\n\n---")
	o := &opened{entry: e, text: text, plan: markdown.Parse(plan, markdown.Options{}), feedback: markdown.Parse(said, markdown.Options{})}
	a.lastRead.Store(o)
	return o, nil
}

// view renders a plan with its feedback, or why it cannot be read.
func (a *Archive) view(filename, query string) string {
	o, err := a.open(filename)
	if err != nil {
		return `<div class="nothing" role="alert"><h1>This plan cannot be shown</h1><p>` + html.EscapeString(err.Error()) + `</p></div>`
	}
	said := `<p class="soft">None was given.</p>`
	if o.feedback.Source() != "" {
		said = chunks(o.feedback, query)
	}
	return fmt.Sprintf(`<header class="row">%s<time>%s</time><span class="path grow">%s</span></header>`+
		`<article class="prose" data-part="plan">%s</article>`+
		`<aside aria-labelledby="feedback" tabindex="0"><h2 id="feedback">Feedback</h2><div class="prose" data-part="feedback">%s</div></aside>`,
		badge(o.Status), o.Date, html.EscapeString(filepath.Join(a.folder, filename)), chunks(o.plan, query), said)
}

// chunks renders the first screen of a text, and the chunk where the query first matches.
func chunks(document *markdown.Document, query string) string {
	offset, _ := firstMatch(document.Source(), wordsOf(query))
	return document.Sections(document.HTML, document.ChunkAt(offset))
}

// rows renders the first of the plans as entries of the list.
func (a *Archive) rows(plans []entry, query string) string {
	var rows strings.Builder
	for _, e := range plans[:min(len(plans), rowsAtOnce)] {
		text, _ := read(a.folder, e.Filename) // opening it will say why not
		// The name holds at most 30 characters of the title, and only Latin ones.
		opening := markdown.Parse(text[:min(len(text), 2000)], markdown.Options{})
		fmt.Fprintf(&rows, `<a href="#%s"><strong>%s</strong><span class="row">%s<time>%s</time></span>`,
			html.EscapeString(url.PathEscape(e.Filename)), html.EscapeString(cmp.Or(opening.Title(), e.Title)), badge(e.Status), e.Date)
		if _, excerpt := firstMatch(text, wordsOf(query)); excerpt != "" && excerpt != opening.Title() {
			fmt.Fprintf(&rows, `<span class="excerpt">%s</span>`, html.EscapeString(excerpt))
		}
		rows.WriteString("</a>")
	}
	return rows.String()
}

func badge(status string) string {
	if status == "approved" {
		return `<span class="tag green">Approved</span>`
	}
	return `<span class="tag red">Denied</span>`
}

func emptyPage(folder string) string {
	return `<main class="nothing"><h1>No saved plans yet</h1><p>Each plan that you approve or send back is saved, with your feedback, in <code>` +
		html.EscapeString(folder) + `</code>. To browse another folder, run <code>plannotator archive --folder PATH</code>.</p></main>`
}

package window

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/markdown"
	"plannotator/libs/question"
	"plannotator/libs/textfile"
	"plannotator/services/inbox/record"
	"plannotator/services/inbox/store"
)

// A messageView is a message as the page draws it. libs/ui/src/inbox/types.ts has its twin.
type messageView struct {
	ID       string          `json:"id"`
	ByPerson bool            `json:"by_person"`
	Agent    string          `json:"agent"` // who wrote it, or whom it is for
	Session  record.Optional `json:"session"`
	At       string          `json:"at"`
	Received record.Optional `json:"received_at"`
	HTML     string          `json:"html"`
	Cards    []card          `json:"cards"`
	Files    []fileView      `json:"files"`
}

type card struct {
	Question question.Question `json:"question"`
	Stored   store.Question    `json:"stored"`
	// Lead and Tail are the HTML of the block's fields, for above and below the choices.
	Lead    string               `json:"lead"`
	Tail    string               `json:"tail"`
	Wording record.DecisionDraft `json:"wording"`
}

// view renders the last messages of a thread, and earlier ones that are wanted or have something to answer or send.
func (w *Window) view(t store.Thread, last int, wanted string) fiber.Map {
	annotations := slices.DeleteFunc(w.Store.Annotations(t.ID), func(a *record.Annotation) bool { return !a.Pending() })
	messages := []messageView{}
	for i, m := range t.Messages {
		waits := slices.ContainsFunc(m.Questions, func(q store.Question) bool { return q.State == record.Open || q.State == record.Picked }) ||
			slices.ContainsFunc(annotations, func(a *record.Annotation) bool { return a.MessageID == m.ID }) ||
			slices.ContainsFunc(m.Attachments, func(a record.Attachment) bool { return a.ID == wanted })
		if i >= len(t.Messages)-last || i == 0 || waits || m.ID == wanted {
			messages = append(messages, w.messageView(m, annotations))
		}
	}
	return fiber.Map{
		"id": t.ID, "project": t.Project, "subject": t.Subject, "name": t.Name, "resolved": t.ResolvedAt != "",
		"messages": messages, "folded": len(t.Messages) - len(messages), "annotations": len(annotations),
	}
}

func (w *Window) messageView(m store.Message, annotations []*record.Annotation) messageView {
	agent := m.Author.Agent
	if m.ByPerson() {
		agent = m.Recipient
	}
	options := markdown.Options{OmitFields: true, ImageURL: func(src string) string { return w.pictureURL(m.ID, src) }}
	document := markdown.Parse(textfile.NormalizeLineEnds(m.Body), options)
	view := messageView{
		ID: m.ID, ByPerson: m.ByPerson(), Agent: agent.Label(), Session: agent.Session, At: m.CreatedAt, Received: m.ReceivedAt,
		HTML: render(document), Cards: []card{}, Files: fileViews(m.Attachments, annotations),
	}
	field := func(class, text string) string {
		if text == "" {
			return ""
		}
		return fmt.Sprintf(`<div class="%s">%s</div>`, class, render(markdown.Parse(text, options)))
	}
	for _, q := range document.Questions() {
		at := slices.IndexFunc(m.Questions, func(stored store.Question) bool { return stored.Key == q.Key })
		if at < 0 {
			continue
		}
		c := card{Question: q, Stored: m.Questions[at], Lead: field("stakes", q.Stakes)}
		if q.Irreversible {
			c.Lead += field("flag red", cmp.Or(labelled("Can't be undone", q.IrreversibleWhy), "**Can't be undone**"))
		}
		c.Lead += field("flag red", labelled("Stopped", q.Stopped)) + field("flag amber", labelled("Holds up", strings.Join(q.HoldsUp, "; ")))
		if q.Shows != nil {
			link := fmt.Sprintf("[%s](<%s>)", q.Shows.Text, q.Shows.Target)
			if q.Shows.Image {
				link = "!" + link
			}
			c.Lead += field("shows", link)
		}
		c.Tail = field("why", labelled("Why", q.Why))
		text, reason := store.Wording(c.Stored.Question, agent)
		c.Wording = record.DecisionDraft{Text: record.Optional(text), Reason: record.Optional(reason)}
		view.Cards = append(view.Cards, c)
	}
	return view
}

func labelled(label, text string) string {
	if text == "" {
		return ""
	}
	return "**" + label + ":** " + text
}

func render(document *markdown.Document) string {
	var html strings.Builder
	for i := range document.Chunks() {
		html.WriteString(`<div class="chunk">` + document.HTML(i) + "</div>")
	}
	return html.String()
}

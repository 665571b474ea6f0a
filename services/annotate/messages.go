package annotate

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/document"
	"plannotator/libs/feedback"
	"plannotator/libs/textfile"
	"plannotator/services/annotate/folder"
	"plannotator/services/annotate/transcript"
)

// maxExcerpt is how many characters of a message remind the agent which one is meant.
const maxExcerpt = 1200

// openMessages shows the newest message. The older ones are read when the reviewer picks them.
func (r *Review) openMessages(set *document.Config) error {
	t := &r.target
	if len(t.Messages) == 0 {
		t.Messages, t.Text = []transcript.Message{{Text: t.Text}}, ""
	}
	tooLarge := func(m transcript.Message) bool { return len(m.Text) > textfile.MaxDocument }
	t.Messages = slices.Concat(t.Messages[:1], slices.DeleteFunc(slices.Clone(t.Messages[1:]), tooLarge))
	newest := t.Messages[0]
	set.Noun, set.NoFeedback = "message", "User reviewed the messages and has no feedback."
	set.Documents = []document.Source{{Text: newest.Text, Dir: r.caller.Dir}}
	r.info.Heading, r.info.Label = "Message review", r.caller.AgentName()+"'s message"
	r.info.Identity = "text " + anchor.Revision(newest.Text) + newest.ID

	set.Lookup = func(path string) (document.Source, bool) {
		i := r.messageAt(path)
		if i < 0 {
			return document.Source{}, false
		}
		return document.Source{Path: path, Text: t.Messages[i].Text, Dir: r.caller.Dir, Group: "Message"}, true
	}
	if len(t.Messages) > 1 {
		for i, m := range t.Messages {
			r.choices = append(r.choices, folder.Entry{Name: messageName(i), Path: messagePath(i), Detail: plainLine(strings.TrimLeft(excerpt(m.Text), "# \n"), 120), Time: m.Time})
		}
	}
	return checkText("the message", newest.Text)
}

func messageName(i int) string { return fmt.Sprint("Message ", i+1) }

// messagePath is the Path of the annotations on a message. The newest is the main document.
func messagePath(i int) string {
	if i == 0 {
		return ""
	}
	return messageName(i)
}

func (r *Review) messageAt(path string) int {
	for i := range r.target.Messages {
		if messagePath(i) == path {
			return i
		}
	}
	return -1
}

// Feedback implements [session.Subject]. Once an older message has a comment, each message is named and quoted.
func (r *Review) Feedback(annotations []annotation.Placed, replyable bool) string {
	if !slices.ContainsFunc(annotations, func(a annotation.Placed) bool { return r.messageAt(a.Path) > 0 }) {
		return r.Set.Feedback(annotations, replyable)
	}
	messages := make([]feedback.Document, len(r.target.Messages))
	var linked []feedback.Document
	for _, section := range r.Sections(annotations) {
		if i := r.messageAt(section.Path); i >= 0 {
			messages[i] = section
		} else {
			linked = append(linked, section)
		}
	}
	for i, m := range r.target.Messages {
		d := &messages[i]
		d.Noun, d.Group, d.Path, d.Note = "message", "Message", messageName(i), "Message excerpt:\n"+feedback.Fence("markdown", excerpt(m.Text))
		if !m.Time.IsZero() {
			d.Path += " (" + m.Time.UTC().Format(time.RFC3339) + ")"
		}
	}
	return feedback.Documents(append(messages, linked...), replyable)
}

func excerpt(text string) string {
	characters := 0
	for at := range text {
		if characters++; characters > maxExcerpt {
			return text[:at] + "…"
		}
	}
	return text
}

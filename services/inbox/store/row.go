package store

import (
	"slices"
	"strings"

	"plannotator/services/inbox/record"
)

// A Summary says how a thread stands.
type Summary struct {
	ThreadID        string          `json:"thread_id"`
	ProjectID       string          `json:"project_id"`
	Subject         record.Optional `json:"subject"`
	Author          record.Author   `json:"author"`
	CreatedAt       string          `json:"created_at"`
	LastAt          string          `json:"last_at"`
	LastAuthor      string          `json:"last_author"`
	MessageCount    int             `json:"message_count"`
	ResolvedAt      record.Optional `json:"resolved_at"`
	Questions       QuestionCounts  `json:"questions"`
	WaitingOnPerson bool            `json:"waiting_on_person"`
}

// QuestionCounts describes the questions that wait. Prompt is that of the oldest.
type QuestionCounts struct {
	Open    int             `json:"open"`
	Picked  int             `json:"picked"`
	Stopped bool            `json:"stopped"`
	HoldsUp []string        `json:"holds_up"`
	Prompt  record.Optional `json:"prompt"`
}

// A Row is a thread in a list.
type Row struct {
	Summary
	Project         ProjectRef      `json:"project"`
	Agent           string          `json:"agent"`
	ThreadName      record.Optional `json:"thread_name"`
	Section         string          `json:"section"`
	Unread          bool            `json:"unread"`
	AnsweredNotSent bool            `json:"answered_not_sent"`
	WaitingSince    record.Optional `json:"waiting_since"`
	Unseen          int             `json:"unseen"`
	Sent            *SentState      `json:"sent"`
}

// SentState says when the person last wrote, and when an agent got that.
type SentState struct {
	At        string          `json:"at"`
	CheckedAt record.Optional `json:"checked_at"`
}

func (t *thread) summarise() *Row {
	root, last := t.root(), t.messages[len(t.messages)-1]
	row := &Row{
		Summary: Summary{
			ThreadID: t.id, ProjectID: t.project.ID, Subject: root.Subject, Author: root.Author, CreatedAt: root.CreatedAt,
			LastAt: last.CreatedAt, LastAuthor: last.Author.Kind, MessageCount: len(t.messages), ResolvedAt: root.ResolvedAt,
			Questions: QuestionCounts{HoldsUp: []string{}},
		},
		Project: ProjectRef{ID: t.project.ID, Name: t.project.Name}, ThreadName: root.ThreadName, Agent: root.Author.Label(),
	}
	t.countQuestions(row)
	for _, m := range slices.Backward(t.messages) {
		if m.ByPerson() || m.FirstSeq <= root.PersonSeenSeq {
			break
		}
		row.Unseen++
	}
	if last.ByPerson() {
		row.Sent = &SentState{At: last.CreatedAt, CheckedAt: t.receivedAt(last)}
	}
	row.WaitingOnPerson = row.Questions.Open+row.Questions.Picked > 0
	row.AnsweredNotSent = row.Questions.Picked > 0
	row.Section = row.section()
	row.Unread = row.Section != "sent" && row.Section != "quiet"
	return row
}

func (t *thread) countQuestions(row *Row) {
	counts := &row.Questions
	for _, q := range t.questions {
		switch t.stateOf(q) {
		case record.Picked:
			counts.Picked++
		case record.Open:
			if slices.ContainsFunc(q.Parsed.Choices, func(c record.Choice) bool { return c.Settled }) {
				continue // the agent asks for nothing
			}
			if counts.Open++; counts.Open == 1 {
				counts.Prompt, row.WaitingSince = record.Optional(q.Prompt), record.Optional(t.message(q.MessageID).CreatedAt)
			}
			counts.Stopped = counts.Stopped || q.Stopped != ""
			for _, item := range q.HoldsUp {
				if !slices.ContainsFunc(counts.HoldsUp, func(held string) bool { return strings.EqualFold(held, item) }) {
					counts.HoldsUp = append(counts.HoldsUp, item)
				}
			}
		}
	}
}

func (r *Row) section() string {
	switch {
	case r.ResolvedAt != "":
		return "quiet"
	case r.Questions.Stopped:
		return "stopped"
	case len(r.Questions.HoldsUp) > 0:
		return "holding"
	case r.Questions.Open > 0:
		return "waiting"
	case r.AnsweredNotSent || r.Unseen > 0:
		return "new"
	case r.Sent != nil && r.Sent.CheckedAt == "":
		return "sent"
	}
	return "quiet"
}

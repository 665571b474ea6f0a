package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"plannotator/services/inbox/store"
)

const sendDescription = `Leave the person a markdown message. It returns at once; they answer when they can. ` +
	`Your messages join one thread per session, unless you pass thread or reply_to.

Ask with question blocks, which the person answers with a click:

:::question
Where should sessions be stored?
One or two sentences on what the choice affects.
- [ ] Redis — shared between servers
- [ ] In memory — nothing new to run
Recommended: Redis
:::

:::question-multi takes several picks and :::question-text free text. The person can always answer Other, add a note or skip.
Optional lines inside a block:
Stakes: what goes wrong with a bad pick
Why: the reason for your recommendation
Reversible: no — why not
Shows: [a link](url), or an image
Stopped: why you cannot go on without the answer
Holds up: one task; another task
Decision: when answered (keeps the answer as a project decision)
A choice can show a picture: - [ ] Compact — ![compact](shots/compact.png) fits more`

type sendInput struct {
	Body        string   `json:"body" jsonschema:"The message, in markdown."`
	Attachments []string `json:"attachments,omitempty" jsonschema:"Markdown, text, HTML, Mermaid or Graphviz files inside the project, for the person to read and annotate."`
	Subject     string   `json:"subject,omitempty" jsonschema:"For a new thread. Defaults to the first question or line."`
	Thread      string   `json:"thread,omitempty" jsonschema:"A name. The message joins the project's open thread of that name, or starts it."`
	ReplyTo     string   `json:"reply_to,omitempty" jsonschema:"The id of the message that this answers."`
	Signature
}

func (t tools) send(_ context.Context, in sendInput) (string, fields, error) {
	receipt, err := t.store.Send(store.Post{
		From: in.agent(), ProjectPath: in.ProjectPath, Subject: in.Subject, Body: in.Body,
		ThreadName: in.Thread, ReplyTo: in.ReplyTo, Idempotency: in.Idempotency, Attachments: in.Attachments,
	})
	if err != nil {
		return "", nil, err
	}
	m, questions, attachments := receipt.Message, []fields{}, []fields{}
	for _, q := range receipt.Questions {
		questions = append(questions, fields{"key": q.Key, "kind": q.Kind, "prompt": q.Prompt})
	}
	for _, a := range m.Attachments {
		attachments = append(attachments, fields{"id": a.ID, "name": a.Name, "kind": a.Kind, "path": a.Path})
	}
	text := fmt.Sprintf("Message %s is in thread %s. The person answers when they can: %s", m.ID, m.ThreadID, t.threadURL(m.ThreadID))
	return text, fields{
		"message_id": m.ID, "thread_id": m.ThreadID, "new_thread": m.ID == m.ThreadID, "thread_name": receipt.ThreadName,
		"project": receipt.Project, "questions": questions, "attachments": attachments,
		"replayed": receipt.Replayed, "cursor": m.FirstSeq, "url": t.threadURL(m.ThreadID),
	}, nil
}

// Target is the arguments that name a thread.
type Target struct {
	ThreadID  string `json:"thread_id,omitempty" jsonschema:"The thread."`
	MessageID string `json:"message_id,omitempty" jsonschema:"Any message of the thread, in place of thread_id."`
}

func (t tools) threadOf(target Target) (string, error) {
	if target.ThreadID != "" || target.MessageID == "" {
		return target.ThreadID, nil
	}
	m, _, err := t.store.Message(target.MessageID)
	if err != nil {
		return "", err
	}
	return m.ThreadID, nil
}

const readDescription = "Read one thread with the person's replies, given thread_id or message_id. Without either, list the project's threads."

type readInput struct {
	Target
	Caller
	AskedBy         string `json:"asked_by,omitempty" jsonschema:"For a list: the threads that this session wrote in (the default), or anyone's."`
	IncludeResolved bool   `json:"include_resolved,omitempty" jsonschema:"For a list: resolved threads too."`
	Limit           int    `json:"limit,omitempty" jsonschema:"For a list: how many. Defaults to 20."`
}

func (t tools) read(_ context.Context, in readInput) (string, fields, error) {
	id, err := t.threadOf(in.Target)
	if err != nil {
		return "", nil, err
	}
	if id == "" {
		return t.list(in)
	}
	thread, err := t.store.Read(id, in.Session)
	if err != nil {
		return "", nil, err
	}
	// Some clients show a model only the text, and reading counts as having the replies.
	var text strings.Builder
	fmt.Fprintf(&text, "Thread %s: %s", id, thread.Subject)
	for _, m := range thread.Messages {
		if m.ByPerson() {
			fmt.Fprintf(&text, "\n\n%s, from the person:\n%s", m.ID, m.Body)
		} else {
			fmt.Fprintf(&text, "\n\n%s, from %s.", m.ID, m.Author.Label())
		}
	}
	return text.String(), fields{"thread": thread, "url": t.threadURL(id)}, nil
}

func (t tools) list(in readInput) (string, fields, error) {
	if in.AskedBy == "me" && in.Session == "" {
		return "", nil, store.Invalid(`asked_by "me" needs agent_session`)
	}
	project, err := t.store.ProjectAt(in.ProjectPath)
	if err != nil {
		return "", nil, err
	}
	if in.AskedBy == "anyone" {
		in.Session = ""
	}
	all := t.store.Threads(project.ID, in.Session, in.IncludeResolved)
	rows := all[:min(len(all), cmp.Or(in.Limit, 20))]
	var text strings.Builder
	fmt.Fprintf(&text, "Threads in %s: %d.", project.Name, len(all))
	for _, row := range rows {
		fmt.Fprintf(&text, "\n- %s (%s): %s", row.ThreadID, row.Section, row.Subject)
	}
	return text.String(), fields{"project": projectFields(project), "threads": rows, "total": len(all)}, nil
}

const maxWaitSeconds = 50

const waitDescription = "Wait for the person's reply in one thread, or in any open thread of this session. " +
	"It returns as soon as they send it. After 50 seconds it returns a cursor: call again with that to go on waiting."

type waitInput struct {
	Target
	Caller
	Cursor  *int64 `json:"cursor,omitempty" jsonschema:"Only replies after this. Defaults to your last message."`
	Timeout int    `json:"timeout_seconds,omitempty" jsonschema:"How long to wait. Defaults to 50."`
}

func (t tools) wait(ctx context.Context, in waitInput) (string, fields, error) {
	id, err := t.threadOf(in.Target)
	if err != nil {
		return "", nil, err
	}
	if id == "" && in.Session == "" {
		return "", nil, store.Invalid("give thread_id, message_id or agent_session")
	}
	deadline := time.After(time.Duration(cmp.Or(in.Timeout, maxWaitSeconds)) * time.Second)
	// A caller that has gone takes nothing, so its reply is still delivered some other way.
	for ctx.Err() == nil {
		changed := t.store.Changed()
		outcome, err := t.store.Take(store.Wait{ThreadID: id, Session: in.Session, Cursor: in.Cursor})
		if err != nil {
			return "", nil, err
		}
		if m := outcome.Reply; m != nil {
			return fmt.Sprintf("The person replied (%s, cursor %d):\n\n%s", m.ID, outcome.Cursor, m.Body), fields{
				"status": "replied", "thread_id": m.ThreadID, "questions": outcome.Questions, "cursor": outcome.Cursor, "url": t.threadURL(m.ThreadID),
				"reply": fields{"message_id": m.ID, "reply_to": m.ReplyTo, "body": m.Body, "created_at": m.CreatedAt},
			}, nil
		}
		if outcome.Resolved {
			return "The thread is resolved, so no reply will come.", fields{"status": "resolved", "thread_id": id, "cursor": outcome.Cursor}, nil
		}
		select {
		case <-changed:
		case <-ctx.Done():
		case <-deadline:
			return fmt.Sprintf("No reply yet. To go on waiting, call again with cursor %d.", outcome.Cursor),
				fields{"status": "waiting", "cursor": outcome.Cursor, "thread_ids": outcome.ThreadIDs}, nil
		}
	}
	return "", nil, ctx.Err()
}

type resolveInput struct {
	MessageID string `json:"message_id" jsonschema:"Any message of the thread."`
	Resolved  *bool  `json:"resolved,omitempty" jsonschema:"false reopens the thread."`
}

func (t tools) resolve(_ context.Context, in resolveInput) (string, fields, error) {
	summary, err := t.store.Resolve(in.MessageID, in.Resolved == nil || *in.Resolved)
	state := "resolved"
	if summary.ResolvedAt == "" {
		state = "open"
	}
	return fmt.Sprintf("Thread %s is %s.", summary.ThreadID, state), fields{"thread": summary}, err
}

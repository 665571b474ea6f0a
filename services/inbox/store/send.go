package store

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plannotator/libs/markdown"
	"plannotator/libs/textfile"
	"plannotator/services/inbox/attachment"
	"plannotator/services/inbox/record"
)

// A Post is what an agent sends.
type Post struct {
	From                                                         record.Agent
	ProjectPath, Subject, Body, ThreadName, ReplyTo, Idempotency string
	Attachments                                                  []string
}

// A Receipt says where a message went.
type Receipt struct {
	Message   *record.Message
	Project   ProjectRef
	Questions []Question
	// ThreadName is that of the thread which the message joined.
	ThreadName record.Optional
	Replayed   bool
}

func checkBody(body string) error {
	switch {
	case strings.TrimSpace(body) == "":
		return Invalid("the message is blank")
	case len(body) > textfile.MaxDocument:
		return Invalid("%v; attach a file instead", textfile.TooLarge("the message", textfile.MaxDocument))
	}
	return nil
}

// Send stores an agent's message in the thread that it belongs to.
func (s *Store) Send(post Post) (Receipt, error) {
	if err := checkBody(post.Body); err != nil {
		return Receipt{}, err
	}
	name, err := cleanName(post.ThreadName)
	if err != nil {
		return Receipt{}, err
	}
	root, folder, err := s.origin(post)
	if err != nil {
		return Receipt{}, err
	}
	m := &record.Message{
		ReplyTo: record.Optional(post.ReplyTo), Author: record.Author{Kind: record.ByAgent, Agent: post.From},
		Body: post.Body, IdempotencyKey: record.Optional(post.Idempotency), ThreadName: name,
	}
	if relative, err := filepath.Rel(root, folder); err == nil && relative != "." && filepath.IsLocal(relative) {
		m.Folder = relative
	}
	// A replay is answered from the store: its files may have changed or gone since.
	s.mu.RLock()
	receipt, err := s.replay(s.projectByRoot(root), m, post.Attachments, folder)
	s.mu.RUnlock()
	if receipt.Replayed || err != nil {
		return receipt, err
	}
	s.blobs.RLock()
	defer s.blobs.RUnlock()
	if m.Attachments, err = s.attach(root, folder, post.Attachments); err != nil {
		return Receipt{}, err
	}
	document := markdown.Parse(textfile.NormalizeLineEnds(post.Body), markdown.Options{})

	s.mu.Lock()
	defer s.mu.Unlock()
	p, err := s.projectFor(root)
	if err != nil {
		return Receipt{}, err
	}
	if receipt, err := s.replay(p, m, post.Attachments, folder); receipt.Replayed || err != nil {
		return receipt, err
	}
	m.ID, m.ProjectID, m.CreatedAt = record.NewID("msg"), p.ID, record.Now()
	if t := s.route(p, m); t != nil {
		m.ThreadID = t.id
	} else {
		m.ThreadID, m.Subject = m.ID, subjectOf(post.Subject, document)
	}
	var records []record.Record
	for i, q := range document.Questions() {
		records = append(records, record.NewQuestion(m, i, q))
	}
	if err := s.commit(p, append(records, m)...); err != nil {
		return Receipt{}, err
	}
	return s.threadOf[m.ID].receipt(m, false), nil
}

// origin returns the project's root and the folder that the post's relative paths start from.
func (s *Store) origin(post Post) (root, folder string, err error) {
	if post.ReplyTo == "" || post.ProjectPath != "" {
		if root, err = RootOf(post.ProjectPath); err != nil {
			return "", "", err
		}
		folder, _ = filepath.EvalSymlinks(post.ProjectPath)
	}
	if post.ReplyTo != "" {
		_, p, err := s.Message(post.ReplyTo)
		if err != nil {
			return "", "", err
		}
		root = p.Root
	}
	return root, cmp.Or(folder, root), nil
}

func (t *thread) receipt(m *record.Message, replayed bool) Receipt {
	return Receipt{Message: m, Project: t.project.ref(), Questions: t.questionsOf(m), ThreadName: t.root().ThreadName, Replayed: replayed}
}

func keyReused(key record.Optional) error {
	return Refuse("idempotency_key_reused", "the idempotency key %.80q was used for something else in this project; use a new key", key)
}

func (s *Store) replay(p *project, m *record.Message, paths []string, folder string) (Receipt, error) {
	if p == nil || p.messageKeys[m.IdempotencyKey] == "" {
		return Receipt{}, nil
	}
	t, first, err := s.message(p.messageKeys[m.IdempotencyKey])
	if err != nil {
		return Receipt{}, err
	}
	sameFile := func(a record.Attachment, path string) bool {
		return cmp.Or(a.NamedPath, a.Path) == attachment.Named(folder, path)
	}
	sameName := nameKey(first.ThreadName) == nameKey(m.ThreadName) || m.ThreadName != "" && nameKey(t.root().ThreadName) == nameKey(m.ThreadName)
	if first.ByPerson() || first.Body != m.Body || first.ReplyTo != m.ReplyTo || !sameName || !slices.EqualFunc(first.Attachments, paths, sameFile) {
		return Receipt{}, keyReused(m.IdempotencyKey)
	}
	return t.receipt(first, true), nil
}

// route returns the thread that m joins, or nil if it starts one.
func (s *Store) route(p *project, m *record.Message) *thread {
	if m.ReplyTo != "" {
		return s.threadOf[string(m.ReplyTo)]
	}
	name := nameKey(m.ThreadName)
	for _, t := range slices.Backward(p.threads) {
		switch root := t.root(); {
		case name != "":
			if root.ThreadName != "" && !t.resolved() && nameKey(root.ThreadName) == name {
				return t
			}
		case root.ThreadName == "" && bySession(m.Author.Session)(root):
			if t.resolved() {
				return nil
			}
			return t
		}
	}
	return nil
}

// attach checks every file before it keeps any.
func (s *Store) attach(root, folder string, paths []string) ([]record.Attachment, error) {
	var attachments []record.Attachment
	for _, path := range paths {
		a, err := attachment.Resolve(root, folder, path, s.markdownExtensions())
		if err != nil {
			return nil, Invalid("cannot attach %.200q: %v", path, err)
		}
		attachments = append(attachments, a)
	}
	for i := range attachments {
		a := &attachments[i]
		relative, _ := filepath.Rel(root, a.Path)
		file, err := os.OpenInRoot(root, relative)
		if err != nil {
			return nil, Invalid("cannot attach %.200q: %v", paths[i], err)
		}
		a.SentSHA256, a.Size, err = s.journal.KeepBlob(file)
		if file.Close(); err != nil {
			return nil, notSaved(err)
		}
	}
	return attachments, nil
}

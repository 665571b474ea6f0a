package store

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"plannotator/libs/datadir"
	"plannotator/libs/question"
	"plannotator/services/inbox/record"
)

const cacheQuestion = ":::question\nWhich cache?\n- [ ] Memory\n- [ ] Disk\nDecision: when answered\n:::"

type fixture struct {
	*testing.T
	*Store
	root string
}

func newFixture(t *testing.T) *fixture {
	f := &fixture{T: t, Store: &Store{data: datadir.Dir(t.TempDir())}}
	base, _ := filepath.EvalSymlinks(t.TempDir())
	f.root = filepath.Join(base, "My_Shop")
	f.check(os.Mkdir(f.root, 0o700))
	f.reopen()
	return f
}

func (f *fixture) check(err error) {
	f.Helper()
	if err != nil {
		f.Fatal(err)
	}
}

func (f *fixture) reopen() {
	var err error
	f.Store, err = Open(f.data)
	f.check(err)
}

func (f *fixture) try(p Post) (Receipt, error) {
	if p.ProjectPath = f.root; p.From.Session == "" {
		p.From.Session = "one"
	}
	return f.Send(p)
}

func (f *fixture) send(p Post) *record.Message {
	f.Helper()
	receipt, err := f.try(p)
	f.check(err)
	return receipt.Message
}

func (f *fixture) write(name, content string) {
	f.check(os.WriteFile(filepath.Join(f.root, name), []byte(content), 0o600))
}

// edit changes one of the only project's files and returns its new text.
func (f *fixture) edit(name string, change func(string) string) string {
	paths, _ := filepath.Glob(f.data.Join("inbox", "projects", "my-shop-*", name))
	text, err := os.ReadFile(paths[0])
	f.check(err)
	changed := change(string(text))
	f.check(os.WriteFile(paths[0], []byte(changed), 0o600))
	return changed
}

func (f *fixture) answer(m *record.Message) *record.Message {
	f.Helper()
	answer := question.Answer{V: 1, Key: "q-b4f8c0c0", Kind: question.Single, Selected: []string{"Disk"}}
	sent, _, err := f.Reply(m.ID, Reply{Idempotency: m.ID, Picks: []Pick{{Key: answer.Key, Answer: &answer}}})
	f.check(err)
	return sent
}

func (f *fixture) wantSection(m *record.Message, want string) {
	f.Helper()
	if got := f.threads[m.ThreadID].row.Section; got != want {
		f.Errorf("section = %s, want %s", got, want)
	}
}

func codeOf(err error) string {
	if refusal, is := errors.AsType[*Refusal](err); is {
		return refusal.Code
	}
	return ""
}

func TestRouting(t *testing.T) {
	f := newFixture(t)
	own, named := f.send(Post{Body: "a"}), f.send(Post{Body: "b", ThreadName: "Straße  Plan"})
	other := record.Agent{Session: "two"}
	for name, tt := range map[string]struct {
		post Post
		want *record.Message
	}{
		"a session keeps its unnamed thread": {Post{}, own},
		"a name joins from any session":      {Post{From: other, ThreadName: " STRASSE\u200b ｐlan"}, named},
		"reply_to wins over a name":          {Post{ReplyTo: own.ID, ThreadName: "Straße Plan"}, own},
	} {
		if tt.post.Body = name; f.send(tt.post).ThreadID != tt.want.ID {
			t.Errorf("not so: %s", name)
		}
	}
	_, err := f.Resolve(own.ID, true)
	f.check(err)
	for _, post := range []Post{{Body: "after resolving"}, {Body: "another session", From: other}} {
		if m := f.send(post); m.ThreadID != m.ID {
			t.Errorf("%s: no new thread", post.Body)
		}
	}
}

func TestAThreadMovesThroughTheSections(t *testing.T) {
	f := newFixture(t)
	m := f.send(Post{Body: cacheQuestion})
	f.wantSection(m, "waiting")
	f.answer(m)
	f.wantSection(m, "sent")
	_, err := f.Read(m.ID, "one")
	f.check(err)
	f.wantSection(m, "quiet")
	f.send(Post{Body: "Done."})
	f.reopen()
	f.wantSection(m, "new")
	f.check(f.Seen(m.ID, ""))
	f.wantSection(m, "quiet")
	if pending := f.Pending("one"); len(pending) > 0 {
		t.Error("a reply that its session has read is still offered")
	}
}

func TestRefusedPicks(t *testing.T) {
	f := newFixture(t)
	m := f.send(Post{Body: cacheQuestion})
	pick := func(revision int, other string) string {
		answer := &question.Answer{V: 1, Key: "q-b4f8c0c0", Kind: question.Single, Other: other}
		_, err := f.Pick(m.ID, []Pick{{answer.Key, revision, answer}})
		return codeOf(err)
	}
	if long, stale := pick(0, strings.Repeat("é", 2001)), pick(3, "x"); long != "validation_error" || stale != "question_revision_conflict" {
		t.Errorf("too long: %q, stale: %q", long, stale)
	}
	if f.answer(m); pick(1, "x") != "question_already_sent" {
		t.Error("a sent answer was changed")
	}
}

func TestReplayComparesAttachments(t *testing.T) {
	f := newFixture(t)
	f.write("a.md", "a")
	post := Post{Body: "x", Idempotency: "k", Attachments: []string{"a.md"}}
	first := f.send(post)
	f.check(os.Remove(filepath.Join(f.root, "a.md")))
	f.reopen()
	if again, err := f.try(post); err != nil || !again.Replayed || again.Message.ID != first.ID {
		t.Errorf("replay = %+v, %v", again, err)
	}
	post.Attachments = []string{"b.md"}
	if _, err := f.try(post); codeOf(err) != "idempotency_key_reused" {
		t.Errorf("other files: %v", err)
	}
}

func TestRefusedAttachments(t *testing.T) {
	f := newFixture(t)
	for _, name := range []string{"ok.md", "../outside.md", ".env", "main.go"} {
		f.write(name, "x")
	}
	for link, target := range map[string]string{"out.md": "../outside.md", "env.md": ".env", "code.md": "main.go"} {
		f.check(os.Symlink(target, filepath.Join(f.root, link)))
	}
	f.check(os.Mkdir(filepath.Join(f.root, "dir.md"), 0o700))
	for _, path := range []string{"../outside.md", "out.md", ".env", "env.md", "main.go", "code.md", "dir.md", "absent.md"} {
		if _, err := f.try(Post{Body: "x", Attachments: []string{"ok.md", path}}); codeOf(err) != "validation_error" {
			t.Errorf("%s: %v", path, err)
		}
	}
	if _, err := os.Stat(f.data.Join("inbox")); err == nil {
		t.Error("a refused send stored something")
	}
}

func TestCrashesDuringASend(t *testing.T) {
	f := newFixture(t)
	m := f.send(Post{Body: cacheQuestion})
	f.answer(m)
	erase := func(string) string { return "" }
	f.edit("decisions.jsonl", erase)
	if f.reopen(); len(f.Decisions("")) != 1 {
		t.Error("the decision of a sent answer was not restored")
	}

	f.edit("decisions.jsonl", erase)
	f.edit("messages.jsonl", func(text string) string { return text[:len(text)-40] })
	f.reopen()
	if row := f.threads[m.ID].row; !row.AnsweredNotSent || len(f.Decisions("")) > 0 {
		t.Errorf("a torn reply counts as sent: %+v", row)
	}
	_, _, err := f.Reply(m.ID, Reply{Idempotency: m.ID})
	f.check(err)
	if f.reopen(); len(f.Pending("one")) != 1 || len(f.Decisions("")) != 1 {
		t.Error("sending again did not give one reply and one decision")
	}
}

func TestDeletionKeepsWhatItCannotRead(t *testing.T) {
	f := newFixture(t)
	f.write("own.md", "own")
	f.write("shared.md", "shared")
	kept := f.send(Post{Body: "kept", ThreadName: "a"})
	doomed := f.send(Post{Body: cacheQuestion, ThreadName: "b", Attachments: []string{"own.md", "shared.md"}})
	f.answer(doomed)
	foreign := "not JSON\n" + `{"v":2,"seq":90,"kind":"card","id":"c","record":{"blob":"` + doomed.Attachments[1].SentSHA256 + `"}}` + "\n"
	f.edit("messages.jsonl", func(text string) string {
		return strings.Replace(text, `"kind":"agent"`, `"kind":"agent","model":"m"`, 1) + foreign
	})
	f.reopen()
	_, err := f.Resolve(kept.ID, true)
	f.check(errors.Join(err, f.DeleteThread(doomed.ID)))

	same := func(text string) string { return text }
	if text := f.edit("messages.jsonl", same) + f.edit("questions.jsonl", same); strings.Contains(text, doomed.ID) ||
		!strings.Contains(text, foreign) || strings.Count(text, `"model":"m"`) != 2 {
		t.Errorf("after the deletion:\n%s", text)
	}
	if blobs, _ := os.ReadDir(f.data.Join("inbox", "blobs")); len(blobs) != 1 || blobs[0].Name() != doomed.Attachments[1].SentSHA256 {
		t.Errorf("blobs = %v, want the one that the unknown line names", blobs)
	}
	if f.reopen(); len(f.Decisions("")) != 1 {
		t.Error("the thread's decision went with it")
	}
	f.check(f.DeleteProject(kept.ProjectID))
	if f.reopen(); f.Cursor() <= 91 {
		t.Errorf("the cursor went back to %d", f.Cursor())
	}
}

func TestSearchFindsMessagesFilesAndDecisions(t *testing.T) {
	f := newFixture(t)
	f.write("a.md", "Keep it on DISK.")
	f.answer(f.send(Post{Body: cacheQuestion, Attachments: []string{"a.md"}}))
	kinds := map[string]int{}
	for _, hit := range f.Search("disk", "", 10) {
		kinds[hit.Kind]++
	}
	if kinds["message"] != 1 || kinds["file"] != 1 || kinds["decision"] != 1 {
		t.Errorf("hits = %v, want one of each kind", kinds)
	}
}

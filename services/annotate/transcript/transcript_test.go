package transcript

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"plannotator/libs/caller"
)

// A machine is a scratch home with a repository in it. Each file written is newer than the last.
type machine struct {
	testing.TB
	home, repo, elsewhere string
	clock                 time.Time
	ancestors             []process
}

func newMachine(t testing.TB) *machine {
	home, _ := filepath.EvalSymlinks(t.TempDir())
	m := &machine{TB: t, home: home, repo: filepath.Join(home, "my_repo"), elsewhere: filepath.Join(home, "my-repo"), clock: time.Now().Add(-time.Hour)}
	for name := range strings.FieldsSeq("CLAUDE_CONFIG_DIR CLAUDE_CODE_SESSION_ID CLAUDE_PID CODEX_HOME CODEX_THREAD_ID COPILOT_HOME FACTORY_CONFIG_DIR VIBE_HOME") {
		t.Setenv(name, "")
	}
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, file := range []string{"my_repo/.git/HEAD", "my_repo/src/a.go", "my-repo/a.go"} {
		m.write(file)
	}
	return m
}

func (m *machine) write(name string, lines ...string) {
	path := filepath.Join(m.home, name)
	m.clock = m.clock.Add(time.Second)
	if err := cmp.Or(os.MkdirAll(filepath.Dir(path), 0o700), os.WriteFile(path, []byte(strings.Join(lines, "\n")), 0o600), os.Chtimes(path, m.clock, m.clock)); err != nil {
		m.Fatal(err)
	}
}

func (m *machine) recent(origin, dir string) (Conversation, error) {
	return search{Caller: caller.Caller{Origin: origin}.In(dir), ancestors: m.ancestors}.run()
}

// expect compares the messages, joined by "|", or else a part of the error after "!".
func (m *machine) expect(origin, dir, want string) {
	m.Helper()
	found, err := m.recent(origin, dir)
	var texts []string
	for _, message := range found.Messages {
		texts = append(texts, message.Text)
	}
	if part, refused := strings.CutPrefix(want, "!"); refused && err != nil && strings.Contains(err.Error(), part) {
		return
	}
	if got := strings.Join(texts, "|"); got != want || err != nil {
		m.Errorf("got %.200q, %v; want %.200q", got, err, want)
	}
}

func link(id, parent string) string {
	return fmt.Sprintf(`"parentUuid":%s,"uuid":%q`, strings.Replace(fmt.Sprintf("%q", parent), `""`, "null", 1), id)
}

func asked(id, parent, text string) string {
	return fmt.Sprintf(`{%s,"type":"user","message":{"role":"user","content":%q}}`, link(id, parent), text)
}

func said(id, parent, message, text string) string {
	return fmt.Sprintf(`{%s,"type":"assistant","message":{"id":%q,"role":"assistant","content":[{"type":"text","text":%q}]}}`, link(id, parent), message, text)
}

func (m *machine) conversation(root, dir, id, text string) {
	m.write(filepath.Join(root, slug(dir), id+".jsonl"), fmt.Sprintf(`{"type":"session_start","cwd":%q}`, dir), asked("u", "", "Hi"), said("a", "u", "m", text))
}

func TestClaudeEntries(t *testing.T) {
	first := []string{asked("u1", "", "Hi"), said("a1", "u1", "m1", "One")}
	long := strings.Repeat("long ", 200_000)
	for _, tt := range []struct {
		name  string
		after []string
		want  string
	}{
		{"blocks of a message join", []string{said("a2", "a1", "m2", "Two"), said("a3", "a2", "m2", "more\r\nyet")}, "Two\nmore\nyet|One"},
		{"a rewound answer is gone", []string{asked("u2", "a1", "Go"), said("a2", "u2", "m2", "Dead"), asked("u3", "a1", "/last")}, "One"},
		{"rewound to the start", []string{asked("u2", "", "/last")}, "!has not written a message"},
		{"just compacted", []string{`{"type":"system","subtype":"compact_boundary",` + link("c", "") + `}`, asked("u2", "c", "Summary")}, "One"},
		{"compacted after a rewind", []string{said("a2", "a1", "m2", "Dead"), `{"type":"system","logicalParentUuid":"a1",` + link("c", "") + `}`}, "One"},
		{"a dangling chain", []string{said("a2", "lost", "m2", "Two")}, "Two|One"},
		{"a loop", []string{said("a2", "a3", "m2", "Two"), said("a3", "a2", "m3", "Three")}, "Three|Two|One"},
		{"broken and foreign lines", []string{"not json", `{"type":"summary"}`, "", strings.TrimSuffix(said("a2", "a1", "m2", "Half"), "]}}")}, "One"},
		{"a subagent", []string{`{"isSidechain":true,` + said("s", "", "m2", "Aside")[1:]}, "One"},
		{"hidden text", []string{`{"visibility":"llm_only",` + said("a2", "a1", "m2", "Hidden")[1:]}, "One"},
		{"thinking and tools", []string{`{"type":"assistant",` + link("a2", "a1") + `,"message":{"content":[{"type":"thinking","text":"Hm"},{"type":"tool_use"}]}}`}, "One"},
		{"lines longer than the window", []string{asked("u2", "a1", long), said("a2", "u2", "m2", long)}, long + "|One"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			m := newMachine(t)
			t.Setenv("CLAUDE_CODE_SESSION_ID", "s")
			m.write(".claude/projects/any/s.jsonl", append(first, tt.after...)...)
			m.expect("claude-code", m.repo, tt.want)
		})
	}
}

func TestClaudeSessions(t *testing.T) {
	const claude, projects = "claude-code", ".claude/projects"
	m := newMachine(t)
	src := filepath.Join(m.repo, "src")
	m.conversation(projects, m.home, "above", "Above")
	m.conversation(projects, m.elsewhere, "twin", "Same slug")
	m.expect(claude, src, "!no session was started in")

	m.conversation(projects, m.repo, "mine", "Mine")
	m.write(filepath.Join(projects, slug(m.repo), "stub.jsonl"), `{"type":"summary"}`)
	m.expect(claude, src, "Mine")

	m.conversation(projects, m.repo, "second", "Second")
	m.write(".claude/sessions/10.json", fmt.Sprintf(`{"sessionId":"mine","cwd":%q,"startedAt":1}`, m.repo))
	m.write(".claude/sessions/20.json", fmt.Sprintf(`{"sessionId":"second","cwd":%q,"startedAt":2}`, m.repo))
	m.expect(claude, m.repo, "Second")
	m.ancestors = []process{{5, "sh"}, {10, "claude"}}
	m.expect(claude, m.elsewhere, "Mine")

	m.write(filepath.Join(projects, slug(m.repo), "cleared.jsonl"), asked("u", "", "/clear"))
	m.expect(claude, m.repo, "!has not written a message")

	t.Setenv("CLAUDE_CODE_SESSION_ID", "above")
	m.expect(claude, m.repo, "Above")
	t.Setenv("CLAUDE_CODE_SESSION_ID", "new")
	m.expect(claude, m.repo, "!session new has no log")
}

func TestCodex(t *testing.T) {
	event := func(kind string) string {
		return `{"type":"event_msg","payload":{"type":"` + kind + `","num_turns":1}}`
	}
	turn := func(text, end string) string {
		return event("task_started") + "\n" + `{"type":"response_item","payload":{"type":"message","role":"assistant","content":[{"type":"output_text","text":"` + text + `"}]}}` + "\n" + event(end)
	}
	m := newMachine(t)
	m.write(".codex/sessions/2026/01/01/rollout-1-T.jsonl", fmt.Sprintf(`{"type":"session_meta","payload":{"cwd":%q}}`, m.repo),
		turn("One", "task_complete"), turn("Dead", "task_complete"), event("thread_rolled_back"), turn("Two", "turn_aborted"))
	m.write(".codex/sessions/2026/01/02/rollout-2-T.jsonl", turn("Opening it now", "token_count"))
	m.write(".codex/sessions/2026/01/02/rollout-3-U.jsonl", turn("Other", "task_complete"))
	m.expect("codex", m.repo, "Two|One")
	m.expect("codex", m.elsewhere, "!no session")
	t.Setenv("CODEX_THREAD_ID", "T")
	m.expect("codex", m.elsewhere, "Two|One")
	t.Setenv("CODEX_THREAD_ID", "*")
	m.expect("codex", m.repo, "!has no log")
}

func TestCopilot(t *testing.T) {
	m := newMachine(t)
	for _, session := range [][2]string{{"locked", m.repo}, {"closed", m.repo}, {"foreign", m.elsewhere}} {
		m.write(".copilot/session-state/"+session[0]+"/workspace.yaml", "cwd: "+session[1])
		m.write(".copilot/session-state/"+session[0]+"/events.jsonl",
			`{"type":"assistant.message","data":{"messageId":"1","content":"`+session[0]+`"}}`, `{"type":"assistant.message","data":{"messageId":"2","content":" "}}`)
	}
	m.write(".copilot/session-state/foreign/inuse.20.lock")
	m.expect("copilot-cli", m.repo, "closed")
	m.write(".copilot/session-state/locked/inuse.10.lock")
	m.expect("copilot-cli", m.repo, "locked")
	m.expect("copilot-cli", m.home, "!no session")
	m.ancestors = []process{{10, "vim"}, {20, "copilot"}}
	m.expect("claude-code", m.repo, "foreign")
}

func TestDroidNeverReadsAnOlderSession(t *testing.T) {
	m := newMachine(t)
	m.conversation(".factory/sessions", m.repo, "old", "Old")
	m.expect("droid", filepath.Join(m.repo, "src"), "Old")
	m.write(filepath.Join(".factory/sessions", slug(m.repo), "new.jsonl"), asked("u", "", "Hi"))
	m.expect("droid", m.repo, "!has not written a message")
}

func TestVibe(t *testing.T) {
	m := newMachine(t)
	m.write(".vibe/logs/session/a/messages.jsonl", `{"role":"assistant","message_id":"1","content":"One"}`, `{"role":"tool","content":"assistant"}`, `{"role":"assistant","message_id":"1","content":"more"}`)
	m.write(".vibe/logs/session/b/messages.jsonl", `{"role":"assistant","content":"Other"}`)
	m.expect("mistral-vibe", m.repo, "!no session")
	m.write(".vibe/logs/session/b/meta.json", fmt.Sprintf(`{"environment":{"working_directory":%q}}`, m.elsewhere))
	m.write(".vibe/logs/session/.session_index.json", fmt.Sprintf(`{"a":{"cwd":%q,"mtime_ns":1}}`, m.repo))
	m.expect("mistral-vibe", m.repo, "One\nmore")
	m.expect("mistral-vibe", m.elsewhere, "Other")
	m.expect("gemini-cli", m.repo, "!--stdin")
}

// longSession writes turns of about 20 KB each, mostly tool output.
func (m *machine) longSession(turns int) {
	m.Setenv("CLAUDE_CODE_SESSION_ID", "s")
	output := strings.Repeat("a line of tool output\n", 900)
	var lines []string
	for i := range turns {
		lines = append(lines, asked(fmt.Sprint("u", i), fmt.Sprint("a", i-1), output), said(fmt.Sprint("a", i), fmt.Sprint("u", i), fmt.Sprint("m", i), fmt.Sprint(i)))
	}
	m.write(".claude/projects/any/s.jsonl", lines...)
}

func TestOnlyTheLatestMessagesAreRead(t *testing.T) {
	m := newMachine(t)
	m.longSession(60)
	found, err := m.recent("claude-code", m.repo)
	if err != nil || len(found.Messages) != MaxMessages || found.Messages[0].Text != "59" || found.Messages[24].ID != "m35" {
		t.Errorf("got %+v, %v", found, err)
	}
}

func BenchmarkRecent(b *testing.B) {
	for name, turns := range map[string]int{"1MB": 50, "200MB": 10_000} {
		b.Run(name, func(b *testing.B) {
			m := newMachine(b)
			m.longSession(turns)
			for b.Loop() {
				if _, err := m.recent("claude-code", m.repo); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

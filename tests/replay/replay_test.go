package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestCommentsFollowSeededEdits(t *testing.T) {
	for name, newBlock := range map[string]func(*generator) block{"markdown": markdownBlock, "code": codeBlock} {
		t.Run(name, func(t *testing.T) {
			s := replaySeeded(newBlock, 1, 150)
			if !s.meetsTargets() || s.edited == 0 {
				t.Errorf("placed %s, on unrelated text %s, %d edited\n%s", percent(s.placed, s.surviving),
					percent(s.unrelated, s.comments), s.edited, strings.Join(s.misses, "\n"))
			}
		})
	}
}

func TestAppliedRarelySaysYesFalsely(t *testing.T) {
	for _, newBlock := range []func(*generator) block{markdownBlock, codeBlock} {
		if s := replayApplied(newBlock, 1, 60); 100*s.falseYes > s.notDone || 2*s.recognised < s.done {
			t.Errorf("false yes %s, recognised %s", percent(s.falseYes, s.notDone), percent(s.recognised, s.done))
		}
	}
}

// replayVersions commits each text in turn, and replays that history.
func replayVersions(t *testing.T, name string, texts ...string) *history {
	t.Helper()
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	repo := t.TempDir()
	run := func(args ...string) {
		if _, err := git(repo, append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.invalid"}, args...)...); err != nil {
			t.Fatal(err)
		}
	}
	run("init")
	for _, text := range texts {
		if err := os.WriteFile(filepath.Join(repo, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		run("add", ".")
		run("commit", "-m", "Edit")
	}
	h, err := replayHistory(repo, "HEAD", 10, 1)
	if err != nil {
		t.Fatal(err)
	}
	return h
}

func TestAClosingBracketIsJudgedByItsOpener(t *testing.T) {
	for _, name := range []string{"main.go", "main.ts"} {
		// The block is cut in two, and git gives the old closing brace to the second half.
		h := replayVersions(t, name, "if ready {\n\tstart(\"}\")\n\tstop()\n}\n", "if ready {\n\tstart(\"}\")\n}\nif late {\n\tstop()\n}\n")
		if s := h.code; s.surviving != 4 || s.placed != 4 {
			t.Errorf("%s: got %+v, want four surviving comments placed", name, s)
		}
		if h.rawCode.unrelated != 1 {
			t.Errorf("%s: got %+v by git alone, want it to differ on the brace", name, h.rawCode)
		}
	}
}

func TestHistoryIsJudgedByGit(t *testing.T) {
	h := replayVersions(t, "plan.md", "# Caching\nKeep entries.\nFlush on deploy.\n", "New first line.\n# Caching\nKeep entries.\nFlush on deploy. Always.\n")
	if s := h.markdown; s.surviving != 2 || s.placed != 2 || s.edited != 1 || s.followed != 1 {
		t.Errorf("got %+v, want two surviving comments placed and one edited one followed", s)
	}
}

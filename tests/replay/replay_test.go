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

func TestHistoryIsJudgedByGit(t *testing.T) {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	repo := t.TempDir()
	run := func(args ...string) {
		if _, err := git(repo, append([]string{"-c", "user.name=Test", "-c", "user.email=test@example.invalid"}, args...)...); err != nil {
			t.Fatal(err)
		}
	}
	run("init")
	for _, text := range []string{"# Caching\nKeep entries.\nFlush on deploy.\n", "New first line.\n# Caching\nKeep entries.\nFlush on deploy. Always.\n"} {
		if err := os.WriteFile(filepath.Join(repo, "plan.md"), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		run("add", ".")
		run("commit", "-m", "Edit")
	}
	s, _, err := replayHistory(repo, 10, 1)
	if err != nil {
		t.Fatal(err)
	}
	if s.surviving != 2 || s.placed != 2 || s.edited != 1 || s.followed != 1 {
		t.Errorf("got %+v, want two surviving comments placed and one edited one followed", s)
	}
}

package git

import (
	"os"
	"slices"
	"strings"
	"testing"

	"plannotator/services/review/internal/gittest"
	"plannotator/services/review/source"
)

func TestDiffTypes(t *testing.T) {
	repo := gittest.New(t, `echo root >root; commit root; git branch topic; echo trunk >trunk; commit trunk
		git checkout -q topic; echo first >first; commit first; git branch pushed; git branch -q -u pushed
		echo last >last; commit 'the last'; echo staged >staged; git add staged; echo more >>root; echo loose >loose`)
	head := repo.Sh("git rev-parse HEAD")
	for _, tt := range []struct{ diffType, files, label string }{
		{"since-base", "first last loose root staged", "All changes since `main` (committed + uncommitted + untracked)"},
		{"merge-base", "first last", "Committed changes vs `main`"},
		{"branch", "first last trunk", "Branch diff vs `main`"},
		{"uncommitted", "loose root staged", "Uncommitted changes"},
		{"staged", "staged", "Staged changes"},
		{"unstaged", "loose root", "Unstaged changes"},
		{"last-commit", "last", "Last commit"},
		{"local-vs-remote", "last loose root staged", "Local vs remote branch (`pushed`)"},
		{"all", "first last root", "All files"},
		{"commit:" + head, "last", "Commit `" + head[:7] + "` — the last (diff vs its parent)"},
	} {
		changes := changesOf(t, repo, tt.diffType)
		var paths []string
		for _, f := range changes.Files.Files() {
			paths = append(paths, f.Path)
		}
		if got := strings.Join(paths, " "); got != tt.files || changes.Label != tt.label {
			t.Errorf("%s: got %q labelled %q, want %q labelled %q", tt.diffType, got, changes.Label, tt.files, tt.label)
		}
		if stageable := slices.Contains([]string{"since-base", "uncommitted", "unstaged"}, tt.diffType); stageable != (changes.Staging != nil) {
			t.Errorf("%s: staging = %v", tt.diffType, changes.Staging)
		}
	}
}

func TestStatesOfAWorkTree(t *testing.T) {
	const seeded = "rows a 9 >a; commit base\n"
	for _, tt := range []struct{ name, script, diffType, want string }{
		{"the first commit", seeded, "last-commit", "added a +9 -0"},
		{"a touched file", seeded + "touch -t 200001010000 a", "", ""},
		{"a staged edit that was undone", seeded + "echo x >>a; git add a; rows a 9 >a", "", ""},
		{"a staged rename that was deleted", seeded + "git mv a b; rm b", "", "deleted a +0 -9"},
		{"a staged rename that was moved back", seeded + "git mv a b; mv b a; echo x >>a", "", "modified a +1 -0"},
		{"intent to add", seeded + "echo n >n; git add -N n", "unstaged", "added n +1 -0"},
		{"no longer tracked", seeded + "git rm -q --cached a", "", "modified a +0 -0 Git no longer tracks this file, but it is still in the work tree."},
		{"a file that became a folder", seeded + "rm a; mkdir a; echo b >a/b", "", "added a/b +1 -0; deleted a +0 -9"},
		{"a gigabyte", seeded + "dd if=/dev/null of=big bs=1048576 seek=1024", "", "added big +0 -0 Too large to show: 1 GiB. The limit is 64 MiB."},
		{"a conflict", seeded + "git checkout -qb t; echo t >>a; commit t; git checkout -q main; echo m >>a; commit m; git merge t || true", "",
			"modified a +4 -0 This file has an unresolved merge conflict."},
		{"CRLF that git converts", seeded + `git config core.autocrlf true; rm a; git checkout a; printf 'x\r\n' >>a`, "", "modified a +1 -0"},
		{"CRLF that was committed", `printf 'a\r\n' >a; commit base; git config core.autocrlf true; printf 'x\r\n' >>a`, "", "modified a +1 -0"},
		{"a clean filter", `git config filter.up.clean 'tr a-z A-Z'; echo 'a filter=up' >.gitattributes; ` + seeded + "echo x >>a", "", "modified a +1 -0"},
		{"a trunk that is not called main", seeded + "git branch -m trunk; echo x >>a", "", "modified a +1 -0"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			repo := gittest.New(t, tt.script)
			before := diskState(repo)
			expectFiles(t, repo, tt.diffType, tt.want)
			if diskState(repo) != before {
				t.Error("a file in the repository was written")
			}
		})
	}
}

func TestFailures(t *testing.T) {
	const seeded = "echo a >a; commit base; git branch feature/part-1\n"
	for _, tt := range []struct{ name, script, diffType, base, want string }{
		{"a mistyped base", seeded, "", "mian", "Base ref not found: mian. Did you mean: main?"},
		{"part of a base", seeded, "", "part", "Did you mean: feature/part-1?"},
		{"an option as the base", seeded, "", "--output=x", "Base ref not found: --output=x"},
		{"no upstream", seeded, "local-vs-remote", "", "needs a branch with an upstream"},
		{"no common commit", seeded + "git checkout -q --orphan other; commit other", "merge-base", "", "no commit in common"},
		{"no commits", "", "last-commit", "", "has none yet"},
		{"a damaged index", seeded + "echo junk >.git/index", "", "", "git status: fatal: .git/index"},
		{"no repository", "rm -r .git", "", "", "not a git repository"},
		{"a foreign work tree", seeded, "worktree:/:staged", "", "names no work tree"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			if _, _, err := tryChanges(t, gittest.New(t, tt.script), tt.diffType, tt.base); err == nil || !strings.Contains(err.Error(), tt.want) {
				t.Errorf("got %v, want %q", err, tt.want)
			}
		})
	}
}

func TestAMissingObjectIsAnErrorOnItsFile(t *testing.T) {
	repo := gittest.New(t, `echo a >a; echo b >b; commit base; rm -f .git/objects/$(git rev-parse HEAD:a | sed 's|..|&/|'); echo x >>a; echo x >>b`)
	files := changesOf(t, repo, "").Files.Files()
	if len(files) != 2 || files[0].Err == nil || files[1].Err != nil {
		t.Errorf("got %v", files)
	}
}

func TestStagingTouchesOnlyThatFile(t *testing.T) {
	dir := gittest.New(t, `echo 1 >'[id].txt'; echo 1 >i.txt; echo 1 >-dash.txt`)
	repo, changes, _ := tryChanges(t, dir, "", "")
	for _, step := range []struct {
		path string
		undo bool
		want string
	}{{"[id].txt", false, "[id].txt"}, {"-dash.txt", false, "-dash.txt\n[id].txt"}, {"[id].txt", true, "-dash.txt"}} {
		if err := repo.Stage(t.Context(), changes.Dir, changes.Files.Find(step.path).Entry, step.undo); err != nil {
			t.Fatal(err)
		}
		if got := dir.Sh("git ls-files"); got != step.want {
			t.Errorf("after %+v the index has %q", step, got)
		}
	}
	if changes.Files.Differences(changesOf(t, dir, "").Files) != nil {
		t.Error("staging counts as a change to the diff")
	}
	changes.Files.Files()
	dir.Sh("echo 22 >i.txt")
	if !slices.Equal(changes.Files.Differences(changesOf(t, dir, "").Files), []string{"i.txt"}) {
		t.Error("an edit does not count as a change to the diff")
	}
}

func TestChoicesLeadToOtherWorktreesAndCommits(t *testing.T) {
	top := gittest.Temp(t)
	top.Sh("git init -q -b main one; cd one; echo a >a; commit base; git worktree add -q -b side ../t:wo; echo b >../t:wo/b")
	repo, changes, _ := tryChanges(t, top.In("one"), "", "")
	choices, err := repo.Choices(t.Context(), changes.Selection)
	if err != nil || len(choices.Types) != 9 || len(choices.Bases) != 2 || len(choices.Worktrees) != 2 {
		t.Fatalf("got %+v, %v", choices, err)
	}
	expectFiles(t, top.In("one"), choices.Worktrees[1].Type, "added b +1 -0")
	expectFiles(t, top.In("one"), choices.Commits[0].Type, "added a +1 -0")
}

func TestRemoteCheckAndFetch(t *testing.T) {
	top := gittest.Temp(t)
	top.Sh("git init -q -b develop up; cd up; echo a >a; commit base; git clone -q . ../clone; echo b >b; commit more")
	repo, changes, _ := tryChanges(t, top.In("clone"), "", "")
	if remote, err := repo.CheckRemote(t.Context(), changes.Base); remote != (source.Remote{DefaultBase: "origin/develop", Behind: true, DefaultBehind: true}) {
		t.Fatalf("got %+v, %v", remote, err)
	}
	if err := repo.Fetch(t.Context(), changes.Base); err != nil {
		t.Fatal(err)
	}
	if remote, err := repo.CheckRemote(t.Context(), changes.Base); remote.Behind || err != nil {
		t.Errorf("after fetching: %+v, %v", remote, err)
	}
}

func TestTheRemoteCheckTellsSSHNotToAsk(t *testing.T) {
	dir := gittest.New(t, `git remote add origin ssh://example.invalid/repo
		printf '#!/bin/sh\necho "$@" >.git/ssh-args; exit 255' >.git/ssh; chmod +x .git/ssh; git config core.sshCommand .git/ssh`)
	t.Setenv("GIT_SSH_COMMAND", "")
	repo, _ := Open(t.Context(), dir.Path)
	_, err := repo.CheckRemote(t.Context(), "")
	if args, _ := os.ReadFile(dir.In(".git/ssh-args").Path); err == nil || !strings.Contains(string(args), "BatchMode=yes") {
		t.Errorf("ssh got %q, and the check returned %v", args, err)
	}
}

package git

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"plannotator/libs/diff"
	"plannotator/services/review/internal/gittest"
	"plannotator/services/review/source"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	os.Exit(m.Run())
}

func tryChanges(t *testing.T, dir gittest.Dir, diffType, base string) (*Repo, *source.Changes, error) {
	repo, err := Open(t.Context(), dir.Path)
	if err != nil {
		return nil, nil, err
	}
	changes, err := repo.Changes(t.Context(), source.Selection{Type: diffType, Base: base})
	return repo, changes, err
}

func changesOf(t *testing.T, dir gittest.Dir, diffType string) *source.Changes {
	t.Helper()
	_, changes, err := tryChanges(t, dir, diffType, "")
	if err != nil {
		t.Fatal(err)
	}
	return changes
}

func expectFiles(t *testing.T, dir gittest.Dir, diffType, want string) {
	t.Helper()
	if got := gittest.DescribeAll(changesOf(t, dir, diffType).Files); got != want {
		t.Errorf("%s:\n got %s\nwant %s", diffType, got, want)
	}
}

func patchOf(changes *source.Changes) string { return changes.Files.Patch(false) }

// diskState names every file under dir with its size and time.
func diskState(dir gittest.Dir) (state string) {
	_ = filepath.WalkDir(dir.Path, func(path string, entry fs.DirEntry, _ error) error {
		if info, _ := entry.Info(); !entry.IsDir() {
			state += fmt.Sprintln(path, info.Size(), info.ModTime())
		}
		return nil
	})
	return state
}

func TestCases(t *testing.T) {
	cases := gittest.Cases(t)
	awkward := cases.In("awkward")
	before := diskState(awkward)
	changes := changesOf(t, awkward, "")

	t.Run("awkward lists its 32 files", func(t *testing.T) {
		expectFiles(t, awkward, "", strings.Join([]string{
			"modified a/same.txt +1 -1",
			"modified b/same.txt +1 -1",
			"modified src/deep/inner.txt +1 -1",
			"added src/새 파일.txt +1 -0",
			"modified x b/y.txt +1 -1",
			"modified 設計/メモ.txt +1 -1",
			"modified -dash.txt +1 -1",
			"modified [id].txt +1 -1",
			`modified back\slash.txt +1 -1`,
			"modified binary.bin +0 -0 Binary file: 4 B before, 4 B after.",
			"modified crlf.txt +1 -1",
			"deleted deleted.txt +0 -3",
			"modified emptied.txt +0 -3 Emptied. The file is still there.",
			"modified gains-final-newline.txt +1 -1",
			"modified half-staged.txt +2 -2",
			"modified i.txt +1 -1",
			"modified latin1.txt +1 -1",
			"modified lf-to-crlf.txt +2 -2 Only the line endings changed, from LF to CRLF.",
			"modified line\nbreak.txt +1 -1",
			"modified link +1 -1 Symbolic link. Its target is shown.",
			"modified looks-like-a-header.txt +1 -1",
			"modified mode-only.sh +0 -0 Mode changed from 100644 (regular file) to 100755 (executable file).",
			"renamed moved-from.txt > moved-to.txt +0 -0 Renamed with no change to its content.",
			"added new-empty.txt +0 -0 New empty file.",
			"modified no-final-newline.txt +1 -1",
			`modified say "hi".txt +1 -1`,
			"modified straße-🚲.txt +1 -1",
			"modified tab\tstop.txt +1 -1",
			"renamed tweaked-from.txt > tweaked-to.txt +1 -1",
			"modified two words.txt +1 -1",
			"added untracked.txt +1 -0",
			"modified vendor-lib +1 -1 Submodule. Its commit is shown.",
		}, "; "))
	})
	t.Run("links and submodules show old and new", func(t *testing.T) {
		link, library := changes.Files.Find("link"), changes.Files.Find("vendor-lib")
		got := link.Before.Data + " " + link.After.Data + " " + library.Before.Data + library.After.Data
		want := "crlf.txt latin1.txt " + cases.In("library").Sh("git log --format='Subproject commit %H'") + "\n"
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	})
	t.Run("no user setting changes the result", func(t *testing.T) {
		cases.Sh(`for s in diff.algorithm=histogram diff.context=0 status.showUntrackedFiles=no status.showStash=true diff.ignoreSubmodules=all \
			diff.submodule=log status.renames=copies diff.renameLimit=1; do git config -f config/more "${s%=*}" "${s#*=}"; done`)
		for name := range strings.FieldsSeq(cases.Sh("ls config")) {
			t.Setenv("GIT_CONFIG_GLOBAL", cases.In("config/"+name).Path)
			t.Setenv("GIT_DIR", cases.In("forked/.git").Path)
			if got := patchOf(changesOf(t, awkward.In("src/deep"), "")); got != patchOf(changes) {
				t.Errorf("with %s, from a subdirectory:\n%s", name, got)
			}
		}
	})
	t.Run("a half-staged file shows one edit in each view", func(t *testing.T) {
		for diffType, line := range map[string]int{"staged": 2, "unstaged": 19} {
			if edits := changesOf(t, awkward, diffType).Files.Find("half-staged.txt").Edits(false); len(edits) != 1 || edits[0].NewEnd != line {
				t.Errorf("%s: edits = %v, want line %d", diffType, edits, line)
			}
		}
	})
	t.Run("the repository is left as it was", func(t *testing.T) {
		if diskState(awkward) != before {
			t.Error("a file in the repository was written")
		}
	})
	t.Run("git applies the patch", func(t *testing.T) {
		if err := os.WriteFile(cases.In("all.patch").Path, []byte(patchOf(changes)), 0o600); err != nil {
			t.Fatal(err)
		}
		cases.Sh(`git clone -q awkward copy; cd copy; git apply --exclude=binary.bin --exclude=vendor-lib ../all.patch
			diff -r -x .git -x binary.bin -x vendor-lib -x ignored.tmp . ../awkward`)
	})
	t.Run("unborn", func(t *testing.T) {
		expectFiles(t, cases.In("unborn"), "", "added loose.txt +1 -0; added staged.txt +1 -0")
	})
	t.Run("forked", func(t *testing.T) {
		expectFiles(t, cases.In("forked"), "", "added only-on-topic.txt +1 -0; modified shared.txt +1 -1")
	})
}

func TestRowsRebuildRandomTrees(t *testing.T) {
	repo := gittest.New(t, "")
	name := rapid.SampledFrom([]string{"a", "b.go", "d/a", "d/e/f", "x b/y", "-n", "q\"\\", "設計", "t\tn\nl", "caf\xe9"})
	line := rapid.SampledFrom([]string{"one\n", "two\n", "three\n", "\n", "crlf\r\n", "-- a/x\n", "\xe9\n", "unended"})
	tree := rapid.MapOf(name, rapid.Map(rapid.SliceOfN(line, 0, 30), func(lines []string) string { return strings.Join(lines, "") }))
	rapid.Check(t, func(check *rapid.T) {
		write := func(label, then string) map[string]string {
			files := tree.Draw(check, label)
			entries, _ := filepath.Glob(filepath.Join(repo.Path, "[^.]*"))
			for _, entry := range entries {
				os.RemoveAll(entry)
			}
			for path, text := range files {
				path = filepath.Join(repo.Path, path)
				if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil || os.WriteFile(path, []byte(text), 0o600) != nil {
					check.Skip("this file system refuses", path)
				}
			}
			repo.Sh(then)
			return files
		}
		committed := write("committed", "git add -A; git commit -q --allow-empty -m next")
		if rapid.Bool().Draw(check, "stage something") {
			write("staged", "git add -A")
		}
		onDisk := write("on disk", "")

		rebuilt := map[diff.Side]map[string]string{diff.Old: {}, diff.New: {}}
		for _, f := range changesOf(t, repo, "uncommitted").Files.Files() {
			layout := f.Layout(diff.Options{Reveal: []diff.Range{{Side: diff.New, First: 1, Last: 99}}})
			for side, blob := range map[diff.Side]diff.Blob{diff.Old: f.Old, diff.New: f.New} {
				text := ""
				for row := range layout.Rows(0, layout.Len()) {
					if n := row.Line(side); n > 0 {
						text += f.Text(side).Line(n)
					}
				}
				if blob.Exists() {
					rebuilt[side][f.PathOn(side)] = text
				}
			}
		}
		// Each side's rows are its files, and whatever the diff leaves out is the same on both.
		for side, trees := range map[diff.Side][2]map[string]string{diff.Old: {committed, onDisk}, diff.New: {onDisk, committed}} {
			for path, got := range rebuilt[side] {
				if want, exists := trees[0][path]; !exists || got != want {
					check.Fatalf("%s side of %q is %q, want %q (exists: %v)", side, path, got, want, exists)
				}
			}
			for path, text := range trees[0] {
				_, shown := rebuilt[side][path]
				if other, exists := trees[1][path]; !shown && (!exists || other != text) {
					check.Fatalf("%q changed, but its %s side is not shown", path, side)
				}
			}
		}
	})
}

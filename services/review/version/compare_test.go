package version

import (
	"os"
	"testing"

	"plannotator/libs/datadir"
	"plannotator/libs/thread"
	"plannotator/services/review/git"
	"plannotator/services/review/internal/gittest"
	"plannotator/services/review/source"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	os.Exit(m.Run())
}

func TestCompareShowsOnlyWhatTheAuthorChanged(t *testing.T) {
	const (
		onMain   = "rows a 30 >a; rows b 9 >b; commit base\n"
		onTopic  = onMain + "git checkout -qb topic\n"
		work     = "swap a 's/^a 5$/a five/'; rows new 9 >new\n"
		fix      = "swap a 's/^a 15$/a fifteen/'\n"
		mainGoes = "git checkout -q main; swap a 's/^a 28$/a theirs/'; echo x >>b; echo c >c; commit theirs; git checkout -q topic\n"
		theFix   = "modified a +1 -1"
	)
	for _, tt := range []struct{ name, diffType, first, then, want string }{
		{"nothing", "", onTopic + work, "", ""},
		{"an edit", "", onTopic + work, fix, theFix},
		{"a commit of what was reviewed", "", onTopic + work, "commit work", ""},
		{"a commit on the trunk itself", "", onMain + work, fix + "commit work", theFix},
		{"a commit out of the uncommitted view", "uncommitted", onTopic + work, fix + "commit work", theFix},
		{"staging out of the unstaged view", "unstaged", onTopic + work, "git add -A; " + fix, theFix},
		{"an amend", "last-commit", onTopic + work + "commit work", fix + "git commit -qa --amend -m again", theFix},
		{"a rebase", "", onTopic + work + "commit work", mainGoes + "git rebase -q main; " + fix, theFix},
		{"a rebase of committed work", "merge-base", onTopic + work + "commit work", mainGoes + "git rebase -q main; " + fix + "commit fix", theFix},
		{"a merge of the base", "", onTopic + work + "commit work", mainGoes + "git merge -q --no-edit main", ""},
		{"a file that left the diff", "", onTopic + work, "git checkout -q a", theFix},
		{"a file that joined the diff", "", onTopic + work, "echo x >>b", "modified b +1 -0"},
		{"a new file taken back", "", onTopic + work, "rm new", "deleted new +0 -9"},
		{"a new file renamed", "", onTopic + work, "mv new newer; echo x >>newer", "renamed new > newer +1 -0"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			dir := gittest.New(t, tt.first)
			repo, err := git.Open(t.Context(), dir.Path)
			if err != nil {
				t.Fatal(err)
			}
			now := func() Version {
				changes, err := repo.Changes(t.Context(), source.Selection{Type: tt.diffType})
				if err != nil {
					t.Fatal(err)
				}
				return Of(changes)
			}
			texts := thread.Open(datadir.Dir(t.TempDir()), "test")
			index, _ := now().Store(texts)
			reviewed, err := Load(texts, index)
			if err != nil {
				t.Fatal(err)
			}
			dir.Sh(tt.then)
			set, err := Compare(t.Context(), repo, reviewed, now())
			if err != nil {
				t.Fatal(err)
			}
			if got := gittest.DescribeAll(set); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

package git

import (
	"cmp"
	"context"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/sourcegraph/conc/pool"

	"plannotator/services/review/source"
)

const maxCommits = 200

type checkout struct{ dir, branch string }

func (r *Repo) worktrees(ctx context.Context) ([]checkout, error) {
	out, err := r.run(ctx, "worktree", "list", "--porcelain")
	var checkouts []checkout
	for record := range strings.SplitSeq(out, "\n\n") {
		fields := map[string]string{}
		for _, line := range records(record, '\n') {
			key, value, _ := strings.Cut(line, " ")
			fields[key] = cmp.Or(value, "yes")
		}
		if fields["worktree"] != "" && fields["bare"] == "" && fields["prunable"] == "" {
			checkouts = append(checkouts, checkout{filepath.Clean(fields["worktree"]), shortRef(fields["branch"])})
		}
	}
	return checkouts, err
}

// worktreeOf splits "worktree:<path>:<type>" into that work tree, which must be one of this
// repository's, and the type. Any other type is of r itself.
func (r *Repo) worktreeOf(ctx context.Context, id string) (*Repo, string, error) {
	rest, ok := strings.CutPrefix(id, worktreePrefix)
	if !ok {
		return r, id, nil
	}
	checkouts, err := r.worktrees(ctx)
	if err != nil {
		return nil, "", err
	}
	for _, c := range checkouts {
		id, ok := strings.CutPrefix(rest, c.dir+":")
		if ok && c.dir == r.dir {
			return r, id, nil
		} else if ok {
			return &Repo{runner{c.dir, r.env}, c.branch, r.objects}, id, nil
		}
	}
	return nil, "", fmt.Errorf("%q names no work tree of this repository", id)
}

// Choices implements [source.Workspace].
func (r *Repo) Choices(ctx context.Context, from source.Selection) (source.Choices, error) {
	var choices source.Choices
	repo, current, err := r.worktreeOf(ctx, from.Type)
	if err != nil {
		return choices, err
	}
	prefix := strings.TrimSuffix(from.Type, current)
	for _, t := range diffTypes {
		choices.Types = append(choices.Types, source.Choice{
			Type: prefix + t.id, Name: t.name, Detail: t.detail, Current: t.id == current, UsesBase: t.usesBase(),
		})
	}
	asking := pool.New().WithErrors().WithFirstError()
	asking.Go(func() (err error) { choices.Bases, err = r.refs(ctx); return err })
	asking.Go(func() error {
		out, err := repo.run(ctx, "rev-list", fmt.Sprint("--max-count=", maxCommits), "--encoding=UTF-8",
			"--format=%H%x00%an, %ar%x00%s", "--ignore-missing", "HEAD", "--")
		for _, line := range records(out, '\n') {
			if f := strings.Split(line, "\x00"); len(f) == 3 {
				choices.Commits = append(choices.Commits, source.Choice{
					Type: prefix + commitPrefix + f[0], Name: f[2], Detail: f[0][:7] + " · " + f[1], Current: current == commitPrefix+f[0],
				})
			}
		}
		return err
	})
	asking.Go(func() error {
		checkouts, err := r.worktrees(ctx)
		id := current
		if strings.HasPrefix(id, commitPrefix) {
			id = SinceBase
		}
		for _, c := range checkouts {
			choices.Worktrees = append(choices.Worktrees, source.Choice{
				Type: worktreePrefix + c.dir + ":" + id, Name: cmp.Or(c.branch, filepath.Base(c.dir)), Detail: c.dir, Current: c.dir == repo.dir,
			})
		}
		return err
	})
	err = asking.Wait()
	return choices, err
}

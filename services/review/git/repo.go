// Package git is the review source for a git repository.
//
// Git lists the changed files and hands over their content; the comparing is done by package diff.
// Only commands with a fixed output format are run, so no diff setting of the user's changes a
// review. Nothing is written to the repository but by [Repo.Stage] and [Repo.Fetch], and no command
// ever prompts.
package git

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/sourcegraph/conc/pool"

	"plannotator/services/review/source"
)

// A Repo is one work tree of a repository.
type Repo struct {
	runner
	branch  string
	objects *objectReader
}

var _ source.Workspace = (*Repo)(nil)

// Open finds the repository that holds dir.
func Open(ctx context.Context, dir string) (*Repo, error) {
	if info, err := os.Stat(dir); err != nil {
		return nil, fmt.Errorf("cannot review %s: %w", dir, unwrapPath(err))
	} else if !info.IsDir() {
		return nil, fmt.Errorf("%s is not a directory; to review a patch, use --patch-file", dir)
	}
	git := newRunner(dir)
	var top, head string
	var topErr, headErr error
	both := pool.New()
	both.Go(func() { top, topErr = git.run(ctx, "rev-parse", "--show-toplevel") })
	both.Go(func() { head, headErr = git.ask(ctx, "symbolic-ref", "--quiet", "HEAD") })
	both.Wait()
	if err := cmp.Or(topErr, headErr); err != nil {
		return nil, fmt.Errorf("cannot review %s: %w", dir, err)
	}
	git.dir = filepath.Clean(top)
	return &Repo{git, strings.TrimPrefix(head, "refs/heads/"), &objectReader{git: git}}, nil
}

// Identity implements [source.Source].
func (r *Repo) Identity() source.Identity {
	return source.Identity{Subject: "git\x00" + r.dir + "\x00" + r.branch, Name: filepath.Base(r.dir), Branch: r.branch, Path: r.dir}
}

// resolve returns the commit that a ref names, or "".
func (r *Repo) resolve(ctx context.Context, ref string) (string, error) {
	id, err := r.ask(ctx, "rev-parse", "--quiet", "--verify", "--end-of-options", ref+"^{commit}")
	if strings.HasPrefix(id, "^") {
		return "", nil
	}
	return id, err
}

// orEmptyTree stands in for a commit that does not exist, such as the parent of the first.
func (r *Repo) orEmptyTree(ctx context.Context, commit string) (string, error) {
	if commit != "" {
		return commit, nil
	}
	return r.run(ctx, "hash-object", "-t", "tree", "--stdin")
}

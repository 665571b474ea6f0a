package git

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"sync"

	"github.com/sourcegraph/conc/pool"

	"plannotator/libs/diff"
	"plannotator/services/review/source"
)

// Changes implements [source.Source]. It lists the files and reads none of them.
func (r *Repo) Changes(ctx context.Context, selection source.Selection) (*source.Changes, error) {
	repo, id, err := r.worktreeOf(ctx, selection.Type)
	if err != nil {
		return nil, err
	}
	changes, err := repo.changes(ctx, cmp.Or(id, SinceBase), selection.Base)
	if err == nil && repo != r {
		changes.Aside = true
		changes.Type = worktreePrefix + repo.dir + ":" + changes.Type
		changes.Label += fmt.Sprintf(" _(worktree: %s)_", repo.dir)
	}
	return changes, err
}

// A comparison is a diff type with everything that it refers to looked up.
type comparison struct {
	diffType
	base   base
	head   string
	status []pathStatus
}

func (r *Repo) changes(ctx context.Context, id, baseName string) (*source.Changes, error) {
	c, err := r.lookUp(ctx, id, baseName)
	if err != nil {
		return nil, err
	}
	from, label, err := r.start(ctx, c)
	if err == nil {
		from, err = r.orEmptyTree(ctx, from)
	}
	if err != nil {
		return nil, err
	}
	changes := &source.Changes{Selection: source.Selection{Type: c.id, Base: c.base.name}, Label: label, Dir: r.dir}
	changes.Name, changes.UsesBase = cmp.Or(c.name, fmt.Sprintf("Commit %.7s", c.head)), c.usesBase()
	changes.Aside = strings.HasPrefix(c.id, commitPrefix)
	trunk := sync.OnceValue(func() string { return r.trunk(context.WithoutCancel(ctx), c.base, c.head) })
	changes.State = source.State{Commit: from, Trunk: trunk}

	attributes := &attributes{git: r.runner}
	var entries []diff.Entry
	if c.to == atHead {
		changes.State.Commit, changes.State.Committed = c.head, true
		entries, err = r.listDiff(ctx, "diff-tree", "-r", findRenames, from, c.head)
	} else if from != c.head || anyStaged(c.status) {
		entries, err = r.listDiff(ctx, "diff-index", "--cached", "--ita-invisible-in-index", findRenames, from)
	}
	if err != nil {
		return nil, err
	}
	if c.from == atIndex {
		changes.State.Beneath, entries = entries, nil
	}
	if c.to == atWorktree {
		entries = worktree{r, attributes}.overlay(entries, c.status)
		if c.from != atUpstream {
			changes.Staging = stagingOf(c.status)
		}
	}
	attributes.describe(entries)
	changes.Files = diff.NewSet(entries)
	return changes, nil
}

// lookUp asks git everything that does not depend on another answer, side by side.
func (r *Repo) lookUp(ctx context.Context, id, baseName string) (c comparison, err error) {
	if c.diffType, err = typeOf(id); err != nil {
		return c, err
	}
	commit, isCommit := strings.CutPrefix(id, commitPrefix)
	asking := pool.New().WithErrors().WithFirstError()
	if c.to != atHead {
		asking.Go(func() (err error) { c.status, err = r.status(ctx); return err })
	}
	asking.Go(func() (err error) { c.base, err = r.findBase(ctx, baseName); return err })
	asking.Go(func() (err error) {
		if isCommit {
			c.head, err = r.resolve(ctx, commit)
		} else {
			c.head, err = r.ask(ctx, "rev-parse", "--quiet", "--verify", "HEAD")
		}
		return err
	})
	switch err = asking.Wait(); {
	case err != nil:
	case c.base.commit == "" && c.id == SinceBase && baseName == "":
		c.diffType, err = typeOf(uncommitted)
	case c.base.commit == "" && c.usesBase():
		err = r.baseNotFound(ctx, c.base.name)
	case c.head == "" && isCommit:
		err = fmt.Errorf("there is no commit %q", commit)
	case c.head == "" && c.to == atHead:
		err = fmt.Errorf("the diff type %s shows commits, and this branch has none yet", id)
	}
	if c.base.commit == "" {
		c.base.name = ""
	}
	return c, err
}

// start returns the commit that a comparison starts from, or "" for none, and its label.
func (r *Repo) start(ctx context.Context, c comparison) (commit, label string, err error) {
	label = strings.Replace(c.label, "%s", c.base.name, 1)
	switch c.from {
	case atHead, atIndex:
		commit = c.head
	case atBase:
		commit = c.base.commit
	case atMergeBase:
		commit, err = r.mergeBase(ctx, c.base.commit, c.head)
		if commit == "" && err == nil && c.to == atHead {
			err = fmt.Errorf("%s and HEAD have no commit in common; is this a shallow clone?", c.base.name)
		} else if commit == "" {
			commit, label = c.head, fmt.Sprintf("Uncommitted changes (no commit in common with `%s`)", c.base.name)
		}
	case atParent:
		var parentAndSubject string
		parentAndSubject, err = r.run(ctx, "rev-list", "--max-count=1", "--encoding=UTF-8", "--format=%P%n%s", c.head, "--")
		lines := append(strings.Split(parentAndSubject, "\n"), "", "")
		commit, _, _ = strings.Cut(lines[1], " ")
		label = cmp.Or(label, fmt.Sprintf("Commit `%.7s` — %s (diff vs its parent)", c.head, lines[2]))
	case atUpstream:
		var upstream string
		if upstream, err = r.run(ctx, "rev-parse", "--symbolic-full-name", "@{upstream}"); err != nil {
			return "", "", fmt.Errorf("local-vs-remote needs a branch with an upstream: %w", err)
		}
		commit, err = r.run(ctx, "rev-parse", "--verify", upstream)
		label = fmt.Sprintf(c.label, shortRef(upstream))
	}
	return commit, label, err
}

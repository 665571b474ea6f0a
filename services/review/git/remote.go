package git

import (
	"cmp"
	"context"
	"fmt"
	"os"
	"strings"
	"time"

	"plannotator/services/review/source"
)

const (
	checkTimeout = 5 * time.Second
	fetchTimeout = 30 * time.Second
)

// batchMode returns a runner whose ssh fails where it would have asked something.
func (r *Repo) batchMode(ctx context.Context) runner {
	configured, _ := r.ask(ctx, "config", "core.sshCommand")
	ssh := cmp.Or(os.Getenv("GIT_SSH_COMMAND"), configured)
	if ssh == "" && os.Getenv("GIT_SSH") != "" {
		return r.runner // some other program, whose options are unknown
	}
	return r.with("GIT_SSH_COMMAND=" + cmp.Or(ssh, "ssh") + " -o BatchMode=yes")
}

// CheckRemote implements [source.Workspace].
func (r *Repo) CheckRemote(ctx context.Context, base string) (source.Remote, error) {
	ctx, cancel := context.WithTimeout(ctx, checkTimeout)
	defer cancel()
	var remote source.Remote
	if url, err := r.ask(ctx, "config", "remote.origin.url"); url == "" {
		return remote, err
	}
	args := []string{"ls-remote", "--symref", "origin", "HEAD"}
	branch, tracking := strings.CutPrefix(base, "origin/")
	if tracking {
		args = append(args, "refs/heads/"+branch)
	}
	out, err := r.batchMode(ctx).run(ctx, args...)
	tips := map[string]string{}
	var defaultBranch string
	for _, line := range records(out, '\n') {
		value, ref, _ := strings.Cut(line, "\t")
		if target, symbolic := strings.CutPrefix(value, "ref: refs/heads/"); !symbolic {
			tips[ref] = value
		} else if ref == "HEAD" {
			defaultBranch = target
		}
	}
	if fetched, _ := r.resolve(ctx, "refs/remotes/origin/"+defaultBranch); fetched != "" {
		remote.DefaultBase, remote.DefaultBehind = "origin/"+defaultBranch, fetched != tips["HEAD"]
	}
	if tip := tips["refs/heads/"+branch]; tracking && tip != "" {
		fetched, _ := r.resolve(ctx, "refs/remotes/"+base)
		remote.Behind = fetched != tip
	}
	return remote, err
}

// Fetch implements [source.Workspace].
func (r *Repo) Fetch(ctx context.Context, base string) error {
	ctx, cancel := context.WithTimeout(ctx, fetchTimeout)
	defer cancel()
	branch := strings.TrimPrefix(base, "origin/")
	if _, err := r.run(ctx, "check-ref-format", "refs/heads/"+branch); err != nil {
		return fmt.Errorf("the base %q is not a branch, so it cannot be fetched", base)
	}
	_, err := r.batchMode(ctx).run(ctx, "fetch", "--no-recurse-submodules", "origin", fmt.Sprintf("+refs/heads/%[1]s:refs/remotes/origin/%[1]s", branch))
	return err
}

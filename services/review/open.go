package review

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plannotator/libs/caller"
	"plannotator/libs/session"
	"plannotator/services/review/git"
	"plannotator/services/review/source"
)

// Config says what to review. The zero value is the caller's repository, in its default comparison.
type Config struct {
	// Target is a directory in the repository.
	Target         string
	DiffType, Base string
	// PatchFile names a unified diff to review instead. "-" reads Stdin.
	PatchFile     string
	Stdin         io.Reader `json:"-"`
	NoRemoteCheck bool
}

// New lists the changes that config asks for, so that a bad base or a failing git stops the command.
func New(ctx context.Context, c caller.Caller, config Config) (*Review, error) {
	if err := config.check(); err != nil {
		return nil, err
	}
	from, err := config.open(ctx, c)
	if err != nil {
		return nil, err
	}
	r := &Review{caller: c, config: config, source: from, identity: from.Identity()}
	r.workspace, _ = from.(source.Workspace)
	r.asked = source.Selection{Type: config.DiffType, Base: config.Base}
	if r.workspace != nil && config.DiffType == "" {
		r.asked.Type = savedDiffType(c, config.Base)
	}
	r.ignoreSpace.Store(c.Config.DiffOptions.HideWhitespace)
	if r.opening, err = from.Changes(ctx, r.asked); err != nil {
		return nil, err
	}
	if files := r.opening.Files; len(files.Entries()) > 0 {
		go func() { _, _ = files.After(0) }() // the first screen needs it, and the browser takes a while to ask
	}
	r.resume = resumption{config, r.identity, r.opening.Patch}
	return r, nil
}

func (c Config) check() error {
	if c.PatchFile != "" {
		for _, other := range [][2]string{{c.Target, "a directory or URL"}, {c.Base, "--base"}, {c.DiffType, "--diff-type"}} {
			if other[0] != "" {
				return fmt.Errorf("--patch-file cannot be combined with %s: a patch is reviewed as it is", other[1])
			}
		}
	}
	switch {
	case strings.HasPrefix(c.Target, "http://"), strings.HasPrefix(c.Target, "https://"):
		return fmt.Errorf("cannot review %s: pull requests are not supported; check the branch out and review its directory", c.Target)
	case c.DiffType != "" && !slices.Contains(git.Types(), c.DiffType):
		return fmt.Errorf("unknown --diff-type %q; use one of %s", c.DiffType, strings.Join(git.Types(), ", "))
	case c.DiffType != "" && c.Base != "" && !git.UsesBase(c.DiffType):
		return fmt.Errorf("--base has no effect on --diff-type %s; it applies to since-base, merge-base and branch", c.DiffType)
	}
	return nil
}

func (c Config) open(ctx context.Context, from caller.Caller) (source.Source, error) {
	resolve := func(path string) string {
		if rest, ok := strings.CutPrefix(path, "~/"); ok {
			if home, err := os.UserHomeDir(); err == nil {
				return filepath.Join(home, rest)
			}
		}
		if filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(from.Dir, path)
	}
	switch c.PatchFile {
	case "":
		return git.Open(ctx, resolve(c.Target))
	case "-":
		return source.ReadPatch(c.Stdin, "standard input")
	}
	return source.OpenPatch(resolve(c.PatchFile))
}

// savedDiffType returns the user's default type, unless it would ignore the base that was asked for.
func savedDiffType(c caller.Caller, base string) string {
	saved := cmp.Or(c.Config.DiffOptions.DefaultDiffType, git.SinceBase)
	switch {
	case saved == "branch":
		return "merge-base"
	case !slices.Contains(git.Types(), saved):
		c.Warnf("diffOptions.defaultDiffType %q is unknown, so the review opens on %s", saved, git.SinceBase)
	case base != "" && !git.UsesBase(saved):
		fmt.Fprintf(c.Stderr, "Opening on %s, because your default diff type, %s, does not use --base.\n", git.SinceBase, saved)
	default:
		return saved
	}
	return git.SinceBase
}

// A resumption opens the same review again after its caller has gone.
type resumption struct {
	Config
	// Identity holds even if another branch has been checked out since.
	Identity source.Identity
	// Patch is what was read, since a pipe cannot be read twice.
	Patch string
}

// Reopen is the service's [launch.Reopener].
func Reopen(c caller.Caller, stored json.RawMessage) (session.Subject, error) {
	var from resumption
	if err := json.Unmarshal(stored, &from); err != nil {
		return nil, fmt.Errorf("the review's record cannot be read: %w", err)
	}
	if from.Patch != "" {
		from.PatchFile, from.Stdin = "-", strings.NewReader(from.Patch)
	}
	r, err := New(context.Background(), c, from.Config)
	if err != nil {
		return nil, err
	}
	r.identity = from.Identity
	return r, nil
}

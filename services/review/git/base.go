package git

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"strings"
)

const maxSuggestions = 5

// A base is the ref that changes are compared with. Its commit is "" if it does not exist.
type base struct{ name, commit string }

func shortRef(ref string) string {
	for _, prefix := range []string{"refs/heads/", "refs/remotes/", "refs/tags/"} {
		if name, ok := strings.CutPrefix(ref, prefix); ok {
			return name
		}
	}
	return ref
}

func (r *Repo) defaultBase(ctx context.Context) (base, error) {
	candidates := []string{"refs/remotes/origin/HEAD", "refs/remotes/origin/main", "refs/heads/main", "refs/remotes/origin/master", "refs/heads/master"}
	out, err := r.run(ctx, append([]string{"for-each-ref", "--format=%(refname) %(objectname) %(symref)"}, candidates...)...)
	for _, candidate := range candidates {
		for line := range strings.Lines(out) {
			if fields := append(strings.Fields(line), candidate); fields[0] == candidate {
				return base{shortRef(fields[2]), fields[1]}, nil
			}
		}
	}
	return base{name: "master"}, err
}

// findBase resolves the base that the user named, or else the default.
func (r *Repo) findBase(ctx context.Context, name string) (base, error) {
	if name == "" {
		return r.defaultBase(ctx)
	}
	commit, err := r.resolve(ctx, name)
	return base{name, commit}, err
}

// refs lists branches, then remote branches, then tags, each with the latest first.
func (r *Repo) refs(ctx context.Context) ([]string, error) {
	out, err := r.run(ctx, "for-each-ref", "--sort=-creatordate", "--format=%(refname)", "refs/heads", "refs/remotes", "refs/tags")
	refs := slices.DeleteFunc(records(out, '\n'), func(ref string) bool { return strings.HasSuffix(ref, "/HEAD") })
	kind := func(ref string) string { return strings.TrimSuffix(ref, shortRef(ref)) }
	slices.SortStableFunc(refs, func(a, b string) int { return cmp.Compare(kind(a), kind(b)) })
	for i, ref := range refs {
		refs[i] = shortRef(ref)
	}
	return refs, err
}

func (r *Repo) baseNotFound(ctx context.Context, name string) error {
	message := "Base ref not found: " + name
	refs, _ := r.refs(ctx)
	if near := nearMatches(name, refs); len(near) > 0 {
		message += ". Did you mean: " + strings.Join(near, ", ") + "?"
	}
	return errors.New(message)
}

// nearMatches returns the refs that contain name, then those within two typing errors of it.
func nearMatches(name string, refs []string) []string {
	name = strings.ToLower(name)
	var containing, similar []string
	for _, ref := range refs {
		lower := strings.ToLower(ref)
		_, withoutRemote, _ := strings.Cut(lower, "/")
		if strings.Contains(lower, name) || strings.HasSuffix(name, "/"+lower) {
			containing = append(containing, ref)
		} else if editDistance(name, lower) <= 2 || withoutRemote != "" && editDistance(name, withoutRemote) <= 2 {
			similar = append(similar, ref)
		}
	}
	near := slices.Concat(containing, similar)
	return near[:min(len(near), maxSuggestions)]
}

func editDistance(a, b string) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range len(a) {
		diagonal := row[0]
		row[0] = i + 1
		for j := range len(b) {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
	}
	return row[len(b)]
}

func (r *Repo) mergeBase(ctx context.Context, a, b string) (string, error) {
	if a == "" || b == "" {
		return "", nil
	}
	if a == b {
		return a, nil
	}
	return r.ask(ctx, "merge-base", a, b)
}

// trunk returns where head left the base branch. A base that moves with the author's own commits,
// such as the current branch or HEAD~2, brings nothing in; then the default base is tried.
func (r *Repo) trunk(ctx context.Context, b base, head string) string {
	foreign := func(b base) bool {
		ref, _ := r.run(ctx, "rev-parse", "--verify", "--quiet", "--symbolic-full-name", "--end-of-options", b.name)
		return strings.HasPrefix(ref, "refs/") && ref != "refs/heads/"+r.branch
	}
	if !foreign(b) {
		if b, _ = r.defaultBase(ctx); !foreign(b) {
			return ""
		}
	}
	commit, _ := r.mergeBase(ctx, b.commit, head)
	return commit
}

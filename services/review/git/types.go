package git

import (
	"fmt"
	"slices"
	"strings"
)

// The diff types that other code names.
const (
	SinceBase   = "since-base"
	uncommitted = "uncommitted"

	commitPrefix   = "commit:"
	worktreePrefix = "worktree:"
)

// An end is what one side of a comparison is taken from.
type end int

const (
	atHead end = iota
	atMergeBase
	atBase
	atParent
	atUpstream
	atNothing
	atIndex
	atWorktree
)

type diffType struct {
	id       string
	from, to end
	name     string
	detail   string
	// label is for feedback; %s is the ref compared with.
	label string
}

var diffTypes = []diffType{
	{SinceBase, atMergeBase, atWorktree, "All changes", "Everything since the base, committed or not", "All changes since `%s` (committed + uncommitted + untracked)"},
	{uncommitted, atHead, atWorktree, "Uncommitted", "Staged, unstaged and untracked", "Uncommitted changes"},
	{"staged", atHead, atIndex, "Staged", "What the next commit holds", "Staged changes"},
	{"unstaged", atIndex, atWorktree, "Unstaged", "Not yet staged, and untracked", "Unstaged changes"},
	{"last-commit", atParent, atHead, "Last commit", "HEAD against its parent", "Last commit"},
	{"merge-base", atMergeBase, atHead, "Committed", "The commits since the base", "Committed changes vs `%s`"},
	{"branch", atBase, atHead, "Tip to tip", "The base's tip against HEAD", "Branch diff vs `%s`"},
	{"local-vs-remote", atUpstream, atWorktree, "Local vs remote", "Everything that is not pushed", "Local vs remote branch (`%s`)"},
	{"all", atNothing, atHead, "All files", "Every committed file", "All files"},
}

func (t diffType) usesBase() bool { return t.from == atMergeBase || t.from == atBase }

// Types lists the values of --diff-type.
func Types() []string {
	ids := make([]string, len(diffTypes))
	for i, t := range diffTypes {
		ids[i] = t.id
	}
	return ids
}

// UsesBase reports whether a diff type compares with the base.
func UsesBase(id string) bool {
	t, err := typeOf(id)
	return err == nil && t.usesBase()
}

func typeOf(id string) (diffType, error) {
	if strings.HasPrefix(id, commitPrefix) {
		return diffType{id: id, from: atParent, to: atHead}, nil
	}
	i := slices.IndexFunc(diffTypes, func(t diffType) bool { return t.id == id })
	if i < 0 {
		return diffType{}, fmt.Errorf("unknown diff type %q; use one of %s", id, strings.Join(Types(), ", "))
	}
	return diffTypes[i], nil
}

// Package source defines where the diff of a review comes from.
//
// A [Source] is all that a review needs. One that has a work tree and a history behind it also
// implements [Workspace], which turns on switching, staging, symbol lookup and the remote check.
package source

import (
	"context"

	"plannotator/libs/diff"
)

// A Source produces the changes to review.
type Source interface {
	// Identity says what is being reviewed.
	Identity() Identity
	// Changes lists the changed files as they are now. The zero Selection is the source's default.
	Changes(ctx context.Context, selection Selection) (*Changes, error)
}

// Identity names a source.
type Identity struct {
	// Subject keys drafts and rounds, so it must outlast edits to the diff.
	Subject string
	// Name and Branch are shown to the reviewer.
	Name, Branch string
	// Path is the directory or file, if there is one.
	Path string
}

// A Selection chooses one of a source's comparisons.
type Selection struct {
	Type string `json:"diffType"`
	Base string `json:"base"`
}

// Changes is one comparison at one moment.
type Changes struct {
	// Selection is the one asked for, with its defaults filled in.
	Selection
	// Label names the comparison in feedback, in markdown.
	Label string
	// Name is a few words for the picker, and UsesBase says whether the base matters.
	Name     string
	UsesBase bool
	Files    *diff.Set
	// Aside marks a look at something other than the work under review, such as an older commit.
	Aside bool
	// Patch is set if the changes were given as a patch.
	Patch string

	// Dir is the work tree that the paths start from, if there is one.
	Dir string
	// Staging says how far each uncommitted file is staged. It is nil if files cannot be staged.
	Staging map[string]Staging
	// State describes the new side in full.
	State State
}

// Staging says how much of a file's change is in the index.
type Staging string

// The degrees of staging.
const (
	Untracked    Staging = "untracked"
	Unstaged     Staging = "unstaged"
	PartlyStaged Staging = "partly"
	Staged       Staging = "staged"
)

// A State describes every file of a comparison's new side, changed or not.
type State struct {
	// Commit holds the files that the comparison leaves out.
	Commit string
	// Committed is set if Commit holds the changed files too.
	Committed bool
	// Beneath lists files that differ from Commit and yet are not part of the comparison.
	Beneath []diff.Entry
	// Trunk returns the last commit that came from the base branch rather than the author, or "".
	Trunk func() string
}

// A Workspace is a source under version control.
type Workspace interface {
	Source
	History
	// Choices lists what the reviewer can switch to from a selection.
	Choices(ctx context.Context, from Selection) (Choices, error)
	// Stage adds a file's changes to the index, or with undo takes them out.
	Stage(ctx context.Context, dir string, file diff.Entry, undo bool) error
	// Grep finds a whole word in the new side of a comparison, in up to limit lines.
	Grep(ctx context.Context, in *Changes, word string, limit int) ([]Hit, error)
	// CheckRemote asks the remote about the base. It never prompts.
	CheckRemote(ctx context.Context, base string) (Remote, error)
	// Fetch updates the base from the remote. It never prompts.
	Fetch(ctx context.Context, base string) error
}

// History reads commits.
type History interface {
	// Between lists the files that differ between two commits, without looking for renames.
	Between(ctx context.Context, from, to string) ([]diff.Entry, error)
	// FilesAt returns those of the paths that a commit has.
	FilesAt(ctx context.Context, commit string, paths []string) (map[string]diff.Blob, error)
}

// Choices fill the page's pickers.
type Choices struct {
	Types     []Choice `json:"types"`
	Bases     []string `json:"bases"`
	Commits   []Choice `json:"commits"`
	Worktrees []Choice `json:"worktrees"`
}

// A Choice is a value of [Selection.Type], with words for it.
type Choice struct {
	Type     string `json:"diffType"`
	Name     string `json:"name"`
	Detail   string `json:"detail"`
	Current  bool   `json:"current,omitempty"`
	UsesBase bool   `json:"usesBase,omitempty"`
}

// A Hit is a line that holds a word.
type Hit struct {
	Path string `json:"filePath"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// Remote is what a remote said.
type Remote struct {
	// DefaultBase is the local name of its default branch, or "" if that was never fetched.
	DefaultBase string
	// Behind and DefaultBehind are set if it has moved on from the base, and from DefaultBase, as last fetched.
	Behind, DefaultBehind bool
}

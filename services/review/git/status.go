package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plannotator/libs/diff"
	"plannotator/services/review/source"
)

// A pathStatus is what git status says of one path.
type pathStatus struct {
	path string
	// staged and dirty say that the index differs from HEAD, and the work tree from the index.
	staged, dirty         bool
	untracked, conflicted bool
	index                 diff.Blob
	// mode is the file's in the work tree: "000000" if it is gone, "" if git did not look.
	mode           string
	dirtySubmodule bool
}

func (r *Repo) status(ctx context.Context) ([]pathStatus, error) {
	out, err := r.run(ctx, "status", "--porcelain=v2", "-z", "--untracked-files=all", "--no-renames", "--ignore-submodules=untracked")
	if err != nil {
		return nil, err
	}
	var statuses []pathStatus
	for _, record := range records(out, 0) {
		switch f := strings.SplitN(record, " ", map[byte]int{'?': 2, '1': 9, 'u': 11}[record[0]]); {
		case record[0] == '#':
		case len(f) == 2:
			statuses = append(statuses, pathStatus{path: strings.TrimSuffix(f[1], "/"), dirty: true, untracked: true})
		case len(f) == 9: // 1 XY submodule modeHead modeIndex modeWorktree idHead idIndex path
			statuses = append(statuses, pathStatus{
				path: f[8], staged: f[1][0] != '.', dirty: f[1][1] != '.',
				index: r.blob(f[4], f[7]), mode: f[5], dirtySubmodule: f[2][2] == 'M',
			})
		case len(f) == 11: // u XY submodule modeBase modeOurs modeTheirs modeWorktree idBase idOurs idTheirs path
			statuses = append(statuses, pathStatus{path: f[10], staged: true, dirty: true, conflicted: true, index: r.blob(f[4], f[8]), mode: f[6]})
		default:
			return nil, fmt.Errorf("git status: unexpected output %q", record)
		}
	}
	return statuses, nil
}

func anyStaged(statuses []pathStatus) bool {
	return slices.ContainsFunc(statuses, func(s pathStatus) bool { return s.staged })
}

func stagingOf(statuses []pathStatus) map[string]source.Staging {
	staging := make(map[string]source.Staging, len(statuses))
	for _, s := range statuses {
		switch {
		case s.untracked:
			staging[s.path] = source.Untracked
		case !s.staged || s.conflicted:
			staging[s.path] = source.Unstaged
		case s.dirty:
			staging[s.path] = source.PartlyStaged
		default:
			staging[s.path] = source.Staged
		}
	}
	return staging
}

// Stage implements [source.Workspace].
func (r *Repo) Stage(ctx context.Context, dir string, file diff.Entry, undo bool) error {
	git := runner{dir, r.env}
	if undo {
		_, err := git.run(ctx, "reset", "--quiet", "--", file.Path, file.PathOn(diff.Old))
		return err
	}
	if _, err := os.Lstat(filepath.Join(dir, file.Path)); errors.Is(err, fs.ErrNotExist) {
		// Unlike add, this does not mind a deletion that is staged already.
		_, err := git.run(ctx, "update-index", "--remove", "--", file.Path)
		return err
	}
	_, err := git.run(ctx, "add", "--", file.Path)
	return err
}

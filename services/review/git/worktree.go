package git

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"plannotator/libs/diff"
)

// A worktree reads the files that git has not stored yet.
type worktree struct {
	repo       *Repo
	attributes *attributes
}

// overlay turns a diff that ends at the index into one that ends at the work tree.
func (w worktree) overlay(entries []diff.Entry, statuses []pathStatus) []diff.Entry {
	at := make(map[string]int, len(entries))
	for i, e := range entries {
		at[e.Path] = i
	}
	for _, s := range statuses {
		if !s.dirty {
			continue
		}
		i, listed := at[s.path]
		if !listed {
			i, entries = len(entries), append(entries, diff.Entry{Path: s.path, Old: s.index})
		}
		e := &entries[i]
		e.New = w.blob(s, e.Old)
		switch {
		case s.conflicted:
			e.Remark = conflictRemark
		case s.untracked && e.New.Mode == diff.ModeSubmodule:
			e.Remark = "This folder is a repository of its own, so its files are not listed."
		case s.untracked && e.Old.Exists():
			e.Remark = "Git no longer tracks this file, but it is still in the work tree."
		case e.OldPath != "" && !e.New.Exists():
			e.Path, e.OldPath = e.OldPath, ""
		}
	}
	entries = slices.DeleteFunc(entries, func(e diff.Entry) bool { return !e.Old.Exists() && !e.New.Exists() })
	return joinTwins(entries)
}

// joinTwins makes one entry of a path that came up as both deleted and added, which happens when
// a staged rename is moved back by hand.
func joinTwins(entries []diff.Entry) []diff.Entry {
	at := make(map[string]int, len(entries))
	joined := entries[:0]
	for _, e := range entries {
		i, seen := at[e.Path]
		switch {
		case !seen:
			at[e.Path] = len(joined)
			joined = append(joined, e)
		case e.New.Exists():
			joined[i].New = e.New
		default:
			joined[i].Old = e.Old
		}
	}
	return joined
}

func (w worktree) blob(s pathStatus, old diff.Blob) diff.Blob {
	path := filepath.Join(w.repo.dir, s.path)
	info, err := os.Lstat(path)
	if s.mode == "000000" || errors.Is(err, fs.ErrNotExist) {
		return diff.Blob{}
	}
	if err != nil {
		return diff.Blob{Mode: diff.ModeFile, Read: func() (diff.Content, error) { return diff.Content{}, unwrapPath(err) }}
	}
	blob := diff.Blob{Mode: s.mode, ID: fmt.Sprintf("%d@%d", info.Size(), info.ModTime().UnixNano())}
	if s.untracked {
		blob.Mode = modeOf(info.Mode())
	}
	switch {
	case info.IsDir():
		return w.submodule(path, s.dirtySubmodule)
	case info.Mode()&fs.ModeSymlink != 0:
		blob.Read = func() (diff.Content, error) {
			target, err := os.Readlink(path)
			return diff.NewContent(filepath.ToSlash(target)), unwrapPath(err)
		}
	case !info.Mode().IsRegular():
		blob.Read = func() (diff.Content, error) { return diff.Content{}, errors.New("it is not a regular file") }
	default:
		blob.Read = func() (diff.Content, error) {
			content, err := w.read(s.path, blob.ID)
			if err != nil || content.Kind == diff.Oversized {
				return content, unwrapPath(err)
			}
			return w.attributes.asCommitted(s.path, content, old)
		}
	}
	return blob
}

func (w worktree) read(path, id string) (diff.Content, error) {
	file, err := os.OpenInRoot(w.repo.dir, path)
	if err != nil {
		return diff.Content{}, err
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return diff.Content{}, err
	}
	return diff.ReadContent(file, info.Size(), id)
}

func (w worktree) submodule(dir string, dirty bool) diff.Blob {
	commit, err := runner{dir, w.repo.env}.run(context.Background(), "rev-parse", "--verify", "HEAD")
	if err != nil {
		commit = "unknown"
	}
	if dirty {
		commit += "-dirty"
	}
	return diff.BlobOf(diff.ModeSubmodule, submoduleContent(commit))
}

func modeOf(mode fs.FileMode) string {
	switch {
	case mode&fs.ModeSymlink != 0:
		return diff.ModeSymlink
	case mode&0o100 != 0:
		return diff.ModeExecutable
	}
	return diff.ModeFile
}

// unwrapPath drops the path from an error that is shown beside it.
func unwrapPath(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}

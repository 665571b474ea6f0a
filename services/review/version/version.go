// Package version records the files that a reviewer saw, and compares two such records.
//
// A [Version] is a commit plus the files that differed from it, so it stays true across later
// commits, amends and rebases. [Compare] leaves out what came in from the base branch meanwhile.
package version

import (
	"context"
	"maps"

	"plannotator/libs/diff"
	"plannotator/services/review/source"
)

// A Version is the new side of a comparison, in full.
type Version struct {
	// Commit holds every file that is not in files. It is empty for a patch.
	Commit string
	// trunk returns the last commit that came from the base branch, if there is one. It may ask git.
	trunk func() string
	// files maps a path to its content, or to the zero Blob if it was deleted.
	files map[string]diff.Blob
	// stamps holds the IDs that the files of a stored version had in the work tree.
	stamps map[string]string
	// patch is set for a patch, of whose files only parts are known.
	patch *diff.Set
	text  string
}

// Of returns the version that some changes lead to. It reads no file.
func Of(changes *source.Changes) Version {
	state := changes.State
	if state.Commit == "" {
		return Version{patch: changes.Files, text: changes.Patch}
	}
	v := Version{Commit: state.Commit, trunk: state.Trunk, files: map[string]diff.Blob{}}
	if state.Committed {
		return v
	}
	for _, e := range state.Beneath {
		v.add(e)
	}
	for i, e := range changes.Files.Entries() {
		// The reviewer saw what the set has read, whatever is on disk by now.
		e.New.Read = func() (diff.Content, error) { return changes.Files.After(i) }
		v.add(e)
	}
	return v
}

func (v Version) add(e diff.Entry) {
	if _, replaced := v.files[e.OldPath]; e.Status() == diff.Renamed && !replaced {
		v.files[e.OldPath] = diff.Blob{}
	}
	v.files[e.Path] = e.New
}

// Files returns those of the paths that the version has.
func (v Version) Files(ctx context.Context, history source.History, paths []string) (map[string]diff.Blob, error) {
	found := map[string]diff.Blob{}
	var committed []string
	for _, path := range paths {
		if blob, differs := v.files[path]; !differs {
			committed = append(committed, path)
		} else if blob.Exists() {
			found[path] = blob
		}
	}
	rest, err := history.FilesAt(ctx, v.Commit, committed)
	maps.Copy(found, rest)
	return found, err
}

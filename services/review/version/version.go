// Package version records the files that a reviewer saw, and compares two such records.
//
// A [Version] is a commit plus the files that differed from it, so it stays true across later
// commits, amends and rebases. [Compare] leaves out what came in from the base branch meanwhile.
package version

import (
	"context"
	"encoding/gob"
	"fmt"
	"maps"
	"strings"

	"plannotator/libs/diff"
	"plannotator/services/review/source"
)

// A Version is the new side of a comparison, in full.
type Version struct {
	// Commit holds every file that is not in files. It is empty for a patch.
	Commit string
	// Trunk is the last commit that came from the base branch, if there is one.
	Trunk string
	// files maps a path to its content, or to the zero Blob if it was deleted.
	files map[string]diff.Blob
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
	v := Version{Commit: state.Commit, Trunk: state.Trunk(), files: map[string]diff.Blob{}}
	if state.Committed {
		return v
	}
	for _, e := range state.Beneath {
		v.add(e)
	}
	for i, e := range changes.Files.Entries() {
		// The reviewer saw what the set has read, whatever is on disk by now.
		e.New.Read = func() (diff.Content, error) { f := changes.Files.File(i); return f.After, f.Err }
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

// stored is a Version on disk.
type stored struct {
	Commit, Trunk, Patch string
	Files                []storedFile
}

type storedFile struct {
	Path, Mode string
	Content    diff.Content
}

// Encode returns the version as bytes for [Decode]. A file that cannot be read is recorded as empty,
// so that it will show as changed.
func (v Version) Encode() string {
	record := stored{Commit: v.Commit, Trunk: v.Trunk, Patch: v.text}
	for path, blob := range v.files {
		content, _ := blob.Content()
		record.Files = append(record.Files, storedFile{path, blob.Mode, content})
	}
	var out strings.Builder
	_ = gob.NewEncoder(&out).Encode(record) // strings and numbers always encode
	return out.String()
}

// Decode reads what [Version.Encode] wrote.
func Decode(encoded string) (v Version, err error) {
	var record stored
	if err := gob.NewDecoder(strings.NewReader(encoded)).Decode(&record); err != nil {
		return v, fmt.Errorf("the record of that round cannot be read: %w", err)
	}
	v = Version{Commit: record.Commit, Trunk: record.Trunk, text: record.Patch, files: map[string]diff.Blob{}}
	for _, f := range record.Files {
		v.files[f.Path] = diff.BlobOf(f.Mode, f.Content)
	}
	if v.Commit == "" {
		v.patch, err = diff.Parse(v.text)
	}
	return v, err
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

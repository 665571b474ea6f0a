package version

import (
	"context"
	"maps"
	"slices"

	"plannotator/libs/diff"
	"plannotator/services/review/source"
)

// Compare returns what the author changed between two versions. Only the files that were added or
// deleted are read at once, to find renames; history may be nil for patches.
func Compare(ctx context.Context, history source.History, before, after Version) (*diff.Set, error) {
	if after.patch != nil {
		return comparePatches(before.patch, after.patch), nil
	}
	old, new := maps.Clone(before.files), maps.Clone(after.files)
	committed, err := history.Between(ctx, before.Commit, after.Commit)
	if err != nil {
		return nil, err
	}
	for _, e := range committed {
		setDefault(old, e.Path, e.Old)
		setDefault(new, e.Path, e.New)
	}
	// What is still missing on one side is the same in both commits.
	var unknown []string
	for _, sides := range [][2]map[string]diff.Blob{{old, new}, {new, old}} {
		for path := range sides[0] {
			if _, known := sides[1][path]; !known {
				unknown = append(unknown, path)
			}
		}
	}
	unchanged, err := history.FilesAt(ctx, after.Commit, unknown)
	if err != nil {
		return nil, err
	}
	for _, path := range unknown {
		setDefault(old, path, unchanged[path])
		setDefault(new, path, unchanged[path])
	}
	if before.trunk() != "" && after.trunk() != "" {
		fromBase, err := history.Between(ctx, before.trunk(), after.trunk())
		if err != nil {
			return nil, err
		}
		for _, e := range fromBase {
			if reviewed, listed := old[e.Path]; listed {
				old[e.Path] = rebase(reviewed, e)
			}
		}
	}

	var entries []diff.Entry
	for _, path := range slices.Sorted(maps.Keys(old)) {
		if a, b := old[path], new[path]; !a.Identical(b) {
			untouched := a.Mode == b.Mode && b.ID != "" && b.ID == before.stamps[path]
			entries = append(entries, diff.Entry{Path: path, Old: a, New: b, LikelySame: untouched})
		}
	}
	return diff.NewSet(pairRenames(entries)), nil
}

func setDefault(blobs map[string]diff.Blob, path string, blob diff.Blob) {
	if _, set := blobs[path]; !set {
		blobs[path] = blob
	}
}

// rebase returns a reviewed file as it would be with the base's change to it merged in.
func rebase(reviewed diff.Blob, base diff.Entry) diff.Blob {
	if reviewed.Identical(base.Old) {
		return base.New
	}
	if !reviewed.Exists() || !base.Old.Exists() || !base.New.Exists() {
		return reviewed
	}
	merged := diff.Blob{Mode: reviewed.Mode, Read: func() (diff.Content, error) {
		var sides [3]diff.Content
		for i, blob := range []diff.Blob{reviewed, base.Old, base.New} {
			content, err := blob.Read()
			if sides[i] = content; err != nil || content.Kind != diff.Plain {
				return sides[0], err
			}
		}
		return diff.NewContent(diff.Rebase(sides[0].Data, sides[1].Data, sides[2].Data)), nil
	}}
	if reviewed.Mode == base.Old.Mode {
		merged.Mode = base.New.Mode
	}
	return merged
}

// comparePatches compares the new sides of two patches. Where they start from different texts,
// it can only show the later patch's part.
func comparePatches(before, after *diff.Set) *diff.Set {
	var changed []*diff.File
	for _, f := range after.Files() {
		earlier := before.Find(f.Path)
		if earlier == nil {
			changed = append(changed, f)
		} else if earlier.Fingerprint() != f.Fingerprint() {
			whole := *f
			whole.Remark = "This cannot be compared with the earlier patch, so its whole change is shown."
			changed = append(changed, betweenOr(earlier, f, &whole))
		}
	}
	for _, f := range before.Files() {
		if after.Find(f.Path) == nil {
			empty := diff.BlobOf(diff.ModeFile, diff.NewContent(""))
			gone := diff.Load(diff.Entry{Path: f.Path, Old: empty, New: empty, Remark: "The patch no longer changes this file."})
			changed = append(changed, betweenOr(f, nil, gone))
		}
	}
	return diff.SetOf(changed)
}

func betweenOr(earlier, later, fallback *diff.File) *diff.File {
	if f, ok := diff.Between(earlier, later); ok {
		return f
	}
	return fallback
}

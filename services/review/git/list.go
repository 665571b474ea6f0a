package git

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"plannotator/libs/diff"
)

const (
	findRenames    = "--find-renames"
	conflictRemark = "This file has an unresolved merge conflict."
	// pathsPerCommand keeps a command line within every system's limit.
	pathsPerCommand = 100
)

// listDiff runs one of git's diff plumbing commands for its list of files.
func (r *Repo) listDiff(ctx context.Context, command string, args ...string) ([]diff.Entry, error) {
	out, err := r.run(ctx, slices.Concat([]string{command, "--raw", "-z", "--no-abbrev", "--ignore-submodules=none", "-l1000"}, args, []string{"--"})...)
	if err != nil {
		return nil, err
	}
	var entries []diff.Entry
	for rest := records(out, 0); len(rest) > 0; {
		// :oldmode newmode oldid newid status, then one path, or two for a rename.
		fields := strings.Fields(strings.TrimPrefix(rest[0], ":"))
		if len(fields) != 5 || len(rest) < 2 {
			return nil, fmt.Errorf("git %s: unexpected output %q", command, rest[0])
		}
		entry := diff.Entry{Path: rest[1], Old: r.blob(fields[0], fields[2]), New: r.blob(fields[1], fields[3])}
		rest = rest[2:]
		switch fields[4][0] {
		case 'R':
			entry.OldPath, entry.Path, rest = entry.Path, rest[0], rest[1:]
		case 'U':
			entry.New, entry.Remark = entry.Old, conflictRemark
		}
		entries = append(entries, entry)
	}
	return entries, nil
}

// blob returns a file that git has stored.
func (r *Repo) blob(mode, id string) diff.Blob {
	switch mode {
	case "000000":
		return diff.Blob{}
	case diff.ModeSubmodule:
		return diff.BlobOf(mode, submoduleContent(id))
	}
	return diff.Blob{Mode: mode, ID: id, Read: func() (diff.Content, error) { return r.objects.read(id) }}
}

func submoduleContent(commit string) diff.Content {
	return diff.NewContent("Subproject commit " + commit + "\n")
}

// Between implements [source.History].
func (r *Repo) Between(ctx context.Context, from, to string) ([]diff.Entry, error) {
	if from == to {
		return nil, nil
	}
	return r.listDiff(ctx, "diff-tree", "-r", "--end-of-options", from, to)
}

// FilesAt implements [source.History].
func (r *Repo) FilesAt(ctx context.Context, commit string, paths []string) (map[string]diff.Blob, error) {
	files := map[string]diff.Blob{}
	for some := range slices.Chunk(paths, pathsPerCommand) {
		out, err := r.run(ctx, append([]string{"ls-tree", "-z", "--full-tree", commit, "--"}, some...)...)
		if err != nil {
			return nil, err
		}
		for _, record := range records(out, 0) {
			object, path, _ := strings.Cut(record, "\t")
			if fields := strings.Fields(object); len(fields) == 3 && fields[1] != "tree" {
				files[path] = r.blob(fields[0], fields[2])
			}
		}
	}
	return files, nil
}

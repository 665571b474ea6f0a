package git

import (
	"context"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"plannotator/libs/diff"
)

// attributes answers from .gitattributes for the files of one diff, after asking git once.
type attributes struct {
	git runner
	// values holds the attributes that are specified, by path and name.
	values   func() (map[[2]string]string, error)
	autoCRLF func() bool
}

// describe tells the entries where to learn whether they are generated.
func (a *attributes) describe(entries []diff.Entry) {
	var paths strings.Builder
	for i, e := range entries {
		paths.WriteString(e.Path + "\x00")
		entries[i].Generated = func() (generated, known bool) {
			values, _ := a.values() // without an answer the file is just not folded
			value := values[[2]string{e.Path, "linguist-generated"}]
			return value == "set" || value == "true", value != ""
		}
	}
	a.values = sync.OnceValues(func() (map[[2]string]string, error) {
		out, err := a.git.feed(context.Background(), paths.String(), "check-attr", "-z", "--stdin", "--all")
		values := map[[2]string]string{}
		for f := strings.Split(out, "\x00"); len(f) >= 3; f = f[3:] {
			values[[2]string{f[0], f[1]}] = f[2]
		}
		return values, err
	})
	a.autoCRLF = sync.OnceValue(func() bool {
		value, _ := a.git.ask(context.Background(), "config", "--type=bool-or-str", "core.autocrlf")
		return value == "true" || value == "input"
	})
}

// asCommitted returns a work tree file as git would store it.
func (a *attributes) asCommitted(path string, content diff.Content, old diff.Blob) (diff.Content, error) {
	values, err := a.values()
	if err != nil {
		return content, err
	}
	value := func(name string) string { return values[[2]string{path, name}] }
	for _, name := range []string{"filter", "ident", "working-tree-encoding"} {
		if v := value(name); v != "" && v != "unset" {
			return a.filtered(path)
		}
	}
	// Line endings are converted here, since on Windows a process for each file would take minutes.
	text := value("text")
	if text == "unset" || content.Kind != diff.Plain || !strings.Contains(content.Data, "\r\n") {
		return content, nil
	}
	if always := text == "set" || text == "" && value("eol") != ""; !always {
		if text != "auto" && !a.autoCRLF() {
			return content, nil
		}
		// Left to guess, git keeps the CRLF of a file that was committed with it.
		if before, err := old.Content(); err != nil || strings.Contains(before.Data, "\r\n") {
			return content, err
		}
	}
	return diff.NewContent(strings.ReplaceAll(content.Data, "\r\n", "\n")), nil
}

// filtered has git convert a file, into an object store of its own so that the repository's is untouched.
func (a *attributes) filtered(path string) (diff.Content, error) {
	ctx := context.Background()
	store, err := os.MkdirTemp("", "plannotator-objects-")
	if err != nil {
		return diff.Content{}, err
	}
	defer os.RemoveAll(store)
	objects, err := a.git.run(ctx, "rev-parse", "--path-format=absolute", "--git-path", "objects")
	if err != nil {
		return diff.Content{}, err
	}
	git := a.git.with("GIT_OBJECT_DIRECTORY="+store, "GIT_ALTERNATE_OBJECT_DIRECTORIES="+strconv.Quote(filepath.ToSlash(objects)))
	id, err := git.run(ctx, "hash-object", "-w", "--", path)
	if err != nil {
		return diff.Content{}, err
	}
	data, err := git.feed(ctx, "", "cat-file", "blob", id)
	if err != nil {
		return diff.Content{}, err
	}
	return diff.ReadContent(strings.NewReader(data), int64(len(data)), id)
}

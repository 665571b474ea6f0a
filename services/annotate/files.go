package annotate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"plannotator/libs/caller"
	"plannotator/libs/datadir"
	"plannotator/libs/document"
)

func formats(c caller.Caller) document.Formats {
	return document.Formats{Markdown: c.Config.MarkdownExtensions}
}

// resolveFile returns the real path of the document that the user named.
func resolveFile(c caller.Caller, name string) (string, error) {
	path := datadir.Absolute(c.Dir, name)
	// Agents write @name for a file. One that is really named so wins.
	if bare, mentioned := strings.CutPrefix(name, "@"); mentioned && !exists(path) {
		path = datadir.Absolute(c.Dir, bare)
	}
	resolved, err := filepath.EvalSymlinks(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("file not found: %s", path)
	case err != nil:
		return "", err
	case document.IsDotenv(path) || document.IsDotenv(resolved):
		return "", fmt.Errorf("%s is a .env file, which commonly holds secrets, and a review keeps a copy; annotate a .env.example instead", path)
	}
	if info, err := os.Stat(resolved); err == nil && info.IsDir() {
		return "", fmt.Errorf("%s is a folder; name a file in it", path)
	}
	if formats(c).Of(resolved) == document.Code {
		return "", fmt.Errorf("%s is not a markdown, text or data file; for source code use `plannotator review`", path)
	}
	return resolved, nil
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

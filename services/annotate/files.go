package annotate

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plannotator/libs/caller"
	"plannotator/libs/config"
	"plannotator/libs/datadir"
)

var (
	markdownExtensions = []string{".md", ".mdx", ".markdown"}
	textExtensions     = []string{
		".txt", ".yaml", ".yml", ".json", ".jsonc", ".json5", ".toml", ".ini", ".cfg", ".conf", ".properties",
		".csv", ".tsv", ".log", ".xml", ".env.example",
	}
)

// resolveFile returns the real path of the document that the user named.
func resolveFile(c caller.Caller, name string) (string, error) {
	path := absolute(c.Dir, name)
	// Agents write @name for a file. One that is really named so wins.
	if bare, mentioned := strings.CutPrefix(name, "@"); mentioned && !exists(path) {
		path = absolute(c.Dir, bare)
	}
	resolved, err := filepath.EvalSymlinks(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("file not found: %s", path)
	case err != nil:
		return "", err
	case isDotenv(path) || isDotenv(resolved):
		return "", fmt.Errorf("%s is a .env file, which commonly holds secrets, and a review keeps a copy; annotate a .env.example instead", path)
	}
	if info, err := os.Stat(resolved); err == nil && info.IsDir() {
		return "", fmt.Errorf("%s is a folder; name a file in it", path)
	}
	if !isDocument(resolved, c.Config) {
		return "", fmt.Errorf("%s is not a markdown, text or data file; for source code use `plannotator review`", path)
	}
	return resolved, nil
}

func absolute(dir, name string) string {
	if name = datadir.ExpandHome(name); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

func isMarkdown(path string, c *config.Config) bool {
	return hasExtension(path, markdownExtensions) || hasExtension(path, c.MarkdownExtensions)
}

func isDocument(path string, c *config.Config) bool {
	return isMarkdown(path, c) || hasExtension(path, textExtensions)
}

func isDotenv(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return !strings.HasSuffix(name, ".env.example") && (strings.HasSuffix(name, ".env") || strings.HasPrefix(name, ".env."))
}

func hasExtension(path string, extensions []string) bool {
	return slices.ContainsFunc(extensions, func(extension string) bool {
		return strings.HasSuffix(strings.ToLower(path), "."+strings.TrimPrefix(strings.ToLower(extension), "."))
	})
}

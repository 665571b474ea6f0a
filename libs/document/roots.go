package document

import (
	"os"
	"path/filepath"
)

// Roots are the real paths of the folders whose files and images documents may show.
// A link that is not found beside its document is looked for in the first.
type Roots []string

// Allow returns the real path of a regular file that may be shown.
func (roots Roots) Allow(path string) (string, bool) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil || IsDotenv(resolved) || IsDotenv(path) {
		return "", false
	}
	info, err := os.Stat(resolved)
	_, _, inside := roots.holding(resolved)
	return resolved, err == nil && info.Mode().IsRegular() && inside
}

func (roots Roots) holding(path string) (root, name string, ok bool) {
	for _, root := range roots {
		if name, inside := within(root, path); inside {
			return root, name, true
		}
	}
	return "", "", false
}

func within(folder, path string) (name string, inside bool) {
	name, err := filepath.Rel(folder, path)
	return name, folder != "" && err == nil && filepath.IsLocal(name)
}

// Package datadir finds the directory that holds everything Plannotator stores.
package datadir

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"
)

// Dir is the absolute path of the data directory. It may not exist yet.
type Dir string

// Resolve returns PLANNOTATOR_DATA_DIR, else ~/.plannotator if it exists,
// else $XDG_DATA_HOME/plannotator if that is absolute, else ~/.plannotator.
func Resolve() (Dir, error) {
	if chosen := os.Getenv("PLANNOTATOR_DATA_DIR"); chosen != "" {
		path, err := filepath.Abs(ExpandHome(chosen))
		return Dir(path), err
	}
	home, err := os.UserHomeDir()
	if err != nil {
		return "", fmt.Errorf("no data directory: %w; set PLANNOTATOR_DATA_DIR", err)
	}
	classic := filepath.Join(home, ".plannotator")
	if _, err := os.Stat(classic); err != nil && filepath.IsAbs(os.Getenv("XDG_DATA_HOME")) {
		return Dir(filepath.Join(os.Getenv("XDG_DATA_HOME"), "plannotator")), nil
	}
	return Dir(classic), nil
}

// Join returns a path inside the data directory.
func (d Dir) Join(names ...string) string {
	return filepath.Join(append([]string{string(d)}, names...)...)
}

// ExpandHome replaces a leading "~" with the user's home directory.
func ExpandHome(path string) string {
	rest, found := strings.CutPrefix(path, "~")
	home, err := os.UserHomeDir()
	if !found || err != nil || (rest != "" && !os.IsPathSeparator(rest[0])) {
		return path
	}
	return home + rest
}

// Stamp formats a time for a file name, so that names sort by time.
func Stamp(t time.Time) string {
	return strings.Replace(t.UTC().Format("2006-01-02T15-04-05.000Z"), ".", "-", 1)
}

// Absolute resolves a path that a user typed in dir, expanding ~.
func Absolute(dir, name string) string {
	if name = ExpandHome(name); filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(dir, name)
}

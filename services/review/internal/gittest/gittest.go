// Package gittest builds real repositories for tests.
package gittest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"plannotator/libs/diff"
)

// Isolate keeps the developer's git settings out of this process. Call it from TestMain.
func Isolate() {
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1",
		"GIT_AUTHOR_NAME": "Tester", "GIT_AUTHOR_EMAIL": "tester@example.invalid",
		"GIT_COMMITTER_NAME": "Tester", "GIT_COMMITTER_EMAIL": "tester@example.invalid",
	} {
		os.Setenv(name, value)
	}
}

// T is the part of a test, or of a property check, that a Dir needs.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
}

// A Dir is a directory in which a test runs commands.
type Dir struct {
	T    T
	Path string
}

// Temp returns an empty directory, by its real path.
func Temp(t testing.TB) Dir {
	path, err := filepath.EvalSymlinks(t.TempDir())
	if err != nil {
		t.Fatal(err)
	}
	return Dir{t, path}
}

// New returns a repository on main, after running a shell script in it.
func New(t testing.TB, script string) Dir {
	t.Helper()
	dir := Temp(t)
	dir.Sh("git init -q -b main\n" + script)
	return dir
}

// Cases returns the directory that tests/cases/make-repos.sh builds.
func Cases(t testing.TB) Dir {
	_, file, _, _ := runtime.Caller(0)
	dir := Temp(t)
	dir.Sh(fmt.Sprintf("sh %q cases", filepath.Join(file, "../../../../../tests/cases/make-repos.sh")))
	return dir.In("cases")
}

// In returns a subdirectory.
func (d Dir) In(name string) Dir { return Dir{d.T, filepath.Join(d.Path, name)} }

// Sh runs a shell script and returns its output. Besides the usual commands, the script has
// `commit MESSAGE`, `rows WORD COUNT` and `swap FILE SED-SCRIPT`.
func (d Dir) Sh(script string) string {
	d.T.Helper()
	cmd := exec.Command("sh", "-ec", `
		commit() { git add -A; git commit -q -m "$1"; }
		rows() { awk -v w="$1" -v n="$2" 'BEGIN { for (i = 1; i <= n; i++) print w, i }'; }
		swap() { text=$(sed "$2" "$1"); printf '%s\n' "$text" >"$1"; }
	`+script)
	cmd.Dir = d.Path
	out, err := cmd.CombinedOutput()
	if err != nil {
		d.T.Fatalf("%s\n%v: %s", script, err, out)
	}
	return strings.TrimSpace(string(out))
}

// Describe sums a file up as "modified a.txt +1 -2", followed by its notes.
func Describe(f *diff.File) string {
	added, removed := f.Counts(false)
	name := f.Path
	if f.OldPath != "" {
		name = f.OldPath + " > " + name
	}
	return strings.Join(append([]string{fmt.Sprintf("%s %s +%d -%d", f.Status(), name, added, removed)}, f.Notes(false)...), " ")
}

// DescribeAll sums up each changed file of a set.
func DescribeAll(set *diff.Set) string {
	var files []string
	for _, f := range set.Files() {
		files = append(files, Describe(f))
	}
	return strings.Join(files, "; ")
}

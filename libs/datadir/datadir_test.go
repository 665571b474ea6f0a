package datadir

import (
	"os"
	"path/filepath"
	"testing"
)

func TestResolve(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	check := func(chosen, xdg, want string) {
		t.Helper()
		t.Setenv("PLANNOTATOR_DATA_DIR", chosen)
		t.Setenv("XDG_DATA_HOME", xdg)
		if got, err := Resolve(); err != nil || string(got) != filepath.Join(home, want) {
			t.Errorf("with %q and %q: got %q, %v; want ~/%s", chosen, xdg, got, err, want)
		}
	}
	check("~/chosen", home, "chosen")
	check("", "relative", ".plannotator")
	check("", filepath.Join(home, "xdg"), "xdg/plannotator")
	if err := os.Mkdir(filepath.Join(home, ".plannotator"), 0o700); err != nil {
		t.Fatal(err)
	}
	check("", filepath.Join(home, "xdg"), ".plannotator")
}

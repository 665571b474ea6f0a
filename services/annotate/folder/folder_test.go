package folder

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func indexOf(t *testing.T, maxFiles int, names ...string) *Index {
	root := t.TempDir()
	for _, name := range names {
		path := filepath.Join(root, name)
		if err := os.MkdirAll(filepath.Dir(path), 0o700); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
	}
	index := Open(Config{Root: root, MaxFiles: maxFiles, Lists: func(name string) bool { return strings.HasSuffix(name, ".md") }})
	<-index.running.done
	return index
}

func namesIn(l Listing) string {
	var names []string
	for _, entry := range l.Entries {
		names = append(names, strings.TrimPrefix(entry.Detail+"/"+entry.Name, "/"))
	}
	return strings.Join(names, " ")
}

func TestListings(t *testing.T) {
	index := indexOf(t, 100, "b10.md", "B9.md", "a.md", "x.go", "api/v1/users.md", "api/intro.md", "guide/api.md",
		"code/only.go", ".github/pr.md", ".git/x.md", "node_modules/y/README.md")
	tests := []struct {
		name  string
		got   Listing
		want  string
		total int
	}{
		{"folders with documents come first, and numbers count", index.List("", 50), ".github api guide a.md B9.md b10.md", 6},
		{"a limit", index.List("", 2), ".github api", 6},
		{"a subfolder", index.List("api/v1/", 50), "users.md", 1},
		{"no such folder", index.List("api/../", 50), "", 0},
		{"a name outranks a folder", index.Search("API", 50), "guide/api.md api/intro.md api/v1/users.md", 3},
		{"every word must match", index.Search("user api", 50), "api/v1/users.md", 1},
		{"a typed path", index.Search("v1/us", 50), "api/v1/users.md", 1},
		{"a search's limit", index.Search("api", 1), "guide/api.md", 3},
	}
	for _, tt := range tests {
		if got := namesIn(tt.got); got != tt.want || tt.got.Total != tt.total {
			t.Errorf("%s: got %q of %d, want %q of %d", tt.name, got, tt.got.Total, tt.want, tt.total)
		}
	}
}

func TestTheLimitKeepsTheShallowestFiles(t *testing.T) {
	l := indexOf(t, 2, "z.md", "a/1.md", "a/2.md", "a/b/3.md").Search("md", 50)
	if got := namesIn(l); got != "z.md a/1.md" || !l.Truncated {
		t.Errorf("got %q, truncated %v", got, l.Truncated)
	}
}

func TestNewFilesAppear(t *testing.T) {
	index := indexOf(t, 100, "a.md")
	if err := os.WriteFile(filepath.Join(index.config.Root, "b.md"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	index.running.freshTill = index.running.freshTill.AddDate(0, 0, -1)
	l := index.List("", 50)
	for l.Reading {
		l = index.List("", 50)
	}
	if got := namesIn(l); got != "a.md b.md" {
		t.Errorf("got %q", got)
	}
}

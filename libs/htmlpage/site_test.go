package htmlpage

import (
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"
)

func TestWhatAPageMayLoad(t *testing.T) {
	outside, _ := filepath.EvalSymlinks(t.TempDir())
	project := filepath.Join(outside, "project")
	for _, name := range []string{
		".drafts/data.json", ".drafts/assets/app.js", ".drafts/.env", ".drafts/prod.env", ".drafts/.git/hook.js", ".drafts/main.go",
		".drafts/my logo.PNG", "shared/site.css", "secrets.json", ".cache/a.css", "../outside.css",
	} {
		file := filepath.Join(project, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o700); err != nil || os.WriteFile(file, []byte(name), 0o600) != nil {
			t.Fatalf("cannot write %s", name)
		}
	}
	for link, to := range map[string]string{"env.txt": ".env", "out.css": "../../outside.css", "up.json": "../secrets.json", "same.json": "data.json"} {
		if err := os.Symlink(to, filepath.Join(project, ".drafts", link)); err != nil {
			t.Fatal(err)
		}
	}

	tests := []struct{ path, inProject, alone string }{
		{"/.drafts/data.json", ".drafts/data.json", ""},
		{"/same.json", ".drafts/data.json", ".drafts/data.json"},
		{"/my%20logo.PNG", ".drafts/my logo.PNG", ".drafts/my logo.PNG"},
		{"/assets/app.js", ".drafts/assets/app.js", ".drafts/assets/app.js"},
		{"/shared/site.css", "shared/site.css", ""},
		{path: "/secrets.json"}, {path: "/.drafts/../secrets.json"}, {path: "/up.json"},
		{path: "/.env"}, {path: "/prod.env"}, {path: "/env.txt"}, {path: "/.git/hook.js"}, {path: "/.cache/a.css"},
		{path: "/main.go"}, {path: "/assets/"}, {path: "/out.css"}, {path: "/..%2foutside.css"},
	}
	for _, tt := range tests {
		for root, want := range map[string]string{project: tt.inProject, "": tt.alone} {
			answer := httptest.NewRecorder()
			NewSite(filepath.Join(project, ".drafts"), "page.html", root, nil).ServeHTTP(answer, httptest.NewRequest(http.MethodGet, tt.path, nil))
			if want == "" && answer.Code != http.StatusNotFound || want != "" && answer.Body.String() != want {
				t.Errorf("%s with project %q: got %d %q, want %q", tt.path, root, answer.Code, answer.Body, want)
			}
		}
	}
}

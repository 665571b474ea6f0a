package archive

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"plannotator/libs/metrics"
	"plannotator/libs/web"
)

// folderOf writes names and texts in turn, each file newer than the last.
func folderOf(t testing.TB, files ...string) string {
	folder := t.TempDir()
	for i := 0; i < len(files); i += 2 {
		path, written := filepath.Join(folder, files[i]), time.Date(2020, 1, 1, 0, 0, i, 0, time.UTC)
		if err := cmp.Or(os.WriteFile(path, []byte(files[i+1]), 0o600), os.Chtimes(path, written, written)); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func TestAPI(t *testing.T) {
	folder := folderOf(t,
		"add-cache-2026-03-01-denied.md", "# Cache", "2026-03-01-old-style-approved.md", "", "from-2019-01-01-2026-04-01-approved.md", "",
		"undated-denied.md", "", "add-cache-2026-03-01.annotations.md", "", "notes.md", "private")
	app := web.New(metrics.New("test"), func(string) bool { return true })
	Routes(app, filepath.Dir(folder), func() string { return filepath.Join(folder, "missing") })
	get := func(route string, into any) int {
		answer, err := app.Test(httptest.NewRequest(http.MethodGet, route, nil), -1)
		if err != nil {
			t.Fatal(err)
		}
		defer answer.Body.Close()
		if err := json.NewDecoder(answer.Body).Decode(into); err != nil {
			t.Fatal(err)
		}
		return answer.StatusCode
	}

	var listed struct{ Plans []entry }
	if get("/archive/plans", &listed); listed.Plans == nil || len(listed.Plans) > 0 {
		t.Errorf("a folder that does not exist lists %v", listed.Plans)
	}
	custom := "?customPath=" + filepath.Base(folder)
	get("/archive/plans"+custom, &listed)
	got := ""
	for _, e := range listed.Plans {
		got += fmt.Sprintln(e.Date, e.Title, e.Status, e.Size)
	}
	if want := "2026-04-01 from 2019 01 01 approved 0\n2026-03-01 old style approved 0\n2026-03-01 add cache denied 7\n2020-01-01 undated denied 0\n"; got != want {
		t.Errorf("listed:\n%swant:\n%s", got, want)
	}

	for count := 1; count <= 5; count++ {
		if start, total, _ := newest(folder, count); total != 4 || !slices.Equal(start[:min(count, 4)], listed.Plans[:min(count, 4)]) {
			t.Errorf("the newest %d of %d are %v", count, total, start)
		}
	}

	for filename, want := range map[string]int{
		"add-cache-2026-03-01-denied.md": 200, "gone-denied.md": 404, "notes.md": 400, "": 400, "../" + filepath.Base(folder) + "/undated-denied.md": 400,
	} {
		var plan struct{ Markdown, Filepath string }
		status := get("/archive/plan"+custom+"&filename="+filename, &plan)
		if status != want || status == 200 && (plan.Markdown != "# Cache" || plan.Filepath != filepath.Join(folder, filename)) {
			t.Errorf("%q: %d %+v, want %d", filename, status, plan, want)
		}
	}
}

func TestFeedbackIsToldFromThePlan(t *testing.T) {
	const ruled = "# Plan" + separator + "More"
	for _, tt := range []struct{ name, status, copied, feedback string }{
		{"a rule in an approved plan", "approved", "", ""},
		{"the copy says where free text begins", "approved", "One" + separator + "Two", "One" + separator + "Two"},
		{"a copy of another round", "approved", "Earlier", "# Direct Edits\n\nDiff" + separator + "# Plan Feedback\n\nFix" + separator + "Labels"},
		{"a denial without a copy", "denied", "", "Plan rejected by user"},
	} {
		t.Run(tt.name, func(t *testing.T) {
			e, _ := parseName("a-" + tt.status + ".md")
			plan, feedback := split(folderOf(t, "a.annotations.md", tt.copied), e, strings.TrimSuffix(ruled+separator+tt.feedback, separator))
			if plan != ruled || feedback != tt.feedback {
				t.Errorf("plan %q, feedback %q", plan, feedback)
			}
		})
	}
}

func TestSearch(t *testing.T) {
	a := &Archive{folder: folderOf(t, "a-approved.md", "Warm the CACHE daily", "b-denied.md", "cache\nÜber warm", "binary-denied.md", "\x00")}
	// In order, since each search builds on the one before.
	for _, tt := range [][3]string{
		{"cach", "", "b a"}, {"cache über", "", "b"}, {"warm", "", "b a"}, {"warm", "approved", "a"},
		{`"the cache"`, "", "a"}, {"binary", "", "binary"}, {"", "denied", "binary b"},
	} {
		found, err := a.search(tt[0], tt[1])
		var titles []string
		for _, e := range found {
			titles = append(titles, e.Title)
		}
		if got := strings.Join(titles, " "); got != tt[2] || err != nil {
			t.Errorf("search(%q, %q) = %q, %v; want %q", tt[0], tt[1], got, err, tt[2])
		}
	}
	if view := a.view("binary-denied.md", ""); !strings.Contains(view, "is binary") {
		t.Errorf("an unreadable plan shows %s", view)
	}
}

func BenchmarkTenThousandPlans(b *testing.B) {
	var files []string
	for i := range 10_000 {
		files = append(files, fmt.Sprintf("plan-%d-2026-01-%02d-approved.md", i, 1+i%28), strings.Repeat("Some words of a plan.\n\n", 330))
	}
	folder := folderOf(b, files...)
	b.Run("first screen", func(b *testing.B) {
		for b.Loop() {
			if _, err := (&Archive{folder: folder}).screen(); err != nil {
				b.Fatal(err)
			}
		}
	})
	for name, query := range map[string]string{"list": "", "search": "absent"} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if _, err := (&Archive{folder: folder}).search(query, ""); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}

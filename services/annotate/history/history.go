// Package history keeps each version of a plan or file, and each decided plan, as plain markdown files.
// Nothing here overwrites or deletes.
package history

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"plannotator/libs/anchor"
	"plannotator/libs/datadir"
	"plannotator/libs/privatefile"
	"plannotator/libs/project"
	"plannotator/libs/textfile"
)

// A History is the folder history/<project>/<slug>.
type History struct {
	Slug string
	dir  string
}

// A Version is one numbered file of a history.
type Version struct {
	Number int       `json:"version"`
	Time   time.Time `json:"timestamp"`
}

// At returns the history with this slug.
func At(data datadir.Dir, projectName, slug string) History {
	return History{Slug: slug, dir: data.Join("history", projectName, filepath.Base(slug))}
}

// PlanSlug names a plan by its title and the day. n tells apart plans that share both.
func PlanSlug(title string, day time.Time, n int) string {
	return privatefile.Numbered(cmp.Or(project.Tag(title), "plan"), n) + day.UTC().Format("-2006-01-02")
}

// FileSlug names a file by its name and a hash of its path.
func FileSlug(path string) string {
	words := strings.FieldsFunc(strings.ToLower(filepath.Base(path)), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	})
	name := strings.Join(words, "-")
	return "annotate-" + name[:min(len(name), 60)] + "-" + anchor.Revision(path)[:8]
}

// ClaimForPlan returns the first history for this title and day that no other subject has claimed.
func ClaimForPlan(data datadir.Dir, projectName, title, subjectKey string) (History, error) {
	for n := 1; ; n++ {
		h := At(data, projectName, PlanSlug(title, time.Now(), n))
		claim := filepath.Join(h.dir, ".subject")
		if err := privatefile.Create(claim, []byte(subjectKey)); !errors.Is(err, fs.ErrExist) {
			return h, err
		}
		if owner, err := os.ReadFile(claim); err != nil || string(owner) == subjectKey {
			return h, err
		}
	}
}

// Versions lists the versions, oldest first.
func (h History) Versions() []Version {
	versions := []Version{}
	entries, _ := os.ReadDir(h.dir)
	for _, entry := range entries {
		name, isMarkdown := strings.CutSuffix(entry.Name(), ".md")
		number, err := strconv.Atoi(name)
		if info, statErr := entry.Info(); isMarkdown && err == nil && statErr == nil {
			versions = append(versions, Version{number, info.ModTime().UTC()})
		}
	}
	slices.SortFunc(versions, func(a, b Version) int { return a.Number - b.Number })
	return versions
}

// Read returns the text of a version.
func (h History) Read(number int) (string, error) {
	return textfile.Read(h.path(number), 4*textfile.MaxDocument)
}

// Add stores text as the next version, unless it is the latest already, and returns its number.
func (h History) Add(text string) (int, error) {
	for {
		latest := 0
		if versions := h.Versions(); len(versions) > 0 {
			latest = versions[len(versions)-1].Number
		}
		if stored, err := h.Read(latest); err == nil && stored == text {
			return latest, nil
		}
		if err := privatefile.Create(h.path(latest+1), []byte(text)); !errors.Is(err, fs.ErrExist) {
			return latest + 1, err
		}
	}
}

// AddSubmission stores the feedback on a file beside its versions.
func (h History) AddSubmission(feedback string) error {
	name := filepath.Join(h.dir, "submissions", datadir.Stamp(time.Now()))
	_, err := privatefile.CreateNumbered(func(n int) string { return privatefile.Numbered(name, n) + ".md" }, []byte(feedback))
	return err
}

func (h History) path(number int) string { return filepath.Join(h.dir, fmt.Sprintf("%03d.md", number)) }

// SavePlan stores a decided plan in dir, with its feedback, and returns the path. verdict is "approved" or "denied".
func SavePlan(dir, title, verdict, plan, feedback string) (string, error) {
	slug := func(n int) string { return filepath.Join(dir, PlanSlug(title, time.Now(), n)) }
	if feedback != "" {
		plan += "\n\n---\n\n" + feedback
		if _, err := privatefile.CreateNumbered(func(n int) string { return slug(n) + ".annotations.md" }, []byte(feedback)); err != nil {
			return "", err
		}
	}
	return privatefile.CreateNumbered(func(n int) string { return slug(n) + "-" + verdict + ".md" }, []byte(plan))
}

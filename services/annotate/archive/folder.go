package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/sourcegraph/conc/iter"

	"plannotator/libs/textfile"
	"plannotator/libs/web"
)

// maxFile leaves room for a plan at its limit with its feedback.
const maxFile = 4 * textfile.MaxDocument

// An entry is what a plan's file name and directory entry say.
type entry struct {
	Filename  string    `json:"filename"`
	Title     string    `json:"title"`
	Date      string    `json:"date"`
	Timestamp time.Time `json:"timestamp"`
	Status    string    `json:"status"`
	Size      int64     `json:"size"`
}

// parseName reads "<title>-<date>-<status>.md". The date may stand anywhere, or be missing.
func parseName(filename string) (entry, bool) {
	e := entry{Filename: filename, Status: "approved"}
	slug, ok := strings.CutSuffix(filename, "-approved.md")
	if !ok {
		e.Status = "denied"
		slug, ok = strings.CutSuffix(filename, "-denied.md")
	}
	// From the end, since a title can hold a date too.
	for end := len(slug); ok && end >= len(time.DateOnly) && e.Date == ""; end-- {
		if start := end - len(time.DateOnly); slug[start+4] == '-' && slug[start+7] == '-' {
			if _, err := time.Parse(time.DateOnly, slug[start:end]); err == nil {
				e.Date, slug = slug[start:end], slug[:start]+slug[end:]
			}
		}
	}
	e.Title = cmp.Or(strings.Join(strings.Fields(strings.ReplaceAll(slug, "-", " ")), " "), "Untitled plan")
	return e, ok && filepath.Base(filename) == filename
}

func checkFolder(folder string, mustExist bool) error {
	info, err := os.Stat(folder)
	switch {
	case errors.Is(err, fs.ErrNotExist) && !mustExist:
		return nil
	case errors.Is(err, fs.ErrNotExist):
		return fmt.Errorf("the folder %s does not exist; name the one that holds the saved plans", folder)
	case err == nil && !info.IsDir():
		return fmt.Errorf("%s is not a folder; name the folder that holds the saved plans", folder)
	}
	return err
}

// list returns the plans by date and then by time of writing, newest first.
func list(folder string) ([]entry, error) {
	plans, err := named(folder)
	return described(folder, plans), err
}

// newest returns the start of list, at least count plans, and how many there are in all.
// It looks at no file that its name shows to be too old.
func newest(folder string, count int) (plans []entry, total int, err error) {
	plans, err = named(folder)
	var dates []string
	for _, e := range plans {
		dates = append(dates, e.Date)
	}
	if total = len(plans); total > count {
		slices.Sort(dates)
		plans = slices.DeleteFunc(plans, func(e entry) bool { return e.Date != "" && e.Date < dates[total-count] })
	}
	return described(folder, plans), total, err
}

// named returns what the folder's file names say, in no order.
func named(folder string) ([]entry, error) {
	dir, err := os.Open(folder)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	defer dir.Close()
	names, readErr := dir.Readdirnames(0)
	if err = cmp.Or(err, readErr); err != nil {
		return nil, fmt.Errorf("cannot list the saved plans: %w", err)
	}
	plans := make([]entry, 0, len(names))
	for _, name := range names {
		if e, ok := parseName(name); ok {
			plans = append(plans, e)
		}
	}
	return plans, nil
}

// described adds each plan's time and size, drops what is not a file, and sorts.
func described(folder string, plans []entry) []entry {
	plans = iter.Map(plans, func(e *entry) entry {
		info, err := os.Stat(filepath.Join(folder, e.Filename))
		if err != nil || !info.Mode().IsRegular() {
			return entry{}
		}
		if e.Timestamp, e.Size = info.ModTime().UTC(), info.Size(); e.Date == "" {
			e.Date = e.Timestamp.Format(time.DateOnly)
		}
		return *e
	})
	plans = slices.DeleteFunc(plans, func(e entry) bool { return e.Filename == "" })
	slices.SortFunc(plans, func(a, b entry) int {
		if a.Date != b.Date {
			return cmp.Compare(b.Date, a.Date)
		}
		return cmp.Or(b.Timestamp.Compare(a.Timestamp), cmp.Compare(b.Filename, a.Filename))
	})
	return plans
}

// read returns a saved plan with its feedback.
func read(folder, filename string) (string, error) {
	if _, ok := parseName(filename); !ok {
		return "", web.Errorf(fiber.StatusBadRequest, "%q is not a saved plan; pass a filename that archive/plans lists", filename)
	}
	text, err := textfile.Read(filepath.Join(folder, filename), maxFile)
	if errors.Is(err, fs.ErrNotExist) {
		return "", web.Errorf(fiber.StatusNotFound, "%s is not in %s", filename, folder)
	}
	return text, web.BadRequest(err)
}

// separator stands between a plan and its feedback. Both can also hold it.
const separator = "\n\n---\n\n"

// split takes the feedback off the end of a saved plan. In doubt it leaves it on.
func split(folder string, e entry, text string) (plan, feedback string) {
	copyName := strings.TrimSuffix(e.Filename, "-"+e.Status+".md") + ".annotations.md"
	// That copy may be of another round, since the rounds of a day share a name.
	if copied, _ := textfile.Read(filepath.Join(folder, copyName), maxFile); copied != "" {
		if plan, found := strings.CutSuffix(text, separator+copied); found {
			return plan, copied
		}
	}
	at := -1
	for _, heading := range []string{"# Plan Feedback\n", "# Linked Document Feedback\n", "# Direct Edits\n", "# Saved File Changes\n"} {
		if i := strings.Index(text, separator+heading); i >= 0 && (at < 0 || i < at) {
			at = i
		}
	}
	if at < 0 && e.Status == "denied" {
		at = strings.LastIndex(text, separator)
	}
	if at < 0 {
		return text, ""
	}
	return text[:at], text[at+len(separator):]
}

// Package ledger keeps every decision, so that feedback can be had after its caller has gone.
//
// feedback/<project>/index.jsonl gains a line per decision and records/ a readable copy.
// Other tools append to the index too; lines that do not parse are skipped and left alone.
package ledger

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"plannotator/libs/annotation"
	"plannotator/libs/caller"
	"plannotator/libs/datadir"
	"plannotator/libs/decision"
	"plannotator/libs/privatefile"
)

// An Entry is one line of the index.
type Entry struct {
	V           int       `json:"v"`
	Time        time.Time `json:"ts"`
	Client      string    `json:"client"`
	Project     string    `json:"project"`
	ProjectRoot string    `json:"projectRoot,omitempty"`
	Origin      string    `json:"origin,omitempty"`
	decision.Decision
	// Verdict is finer than the decision's outcome, whose JSON key it takes.
	Verdict     string          `json:"decision"`
	Annotations json.RawMessage `json:"annotations,omitempty"`
}

// Record stores d and sets its RecordFile.
func Record(c caller.Caller, d *decision.Decision, annotations []annotation.Placed) error {
	entry := Entry{V: 1, Time: time.Now().UTC(), Client: "plannotator", Project: c.Project.Name, ProjectRoot: c.Project.Root, Origin: c.Origin, Verdict: verdict(*d)}
	if d.Feedback != "" {
		path := filepath.Join(folder(c), "records", fmt.Sprintf("%s-%s-%s", datadir.Stamp(entry.Time), d.Surface, entry.Verdict))
		file, err := privatefile.CreateNumbered(func(n int) string { return privatefile.Numbered(path, n) + ".md" }, []byte(d.Feedback+"\n"))
		if err != nil {
			return err
		}
		d.RecordFile = file
	}
	entry.Decision = *d
	if len(annotations) > 0 {
		entry.Annotations, _ = json.Marshal(annotations) // they were read from JSON
	}
	line, err := json.Marshal(entry)
	if err != nil {
		return err
	}
	return privatefile.AppendLine(filepath.Join(folder(c), "index.jsonl"), line)
}

// Find returns this project's decision with the given id or, for "", its latest. Dismissals do not count.
func Find(c caller.Caller, id string) (Entry, error) {
	index, err := os.ReadFile(filepath.Join(folder(c), "index.jsonl"))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Entry{}, err
	}
	for _, line := range slices.Backward(bytes.Split(index, []byte("\n"))) {
		var entry Entry
		if json.Unmarshal(line, &entry) != nil {
			continue
		}
		entry.Outcome = outcomes[entry.Verdict]
		// Projects with the same name share the folder.
		ours := entry.ProjectRoot == "" || entry.ProjectRoot == c.Project.Root
		if entry.Outcome != "" && (id == "" && ours || id != "" && entry.ID == id) {
			return entry, nil
		}
	}
	if id != "" {
		return Entry{}, fmt.Errorf("no decision %q is stored for %s", id, c.Project.Root)
	}
	return Entry{}, fmt.Errorf("no decision is stored for %s", c.Project.Root)
}

var outcomes = map[string]decision.Outcome{
	"approved": decision.Approved, "approved-with-notes": decision.Approved, "lgtm": decision.Approved,
	"denied": decision.Annotated, "feedback": decision.Annotated,
}

func folder(c caller.Caller) string { return c.Data.Join("feedback", c.Project.Name) }

func verdict(d decision.Decision) string {
	switch {
	case d.Outcome == decision.Approved && d.Feedback != "":
		return "approved-with-notes"
	case d.Outcome == decision.Approved && d.Surface == decision.Code:
		return "lgtm"
	case d.Outcome == decision.Annotated && d.Surface == decision.Plan:
		return "denied"
	case d.Outcome == decision.Annotated:
		return "feedback"
	}
	return string(d.Outcome)
}

package journal

import (
	"encoding/json"
	"errors"
	"io/fs"
	"os"

	"plannotator/libs/privatefile"
	"plannotator/services/inbox/record"
)

// Remove rewrites a project's files without the records that doomed picks. Every other line stays as it is.
// Messages go first: what is left of a thread after a crash then belongs to nothing, and is ignored.
func (j *Journal) Remove(folder string, doomed func(record.Record) bool) error {
	if err := j.saveCounter(); err != nil {
		return err
	}
	var decoder record.Decoder
	for _, name := range []string{"messages.jsonl", "questions.jsonl", "annotations.jsonl"} {
		var kept []byte
		err := eachLine(j.path(folder, name), func(line []byte) {
			if r, _ := decoder.Decode(line); r == nil || !doomed(r) {
				kept = append(append(kept, line...), '\n')
			}
		})
		if err == nil {
			err = privatefile.Replace(j.path(folder, name), kept)
		}
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
	}
	syncDirs(j.path(folder))
	return nil
}

// RemoveFolder deletes a project. It works on a full disk, since that is when it is needed.
func (j *Journal) RemoveFolder(folder string) error {
	saved := j.saveCounter()
	// Without this file the rest is no project, however much of it a crash leaves.
	if err := os.Remove(j.path(folder, "project.json")); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	if err := os.RemoveAll(j.path(folder)); err != nil {
		return err
	}
	syncDirs(j.path())
	if saved != nil {
		_ = j.saveCounter()
	}
	return nil
}

// saveCounter keeps cursors from going back when the highest lines are deleted. A deletion counts as an event.
func (j *Journal) saveCounter() error {
	j.seq++
	saved, _ := json.Marshal(counter{j.seq})
	return privatefile.Replace(j.counterPath(), saved)
}

// Usage returns the bytes in a project's folder, and how many of them are lines of each owner's records.
func (j *Journal) Usage(folder string, owner func(record.Record) string) (total int64, byOwner map[string]int64) {
	byOwner = map[string]int64{}
	var decoder record.Decoder
	files, _ := os.ReadDir(j.path(folder))
	for _, file := range files {
		total += size(j.path(folder, file.Name()))
		if owner == nil {
			continue
		}
		_ = eachLine(j.path(folder, file.Name()), func(line []byte) {
			if r, _ := decoder.Decode(line); r != nil {
				byOwner[owner(r)] += int64(len(line)) + 1
			}
		})
	}
	return total, byOwner
}

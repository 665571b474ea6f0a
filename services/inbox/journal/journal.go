// Package journal keeps the Inbox's files: a folder of append-only JSON lines for each project, and blobs.
//
// An append is on disk when it returns, or is taken back whole. Lines that this version cannot read
// are skipped and never dropped. There is one writer, and calls that write must not overlap.
package journal

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/sourcegraph/conc/iter"

	"plannotator/libs/privatefile"
	"plannotator/services/inbox/record"
)

// A Journal is the Inbox's folder.
type Journal struct {
	dir string
	seq int64
}

// A Folder is what was read from one project's files. Records has the last version of each, in the order of their first lines.
type Folder struct {
	Name    string
	Records []record.Record
	seq     int64
}

// Open reads every project in dir. It writes nothing.
func Open(dir string) (*Journal, []Folder, error) {
	j := &Journal{dir: dir}
	var floor counter
	if saved, err := os.ReadFile(j.counterPath()); err == nil {
		_ = json.Unmarshal(saved, &floor) // without it, the lines decide
	}
	entries, err := os.ReadDir(j.path())
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, nil, err
	}
	folders, err := iter.MapErr(entries, func(entry *fs.DirEntry) (Folder, error) { return j.read((*entry).Name()) })
	j.seq = floor.Seq
	for _, folder := range folders {
		j.seq = max(j.seq, folder.seq)
	}
	return j, folders, err
}

type counter struct {
	Seq int64 `json:"seq"`
}

// Seq is the highest number that any line has had.
func (j *Journal) Seq() int64 { return j.seq }

// HasFolder reports whether a project folder of this name exists.
func (j *Journal) HasFolder(name string) bool {
	_, err := os.Lstat(j.path(name))
	return err == nil
}

func (j *Journal) path(names ...string) string {
	return filepath.Join(j.dir, "projects", filepath.Join(names...))
}

func (j *Journal) counterPath() string { return filepath.Join(j.dir, "seq.json") }

func fileOf(r record.Record) string {
	if kind, _ := r.Identity(); kind != "project" {
		return kind + "s.jsonl"
	}
	return "project.json"
}

func (j *Journal) read(name string) (Folder, error) {
	folder := Folder{Name: name}
	if info, err := os.Stat(j.path(name)); err != nil || !info.IsDir() {
		return folder, nil //nolint:nilerr // not a project
	}
	var decoder record.Decoder
	files, err := os.ReadDir(j.path(name))
	for _, file := range files {
		if file.Name() != "project.json" && !strings.HasSuffix(file.Name(), ".jsonl") {
			continue
		}
		err = errors.Join(err, eachLine(j.path(name, file.Name()), func(line []byte) {
			r, seq := decoder.Decode(bytes.TrimPrefix(line, []byte("\ufeff")))
			if folder.seq = max(folder.seq, seq); r != nil {
				folder.Records = append(folder.Records, r)
			}
		}))
	}
	folder.Records = latest(folder.Records)
	return folder, err
}

func latest(versions []record.Record) (records []record.Record) {
	slices.SortStableFunc(versions, func(a, b record.Record) int { return cmp.Compare(a.Position().Seq, b.Position().Seq) })
	places := make(map[[2]string]int, len(versions))
	for _, r := range versions {
		kind, id := r.Identity()
		if at, seen := places[[2]string{kind, id}]; seen {
			r.Position().FirstSeq, records[at] = records[at].Position().FirstSeq, r
		} else {
			places[[2]string{kind, id}], records = len(records), append(records, r)
		}
	}
	return records
}

func eachLine(path string, visit func(line []byte)) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	lines := bufio.NewScanner(file)
	lines.Buffer(make([]byte, 16<<10), math.MaxInt)
	for lines.Scan() {
		visit(lines.Bytes())
	}
	return lines.Err()
}

// Append numbers the records and writes them in order. Each file is synced before the next is touched,
// so a crash leaves the first few. On failure none is left.
func (j *Journal) Append(folder string, records ...record.Record) error {
	type batch struct {
		path  string
		lines [][]byte
	}
	var batches []batch
	at := record.Now()
	for _, r := range records {
		j.seq++ // never taken back: a line may survive a failed undo
		position := r.Position()
		if position.Seq = j.seq; position.FirstSeq == 0 {
			position.FirstSeq = j.seq
		}
		line, err := record.Encode(r, at)
		if err != nil {
			return err
		}
		if path := j.path(folder, fileOf(r)); len(batches) == 0 || batches[len(batches)-1].path != path {
			batches = append(batches, batch{path: path})
		}
		last := &batches[len(batches)-1]
		last.lines = append(last.lines, line)
	}

	sizes := map[string]int64{}
	for _, b := range batches {
		if _, known := sizes[b.path]; !known {
			sizes[b.path] = size(b.path)
		}
		if err := privatefile.AppendLine(b.path, bytes.Join(b.lines, []byte("\n"))); err != nil {
			for path, before := range sizes {
				_ = os.Truncate(path, before)
			}
			return err
		}
		if sizes[b.path] == 0 {
			syncDirs(j.path(folder), j.path(), j.dir)
		}
	}
	return nil
}

func size(path string) int64 {
	if info, err := os.Stat(path); err == nil {
		return info.Size()
	}
	return 0
}

// syncDirs makes new names durable. Windows cannot sync a directory, and does not need to.
func syncDirs(paths ...string) {
	for _, path := range paths {
		if dir, err := os.Open(path); err == nil {
			_ = dir.Sync()
			dir.Close()
		}
	}
}

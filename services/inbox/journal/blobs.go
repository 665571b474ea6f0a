package journal

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
)

// BlobPath is where the content with this hash is kept.
func (j *Journal) BlobPath(hash string) string {
	return filepath.Join(j.dir, "blobs", filepath.Base(hash))
}

// KeepBlob copies content to disk and returns its SHA-256. It may overlap with other calls.
func (j *Journal) KeepBlob(content io.Reader) (hash string, size int64, err error) {
	dir := filepath.Join(j.dir, "blobs")
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return "", 0, err
	}
	file, err := os.CreateTemp(dir, ".*.tmp")
	if err != nil {
		return "", 0, err
	}
	defer os.Remove(file.Name())
	sum := sha256.New()
	if size, err = io.Copy(io.MultiWriter(file, sum), content); err == nil {
		err = file.Sync()
	}
	if file.Close(); err != nil {
		return "", 0, err
	}
	hash = hex.EncodeToString(sum.Sum(nil))
	err = os.Rename(file.Name(), j.BlobPath(hash))
	syncDirs(dir, j.dir)
	return hash, size, err
}

// BlobsNamed returns the blobs whose hash is anywhere in a project's files, or in any project's if folder is "".
// It reads bytes and not records, as a line that this version cannot read may name a blob too.
func (j *Journal) BlobsNamed(folder string) (map[string]bool, error) {
	named := map[string]bool{}
	hash := regexp.MustCompile(`[0-9a-f]{64}`)
	err := filepath.WalkDir(j.path(folder), func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		return eachLine(path, func(line []byte) {
			if hasHexRun(line) {
				for _, found := range hash.FindAll(line, -1) {
					named[string(found)] = true
				}
			}
		})
	})
	return named, err
}

// hasHexRun spares most lines the regular expression, which is many times slower.
func hasHexRun(line []byte) bool {
	run := 0
	for _, b := range line {
		if run++; (b < '0' || b > '9') && (b < 'a' || b > 'f') {
			run = 0
		}
		if run == 2*sha256.Size {
			return true
		}
	}
	return false
}

// Release deletes those of the blobs that no project names any more. In doubt it keeps them.
func (j *Journal) Release(hashes map[string]bool) {
	if len(hashes) == 0 {
		return
	}
	named, err := j.BlobsNamed("")
	for hash := range hashes {
		if err == nil && !named[hash] {
			_ = os.Remove(j.BlobPath(hash))
		}
	}
}

// Package privatefile writes files that only their owner can read and that are never seen half written.
// Missing directories are created, owner-only too.
package privatefile

import (
	"bytes"
	"crypto/rand"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"

	"github.com/gofrs/flock"
	"github.com/natefinch/atomic"
)

// Replace writes the file and syncs it, so that a crash leaves the old content or the new.
func Replace(path string, data []byte) error {
	if err := makeParent(path); err != nil {
		return err
	}
	return atomic.WriteFile(path, bytes.NewReader(data))
}

// ReplaceVolatile is Replace without the wait for the disk, for files that mean nothing after a reboot.
func ReplaceVolatile(path string, data []byte) error {
	if err := makeParent(path); err != nil {
		return err
	}
	temporary := temporaryName(path)
	defer os.Remove(temporary)
	if err := os.WriteFile(temporary, data, 0o600); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}

// Create is Replace, but fails with [fs.ErrExist] rather than overwrite.
func Create(path string, data []byte) error {
	temporary := temporaryName(path)
	defer os.Remove(temporary)
	if err := Replace(temporary, data); err != nil {
		return err
	}
	return os.Link(temporary, path)
}

// CreateNumbered creates the first of name(1), name(2), … that is free and returns it.
func CreateNumbered(name func(n int) string, data []byte) (string, error) {
	for n := 1; ; n++ {
		if _, err := os.Lstat(name(n)); err == nil {
			continue
		}
		if err := Create(name(n), data); !errors.Is(err, fs.ErrExist) {
			return name(n), err
		}
	}
}

// Numbered returns name for 1, then name-2, name-3 and so on.
func Numbered(name string, n int) string {
	if n == 1 {
		return name
	}
	return name + "-" + strconv.Itoa(n)
}

// AppendLine adds a line to a file that other processes append to, and syncs it.
// A last line that a crash left unfinished is ended first.
func AppendLine(path string, line []byte) error {
	if err := makeParent(path); err != nil {
		return err
	}
	file, err := os.OpenFile(path, os.O_CREATE|os.O_APPEND|os.O_RDWR, 0o600)
	if err != nil {
		return err
	}
	defer file.Close()
	last := []byte{'\n'}
	if info, err := file.Stat(); err == nil && info.Size() > 0 {
		_, _ = file.ReadAt(last, info.Size()-1)
	}
	if last[0] != '\n' {
		line = append([]byte{'\n'}, line...)
	}
	if _, err := file.Write(append(line, '\n')); err != nil {
		return err
	}
	return file.Sync()
}

// Lock waits for an exclusive lock on the file at path, across processes.
func Lock(path string) (*flock.Flock, error) {
	if err := makeParent(path); err != nil {
		return nil, err
	}
	lock := flock.New(path)
	return lock, lock.Lock()
}

func makeParent(path string) error {
	return os.MkdirAll(filepath.Dir(path), 0o700)
}

func temporaryName(path string) string {
	return filepath.Join(filepath.Dir(path), "."+rand.Text()+".tmp")
}

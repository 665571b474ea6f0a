package process

import (
	"context"
	"io/fs"
	"os"
	"os/exec"
	"strings"
	"time"
)

// A Binary notices when the program on disk has been replaced.
type Binary struct {
	path, version string
	stat          fs.FileInfo
}

// WatchBinary starts from the file at path, which has this version.
func WatchBinary(path, version string) *Binary {
	stat, _ := os.Stat(path)
	return &Binary{path, version, stat}
}

// Version returns the version on disk. It runs the file only when that has changed.
func (b *Binary) Version(ctx context.Context) string {
	stat, err := os.Stat(b.path)
	if err != nil || b.stat != nil && os.SameFile(stat, b.stat) && stat.ModTime().Equal(b.stat.ModTime()) && stat.Size() == b.stat.Size() {
		return b.version
	}
	ctx, cancel := context.WithTimeout(ctx, 5*time.Second)
	defer cancel()
	printed, err := exec.CommandContext(ctx, b.path, "--version").Output()
	if words := strings.Fields(string(printed)); err == nil && len(words) == 2 {
		b.stat, b.version = stat, words[1]
	}
	return b.version
}

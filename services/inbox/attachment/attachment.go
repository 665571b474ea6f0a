// Package attachment decides which files an agent may attach, and what has become of one since.
package attachment

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"plannotator/libs/document"
	"plannotator/services/inbox/record"
)

// Named returns the absolute form of a path that an agent gave from folder.
func Named(folder, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(folder, path)
}

// Resolve describes a file, but for its content. By its real path it must be a document inside root.
func Resolve(root, folder, path string, markdownExtensions []string) (record.Attachment, error) {
	named := Named(folder, path)
	resolved, err := filepath.EvalSymlinks(named)
	if err != nil {
		return record.Attachment{}, errors.New("there is no such file")
	}
	formats := document.Formats{Markdown: markdownExtensions}
	relative, _ := filepath.Rel(root, resolved)
	info, err := os.Stat(resolved)
	switch {
	case !filepath.IsLocal(relative):
		err = fmt.Errorf("it is outside the project, %s", root)
	case err != nil || !info.Mode().IsRegular():
		err = errors.New("it is not a regular file")
	case document.IsDotenv(named) || document.IsDotenv(resolved):
		err = errors.New(".env files hold secrets and are never shown")
	case formats.Of(named) == document.Code || formats.Of(resolved) == document.Code:
		err = errors.New("only markdown, text, HTML, Mermaid and Graphviz files can be attached")
	}
	if err != nil {
		return record.Attachment{}, err
	}
	kinds := map[document.Format]string{
		document.Markdown: "markdown", document.Text: "text", document.HTML: "html", document.Mermaid: "mermaid", document.Graphviz: "graphviz",
	}
	a := record.Attachment{
		ID: record.NewID("att"), Path: resolved, Name: filepath.Base(named), Kind: kinds[formats.Of(resolved)],
		SentAt: record.Now(), SentMtime: record.Time(info.ModTime()),
	}
	if named != resolved {
		a.NamedPath = named
	}
	return a, nil
}

// What can have become of an attached file.
const (
	Unchanged = "unchanged"
	Changed   = "changed"
	Missing   = "missing"
)

// InPlace reports whether the file is still there, and its name still leads to it.
func InPlace(a record.Attachment) bool {
	resolved, _ := filepath.EvalSymlinks(cmp.Or(a.NamedPath, a.Path))
	info, err := os.Lstat(a.Path)
	return resolved == a.Path && err == nil && info.Mode().IsRegular()
}

// State compares the file with the version that was sent.
func State(a record.Attachment) string {
	if !InPlace(a) {
		return Missing
	}
	file, err := os.Open(a.Path)
	if err != nil {
		return Missing
	}
	defer file.Close()
	sum := sha256.New()
	if info, err := file.Stat(); err != nil || info.Size() != a.Size {
		return Changed
	}
	if _, err := io.Copy(sum, file); err != nil || hex.EncodeToString(sum.Sum(nil)) != a.SentSHA256 {
		return Changed
	}
	return Unchanged
}

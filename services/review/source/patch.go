package source

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"plannotator/libs/anchor"
	"plannotator/libs/diff"
)

// PatchType is the diff type of a patch.
const PatchType = "static-patch"

// Patch is a unified diff that the caller supplied.
type Patch struct {
	identity Identity
	changes  *Changes
}

// OpenPatch reads a patch file.
func OpenPatch(path string) (*Patch, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the patch: %w", err)
	}
	defer file.Close()
	patch, err := ReadPatch(file, path)
	// A pipe has no lasting path, so its content names it.
	if info, statErr := file.Stat(); err == nil && statErr == nil && info.Mode().IsRegular() {
		path, err = filepath.EvalSymlinks(path)
		patch.identity.Subject, patch.identity.Path = "patch-file\x00"+path, path
	}
	return patch, err
}

// ReadPatch reads a patch from r, which messages call name. Its bytes need not be UTF-8, since the
// files that it changes need not be.
func ReadPatch(r io.Reader, name string) (*Patch, error) {
	raw, err := io.ReadAll(io.LimitReader(transform.NewReader(r, unicode.BOMOverride(transform.Nop)), diff.MaxSize+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read the patch: %w", err)
	}
	if len(raw) > diff.MaxSize {
		return nil, fmt.Errorf("%s is larger than the %d MiB limit for a patch", name, diff.MaxSize>>20)
	}
	text := string(raw)
	files, err := diff.Parse(text)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	if len(files.Entries()) == 0 {
		return nil, fmt.Errorf("%s is empty: there is no patch to review", name)
	}
	name = filepath.Base(name)
	return &Patch{
		identity: Identity{Subject: "patch\x00" + anchor.Revision(text), Name: name},
		changes:  &Changes{Selection: Selection{Type: PatchType}, Label: "Patch from " + name, Name: "Patch", Files: files, Patch: text},
	}, nil
}

// Identity implements [Source].
func (p *Patch) Identity() Identity { return p.identity }

// Changes implements [Source].
func (p *Patch) Changes(context.Context, Selection) (*Changes, error) { return p.changes, nil }

package version

import (
	"encoding/gob"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"plannotator/libs/diff"
	"plannotator/libs/thread"
)

// packSize is about how much text is stored together. The first screen of the next round reads only
// the packs of its own files, and sending does not write one file for each in the diff.
const packSize = 512 << 10

var errPackLost = errors.New("the copy that was reviewed is no longer stored")

// stored is the index of a Version on disk.
type stored struct {
	Commit, Trunk, Patch string
	Files                []storedFile
	Packs                []string
}

type storedFile struct {
	Path, Mode, Stamp string
	// Content lacks its Data, which is the bytes from Start to End of a pack.
	Content          diff.Content
	Pack, Start, End int
}

// Store keeps the version in texts. It returns the revision for [Load], and those of further texts
// that must be kept with it. A file that cannot be read is recorded as empty, so that it will show
// as changed.
func (v Version) Store(texts thread.Texts) (index string, packs []string) {
	record := stored{Commit: v.Commit, Patch: v.text}
	if v.trunk != nil {
		record.Trunk = v.trunk()
	}
	var pack strings.Builder
	for i, path := range slices.Sorted(maps.Keys(v.files)) {
		blob := v.files[path]
		content, _ := blob.Content()
		start := pack.Len()
		pack.WriteString(content.Data)
		content.Data = ""
		record.Files = append(record.Files, storedFile{path, blob.Mode, blob.ID, content, len(record.Packs), start, pack.Len()})
		if pack.Len() >= packSize || i == len(v.files)-1 {
			record.Packs = append(record.Packs, texts.Keep(pack.String()))
			pack.Reset()
		}
	}
	var out strings.Builder
	_ = gob.NewEncoder(&out).Encode(record) // strings and numbers always encode
	return texts.Keep(out.String()), record.Packs
}

// Load returns the version that [Version.Store] kept. Its files are read on first use.
func Load(texts thread.Texts, index string) (v Version, err error) {
	encoded, ok := texts.Read(index)
	if !ok {
		return v, errPackLost
	}
	var record stored
	if err := gob.NewDecoder(strings.NewReader(encoded)).Decode(&record); err != nil {
		return v, fmt.Errorf("its record cannot be read: %w", err)
	}
	v = Version{Commit: record.Commit, text: record.Patch, files: map[string]diff.Blob{}, stamps: map[string]string{}}
	v.trunk = func() string { return record.Trunk }
	packs := &packReader{texts: texts}
	for _, f := range record.Files {
		blob := diff.BlobOf(f.Mode, f.Content)
		if f.End > f.Start {
			blob.Read = func() (diff.Content, error) {
				pack, ok := packs.read(record.Packs[f.Pack])
				if !ok {
					return diff.Content{}, errPackLost
				}
				content := f.Content
				if content.Data = pack[f.Start:f.End]; len(content.Data) < len(pack)/2 {
					content.Data = strings.Clone(content.Data) // or it would hold the whole pack
				}
				return content, nil
			}
		}
		v.files[f.Path], v.stamps[f.Path] = blob, f.Stamp
	}
	if v.Commit == "" {
		v.patch, err = diff.Parse(v.text)
	}
	return v, err
}

// A packReader holds only the last pack that it read, since files are read in about their order.
type packReader struct {
	texts thread.Texts

	mu             sync.Mutex
	revision, text string
	ok             bool
}

func (p *packReader) read(revision string) (string, bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.revision != revision {
		p.revision = revision
		p.text, p.ok = p.texts.Read(revision)
	}
	return p.text, p.ok
}

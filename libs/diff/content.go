package diff

import (
	"crypto/sha256"
	"encoding/hex"
	"io"
	"path"
	"strings"
)

// MaxSize is the most bytes of one side of a file that are read and compared.
const MaxSize = 64 << 20

// Git's modes for what a path can be.
const (
	ModeFile       = "100644"
	ModeExecutable = "100755"
	ModeSymlink    = "120000"
	ModeSubmodule  = "160000"
)

// A Blob names one side of a file without reading it. The zero Blob is a file that is not there.
type Blob struct {
	Mode string
	// ID is the same for two blobs only if their contents are. Different IDs prove nothing.
	ID   string
	Read func() (Content, error)
}

// BlobOf returns a blob whose content is at hand.
func BlobOf(mode string, content Content) Blob {
	return Blob{Mode: mode, ID: content.Hash, Read: func() (Content, error) { return content, nil }}
}

// Exists reports whether the side has the file at all.
func (b Blob) Exists() bool { return b.Mode != "" }

// Identical reports whether two blobs are known to be the same without reading them.
func (b Blob) Identical(other Blob) bool {
	return b.Mode == other.Mode && (!b.Exists() || b.ID != "" && b.ID == other.ID)
}

// Content reads the blob. A file that is not there is empty.
func (b Blob) Content() (Content, error) {
	if !b.Exists() {
		return NewContent(""), nil
	}
	return b.Read()
}

// A Kind says whether content can be shown as lines, and if not, why.
type Kind string

// The kinds of content.
const (
	Plain     Kind = ""
	Binary    Kind = "binary"
	UTF16     Kind = "utf-16"
	Oversized Kind = "oversized"
)

// Content is one side of a file.
type Content struct {
	Kind Kind
	Size int64
	// Hash identifies the content, even where Data is not kept.
	Hash string
	// Data is kept for text and for images.
	Data string
}

// NewContent classifies the bytes of a file.
func NewContent(data string) Content {
	hash := sha256.New()
	_, _ = io.CopyBuffer(hash, struct{ io.Reader }{strings.NewReader(data)}, make([]byte, min(len(data)+1, 16<<10)))
	content := Content{Size: int64(len(data)), Hash: hex.EncodeToString(hash.Sum(nil)[:10]), Data: data}
	switch {
	case strings.HasPrefix(data, "\xff\xfe"), strings.HasPrefix(data, "\xfe\xff"):
		content.Kind = UTF16
	case strings.IndexByte(data, 0) >= 0:
		content.Kind = Binary
	}
	return content
}

// ReadContent reads a file of the given size, unless that is over [MaxSize]: then id stands for it.
func ReadContent(r io.Reader, size int64, id string) (Content, error) {
	if size > MaxSize {
		return Content{Kind: Oversized, Size: size, Hash: id}, nil
	}
	var data strings.Builder
	data.Grow(int(size))
	_, err := io.CopyBuffer(&data, io.LimitReader(r, size), make([]byte, min(size+1, 64<<10)))
	return NewContent(data.String()), err
}

// ImageType returns the media type of a file that browsers show as an image, or "".
func ImageType(name string) string {
	switch ext := strings.ToLower(path.Ext(name)); ext {
	case ".png", ".jpeg", ".gif", ".webp", ".avif", ".bmp":
		return "image/" + ext[1:]
	case ".jpg":
		return "image/jpeg"
	case ".svg":
		return "image/svg+xml"
	case ".ico":
		return "image/x-icon"
	}
	return ""
}

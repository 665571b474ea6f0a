// Package textfile turns what users hand us into UTF-8 text with LF line ends, or says why it cannot.
// A byte order mark selects UTF-8 or UTF-16; nothing else is guessed.
package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// MaxDocument is the size limit of a plan, document or message.
const MaxDocument = 2 << 20

// Read returns the text of the regular file at path. Errors name the path.
func Read(path string, limit int) (string, error) {
	raw, err := ReadBytes(path, limit)
	if err != nil {
		return "", err
	}
	return decode(raw, path)
}

// ReadBytes is [Read] without the decoding, for a format that names its own charset.
func ReadBytes(path string, limit int) ([]byte, error) {
	info, err := os.Stat(path)
	if err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is not a regular file", path)
	}
	file, err := os.Open(path)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("cannot read %s: %w", path, failure.Err)
	}
	defer file.Close()
	return readUpTo(file, path, limit)
}

// ReadFrom returns the text in r, which errors call name.
func ReadFrom(r io.Reader, name string, limit int) (string, error) {
	raw, err := readUpTo(r, name, limit)
	if err != nil {
		return "", err
	}
	return decode(raw, name)
}

func readUpTo(r io.Reader, name string, limit int) ([]byte, error) {
	raw, err := io.ReadAll(io.LimitReader(r, int64(limit)+1))
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", name, err)
	}
	if len(raw) > limit {
		return nil, TooLarge(name, limit)
	}
	return raw, nil
}

func decode(raw []byte, name string) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), raw)
	switch {
	case err != nil:
		return "", fmt.Errorf("cannot read %s: %w", name, err)
	case bytes.IndexByte(text, 0) >= 0:
		return "", fmt.Errorf("%s is binary, or UTF-16 without a byte order mark; save it as UTF-8 text", name)
	case !utf8.Valid(text):
		return "", fmt.Errorf("%s is not UTF-8 (line %d); save it as UTF-8 text", name, firstInvalidLine(text))
	}
	return NormalizeLineEnds(string(text)), nil
}

// TooLarge is the error for input past its limit.
func TooLarge(name string, limit int) error {
	if limit < 1<<20 {
		return fmt.Errorf("%s is larger than the %d KB limit", name, limit>>10)
	}
	return fmt.Errorf("%s is larger than the %d MB limit", name, limit>>20)
}

// NormalizeLineEnds turns CRLF and CR into LF.
func NormalizeLineEnds(text string) string {
	return strings.ReplaceAll(strings.ReplaceAll(text, "\r\n", "\n"), "\r", "\n")
}

func firstInvalidLine(text []byte) int {
	number := 0
	for line := range bytes.Lines(text) {
		if number++; !utf8.Valid(line) {
			break
		}
	}
	return number
}

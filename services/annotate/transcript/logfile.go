package transcript

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"iter"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/tidwall/gjson"

	"plannotator/libs/textfile"
)

// lookBack is how far before the newest message older ones are looked for.
const lookBack = 32 << 20

// A logFile is a file of JSON lines that is read from its end.
type logFile struct {
	file io.ReaderAt
	// position is where the last line read begins. Reading goes on from there.
	position int64
	// floor is the position at which reading stops.
	floor int64
	err   error
}

// backwards yields the lines before position, last first. A line is valid until the next one.
func (l *logFile) backwards() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) {
		buffer := make([]byte, 256<<10)
		for l.position > l.floor && l.err == nil {
			start := max(l.position-int64(len(buffer)), 0)
			window := buffer[:l.position-start]
			if _, l.err = l.file.ReadAt(window, start); l.err != nil {
				return
			}
			lines := slices.Collect(bytes.Lines(window))
			if start > 0 {
				lines = lines[1:] // it may begin before the window
			}
			if len(lines) == 0 {
				buffer = make([]byte, 4*len(buffer))
			}
			for _, line := range slices.Backward(lines) {
				if l.position -= int64(len(line)); !yield(line) {
					return
				}
			}
		}
	}
}

// entries yields the valid lines that contain one of the words, last first. Most of a log is
// tool output, and looking for a word is many times faster than parsing.
func (l *logFile) entries(words ...string) iter.Seq[gjson.Result] {
	return func(yield func(gjson.Result) bool) {
		for line := range l.backwards() {
			if slices.ContainsFunc(words, func(word string) bool { return bytes.Contains(line, []byte(word)) }) {
				if entry, ok := parse(line); ok && !yield(entry) {
					return
				}
			}
		}
	}
}

func parse(line []byte) (gjson.Result, bool) {
	line = bytes.TrimPrefix(line, []byte("\ufeff"))
	return gjson.ParseBytes(line), gjson.ValidBytes(line)
}

// A collector puts messages together from their parts, which it is given last first.
type collector struct {
	log      *logFile
	messages []Message
}

// add reports whether more parts are wanted.
func (c *collector) add(id, text string, entry gjson.Result) bool {
	if strings.TrimSpace(text) == "" {
		return true
	}
	text = textfile.NormalizeLineEnds(strings.ToValidUTF8(text, "\uFFFD"))
	if i := slices.IndexFunc(c.messages, func(m Message) bool { return m.ID == id }); i >= 0 {
		c.messages[i].Text = text + "\n" + c.messages[i].Text
		return true
	}
	if len(c.messages) == MaxMessages {
		return false
	}
	if len(c.messages) == 0 {
		c.log.floor = max(c.log.position-lookBack, 0)
	}
	written, _ := time.Parse(time.RFC3339, entry.Get("timestamp").Str)
	digest := sha256.Sum256([]byte(entry.Raw))
	c.messages = append(c.messages, Message{ID: cmp.Or(id, fmt.Sprintf("%x-%d", digest[:6], c.log.position)), Text: text, Time: written})
	return true
}

func readLog(path string, read func(*logFile, *collector)) ([]Message, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	log := &logFile{file: file}
	log.position, log.err = file.Seek(0, io.SeekEnd)
	found := collector{log: log}
	read(log, &found)
	return found.messages, log.err
}

// textOf returns content that is a string, or else its blocks of this type.
func textOf(content gjson.Result, blockType string) string {
	if !content.IsArray() {
		return content.Str
	}
	var parts []string
	for _, block := range content.Array() {
		if text := block.Get("text").Str; block.Get("type").Str == blockType && strings.TrimSpace(text) != "" {
			parts = append(parts, text)
		}
	}
	return strings.Join(parts, "\n")
}

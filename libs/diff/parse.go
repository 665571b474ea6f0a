package diff

import (
	"fmt"
	"strconv"
	"strings"
	"sync"

	"plannotator/libs/textdiff"
)

// maxUnknownLines bounds the lines that a patch's hunks may skip over, since each takes memory.
const maxUnknownLines = 20_000_000

// A SyntaxError is a fault in a patch.
type SyntaxError struct {
	Line    int
	Problem string
}

func (e *SyntaxError) Error() string { return fmt.Sprintf("line %d: %s", e.Line, e.Problem) }

// Parse reads a unified diff, from git or not. Text around the files, such as a commit message, is
// skipped; text that looks like a change and fits no hunk is a [SyntaxError], so that no change
// goes unseen. A path that comes up again, as in a series of patches, gets a number after it.
func Parse(patch string) (*Set, error) {
	if strings.Contains(patch, "\r") && !strings.Contains(patch, "\n") {
		return nil, &SyntaxError{1, "its lines end in CR alone; save it with LF or CRLF line endings"}
	}
	// A patch whose every line ends in CRLF, headers too, was converted on its way here.
	if strings.Count(patch, "\n") == strings.Count(patch, "\r\n") {
		patch = strings.ReplaceAll(patch, "\r\n", "\n")
	}
	p := &parser{text: NewText(patch), at: 1}
	var files []*File
	seen := map[string]int{}
	for !p.done() {
		f, err := p.file()
		if err != nil {
			return nil, err
		}
		if f == nil {
			continue
		}
		for name := f.Path; seen[f.Path] > 0; {
			seen[name]++
			f.Path = fmt.Sprintf("%s (%d)", name, seen[name])
		}
		seen[f.Path]++
		files = append(files, f)
	}
	if len(files) == 0 && strings.TrimSpace(patch) != "" {
		return nil, &SyntaxError{1, `not a unified diff: no file header ("diff --git", or "---" and "+++") was found`}
	}
	return SetOf(files), nil
}

type parser struct {
	text    Text
	at      int
	unknown int
}

func (p *parser) done() bool { return p.at > p.text.Len() }

// peek returns the line that is ahead lines on, without its ending.
func (p *parser) peek(ahead int) string {
	if p.at+ahead > p.text.Len() {
		return ""
	}
	line, _ := CutEnding(p.text.Line(p.at + ahead))
	return line
}

func (p *parser) fail(format string, args ...any) error {
	return &SyntaxError{min(p.at, p.text.Len()), fmt.Sprintf(format, args...)}
}

func (p *parser) atNames() bool {
	return strings.HasPrefix(p.peek(0), "--- ") && strings.HasPrefix(p.peek(1), "+++ ")
}

// file reads the file that starts at the current line, or skips that line and returns nil.
func (p *parser) file() (*File, error) {
	line := p.peek(0)
	switch {
	case strings.HasPrefix(line, "diff --cc "), strings.HasPrefix(line, "diff --combined "):
		return nil, p.fail("a combined diff of a merge cannot be reviewed; make the patch against one parent")
	case strings.HasPrefix(line, "\x1b["):
		return nil, p.fail("the patch has terminal colour codes; make it with --no-color")
	case strings.HasPrefix(line, "@@ -"):
		return nil, p.fail("a hunk with no file header before it")
	}
	h, err := p.header()
	if h == nil || err != nil {
		return nil, err
	}
	f := &File{Entry: h.entry(), Partial: true}
	f.baseID, _, _ = strings.Cut(h.index, "..")
	var before, after strings.Builder
	for strings.HasPrefix(p.peek(0), "@@") {
		if err := p.hunk(f, &before, &after); err != nil {
			return nil, err
		}
	}
	if h.hasNames && len(f.hunks) == 0 {
		return nil, p.fail(`expected a hunk header such as "@@ -1,3 +1,4 @@"`)
	}
	f.Before, f.After = NewContent(before.String()), NewContent(after.String())
	if h.kind != Plain {
		f.Before, f.After = Content{Kind: h.kind}, Content{Kind: h.kind, Hash: h.index}
	}
	f.old, f.new = NewText(f.Before.Data), NewText(f.After.Data)
	f.Old.Read = func() (Content, error) { return f.Before, nil }
	f.New.Read = func() (Content, error) { return f.After, nil }
	f.ignoringSpace = sync.OnceValue(f.compareIgnoringSpace)
	return f, nil
}

func (p *parser) hunk(f *File, before, after *strings.Builder) error {
	h, ok := parseHunkHeader(p.peek(0))
	if !ok {
		return p.fail(`malformed hunk header %.60q; expected one such as "@@ -1,3 +1,4 @@"`, p.peek(0))
	}
	var last textdiff.Edit
	if n := len(f.hunks); n > 0 {
		last = f.hunks[n-1]
	}
	// As in patch programs, the old side says where a hunk goes; the new numbers follow from it.
	skipped := h.OldStart - last.OldEnd
	h.NewStart, h.NewEnd = last.NewEnd+skipped, last.NewEnd+skipped+h.NewEnd-h.NewStart
	if skipped < 0 {
		return p.fail("this hunk starts before the end of the one above it")
	}
	if p.unknown += skipped; p.unknown > maxUnknownLines {
		return p.fail("the hunks skip more than %d lines in all", maxUnknownLines)
	}
	before.WriteString(strings.Repeat("\n", skipped))
	after.WriteString(strings.Repeat("\n", skipped))

	header := p.at
	mismatch := func(fewerOrMore string) error {
		return p.fail("the hunk that starts on line %d has %s lines than its header says", header, fewerOrMore)
	}
	p.at++
	for oldAt, newAt := h.OldStart, h.NewStart; oldAt < h.OldEnd || newAt < h.NewEnd; {
		if p.done() {
			return mismatch("fewer")
		}
		sign, text := byte(' '), p.text.Line(p.at)
		// Editors and mail programs strip the space from an empty context line.
		if p.peek(0) != "" {
			sign, text = text[0], text[1:]
		}
		if !strings.ContainsRune(" +-", rune(sign)) {
			return mismatch("fewer")
		}
		text = strings.TrimSuffix(text, "\n")
		unended := strings.HasPrefix(p.peek(1), `\`)
		if !unended {
			text += "\n"
		}
		edit := textdiff.Edit{OldStart: oldAt, NewStart: newAt}
		if sign != '+' {
			before.WriteString(text)
			oldAt++
		}
		if sign != '-' {
			after.WriteString(text)
			newAt++
		}
		if oldAt > h.OldEnd || newAt > h.NewEnd {
			return mismatch("more")
		}
		if sign != ' ' {
			edit.OldEnd, edit.NewEnd = oldAt, newAt
			f.edits = appendEdit(f.edits, edit)
		}
		p.at++
		if unended {
			if text == "" || sign != '+' && oldAt < h.OldEnd || sign != '-' && newAt < h.NewEnd || strings.HasPrefix(p.peek(1), "@@") {
				return p.fail("%q is not at the end of a file", noNewline)
			}
			p.at++
		}
	}
	// "-- " opens the signature of a patch sent by mail.
	if next := p.peek(0); next != "" && strings.ContainsRune("+-", rune(next[0])) && strings.TrimSpace(next) != "--" && !p.atNames() ||
		strings.HasPrefix(next, " ") && strings.TrimSpace(next) != "" {
		return mismatch("more")
	}
	f.hunks = append(f.hunks, h)
	return nil
}

func parseHunkHeader(line string) (h textdiff.Edit, ok bool) {
	fields := strings.SplitN(line, " ", 5)
	if len(fields) < 4 || fields[0] != "@@" || !strings.HasPrefix(fields[3], "@@") {
		return h, false
	}
	parse := func(field, sign string) (start, end int, ok bool) {
		field, signed := strings.CutPrefix(field, sign)
		first, count, counted := strings.Cut(field, ",")
		if !counted {
			count = "1"
		}
		from, fromErr := strconv.ParseUint(first, 10, 30)
		n, countErr := strconv.ParseUint(count, 10, 30)
		start = int(from)
		if n > 0 {
			start--
		}
		return start, start + int(n), signed && fromErr == nil && countErr == nil && start >= 0
	}
	var newOK bool
	h.OldStart, h.OldEnd, ok = parse(fields[1], "-")
	h.NewStart, h.NewEnd, newOK = parse(fields[2], "+")
	return h, ok && newOK
}

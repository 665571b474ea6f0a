package diff

import (
	"cmp"
	"fmt"
	"strings"
)

// A side over maxPatchSide is written as a stub that has oversizedMarker in its header.
const (
	maxPatchSide    = 5 << 20
	oversizedMarker = "#plannotator-oversized-file"
	noNewline       = `\ No newline at end of file`
	devNull         = "/dev/null"
)

// Patch returns the set as a unified diff in git's format.
func (s *Set) Patch(ignoreSpace bool) string {
	out := &strings.Builder{}
	for _, f := range s.Files() {
		if f.Old.Exists() && f.New.Exists() && f.Old.Mode[:2] != f.New.Mode[:2] {
			// Git writes a file that became a link, or the reverse, as two files.
			Load(Entry{Path: f.PathOn(Old), Old: f.Old}).writePatch(out, false)
			Load(Entry{Path: f.Path, New: f.New}).writePatch(out, false)
			continue
		}
		f.writePatch(out, ignoreSpace)
	}
	return out.String()
}

func (f *File) writePatch(w *strings.Builder, ignoreSpace bool) {
	oldName, newName := QuotePath("a/"+f.PathOn(Old)), QuotePath("b/"+f.Path)
	fmt.Fprintf(w, "diff --git %s %s\n", oldName, newName)
	switch {
	case !f.Old.Exists():
		oldName = devNull
		fmt.Fprintf(w, "new file mode %s\n", f.New.Mode)
	case !f.New.Exists():
		newName = devNull
		fmt.Fprintf(w, "deleted file mode %s\n", f.Old.Mode)
	case f.Old.Mode != f.New.Mode:
		fmt.Fprintf(w, "old mode %s\nnew mode %s\n", f.Old.Mode, f.New.Mode)
	}
	if verb := map[Status]string{Renamed: "rename", Copied: "copy"}[f.Status()]; verb != "" {
		if f.Before.Hash == f.After.Hash {
			w.WriteString("similarity index 100%\n")
		}
		fmt.Fprintf(w, "%[1]s from %[2]s\n%[1]s to %[3]s\n", verb, QuotePath(f.OldPath), QuotePath(f.Path))
	}
	if f.Err == nil && f.Before.Hash == f.After.Hash {
		return
	}
	if oversized := max(f.Before.Size, f.After.Size) > maxPatchSide; oversized || !f.HasLines() {
		// Git takes a header with nothing but its first line for stray text.
		fmt.Fprintf(w, "index %s..%s\n", objectID(f.Old), objectID(f.New))
		if oversized {
			w.WriteString(oversizedMarker + "\n")
		}
		fmt.Fprintf(w, "Binary files %s and %s differ\n", oldName, newName)
		return
	}
	if len(f.Edits(ignoreSpace)) == 0 {
		return
	}
	fmt.Fprintf(w, "--- %s\n+++ %s\n", endName(oldName), endName(newName))
	blocks := f.Layout(Options{IgnoreSpace: ignoreSpace, exactContext: true}).blocks
	for start, i := 0, 0; i <= len(blocks); i++ {
		if i == len(blocks) || blocks[i].kind == Gap {
			f.writeHunk(w, blocks[start:i])
			start = i + 1
		}
	}
}

// objectID abbreviates a blob's ID if that is git's, and is otherwise all zeros.
func objectID(b Blob) string {
	if len(b.ID) < 40 {
		return "0000000"
	}
	return b.ID[:7]
}

// endName marks the end of a name that has a space, as patch programs expect.
func endName(name string) string {
	if strings.Contains(name, " ") {
		return name + "\t"
	}
	return name
}

func (f *File) writeHunk(w *strings.Builder, blocks []block) {
	if len(blocks) == 0 {
		return
	}
	first, last := blocks[0], blocks[len(blocks)-1]
	header := fmt.Sprintf("@@ -%s +%s @@ %s", hunkRange(first.OldStart, last.OldEnd), hunkRange(first.NewStart, last.NewEnd), f.old.Heading(first.OldStart+1))
	w.WriteString(strings.TrimSpace(header) + "\n")
	write := func(sign byte, lines string) {
		for line := range strings.Lines(lines) {
			w.WriteByte(sign)
			w.WriteString(line)
			if !strings.HasSuffix(line, "\n") {
				w.WriteString("\n" + noNewline + "\n")
			}
		}
	}
	for _, b := range blocks {
		sign := byte(' ')
		if b.kind == Change {
			write('-', f.old.Lines(b.OldStart+1, b.OldEnd))
			sign = '+'
		}
		write(sign, f.new.Lines(b.NewStart+1, b.NewEnd))
	}
}

func hunkRange(start, end int) string {
	switch end - start {
	case 0:
		return fmt.Sprintf("%d,0", start)
	case 1:
		return fmt.Sprint(end)
	}
	return fmt.Sprintf("%d,%d", start+1, end-start)
}

// QuotePath quotes a name as git does, if it has a quote, a backslash or a control character.
func QuotePath(name string) string {
	var quoted strings.Builder
	for _, c := range []byte(name) {
		if c >= ' ' && c != 0x7f && c != '"' && c != '\\' {
			quoted.WriteByte(c)
			continue
		}
		escapes := map[byte]string{'"': `\"`, '\\': `\\`, '\t': `\t`, '\n': `\n`, '\r': `\r`}
		quoted.WriteString(cmp.Or(escapes[c], fmt.Sprintf(`\%03o`, c)))
	}
	if quoted.Len() == len(name) {
		return name
	}
	return `"` + quoted.String() + `"`
}

package diff

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"
)

// Notes says in words what the file's rows cannot show, or why it has none.
func (f *File) Notes(ignoreSpace bool) []string {
	return slices.DeleteFunc([]string{f.Remark, f.modeNote(), f.contentNote(ignoreSpace)}, func(note string) bool { return note == "" })
}

func modeName(mode string) string {
	switch mode {
	case ModeExecutable:
		return "executable file"
	case ModeSymlink:
		return "symbolic link"
	case ModeSubmodule:
		return "submodule"
	}
	return "regular file"
}

func (f *File) modeNote() string {
	before, after := f.Old.Mode, f.New.Mode
	if f.Old.Exists() && f.New.Exists() && before != after {
		return fmt.Sprintf("Mode changed from %s (%s) to %s (%s).", before, modeName(before), after, modeName(after))
	}
	switch cmp.Or(after, before) {
	case ModeSymlink:
		return "Symbolic link. Its target is shown."
	case ModeSubmodule:
		return "Submodule. Its commit is shown."
	}
	return ""
}

func (f *File) contentNote(ignoreSpace bool) string {
	either := func(kind Kind) bool { return f.Before.Kind == kind || f.After.Kind == kind }
	switch status := f.Status(); {
	case f.Err != nil:
		return "Could not be read: " + f.Err.Error()
	case f.OldPath != "" && f.Before.Hash == f.After.Hash && (f.HasLines() || !f.Partial):
		return map[Status]string{Renamed: "Renamed", Copied: "Copied"}[status] + " with no change to its content."
	case either(Oversized) && f.Partial:
		return "Too large: the patch leaves its content out."
	case either(Oversized):
		return fmt.Sprintf("Too large to show%s. The limit is %s.", f.sizes(), formatSize(MaxSize))
	case either(UTF16):
		return fmt.Sprintf("UTF-16 text, which is not compared by line%s.", f.sizes())
	case either(Binary):
		return fmt.Sprintf("Binary file%s.", f.sizes())
	case len(f.edits) == 0 && status == Added:
		return "New empty file."
	case len(f.edits) == 0 && status == Deleted:
		return "Deleted an empty file."
	case len(f.edits) == 0:
		return ""
	case status != Deleted && !f.Partial && f.new.Len() == 0:
		return "Emptied. The file is still there."
	}
	if from, to := f.endingsChange(); from != "" {
		return fmt.Sprintf("Only the line endings changed, from %s to %s.", from, to)
	}
	if len(f.Edits(ignoreSpace)) == 0 {
		return "Only whitespace changed, and whitespace is hidden."
	}
	return ""
}

func (f *File) sizes() string {
	switch {
	case f.Partial:
		return ""
	case !f.Old.Exists():
		return ": " + formatSize(f.After.Size)
	case !f.New.Exists():
		return ": " + formatSize(f.Before.Size)
	}
	return fmt.Sprintf(": %s before, %s after", formatSize(f.Before.Size), formatSize(f.After.Size))
}

func formatSize(bytes int64) string {
	if bytes < 1024 {
		return fmt.Sprintf("%d B", bytes)
	}
	size, unit := float64(bytes)/1024, 0
	for ; size >= 1024 && unit < 3; unit++ {
		size /= 1024
	}
	return strings.TrimSuffix(fmt.Sprintf("%.1f", size), ".0") + " " + "KMGT"[unit:unit+1] + "iB"
}

// EndingName names a line ending as people know it.
func EndingName(ending string) string {
	if ending == "\r\n" {
		return "CRLF"
	}
	return "LF"
}

// endingsChange names the line endings before and after, if nothing else changed.
func (f *File) endingsChange() (from, to string) {
	if f.old.Len() != f.new.Len() {
		return "", ""
	}
	for n := 1; n <= f.old.Len(); n++ {
		before, oldEnding := CutEnding(f.old.Line(n))
		after, newEnding := CutEnding(f.new.Line(n))
		if before != after || (oldEnding == "") != (newEnding == "") {
			return "", ""
		}
		if oldEnding != newEnding {
			from, to = EndingName(oldEnding), EndingName(newEnding)
		}
	}
	return from, to
}

// IsGenerated reports whether a tool wrote the file: by the repository's word, else by its name
// or its opening lines.
func (f *File) IsGenerated() bool {
	if f.Generated != nil {
		if generated, known := f.Generated(); known {
			return generated
		}
	}
	name := path.Base(f.Path)
	switch name {
	case "go.sum", "go.work.sum", "npm-shrinkwrap.json", "Package.resolved", "packages.lock.json", ".terraform.lock.hcl":
		return true
	}
	for _, suffix := range []string{
		".lock", ".lockb", ".lockfile", "-lock.json", "-lock.yaml", ".min.js", ".min.css", ".js.map", ".css.map", ".pb.go", "_pb2.py",
	} {
		if strings.HasSuffix(name, suffix) {
			return true
		}
	}
	// A file that has only now gained the mark is shown, so that a mark cannot hide an edit.
	marked := func(t Text) bool {
		head := t.Lines(1, min(t.Len(), 5))
		return strings.Contains(head, "@generated") || strings.Contains(head, "Code generated") && strings.Contains(head, "DO NOT EDIT")
	}
	return (!f.Old.Exists() || marked(f.old)) && (!f.New.Exists() || marked(f.new))
}

// maxHeadingDistance is how far above a line its heading is looked for.
const maxHeadingDistance = 400

// Heading returns the nearest line above the given one that looks like the start of a definition.
func (t Text) Heading(line int) string {
	for n := min(line-1, t.Len()); n >= max(line-maxHeadingDistance, 1); n-- {
		text := t.Line(n)
		if c := text[0]; c == '_' || c == '$' || 'a' <= c|0x20 && c|0x20 <= 'z' {
			return strings.ToValidUTF8(strings.TrimSpace(text[:min(len(text), 80)]), "")
		}
	}
	return ""
}

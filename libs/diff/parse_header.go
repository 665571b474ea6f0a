package diff

import (
	"cmp"
	"path"
	"strconv"
	"strings"
)

// A header is what a patch says of a file before its hunks.
type header struct {
	// oldName and newName still have their prefixes; from and to, of a rename or copy, never do.
	oldName, newName string
	from, to         string
	oldMode, newMode string
	added, deleted   bool
	copied           bool
	// hasNames is set if there were "---" and "+++" lines, which hunks must follow.
	hasNames bool
	kind     Kind
	index    string
	remark   string
}

// header reads the header at the current line, or skips that line and returns nil.
func (p *parser) header() (*header, error) {
	h := &header{}
	line := p.peek(0)
	if names, ok := strings.CutPrefix(line, "diff --git "); ok {
		h.oldName, h.newName = splitNames(names, " ")
		for p.at++; h.readField(p.peek(0)); p.at++ {
		}
		if !p.atNames() && (strings.HasPrefix(p.peek(0), "--- ") || strings.HasPrefix(p.peek(0), "+++ ")) {
			return nil, p.fail(`expected a "---" line and then a "+++" line`)
		}
		saysWhatChanged := h.added || h.deleted || h.to != "" || h.oldMode != h.newMode || h.kind != Plain
		if next := p.peek(0); !saysWhatChanged && !p.atNames() && next != "" && !strings.HasPrefix(next, "diff ") {
			return nil, p.fail("%.60q is not a line of a file's header", next)
		}
	} else if !p.atNames() {
		p.at++
		return headerOfNotice(line), nil
	}
	if p.atNames() {
		h.hasNames = true
		oldName, oldMissing := cutTimestamp(p.peek(0)[4:])
		newName, newMissing := cutTimestamp(p.peek(1)[4:])
		if oldName != devNull {
			h.oldName = oldName
		}
		if newName != devNull {
			h.newName = newName
		}
		h.added = h.added || oldMissing && strings.HasPrefix(p.peek(2), "@@ -0,0 ")
		h.deleted = h.deleted || newMissing && strings.Contains(p.peek(2), " +0,0 @@")
		p.at += 2
	}
	if h.entry().Path == "" || h.added && h.deleted {
		return nil, p.fail("the header above names no file")
	}
	return h, nil
}

// headerOfNotice reads the lines by which a recursive diff reports files that it does not compare.
func headerOfNotice(line string) *header {
	if names, ok := strings.CutPrefix(line, "Binary files "); ok && strings.HasSuffix(names, " differ") {
		h := &header{kind: Binary}
		h.oldName, h.newName = splitNames(strings.TrimSuffix(names, " differ"), " and ")
		return h
	}
	if rest, ok := strings.CutPrefix(line, "Only in "); ok {
		if folder, name, ok := strings.Cut(rest, ": "); ok && !strings.Contains(folder, " ") {
			return &header{newName: path.Join(folder, name), remark: "Only on one side. The patch does not hold its content."}
		}
	}
	return nil
}

// readField takes in one line of git's extended header, and reports whether it was one.
func (h *header) readField(line string) bool {
	var value string
	is := func(key string) (ok bool) {
		value, ok = strings.CutPrefix(line, key)
		return ok
	}
	switch {
	case is("old mode "):
		h.oldMode = value
	case is("new mode "):
		h.newMode = value
	case is("new file mode "):
		h.added, h.newMode = true, value
	case is("deleted file mode "):
		h.deleted, h.oldMode = true, value
	case is("rename from "), is("copy from "):
		h.from, h.copied = unquote(value), line[0] == 'c'
	case is("rename to "), is("copy to "):
		h.to = unquote(value)
	case is("index "):
		var mode string
		h.index, mode, _ = strings.Cut(value, " ")
		h.oldMode, h.newMode = cmp.Or(h.oldMode, mode), cmp.Or(h.newMode, mode)
	case is(oversizedMarker):
		h.kind = Oversized
	case is("Binary files "), is("GIT binary patch"):
		h.kind = cmp.Or(h.kind, Binary)
	default:
		return is("similarity index ") || is("dissimilarity index ")
	}
	return true
}

func (h *header) entry() Entry {
	e := Entry{Path: h.to, OldPath: h.from, Copy: h.copied, Remark: h.remark}
	if e.Path == "" {
		e.Path = h.path()
	}
	if !h.added {
		e.Old.Mode = cmp.Or(h.oldMode, ModeFile)
	}
	if !h.deleted {
		e.New.Mode = cmp.Or(h.newMode, ModeFile)
	}
	return e
}

// path drops the first folder of the names where it only tells the two sides apart.
func (h *header) path() string {
	oldTop, oldRest, _ := strings.Cut(h.oldName, "/")
	newTop, newRest, _ := strings.Cut(h.newName, "/")
	switch {
	case h.oldName == "":
		return strings.TrimPrefix(h.newName, "b/")
	case h.newName == "":
		return strings.TrimPrefix(h.oldName, "a/")
	case newRest != "" && (oldRest == newRest && oldTop != newTop || oldTop == "a" && newTop == "b"):
		return newRest
	}
	return h.newName
}

// splitNames cuts two names apart at a separator that they may also contain. Unless the file was
// renamed, which other lines then say, the names end alike.
func splitNames(names, separator string) (oldName, newName string) {
	for at := 0; ; at++ {
		next := strings.Index(names[at:], separator)
		if next < 0 {
			return oldName, newName
		}
		at += next
		oldName, newName = unquote(names[:at]), unquote(names[at+len(separator):])
		_, oldRest, _ := strings.Cut(oldName, "/")
		_, newRest, _ := strings.Cut(newName, "/")
		if oldName == newName || oldRest != "" && oldRest == newRest {
			return oldName, newName
		}
	}
}

// cutTimestamp returns the name on a "---" or "+++" line, and whether the line says that the file
// is missing, which plain diff does by dating it to the epoch.
func cutTimestamp(field string) (name string, missing bool) {
	name, stamp, _ := strings.Cut(field, "\t")
	name = unquote(strings.TrimRight(name, " "))
	return name, name == devNull || strings.HasPrefix(stamp, "1970-01-01") || strings.HasPrefix(stamp, "1969-12-31")
}

func unquote(name string) string {
	if strings.HasPrefix(name, `"`) {
		if plain, err := strconv.Unquote(name); err == nil {
			return plain
		}
	}
	return name
}

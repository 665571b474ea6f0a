package markdown

import (
	"slices"
	"strconv"
	"strings"

	"plannotator/libs/textdiff"
)

// A textEdit says that a block's text [from, to) is new, and what stood there before.
type textEdit struct {
	from, to int
	removed  string
}

// wordEdits joins edits that only a space parts, since a changed phrase reads better than its words.
func wordEdits(before, after string) []textEdit {
	var edits []textEdit
	for _, e := range textdiff.Words(before, after) {
		edit := textEdit{e.NewStart, e.NewEnd, before[e.OldStart:e.OldEnd]}
		if last := len(edits) - 1; last >= 0 && after[edits[last].to:edit.from] == " " {
			edits[last].to, edits[last].removed = edit.to, edits[last].removed+" "+edit.removed
		} else {
			edits = append(edits, edit)
		}
	}
	return edits
}

// textsOf returns the text of each of a unit's blocks.
func (d *Document) textsOf(unit *node) []string {
	var texts []string
	for b := range d.blocksIn(unit.start, unit.end) {
		if b.unit == unit {
			texts = append(texts, b.text)
		}
	}
	return texts
}

func (r *renderer) counterpartOf(n *node) (counterpart, bool) {
	if r.comparison == nil {
		return counterpart{}, false
	}
	was, changed := r.comparison.changed[n]
	return was, changed
}

func changeAttribute(change int) string { return ` data-change="` + strconv.Itoa(change) + `"` }

func (r *renderer) changeAttribute(n *node) string {
	if was, changed := r.counterpartOf(n); changed {
		return changeAttribute(was.change)
	}
	return ""
}

// editsOf returns how a block's text changed, and its data-change attribute if it has one.
func (r *renderer) editsOf(b *block) ([]textEdit, string) {
	was, changed := r.counterpartOf(b.unit)
	if !changed {
		return nil, ""
	}
	var old string
	if was.old != nil {
		texts, cells := r.comparison.before.textsOf(was.old), r.blocks[b.unit]
		if i := slices.Index(cells, b); i == len(cells)-1 && i < len(texts) {
			old = strings.Join(texts[i:], " ")
		} else if i < len(texts) {
			old = texts[i]
		}
	}
	return wordEdits(old, b.text), changeAttribute(was.change)
}

// editedText writes text[from:to], which has no markup in it, and returns the edits still to come.
func (r *renderer) editedText(text string, from, to int, edits []textEdit) []textEdit {
	for from < to && len(edits) > 0 && edits[0].from < to {
		edit := &edits[0]
		start, end := max(edit.from, from), min(edit.to, to)
		r.text(text[from:start])
		r.deletion(edit.removed)
		r.insertion(text[start:end])
		edit.removed = ""
		if from = end; edit.to <= to {
			edits = edits[1:]
		}
	}
	r.text(text[from:to])
	return edits
}

func (r *renderer) insertion(text string) { r.marked("<ins>", text, "</ins>") }
func (r *renderer) deletion(text string)  { r.marked("<del data-chrome>", text, "</del>") }

func (r *renderer) marked(opener, text, closer string) {
	if text != "" {
		r.write(opener)
		r.text(text)
		r.write(closer)
	}
}

// hiddenChange shows the source of a unit whose change its rendered text would not reveal.
func (r *renderer) hiddenChange(unit *node, tag string) {
	was, changed := r.counterpartOf(unit)
	if !changed {
		return
	}
	var old string
	texts, source := r.textsOf(unit), r.markedSource(unit)
	if was.old != nil {
		before := r.comparison.before
		old = before.markedSource(was.old)
		if from, to, changed := r.comparison.settingChange(was.old, unit); changed {
			r.sourceChange(unit, tag, from, to)
			if old == source {
				return
			}
		}
		// The text shows the rest of the change, so only what its links point to is left to tell.
		if !slices.Equal(before.textsOf(was.old), texts) && sameShape(was.old, unit) {
			if old, source = targetsIn(old), targetsIn(source); old == source || source == "" || unit.kind.isVerbatim() {
				return
			}
		}
	} else if strings.TrimSpace(strings.Join(texts, "")) != "" || unit.kind == kindLine {
		return
	}
	r.sourceChange(unit, tag, old, source)
}

func (r *renderer) sourceChange(unit *node, tag, old, source string) {
	r.write("<", tag, ` class="source-change" data-chrome`)
	if unit.kind == kindHidden {
		r.write(r.changeAttribute(unit))
	}
	r.write(">")
	at := 0
	for _, edit := range wordEdits(old, source) {
		r.text(abridge(source[at:edit.from]))
		r.deletion(edit.removed)
		r.insertion(source[edit.from:edit.to])
		at = edit.to
	}
	r.text(abridge(source[at:]))
	r.write("</", tag, ">")
}

// abridge keeps only the ends of a long stretch that did not change.
func abridge(text string) string {
	const kept = 30
	if len(text) < 3*kept {
		return text
	}
	return text[:runeStart(text, kept)] + " … " + text[runeStart(text, len(text)-kept):]
}

func sameShape(old, unit *node) bool {
	if unit.kind == kindHeading {
		return old.number == unit.number
	}
	return old.kind == unit.kind && old.info == unit.info && old.has(flagDone) == unit.has(flagDone)
}

// targetsIn lists the targets of the inline links and images in source.
func targetsIn(source string) string {
	targets := strings.Split(source, "](")[1:]
	for i, rest := range targets {
		target, _, _ := strings.Cut(rest, ")")
		targets[i] = "→ " + target
	}
	return strings.Join(targets, "  ")
}

// removedBefore writes the blocks that stood before an offset, as a child that parent can hold.
func (r *renderer) removedBefore(parent *node, offset int) {
	if r.comparison == nil {
		return
	}
	gone, ok := r.comparison.removed[offset]
	if !ok {
		return
	}
	opener, closer := "<div", "</div>"
	switch parent.kind {
	case kindList:
		opener, closer = "<li", "</li>"
	case kindTable:
		r.write(`<tr data-chrome>`)
		opener, closer = `<td colspan="`+strconv.Itoa(len(parent.info))+`"`, "</td></tr>"
	}
	r.write(opener, ` class="removed" data-chrome`, changeAttribute(gone.change), ">")
	before, budget := r.comparison.before, 4*chunkWeight
	for i, unit := range gone.units {
		if budget < 0 {
			r.write("<p>and ", strconv.Itoa(len(gone.units)-i), " more removed blocks</p>")
			break
		}
		text := strings.Join(before.textsOf(unit), " · ")
		if strings.TrimSpace(text) == "" {
			text = before.markedSource(unit)
		}
		switch {
		case unit.kind.isVerbatim():
			r.write(`<del class="was-code">`)
		case unit.kind == kindHeading:
			r.write(`<del class="was-heading">`)
		default:
			r.write("<del>")
		}
		r.text(text)
		r.write("</del>")
		budget -= len(text) + elementWeight
	}
	r.write(closer)
}

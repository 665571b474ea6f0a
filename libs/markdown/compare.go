package markdown

import (
	"strings"
	"sync"

	"plannotator/libs/textdiff"
)

// A Change replaces the source bytes [OldStart, OldEnd) of the earlier document with [Start, End)
// of the later. It is one edited block, or a run of removed and added ones.
type Change struct {
	OldStart, OldEnd int
	Start, End       int
	Chunk            int // of the later document, where the change is first shown
}

// A Comparison shows a document with its changes from an earlier version. It is safe for concurrent use.
type Comparison struct {
	before, after *Document
	changes       []Change
	changed       map[*node]counterpart // by unit of after
	removed       map[int]removal       // by the offset in after that they stand before
	// The alignment of tables and the start of numbered lists, by their first unit.
	oldSettings, settings map[*node][]string
	lines                 func() (added, removed int)
}

// A counterpart is what a changed unit was before: nil if it is new.
type counterpart struct {
	change int
	old    *node
}

type removal struct {
	change int
	units  []*node
}

// Compare finds the blocks that differ. Their words are compared only when a chunk is rendered.
func Compare(before, after *Document) *Comparison {
	c := &Comparison{before: before, after: after, changes: []Change{}, changed: map[*node]counterpart{}, removed: map[int]removal{}}
	oldKeys, newKeys := before.unitKeys(), after.unitKeys()
	c.oldSettings, c.settings = before.settings(), after.settings()
	var previous textdiff.Edit
	for _, edit := range textdiff.Tokens(oldKeys, newKeys) {
		c.addSettingChanges(previous.OldEnd, previous.NewEnd, edit.OldStart-previous.OldEnd)
		previous = edit
		old, next := edit.OldStart, edit.NewStart
		for _, p := range pairUp(side{before.units, oldKeys, old, edit.OldEnd}, side{after.units, newKeys, next, edit.NewEnd}) {
			c.addReplacement(old, p.old, next, p.next)
			if !isRewrap(after.units[p.next], oldKeys[p.old], newKeys[p.next]) {
				c.addEdit(before.units[p.old], after.units[p.next])
			} else {
				c.addSettingChanges(p.old, p.next, 1)
			}
			old, next = p.old+1, p.next+1
		}
		c.addReplacement(old, edit.OldEnd, next, edit.NewEnd)
	}
	c.addSettingChanges(previous.OldEnd, previous.NewEnd, len(oldKeys)-previous.OldEnd)
	c.lines = sync.OnceValues(func() (added, removed int) {
		for _, edit := range textdiff.Tokens(textdiff.SplitLines(before.source), textdiff.SplitLines(after.source)) {
			added, removed = added+edit.NewEnd-edit.NewStart, removed+edit.OldEnd-edit.OldStart
		}
		return added, removed
	})
	return c
}

// Changes returns the changes in order. A changed element's data-change is an index into them.
func (c *Comparison) Changes() []Change { return c.changes }

// Lines counts the source lines that were added and removed.
func (c *Comparison) Lines() (added, removed int) { return c.lines() }

// HTML returns a chunk of the later document with its changes marked. What was removed is
// chrome, so every Point means the same as in the document's own HTML.
func (c *Comparison) HTML(chunk int) string {
	if chunk < 0 || chunk >= len(c.after.chunks) || len(c.changes) == 0 {
		return c.after.HTML(chunk)
	}
	return c.after.render(chunk, c)
}

func (d *Document) unitKeys() []string {
	keys := make([]string, len(d.units))
	for i, unit := range d.units {
		keys[i] = d.markedSource(unit)
	}
	return keys
}

// markedSource returns a unit's source with the markers that shape it, but no list number:
// inserting one item does not change those after it.
func (d *Document) markedSource(unit *node) string {
	const longestMarkers = 200
	if unit.has(flagContinued) || unit.kind == kindLine {
		return d.source[unit.start:unit.end]
	}
	floor := max(unit.start-longestMarkers, 0)
	start := floor + lineStart(d.source[floor:], unit.start-floor)
	if unit.kind == kindDescription {
		start = unit.start
	}
	source := strings.TrimRight(d.source[runeStart(d.source, start):unit.end], "\n")
	if numbered := strings.TrimLeft(source, " "); len(source)-len(strings.TrimLeft(numbered, digits)) < unit.start-start {
		source = strings.TrimLeft(numbered, digits)
	}
	switch {
	case unit.kind == kindHeading && !strings.Contains(d.source[start:unit.start], "#"):
		return strings.Repeat("#", unit.number) + " " + source
	case unit.kind == kindParagraph && unit.info != "":
		return ":::" + unit.info + "\n" + source
	case unit.kind == kindCode && unit.info != "":
		return "```" + unit.info + "\n" + source
	}
	return source
}

// isRewrap reports whether only the spacing of running text differs.
func isRewrap(unit *node, before, after string) bool {
	words := func(s string) string { return strings.Join(strings.Fields(s), " ") }
	indent := func(s string) int { return len(s) - len(strings.TrimLeft(s, " \t")) }
	return unit.kind.hasInlines() && indent(before) == indent(after) && words(before) == words(after)
}

func (c *Comparison) addEdit(old, unit *node) {
	c.changed[unit] = counterpart{len(c.changes), old}
	change := Change{old.start, old.end, unit.start, unit.end, c.after.ChunkAt(unit.start)}
	if unit.kind.isVerbatim() {
		// In code, only the lines from the first difference to the last count as changed.
		oldLines, lines := textdiff.SplitLines(c.before.source[old.start:old.end]), textdiff.SplitLines(c.after.source[unit.start:unit.end])
		for ; len(oldLines) > 0 && len(lines) > 0 && oldLines[0] == lines[0]; oldLines, lines = oldLines[1:], lines[1:] {
			change.OldStart, change.Start = change.OldStart+len(lines[0]), change.Start+len(lines[0])
		}
		for i, j := len(oldLines)-1, len(lines)-1; i >= 0 && j >= 0 && oldLines[i] == lines[j]; i, j = i-1, j-1 {
			change.OldEnd, change.End = change.OldEnd-len(lines[j]), change.End-len(lines[j])
		}
	}
	c.changes = append(c.changes, change)
}

// addReplacement records that the units [oldFrom, oldTo) gave way to [from, to).
func (c *Comparison) addReplacement(oldFrom, oldTo, from, to int) {
	if oldFrom == oldTo && from == to {
		return
	}
	// A new section is a change of its own, whatever was removed or added just before it.
	if oldFrom == oldTo || c.before.units[oldFrom].kind != kindHeading {
		for heading := from; heading < to; heading++ {
			if c.after.units[heading].kind == kindHeading && (heading > from || oldFrom < oldTo) {
				c.addRun(oldFrom, oldTo, from, heading)
				oldFrom, from = oldTo, heading
			}
		}
	}
	c.addRun(oldFrom, oldTo, from, to)
}

func (c *Comparison) addRun(oldFrom, oldTo, from, to int) {
	var change Change
	change.OldStart, change.OldEnd = c.before.extent(oldFrom, oldTo)
	change.Start, change.End = c.after.extent(from, to)
	change.Chunk = c.after.ChunkAt(change.Start)
	if oldFrom < oldTo {
		c.removed[change.Start] = removal{len(c.changes), c.before.units[oldFrom:oldTo]}
	}
	for _, unit := range c.after.units[from:to] {
		c.changed[unit] = counterpart{change: len(c.changes)}
	}
	c.changes = append(c.changes, change)
}

// extent returns the source bytes of the units [from, to), or the place where they would be.
func (d *Document) extent(from, to int) (start, end int) {
	switch {
	case from == len(d.units):
		return len(d.source), len(d.source)
	case from == to:
		return d.units[from].start, d.units[from].start
	}
	return d.units[from].start, d.units[to-1].end
}

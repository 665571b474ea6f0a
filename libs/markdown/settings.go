package markdown

import (
	"fmt"
	"strings"
)

// settingOf describes what a table or list sets outside the text of its leaves.
func settingOf(n *node) string {
	if n.kind == kindList && n.has(flagOrdered) {
		return fmt.Sprint("numbered from ", n.children[0].number)
	}
	if n.kind != kindTable {
		return ""
	}
	var columns []string
	for i, alignment := range n.info {
		switch alignment {
		case 'c':
			columns = append(columns, fmt.Sprintf("column %d centred", i+1))
		case 'r':
			columns = append(columns, fmt.Sprintf("column %d right", i+1))
		}
	}
	if len(columns) == 0 {
		columns = []string{"all left"}
	}
	return "alignment: " + strings.Join(columns, ", ")
}

// settings maps the first leaf of each table and numbered list to their settings, innermost first.
func (d *Document) settings() map[*node][]string {
	settings := map[*node][]string{}
	var walk func(n *node) (first *node)
	walk = func(n *node) *node {
		if len(n.children) == 0 {
			return n
		}
		first := walk(n.children[0])
		for _, child := range n.children[1:] {
			walk(child)
		}
		if setting := settingOf(n); setting != "" {
			settings[first] = append(settings[first], setting)
		}
		return first
	}
	walk(d.root)
	return settings
}

// settingChange returns the settings of two leaves, if both lead a table or list and they differ.
// An item that merely became the first is no change: the one that was removed before it is.
func (c *Comparison) settingChange(old, unit *node) (before, after string, changed bool) {
	was, is := c.oldSettings[old], c.settings[unit]
	shared := min(len(was), len(is))
	before, after = strings.Join(was[:shared], "; "), strings.Join(is[:shared], "; ")
	return before, after, before != after
}

// addSettingChanges looks at n units whose text is the same, from the indices old and next.
func (c *Comparison) addSettingChanges(old, next, n int) {
	for i := range n {
		if _, _, changed := c.settingChange(c.before.units[old+i], c.after.units[next+i]); changed {
			c.addEdit(c.before.units[old+i], c.after.units[next+i])
		}
	}
}

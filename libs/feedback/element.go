package feedback

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"plannotator/libs/annotation"
	"plannotator/libs/pick"
)

// elementHeading names the element that a comment is about. It is "" for a comment on text.
func elementHeading(a annotation.Placed) string {
	p, ok := pick.Of(a.Annotation)
	if !ok || p.Quote != nil {
		return ""
	}
	e := p.Elements[0]
	if e.Text != "" {
		return `Feedback on: "` + OneLine(e.Text, 120) + `"`
	}
	if e.Name != "" {
		return fmt.Sprintf(`Feedback on the <%s> element — "%s"`, e.Tag, OneLine(e.Name, 120))
	}
	return fmt.Sprintf("Feedback on the <%s> element", e.Tag)
}

// elements describes what a comment points at in a web page. Text that has a line in the file needs no more.
func elements(a annotation.Placed) string {
	p, ok := pick.Of(a.Annotation)
	if !ok || a.Place == nil || p.Quote != nil && a.Place.StartLine > 0 {
		return ""
	}
	first := p.Elements[0]
	origin := source(first)
	if first.Line > 0 && a.Anchor.Start == a.Anchor.End && linesHold(a) {
		origin = fmt.Sprintf("made by a script, inside the element at line %d", first.Line)
	}
	var list strings.Builder
	for _, fact := range [][2]string{
		{"selector", code(first.Selector)}, {"path", code(first.Path)}, {"role", code(first.Role)}, {"name", quoted(first.Name)},
		{"attrs", code(first.Attrs)}, {"text", quoted(first.Text)}, {"box", code(first.Box)}, {"near", quoted(first.Near)}, {"source", origin},
	} {
		if fact[1] != "" {
			fmt.Fprintf(&list, "- **%s**: %s\n", fact[0], fact[1])
		}
	}
	return Join(Fence("html", first.Outline), list.String(), moreElements(p.Elements[1:], linesHold(a)))
}

// linesHold reports whether the file is as it was when the elements were picked.
func linesHold(a annotation.Placed) bool {
	at, _ := a.Place.At.(pick.At)
	return at.Revision == a.Anchor.Revision && a.Follows == ""
}

func moreElements(more []pick.Element, withLines bool) string {
	if len(more) == 0 {
		return ""
	}
	list := fmt.Sprintf("**Also applies to %d more elements:**", len(more))
	if len(more) == 1 {
		list = "**Also applies to 1 more element:**"
	}
	for _, e := range more {
		where := source(e)
		if e.Stamp != nil && withLines {
			where = fmt.Sprintf("line %d", e.Line)
		}
		facts := []string{code(e.Selector), quoted(OneLine(cmp.Or(e.Text, e.Name), 120)), parenthesized(where)}
		list += "\n- " + strings.Join(slices.DeleteFunc(facts, func(fact string) bool { return fact == "" }), " ")
	}
	return list
}

func source(e pick.Element) string {
	if e.Source != "" && e.Component != "" {
		return code(e.Source) + ", in " + code(e.Component)
	}
	return code(cmp.Or(e.Source, e.Component))
}

func route(a annotation.Placed) string {
	p, _ := pick.Of(a.Annotation)
	return strings.ReplaceAll(p.Route, " ", "%20")
}

// groupByRoute brings together the comments on each page of an app, in the order in which the pages were first commented on.
func groupByRoute(comments []annotation.Placed) {
	rank, ranks := map[string]int{"": 0}, map[string]int{}
	for _, a := range comments {
		page := route(a)
		if _, known := rank[page]; !known {
			rank[page] = len(rank)
		}
		ranks[a.ID] = rank[page]
	}
	slices.SortStableFunc(comments, func(a, b annotation.Placed) int { return cmp.Compare(ranks[a.ID], ranks[b.ID]) })
}

// code puts one line of text in a code span that it cannot close.
func code(text string) string {
	ticks := "`"
	for strings.Contains(text, ticks) {
		ticks += "`"
	}
	switch {
	case text == "":
		return ""
	case len(ticks) > 1:
		text = " " + text + " "
	}
	return ticks + text + ticks
}

func quoted(text string) string {
	if text == "" {
		return ""
	}
	return `"` + text + `"`
}

// Package diagram finds where a drawn part of a Mermaid or Graphviz diagram is written in its source.
package diagram

import (
	"cmp"
	"encoding/json"
	"slices"
	"strings"
)

// A Part is a node, an edge or a cluster, as the page reads it off the drawing.
type Part struct {
	Family string `json:"family"` // "graphviz", or Mermaid's name for the type of diagram
	Kind   string `json:"kind"`   // "node", "edge" or "cluster"
	ID     string `json:"id"`
	From   string `json:"from"`
	To     string `json:"to"`
	Label  string `json:"label"`
	// Nth counts the edges before this one that have the same ends.
	Nth int `json:"nth"`
}

// PartOf returns the part that an annotation with this Detail is about.
func PartOf(detail map[string]any) (part Part, ok bool) {
	if detail["diagram"] == nil {
		return part, false
	}
	raw, _ := json.Marshal(detail["diagram"]) // it came from JSON
	err := json.Unmarshal(raw, &part)
	return part, err == nil && slices.Contains([]string{"node", "edge", "cluster"}, part.Kind)
}

// Reference is the part's id, or the ends of an edge.
func (p Part) Reference() string {
	if p.From != "" {
		return p.From + " → " + p.To
	}
	return p.ID
}

// Name is what the reviewer saw written on the part or, if nothing, its reference.
func (p Part) Name() string { return cmp.Or(p.Label, p.Reference()) }

type extent struct{ start, end int }

// Locate returns the bytes of source that define the part.
func (p Part) Locate(source string) (start, end int, ok bool) {
	find := findInMermaid
	if p.Family == "graphviz" {
		find = findInGraphviz
	}
	if found := find(source, p); len(found) > 0 {
		chosen := found[min(max(p.Nth, 0), len(found)-1)]
		return chosen.start, chosen.end, true
	}
	// A note or a slice has no id of its own in the source, nor has a block that is drawn as "loop [daily]".
	_, condition, _ := strings.Cut(p.Label, "[")
	condition, _, _ = strings.Cut(condition, "]")
	for _, text := range []string{p.Label, condition} {
		if at := strings.Index(source, text); at >= 0 && text != "" {
			return at, at + len(text), true
		}
	}
	return 0, 0, false
}

package diagram

import (
	"strings"
	"testing"
)

const flowchart = `---
title: B and C
---
flowchart LR
  %% B is next
  A[Take B] -->|to C| B
  B[Pay] --> C & D
  subgraph back [Back end]
    C[(Store)]
  end
  A -- try C --> D-1 --> D
  A --> B
  style E fill:#fff
  E("a ] b") -.-> A`

const graph = `digraph b {
  /* a -> b */ label = b
  a -> b [label="c"]
  b [label=<<b>Pay</b>>]
  subgraph cluster_x { c; "two words" }
  a:p:n -> { c d } -> e
  a -> b // again
  "two words" -> é
}`

func TestLocate(t *testing.T) {
	node := func(id string) Part { return Part{Kind: "node", ID: id} }
	edge := func(from, to string, nth int) Part { return Part{Kind: "edge", From: from, To: to, Nth: nth} }
	const sequence = "sequenceDiagram\n  A->>B: tell C\n  participant C as Carl\n  B-xC: no\n  A->>+B: again\n  Note over A: thinks"
	tests := []struct {
		name, family, source string
		part                 Part
		line                 int
		text                 string
	}{
		{"a node is where it gets its shape", "flowchart", flowchart, node("B"), 7, "B[Pay]"},
		{"a doubled shape", "flowchart", flowchart, node("C"), 9, "C[(Store)]"},
		{"a node without a shape is where it is first used", "flowchart", flowchart, node("D"), 7, "D"},
		{"a style is not a definition", "flowchart", flowchart, node("E"), 14, `E("a ] b")`},
		{"a subgraph", "flowchart", flowchart, Part{Kind: "cluster", ID: "back"}, 8, "back"},
		{"an edge", "flowchart", flowchart, edge("A", "B", 0), 6, "A[Take B] -->|to C| B"},
		{"its twin", "flowchart", flowchart, edge("A", "B", 1), 12, "A --> B"},
		{"one of several heads", "flowchart", flowchart, edge("B", "D", 0), 7, "B[Pay] --> C & D"},
		{"an edge with its text inside", "flowchart", flowchart, edge("A", "D-1", 0), 11, "A -- try C --> D-1"},
		{"a link of a chain", "flowchart", flowchart, edge("D-1", "D", 0), 11, "D-1 --> D"},
		{"an id that looks like an arrow", "flowchart", "graph LR\n  B-x e1@--> C", edge("B-x", "C", 0), 2, "B-x e1@--> C"},
		{"a loop", "sequence", "sequenceDiagram\n  loop daily\n  end", Part{Kind: "cluster", ID: "f:loop#1", Label: "loop [daily]"}, 2, "daily"},
		{"a participant", "sequence", sequence, node("C"), 3, "C"},
		{"a lost message", "sequence", sequence, edge("B", "C", 0), 4, "B-xC: no"},
		{"a second message", "sequence", sequence, edge("A", "B", 1), 5, "A->>+B: again"},
		{"a note", "sequence", sequence, Part{Kind: "node", ID: "note:1", Label: "thinks"}, 6, "thinks"},
		{"a start state", "stateDiagram", "stateDiagram-v2\n  Idle --> [*]\n  [*] --> Idle", edge("[*]", "Idle", 0), 3, "[*] --> Idle"},
		{"a relation", "er", "erDiagram\n  A ||--o{ B-C : has\n  A {\n  }", edge("A", "B-C", 0), 2, "A ||--o{ B-C : has"},
		{"an entity", "er", "erDiagram\n  A ||--o{ B-C : has\n  A {\n  }", node("A"), 3, "A"},
		{"a graph's node is where it gets attributes", "graphviz", graph, node("b"), 4, "b [label=<<b>Pay</b>>]"},
		{"a label is not a node", "graphviz", graph, node("c"), 5, "c"},
		{"a quoted id", "graphviz", graph, edge("two words", "é", 0), 8, `"two words" -> é`},
		{"a cluster", "graphviz", graph, Part{Kind: "cluster", ID: "cluster_x"}, 5, "subgraph cluster_x"},
		{"a comment is not an edge", "graphviz", graph, edge("a", "b", 0), 3, `a -> b [label="c"]`},
		{"a graph's second edge", "graphviz", graph, edge("a", "b", 1), 7, "a -> b"},
		{"from a port to a group", "graphviz", graph, edge("a:n", "d", 0), 6, "a:p:n -> { c d }"},
		{"from a group", "graphviz", graph, edge("d", "e", 0), 6, "{ c d } -> e"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			tt.part.Family = tt.family
			start, end, ok := tt.part.Locate(tt.source)
			if line := 1 + strings.Count(tt.source[:start], "\n"); !ok || line != tt.line || tt.source[start:end] != tt.text {
				t.Errorf("got %q on line %d, want %q on line %d", tt.source[start:end], line, tt.text, tt.line)
			}
		})
	}
}

func FuzzLocateStaysInTheSource(f *testing.F) {
	f.Add(flowchart, "flowchart", "A", "B")
	f.Add(graph, "graphviz", "a", "b")
	f.Add("{ -> \xff <", "graphviz", "", "")
	f.Fuzz(func(t *testing.T, source, family, from, to string) {
		for _, kind := range []string{"node", "edge", "cluster"} {
			part := Part{Family: family, Kind: kind, ID: from, From: from, To: to}
			if start, end, ok := part.Locate(source); ok && (start < 0 || start > end || end > len(source)) {
				t.Errorf("%s at [%d, %d) of %d bytes", kind, start, end, len(source))
			}
		}
	})
}

package diagram

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

type token struct {
	extent
	text string // of an id, without its quotes
	isID bool
}

func (t token) is(symbol string) bool { return !t.isID && t.text == symbol }

func (t token) isEdge() bool { return t.is("->") || t.is("--") }

var dotToken = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(?s)^(?:/\*.*?\*/|(?://|#)[^\n]*|\s+|->|--|("(?:[^"\\]|\\.)*"|-?[\w.\x{80}-\x{10FFFF}]+)|.)`)
})

func tokenize(source string) (tokens []token) {
	for at := 0; at < len(source); {
		match := dotToken().FindStringSubmatchIndex(source[at:])
		t := token{extent{at, at + match[1]}, source[at : at+match[1]], match[2] >= 0}
		switch {
		case t.text == "<":
			t.end = endOfHTML(source, at)
			t.text, t.isID = strings.TrimSuffix(source[at+1:t.end], ">"), true
		case t.isID && t.text[0] == '"':
			t.text = strings.ReplaceAll(t.text[1:len(t.text)-1], `\"`, `"`)
		case t.isID && strings.EqualFold(t.text, "subgraph"):
			t.text, t.isID = "subgraph", false
		}
		if at = t.end; t.isID || t.isEdge() || t.is("subgraph") || len(t.text) == 1 && strings.ContainsAny(t.text, "{}[]=:;") {
			tokens = append(tokens, t)
		}
	}
	return tokens
}

func endOfHTML(source string, start int) int {
	depth := 0
	for at := start; at < len(source); at++ {
		switch source[at] {
		case '<':
			depth++
		case '>':
			if depth--; depth == 0 {
				return at + 1
			}
		}
	}
	return len(source)
}

// withoutAttributes drops ports and attributes. A list of attributes becomes part of the token before it.
func withoutAttributes(tokens []token) (kept []token, hasList map[int]bool) {
	hasList = map[int]bool{}
	for i := 0; i < len(tokens); i++ {
		switch t := tokens[i]; {
		case t.is("[") && len(kept) > 0:
			for i < len(tokens)-1 && !tokens[i].is("]") {
				i++
			}
			kept[len(kept)-1].end, hasList[len(kept)-1] = tokens[i].end, true
		case t.is(":"):
			i++
		case i+1 < len(tokens) && tokens[i+1].is("="):
			i += 2
		default:
			kept = append(kept, t)
		}
	}
	return kept, hasList
}

// findInGraphviz returns the places of a part, best first, or for an edge in the order of the source.
func findInGraphviz(source string, p Part) (found []extent) {
	tokens, hasList := withoutAttributes(tokenize(source))
	body := slices.IndexFunc(tokens, func(t token) bool { return t.is("{") })
	for i := body + 1; body >= 0 && i < len(tokens)-1; i++ {
		t, before := tokens[i], tokens[i-1]
		switch {
		case p.Kind == "edge" && t.isEdge():
			tails, heads := operand(tokens, i-1, -1), operand(tokens, i+1, 1)
			if names(tails, p.From) && names(heads, p.To) || t.is("--") && names(tails, p.To) && names(heads, p.From) {
				found = append(found, extent{tails[0].start, heads[len(heads)-1].end})
			}
		case !t.isID || t.text != p.ID || p.Kind == "edge":
		case before.is("subgraph"):
			if p.Kind == "cluster" {
				return []extent{{before.start, t.end}}
			}
		case p.Kind == "node" && hasList[i] && !before.isEdge():
			return []extent{t.extent}
		case p.Kind == "node":
			found = append(found, t.extent)
		}
	}
	return found
}

// operand returns the node or the braced group that begins at i and extends in this direction.
func operand(tokens []token, i, direction int) []token {
	depth, at := 0, i
	for ; at >= 0 && at < len(tokens); at += direction {
		switch t := tokens[at]; {
		case t.is("{"):
			depth += direction
		case t.is("}"):
			depth -= direction
		case direction > 0 && (t.is("subgraph") || tokens[at-1].is("subgraph")):
			continue
		}
		if depth <= 0 {
			return tokens[min(i, at) : max(i, at)+1]
		}
	}
	return nil
}

// names reports whether tokens name the node at this end of an edge, which is drawn with its port.
func names(tokens []token, end string) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.isID && (t.text == end || strings.HasPrefix(end, t.text+":")) })
}

package diagram

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"
)

type mermaidSyntax struct {
	// The first group of each of these is text in which no id is looked for.
	ignored, shape, flowchartText, caption *regexp.Regexp
	arrow, declaration                     *regexp.Regexp
}

var mermaid = sync.OnceValue(func() mermaidSyntax {
	return mermaidSyntax{
		ignored:       regexp.MustCompile(`(?m)(\A\s*---\n(?s:.*?)\n---|%%.*|"[^"]*"|^[ \t>]*(?:style|classDef|linkStyle|click|title|accTitle|accDescr|direction)[ \t:].*)`),
		shape:         regexp.MustCompile(`[\[({]+([^\[\](){}\n*][^\[\](){}\n]*)[\])}]`),
		flowchartText: regexp.MustCompile(`(?m)(\|[^|\n]*\||^[ \t>]*class .*)|[^-=.](?:--|==|-\.)( [^\n]*? )(?:--|==|\.-)`),
		caption:       regexp.MustCompile(`(?m)(:::\w+)|(:.*)`),
		arrow:         regexp.MustCompile(`(?:[-=.~]{2,}(?:[xo]\b)?[ >]*)+|-+>+`),
		declaration:   regexp.MustCompile(`^[\s>]*(?:create\s+)?(?:participant|actor|state|class|subgraph|namespace)\s+(?:as\s+)?$`),
	}
})

// findInMermaid returns the places of a part, best first, or for an edge in the order of the source.
func findInMermaid(source string, p Part) []extent {
	syntax := mermaid()
	labels := syntax.caption
	if strings.HasPrefix(p.Family, "flowchart") {
		labels = syntax.flowchartText
	}
	code := blank(blank(blank(source, syntax.ignored), syntax.shape), labels)
	if p.Kind != "edge" {
		return findMermaidNode(code, p)
	}
	if found := findMermaidEdges(source, code, p.Family, p.From, p.To); found != nil {
		return found
	}
	return findMermaidEdges(source, code, p.Family, p.To, p.From)
}

// blank puts spaces in place of what the pattern's groups match.
func blank(source string, pattern *regexp.Regexp) string {
	code := []byte(source)
	for _, match := range pattern.FindAllStringSubmatchIndex(source, -1) {
		for group := range slices.Chunk(match[2:], 2) {
			for at := group[0]; at < group[1]; at++ {
				if code[at] != '\n' {
					code[at] = ' '
				}
			}
		}
	}
	return string(code)
}

func findMermaidNode(code string, p Part) (found []extent) {
	for _, place := range occurrences(code, p.ID) {
		before := code[strings.LastIndexByte(code[:place.start], '\n')+1 : place.start]
		rest, _, _ := strings.Cut(code[place.end:], "\n")
		if shape := strings.TrimLeft(rest, "@[({>"); len(shape) < len(rest) {
			place.end += len(rest) - len(strings.TrimLeft(strings.TrimLeft(shape, " "), "])}"))
			return []extent{place}
		}
		if mermaid().declaration.MatchString(before) || p.Family == "er" && strings.HasPrefix(strings.TrimSpace(rest), "{") {
			return []extent{place}
		}
		found = append(found, place)
	}
	return found
}

func findMermaidEdges(source, code, family, from, to string) (found []extent) {
	arrow := mermaid().arrow
	if family == "sequence" {
		arrow = sequenceArrow()
	}
	start := 0
	for statement := range strings.FieldsFuncSeq(code, func(r rune) bool { return r == '\n' || r == ';' }) {
		start += strings.Index(code[start:], statement)
		arrows := arrow.FindAllStringIndex(statement, -1)
		bounds := slices.Concat([][]int{{0, 0}}, arrows, [][]int{{len(statement), 0}})
		for i, between := range arrows {
			left, right := bounds[i][1], bounds[i+2][0]
			tails, heads := occurrences(statement[left:between[0]], from), occurrences(statement[between[1]:right], to)
			if len(tails) > 0 && len(heads) > 0 {
				found = append(found, extent{start + left + tails[0].start, start + len(strings.TrimRight(source[start:start+right], " "))})
			}
		}
		start += len(statement)
	}
	return found
}

var sequenceArrow = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`--?(?:>>?|[x)])`) })

// occurrences returns where id stands as a whole. An id may have single hyphens in it.
func occurrences(code, id string) (found []extent) {
	for at := 0; id != ""; at++ {
		next := strings.Index(code[at:], id)
		if next < 0 {
			break
		}
		at += next
		before, _ := utf8.DecodeLastRuneInString(strings.TrimSuffix(code[:at], "-"))
		after, _ := utf8.DecodeRuneInString(strings.TrimPrefix(code[at+len(id):], "-"))
		if !inID(before) && !inID(after) {
			found = append(found, extent{at, at + len(id)})
		}
	}
	return found
}

func inID(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsDigit(r) }

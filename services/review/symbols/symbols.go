// Package symbols tells the definitions of a name from its uses, by the look of each line.
// It knows the usual forms of most languages and parses none.
package symbols

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"plannotator/services/review/source"
)

// MaxHits is how many lines a lookup considers.
const MaxHits = 1000

const maxExcerpt = 200

// A Result is the lines that hold a name, the nearest first.
type Result struct {
	Definitions []source.Hit `json:"definitions"`
	References  []source.Hit `json:"references"`
	// Capped is set if there may be more.
	Capped bool `json:"capped"`
}

// Valid reports whether name is one identifier.
func Valid(name string) bool {
	return name != "" && len(name) <= 200 && !strings.ContainsFunc(name, func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("_$-", r)
	})
}

// definitionForms are patterns in which NAME is being defined.
var definitionForms = []string{
	`\b(func|function\*?|def|fn|fun|sub|class|struct|enum|union|trait|interface|protocol|type|typedef|module|namespace|object|record|macro_rules!)\s+NAME`,
	`\b(const|let|let mut|var|val|static)\s+NAME`,
	`\bfunc\s*\([^)]*\)\s*NAME`,
	`#\s*define\s+NAME`,
	`^\s*(\w+\s*,\s*)*NAME(\s*,\s*\w+)*\s*:=`,
	`^NAME\s*(:[^=]+)?=[^=]`,
	// A method, or a function in the C family.
	`^\s*([\w<>\[\],*&:~]+\s+)*[*&]?(\w+::)?NAME\s*\([^;()]*\)[\w\s:<>\[\],|]*\{\s*$`,
}

// Sort divides the hits for a name that was looked up from the file near.
func Sort(name, near string, hits []source.Hit) Result {
	pattern := strings.ReplaceAll(strings.Join(definitionForms, "|"), "NAME", regexp.QuoteMeta(name)+`\b`)
	defines := regexp.MustCompile(pattern)
	notDefinition := regexp.MustCompile(`^\s*(//|\*|# |--|(if|for|while|switch|return|else)\b[^:]*$)`)
	distance := func(hit source.Hit) int {
		return slices.Index([]bool{hit.Path == near, path.Dir(hit.Path) == path.Dir(near), path.Ext(hit.Path) == path.Ext(near), true}, true)
	}
	slices.SortStableFunc(hits, func(a, b source.Hit) int { return cmp.Compare(distance(a), distance(b)) })

	result := Result{Definitions: []source.Hit{}, References: []source.Hit{}, Capped: len(hits) >= MaxHits}
	for _, hit := range hits {
		line := hit.Text[:min(len(hit.Text), 5*maxExcerpt)]
		hit.Text = strings.ToValidUTF8(strings.TrimSpace(line[:min(len(line), maxExcerpt)]), "")
		if defines.MatchString(line) && !notDefinition.MatchString(line) {
			result.Definitions = append(result.Definitions, hit)
		} else {
			result.References = append(result.References, hit)
		}
	}
	return result
}

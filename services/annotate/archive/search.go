package archive

import (
	"os"
	"slices"
	"strings"
	"time"

	"github.com/sourcegraph/conc/iter"
)

// A listing is the folder as it was at one time, and the last search of it.
// The texts are not kept: they would outweigh the rest of the program.
type listing struct {
	modified time.Time
	plans    []entry

	words   []string
	matches []entry
}

// search returns the plans of this status, if given, whose name or text has every word of the query.
func (a *Archive) search(query, status string) ([]entry, error) {
	a.mu.Lock()
	defer a.mu.Unlock()
	l := &a.listing
	if info, err := os.Stat(a.folder); err != nil || !info.ModTime().Equal(l.modified) {
		plans, err := list(a.folder)
		if err != nil {
			return nil, err
		}
		if *l = (listing{plans: plans, matches: plans}); info != nil {
			l.modified = info.ModTime()
		}
	}
	if words := wordsOf(query); !slices.Equal(words, l.words) {
		candidates := l.plans
		if hasAll(strings.Join(words, "\n"), l.words) { // typing on can only narrow the result
			candidates = l.matches
		}
		l.words, l.matches = words, a.matching(candidates, words)
	}
	return slices.DeleteFunc(slices.Clone(l.matches), func(e entry) bool { return status != "" && e.Status != status }), nil
}

func (a *Archive) matching(plans []entry, words []string) []entry {
	if len(words) == 0 {
		return plans
	}
	return slices.DeleteFunc(iter.Map(plans, func(e *entry) entry {
		text, _ := read(a.folder, e.Filename) // one that cannot be read is still found by its name
		if hasAll(strings.ToLower(e.Title+" "+e.Date+"\n"+text), words) {
			return *e
		}
		return entry{}
	}), func(e entry) bool { return e.Filename == "" })
}

// wordsOf splits a query into lowercase words. Quotation marks keep a phrase together.
func wordsOf(query string) []string {
	var words []string
	for i, part := range strings.Split(strings.ToLower(query), `"`) {
		if i%2 == 0 {
			words = append(words, strings.Fields(part)...)
		} else if phrase := strings.TrimSpace(part); phrase != "" {
			words = append(words, phrase)
		}
	}
	return words
}

func hasAll(text string, words []string) bool {
	return !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(text, word) })
}

// firstMatch returns the offset of the first line that has one of the words, and that line around it.
func firstMatch(text string, words []string) (offset int, excerpt string) {
	if len(words) == 0 {
		return 0, ""
	}
	for line := range strings.Lines(text) {
		lower := strings.ToLower(line)
		for _, word := range words {
			before, _, found := strings.Cut(lower, word)
			if !found {
				continue
			}
			// Lowercasing keeps the number of characters, though not of bytes.
			start, characters := max(len([]rune(before))-16, 0), []rune(line)
			if excerpt = string(characters[start:min(start+120, len(characters))]); start > 0 {
				excerpt = "…" + excerpt
			}
			return offset, strings.Trim(excerpt, "#>-* \n")
		}
		offset += len(line)
	}
	return 0, ""
}

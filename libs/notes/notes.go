// Package notes files a plan in a notes app: as a file in an Obsidian vault, or as a URL that
// makes Bear or Octarine create the note. Opening such a URL is the caller's job.
package notes

import (
	"cmp"
	"net/url"
	"slices"
	"strings"
	"time"
	"unicode"
)

const (
	defaultFolder = "plannotator"
	maxTitle      = 50
	maxTags       = 7
	titleTags     = 3
)

// A Note is a plan and what is known about it.
type Note struct {
	Markdown  string
	Title     string // the first H1, as written
	Project   string
	Languages []string  // of its code fences
	Time      time.Time // names use its zone
}

// title is short, and safe in a file name and a wiki link.
func (n Note) title() string {
	title := strings.TrimSpace(n.Title)
	for _, label := range []string{"Implementation Plan:", "Plan:"} {
		if len(title) >= len(label) && strings.EqualFold(title[:len(label)], label) {
			title = title[len(label):]
		}
	}
	runes := []rune(safeName(title))
	return cmp.Or(safeName(string(runes[:min(len(runes), maxTitle)])), "Plan")
}

// safeName drops what some file system or Obsidian's links refuse, and the dots that hide a file.
func safeName(name string) string {
	name = strings.Map(func(r rune) rune {
		switch {
		case r == '/' || r == '\\' || unicode.IsControl(r):
			return ' '
		case strings.ContainsRune("<>:\"|?*#^[]`", r):
			return -1
		}
		return r
	}, name)
	return strings.Trim(strings.Join(strings.Fields(name), " "), ". ")
}

func (n Note) tags() []string {
	const filler = " the and for with from into that this plan implementation "
	words := slices.DeleteFunc(strings.Fields(n.title()), func(word string) bool {
		word = tag(word)
		return len(word) < 3 || strings.Contains(filler, " "+word+" ")
	})
	var tags []string
	for _, name := range slices.Concat([]string{"plannotator", n.Project}, words[:min(len(words), titleTags)], n.Languages) {
		// Obsidian refuses a tag that is only digits.
		if name = tag(name); strings.ContainsFunc(name, unicode.IsLetter) && !slices.Contains(tags, name) {
			tags = append(tags, name)
		}
	}
	return tags[:min(len(tags), maxTags)]
}

func tag(name string) string {
	name = strings.NewReplacer("c++", "cpp", "c#", "csharp").Replace(strings.ToLower(name))
	return strings.Join(strings.FieldsFunc(name, func(r rune) bool {
		return r != '_' && !unicode.In(r, unicode.L, unicode.N, unicode.M)
	}), "-")
}

// appURL writes a space as %20, since the apps read a plus sign as itself.
func appURL(base string, query url.Values) string {
	return base + "?" + strings.ReplaceAll(query.Encode(), "+", "%20")
}

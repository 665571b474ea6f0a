package notes

import (
	"cmp"
	"net/url"
	"path"
	"strings"
)

// Bear says how notes are tagged in Bear.
type Bear struct {
	CustomTags  string `json:"customTags,omitempty"`  // separated by commas; they replace the derived tags
	TagPosition string `json:"tagPosition,omitempty"` // append or prepend
}

// URL returns the link that makes Bear create n.
func (b Bear) URL(n Note) string {
	text, tags := withoutHeading(n.Markdown), b.hashtags(n)
	if b.TagPosition == "prepend" {
		text = tags + "\n\n" + text
	} else {
		text += "\n\n" + tags
	}
	return appURL("bear://x-callback-url/create", url.Values{"title": {n.title()}, "text": {text}, "open_note": {"no"}})
}

func (b Bear) hashtags(n Note) string {
	var tags []string
	for custom := range strings.SplitSeq(b.CustomTags, ",") {
		if words := strings.Fields(strings.ReplaceAll(custom, "#", " ")); len(words) > 0 {
			tags = append(tags, strings.Join(words, "-"))
		}
	}
	if len(tags) == 0 {
		tags = n.tags()
	}
	return "#" + strings.Join(tags, " #")
}

// withoutHeading drops the H1 that opens markdown, because Bear writes the title there itself.
func withoutHeading(markdown string) string {
	markdown = strings.Trim(markdown, "\r\n")
	first, rest, _ := strings.Cut(markdown, "\n")
	second, afterSecond, _ := strings.Cut(rest, "\n")
	if strings.HasPrefix(first, "# ") {
		markdown = rest
	} else if underline := strings.TrimSpace(second); underline != "" && strings.Trim(underline, "=") == "" {
		markdown = afterSecond
	}
	return strings.TrimLeft(markdown, "\r\n")
}

// Octarine says where in which workspace notes go.
type Octarine struct {
	Workspace string `json:"workspace"`
	Folder    string `json:"folder"`
}

// URL returns the link that makes Octarine create n.
func (o Octarine) URL(n Note) string {
	// Joining to the root keeps a folder with ".." inside the workspace.
	file := path.Join("/", cmp.Or(strings.TrimSpace(o.Folder), defaultFolder), n.fileName("", ""))[1:]
	return appURL("octarine://create", url.Values{
		"path": {file}, "content": {n.Markdown}, "workspace": {strings.TrimSpace(o.Workspace)},
		"fresh": {"true"}, "openAfter": {"false"},
	})
}

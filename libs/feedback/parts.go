// Package feedback writes annotations up as markdown for an agent.
//
// A reviewer's words and a document's text stay inside their quotation or fence,
// whatever they contain, so that neither can pass for another entry.
package feedback

import (
	"fmt"
	"strings"

	"plannotator/libs/annotation"
)

// ReplyHint ends feedback whose comments have ids.
const ReplyHint = "To answer a comment, run `plannotator reply <id> <text>`; the reviewer sees it in the next round."

// Join separates the parts that are not empty with blank lines.
func Join(parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part = strings.TrimRight(part, "\n"); part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, "\n\n")
}

// Quote makes a block quotation of text.
func Quote(text string) string {
	if text = strings.TrimSpace(text); text == "" {
		return ""
	}
	return "> " + strings.ReplaceAll(text, "\n", "\n> ")
}

// Fence puts text in a code fence that it cannot close.
func Fence(language, text string) string {
	fence := "```"
	for strings.Contains(text, fence) {
		fence += "`"
	}
	return fence + language + "\n" + strings.TrimSuffix(text, "\n") + "\n" + fence
}

// OneLine collapses white space and cuts text after limit characters.
func OneLine(text string, limit int) string {
	runes := []rune(strings.Join(strings.Fields(text), " "))
	if len(runes) > limit {
		return string(runes[:limit]) + "…"
	}
	return string(runes)
}

// Images lists an annotation's attachments.
func Images(images []annotation.Image) string {
	if len(images) == 0 {
		return ""
	}
	list := []string{"**Attached images:**"}
	for _, image := range images {
		list = append(list, fmt.Sprintf("- [%s] `%s`", OneLine(image.Name, 100), image.Path))
	}
	return strings.Join(list, "\n")
}

// Earlier recalls the comment of an earlier round that a answers or repeats.
func Earlier(a annotation.Placed) string {
	switch {
	case a.Followed == nil:
		return ""
	case a.Followed.Text == a.Text && a.Followed.Kind == a.Kind:
		return "**Sent again:** the reviewer asked for this in an earlier round."
	}
	recalled := []string{"**Follows an earlier comment:** " + OneLine(a.Followed.Summary(), 300)}
	for _, reply := range a.Followed.Replies {
		recalled = append(recalled, "- **You answered:** "+OneLine(reply.Text, 300))
	}
	return strings.Join(recalled, "\n")
}

// Byline names the tool that posted a, and gives the id for a reply if one is wanted.
func Byline(a annotation.Placed, replyable bool) string {
	var parts []string
	if a.Source != "" {
		parts = append(parts, "From: "+OneLine(strings.TrimSpace(a.Source+" "+parenthesized(a.Author)), 100))
	}
	if replyable {
		parts = append(parts, "Comment id: `"+a.ShortID()+"`")
	}
	return strings.Join(parts, " · ")
}

func parenthesized(text string) string {
	if text == "" {
		return ""
	}
	return "(" + text + ")"
}

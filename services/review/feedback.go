package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/diff"
	"plannotator/libs/feedback"
)

// A long passage is quoted by its first and last lines, which are enough to find it.
const (
	maxQuotedLines = 24
	maxQuotedRunes = 400
)

// Feedback implements [session.Subject].
func (r *Review) Feedback(annotations []annotation.Placed, replyable bool) string {
	if len(annotations) == 0 {
		return "# Code Review\n\nNo feedback provided."
	}
	v := r.view()
	w := writeUp{comparison: v.Label, replyable: replyable}
	if r.config.Target != "" {
		w.directory = r.identity.Path
	}
	return w.markdown(annotations)
}

type writeUp struct {
	comparison, directory string
	replyable             bool
}

func (w writeUp) markdown(annotations []annotation.Placed) string {
	parts := []string{"# Code Review Feedback", "**Diff:** " + w.comparison}
	if w.directory != "" {
		parts = append(parts, "**Directory:** "+w.directory)
	}
	var paths []string
	byPath := map[string][]annotation.Placed{}
	for _, a := range annotations {
		path := a.CurrentPath()
		if byPath[path] == nil && path != "" {
			paths = append(paths, path)
		}
		byPath[path] = append(byPath[path], a)
	}
	for _, path := range paths {
		comments := byPath[path]
		slices.SortStableFunc(comments, func(a, b annotation.Placed) int { return cmp.Compare(w.lines(a).First, w.lines(b).First) })
		if strings.ContainsFunc(path, unicode.IsControl) {
			path = diff.QuotePath(path)
		}
		parts = append(parts, "## "+path)
		for _, a := range comments {
			parts = append(parts, w.heading(a)+"\n"+w.body(a))
		}
	}
	if len(byPath[""]) > 0 {
		parts = append(parts, "## General")
	}
	for _, a := range byPath[""] {
		parts = append(parts, w.body(a))
	}
	if w.replyable {
		parts = append(parts, feedback.ReplyHint)
	}
	return feedback.Join(parts...)
}

// elsewhere returns the comparison that a's lines belong to, if that is not the one being sent from.
func (w writeUp) elsewhere(a annotation.Placed) string {
	// A comment that is sent again is anchored afresh, whatever the first one was made in.
	if d := detailOf(a.Annotation); d.Comparison != w.comparison && a.StartLine > 0 && (a.Follows == "" || d.Rounds != nil) {
		return d.Comparison
	}
	return ""
}

// lines returns where a is now, or else where it was made.
func (w writeUp) lines(a annotation.Placed) diff.Range {
	if a.Place == nil || a.Outdated() || w.elsewhere(a) != "" {
		return diff.Range{First: a.StartLine, Last: a.EndLine}
	}
	return diff.Range{First: a.Place.StartLine, Last: a.Place.EndLine}
}

func (w writeUp) heading(a annotation.Placed) string {
	lines, side := w.lines(a), cmp.Or(a.Side, string(diff.New))
	if lines.First == 0 {
		return "### File Comment"
	}
	if lines.First != lines.Last {
		return fmt.Sprintf("### Lines %d-%d (%s)", lines.First, lines.Last, side)
	}
	heading := fmt.Sprintf("### Line %d (%s)", lines.First, side)
	if chars := detailOf(a.Annotation).Chars; chars != nil {
		token := feedback.OneLine(a.Quote, 80)
		if strings.Contains(token, "`") {
			token = " " + token + " "
		}
		heading += fmt.Sprintf(" — ``%s`` (chars %d-%d)", token, chars[0], chars[1])
	}
	return heading
}

func (w writeUp) body(a annotation.Placed) string {
	d := detailOf(a.Annotation)
	text := strings.TrimSpace(a.Text)
	if label := feedback.OneLine(cmp.Or(a.Label, d.Severity), 100); label != "" {
		if len(d.Decorations) > 0 {
			label += " (" + feedback.OneLine(strings.Join(d.Decorations, ", "), 100) + ")"
		}
		text = strings.TrimSpace("**" + label + ":** " + text)
	}
	parts := []string{text, w.whereabouts(a)}
	if d.Reasoning != "" {
		parts = append(parts, "**Reasoning:** "+d.Reasoning)
	}
	block := func(title, code string) {
		if strings.TrimSpace(code) != "" {
			parts = append(parts, "**"+title+":**\n"+feedback.Fence("", code))
		}
	}
	suggests := a.Replacement != nil && (*a.Replacement != a.Quote || a.Source != "")
	if !suggests || d.Line != "" {
		block("Highlighted text", abridge(cmp.Or(d.Line, a.Quote)))
	}
	if suggests {
		block("Replaces", cmp.Or(d.OriginalCode, a.Quote))
		block("Suggested code", *a.Replacement)
		if strings.TrimSpace(*a.Replacement) == "" {
			parts = append(parts, "**Suggested code:** none; remove it.")
		}
	}
	return feedback.Join(append(parts, feedback.Images(a.Images), feedback.Earlier(a), feedback.Byline(a, w.replyable))...)
}

func (w writeUp) whereabouts(a annotation.Placed) string {
	switch {
	case w.elsewhere(a) != "":
		return "_The line numbers are those of another diff: " + w.elsewhere(a) + "._"
	case a.Outdated():
		return "_Outdated: the quoted code is no longer at these lines._"
	case a.State == anchor.Changed && a.Place != nil:
		return "_These lines have been edited since. They are quoted as the reviewer saw them._"
	}
	return ""
}

func abridge(code string) string {
	lines := strings.Split(code, "\n")
	if left := len(lines) - maxQuotedLines; left > 1 {
		half := maxQuotedLines / 2
		lines = slices.Concat(lines[:half], []string{fmt.Sprintf("… %d more lines …", left)}, lines[len(lines)-half:])
	}
	for i, line := range lines {
		if runes := []rune(line); len(runes) > maxQuotedRunes {
			lines[i] = string(runes[:maxQuotedRunes]) + "…"
		}
	}
	return strings.Join(lines, "\n")
}

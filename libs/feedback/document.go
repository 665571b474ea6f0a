package feedback

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/diagram"
	"plannotator/libs/question"
)

// A Document is the feedback on one text.
type Document struct {
	Noun string // "plan", "file" or "message"
	// Group and Path head a document that is one of several, as in "# Linked Document Feedback" and "## /a.md".
	Group, Path string
	// Note says what the agent must know to read the rest, such as what its lines refer to.
	Note        string
	Questions   []question.Question
	Annotations []annotation.Placed
}

// maxHeadingQuote is the longest quotation, in characters, that a heading holds whole.
const maxHeadingQuote = 300

// Documents returns direct edits first and then, for each document, its answers and its comments
// in the order of the text. replyable gives each comment the id that `plannotator reply` takes.
func Documents(documents []Document, replyable bool) string {
	var edits, sections []string
	group, anyIDs := "", false
	for _, d := range documents {
		var answers []question.Answer
		var comments []annotation.Placed
		var images []annotation.Image
		for _, a := range d.Annotations {
			switch {
			case a.Edit != nil:
				edits = append(edits, Join("# Direct Edits", "The reviewer edited "+cmp.Or(d.Path, "the "+d.Noun)+". Apply this diff.", d.Note,
					Fence("diff", a.Diff), Quote(a.Text), Byline(a, replyable)))
			case a.Answer != nil:
				answers = append(answers, *a.Answer)
			case a.Anchor == nil && a.Summary() == "":
				images = append(images, a.Images...)
			default:
				comments = append(comments, a)
			}
		}
		anyIDs = anyIDs || replyable && len(comments)+len(edits) > 0
		body := Join(question.Section(d.Questions, answers), referenceImages(images), d.entries(comments, replyable))
		if body == "" {
			continue
		}
		body = Join(d.Note, body)
		if d.Path != "" {
			body = Join("## "+d.Path, body)
		}
		if heading := cmp.Or(d.Group, strings.ToUpper(d.Noun[:1])+d.Noun[1:]); heading != group {
			group, body = heading, Join("# "+heading+" Feedback", body)
		}
		sections = append(sections, body)
	}
	if len(edits) > 0 && len(sections) > 0 {
		edits = append(edits, "---")
	}
	if anyIDs {
		sections = append(sections, ReplyHint)
	}
	return Join(append(edits, sections...)...)
}

func (d Document) entries(comments []annotation.Placed, replyable bool) string {
	if len(comments) == 0 {
		return ""
	}
	roots, replies := threads(comments)
	slices.SortStableFunc(roots, func(a, b annotation.Placed) int { return cmp.Compare(position(a), position(b)) })
	groupByRoute(roots)

	count := fmt.Sprintf("The reviewer left %d comments on this %s.", len(roots), d.Noun)
	if len(roots) == 1 {
		count = fmt.Sprintf("The reviewer left 1 comment on this %s.", d.Noun)
	}
	parts, level := []string{count}, "##"
	if d.Path != "" {
		level = "###"
	}
	for i, a := range roots {
		if page := route(a); page != "" && (i == 0 || page != route(roots[i-1])) {
			parts, level = append(parts, "## Page: "+page), "###"
		}
		heading, body := d.entry(a)
		if part := diagramPart(a); part != "" {
			body = part + "\n" + body
		}
		parts = append(parts, fmt.Sprintf("%s %d. %s\n%s", level, i+1, heading,
			Join(body, whereabouts(a), elements(a), Images(a.Images), replyList(a.ID, replies), Earlier(a), Byline(a, replyable))))
	}
	return Join(append(parts, "---", labelSummary(roots))...)
}

func (d Document) entry(a annotation.Placed) (heading, body string) {
	label := ""
	if a.Label != "" {
		label = "[" + OneLine(a.Label, 100) + "] "
	}
	switch {
	case a.Anchor == nil:
		return label + "General feedback about the " + d.Noun, Quote(a.Text)
	case a.Kind == annotation.Deletion:
		return lines(a) + "Remove this", Fence("", a.Quote) + "\n" + Quote(cmp.Or(a.Text, "This should not be in the "+d.Noun+"."))
	case a.Replacement != nil && *a.Replacement != a.Quote:
		return lines(a) + "Replace this", Join(Fence("", a.Quote), "With:", Fence("", *a.Replacement), Quote(a.Text))
	}
	quote := OneLine(a.Quote, maxHeadingQuote)
	if runes := []rune(a.Quote); strings.HasSuffix(quote, "…") && len(runes) > maxHeadingQuote {
		quote += " " + OneLine(string(runes[len(runes)-60:]), 60)
	}
	return lines(a) + label + cmp.Or(elementHeading(a), `Feedback on: "`+quote+`"`), Quote(a.Text)
}

func lines(a annotation.Placed) string {
	switch {
	case a.Outdated():
		return "(outdated) "
	case a.Place.StartLine == 0:
		return ""
	case a.Place.StartLine == a.Place.EndLine:
		return fmt.Sprintf("(line %d) ", a.Place.StartLine)
	}
	return fmt.Sprintf("(lines %d–%d) ", a.Place.StartLine, a.Place.EndLine)
}

// diagramPart names the part of a diagram that a is about, as in "Diagram node Pay (B), line 4".
func diagramPart(a annotation.Placed) string {
	part, ok := diagram.PartOf(a.Detail)
	if !ok && a.Followed != nil {
		part, ok = diagram.PartOf(a.Followed.Detail)
	}
	if !ok || a.Place == nil {
		return ""
	}
	named := OneLine("Diagram "+part.Kind+" "+part.Label+" "+parenthesized(part.Reference()), 2*maxHeadingQuote)
	if a.Outdated() {
		return named
	}
	return named + ", " + strings.Trim(lines(a), "() ")
}

// whereabouts helps the agent find a passage that has twins, or that has changed since it was annotated.
func whereabouts(a annotation.Placed) string {
	switch {
	case a.Place == nil:
		return ""
	case a.Outdated():
		return "The quoted text is not in the current version."
	case a.State == anchor.Changed:
		return `That passage now reads: "` + OneLine(a.Place.Text, maxHeadingQuote) + `"`
	case diagramPart(a) != "":
		return ""
	case a.Place.Before != "" || a.Place.After != "":
		return "Which occurrence: " + OneLine(a.Place.Before+"«"+OneLine(a.Place.Text, 80)+"»"+a.Place.After, maxHeadingQuote)
	}
	return ""
}

// position puts general comments first and outdated ones last.
func position(a annotation.Placed) int {
	switch {
	case a.Place == nil:
		return -1
	case a.Outdated():
		return math.MaxInt
	}
	return a.Place.Start
}

// threads sets replies apart under their parents. A reply to nothing that came before it stands alone.
func threads(comments []annotation.Placed) (roots []annotation.Placed, replies map[string][]annotation.Placed) {
	replies = map[string][]annotation.Placed{}
	seen := map[string]bool{}
	for _, a := range comments {
		if seen[a.InReplyTo] {
			replies[a.InReplyTo] = append(replies[a.InReplyTo], a)
		} else {
			roots = append(roots, a)
		}
		seen[a.ID] = true
	}
	return roots, replies
}

func replyList(id string, replies map[string][]annotation.Placed) string {
	var list strings.Builder
	var add func(id, indent string)
	add = func(id, indent string) {
		for _, reply := range replies[id] {
			text := strings.ReplaceAll(Join(reply.Text, Images(reply.Images)), "\n", "\n  "+indent)
			fmt.Fprintf(&list, "\n%s- **Reply (%s):** %s", indent, OneLine(cmp.Or(reply.Author, reply.Source, "reviewer"), 100), text)
			add(reply.ID, indent+"  ")
		}
	}
	if add(id, ""); list.Len() == 0 {
		return ""
	}
	return "**Replies:**" + list.String()
}

func referenceImages(images []annotation.Image) string {
	var list strings.Builder
	for i, image := range images {
		fmt.Fprintf(&list, "%d. [%s] `%s`\n", i+1, OneLine(image.Name, 100), image.Path)
	}
	if list.Len() == 0 {
		return ""
	}
	return "## Reference Images\n" + list.String()
}

func labelSummary(comments []annotation.Placed) string {
	counts := map[string]int{}
	for _, a := range comments {
		if a.Label != "" {
			counts[OneLine(a.Label, 100)]++
		}
	}
	if len(counts) == 0 {
		return ""
	}
	summary := []string{"## Label Summary", ""}
	for _, label := range slices.Sorted(maps.Keys(counts)) {
		summary = append(summary, fmt.Sprintf("- **%s**: %d", label, counts[label]))
	}
	return strings.Join(summary, "\n")
}

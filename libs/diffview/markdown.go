package diffview

import (
	"strings"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/diff"
	"plannotator/libs/markdown"
	"plannotator/libs/textfile"
)

// serveMarkdown renders a markdown file with its changes marked.
func (v View) serveMarkdown(c *fiber.Ctx) error {
	f, err := v.fileInPath(c)
	if err != nil || !isMarkdown(f) {
		return fiber.ErrNotFound
	}
	if max(f.Before.Size, f.After.Size) > textfile.MaxDocument {
		return fiber.NewError(fiber.StatusRequestEntityTooLarge, textfile.TooLarge(f.Path, textfile.MaxDocument).Error())
	}
	parse := func(side diff.Side) *markdown.Document {
		source := strings.ToValidUTF8(strings.TrimPrefix(f.Content(side).Data, "\ufeff"), "\uFFFD")
		return markdown.Parse(textfile.NormalizeLineEnds(source), markdown.Options{})
	}
	before, after := parse(diff.Old), parse(diff.New)
	render := markdown.Compare(before, after).HTML
	switch f.Status() {
	case diff.Added:
		render = after.HTML
	case diff.Deleted:
		after, render = before, before.HTML
	}
	var html strings.Builder
	for i := range after.Chunks() {
		html.WriteString(render(i))
	}
	return c.JSON(fiber.Map{"html": html.String()})
}

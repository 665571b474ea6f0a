package annotate

import (
	"fmt"
	"html"
	"strings"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/session"
	"plannotator/services/annotate/folder"
)

// firstRows is how many entries of a folder come with the page.
const firstRows = 50

// Screen implements [session.Subject].
func (r *Review) Screen() (session.Screen, error) {
	switch {
	case r.index != nil:
		top := r.index.List("", firstRows)
		return r.ScreenWithList(fiber.Map{"folder": r.target.Folder, "top": top}, previewOf(top.Entries))
	case r.choices != nil:
		return r.ScreenWithList(fiber.Map{"entries": r.choices}, "")
	}
	return r.Set.Screen()
}

// previewOf paints a folder's first rows without waiting for a script, as the page has nothing else to show.
func previewOf(entries []folder.Entry) string {
	var rows strings.Builder
	for _, entry := range entries {
		fmt.Fprintf(&rows, `<div class="file-row"><span class="grow">%s</span></div>`, html.EscapeString(entry.Name))
	}
	return `<div class="files-preview"><div class="field soft">Find a file</div>` + rows.String() + `</div>`
}

func (r *Review) folderRoutes(api fiber.Router) {
	if r.index == nil {
		return
	}
	api.Get("/files", func(c *fiber.Ctx) error {
		limit := max(c.QueryInt("limit", 500), 1)
		if query := c.Query("q"); strings.TrimSpace(query) != "" {
			return c.JSON(r.index.Search(query, limit))
		}
		return c.JSON(r.index.List(c.Query("folder"), limit))
	})
}

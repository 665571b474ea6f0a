package diffview

import (
	"fmt"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/sourcegraph/conc/iter"

	"plannotator/libs/diff"
	"plannotator/libs/syntax"
	"plannotator/libs/web"
)

const (
	// listPatience is how long the first request for the files waits for their counts.
	listPatience   = 250 * time.Millisecond
	maxWindows     = 64
	maxWindowRows  = 200
	matchesPerPage = 200
)

// Mount adds the viewer's routes under /view/:view. find returns the view with an id, if it is still there.
func Mount(router fiber.Router, find func(id string) (View, bool)) {
	route := func(method, path string, handle func(View, *fiber.Ctx) error) {
		router.Add(method, "/view/:view/"+path, func(c *fiber.Ctx) error {
			view, ok := find(c.Params("view"))
			if !ok {
				return fiber.NewError(fiber.StatusGone, "this diff has been replaced; reload the page")
			}
			if err := handle(view, c); err != nil {
				return err
			}
			web.Compress(c)
			return nil
		})
	}
	route(fiber.MethodGet, "files", View.serveFiles)
	route(fiber.MethodPost, "rows", View.serveRows)
	route(fiber.MethodPost, "locate", View.serveLocation)
	route(fiber.MethodGet, "search", View.serveSearch)
	route(fiber.MethodGet, ":file/lines", View.serveLines)
	route(fiber.MethodGet, ":file/image", View.serveImage)
	route(fiber.MethodGet, ":file/rendered", View.serveMarkdown)
}

func (v View) serveFiles(c *fiber.Ctx) error {
	var impatience <-chan time.Time
	if !c.QueryBool("wait") {
		impatience = time.After(listPatience)
	}
	complete := false
	select {
	case <-v.Files.LoadAll():
		complete = true
	case <-impatience:
	}
	files, ignoreSpace := make([]Summary, len(v.Files.Entries())), c.QueryBool("ignoreSpace")
	iter.ForEachIdx(files, func(i int, s *Summary) { *s = v.summary(i, ignoreSpace) })
	return c.JSON(fiber.Map{"files": files, "complete": complete})
}

func (v View) file(i int) (*diff.File, error) {
	if i < 0 || i >= len(v.Files.Entries()) {
		return nil, fiber.NewError(fiber.StatusNotFound, fmt.Sprintf("the diff has no file %d", i))
	}
	return v.Files.File(i), nil
}

func (v View) fileInPath(c *fiber.Ctx) (*diff.File, error) {
	i, err := c.ParamsInt("file")
	if err != nil {
		return nil, fiber.ErrNotFound
	}
	return v.file(i)
}

func (v View) serveRows(c *fiber.Ctx) error {
	var request struct {
		Style
		Windows []Window `json:"windows"`
	}
	if err := web.Decode(c, &request); err != nil || len(request.Windows) > maxWindows {
		return fiber.NewError(fiber.StatusBadRequest, fmt.Sprintf("expected at most %d windows of rows", maxWindows))
	}
	rendered, err := iter.MapErr(request.Windows, func(w *Window) (Rendered, error) {
		f, err := v.file(w.File)
		if err != nil {
			return Rendered{}, err
		}
		w.Count = min(w.Count, maxWindowRows)
		return v.render(request.Style, *w, syntax.ForFile(f.Path)), nil
	})
	if err != nil {
		return err
	}
	return c.JSON(rendered)
}

// serveLocation says which row shows a line, and at which rows the file's changes start.
func (v View) serveLocation(c *fiber.Ctx) error {
	var request struct {
		Style
		Window
		Side diff.Side `json:"side"`
		Line int       `json:"line"`
	}
	if err := web.Decode(c, &request); err != nil {
		return err
	}
	f, err := v.file(request.File)
	if err != nil {
		return err
	}
	layout := request.layout(f, request.Reveal)
	answer := fiber.Map{"total": layout.Len()}
	if request.Line > 0 {
		answer["row"] = layout.RowOf(request.Side, request.Line)
	} else {
		answer["changes"] = append([]int{}, layout.ChangeRows()...)
	}
	return c.JSON(answer)
}

func (v View) serveSearch(c *fiber.Ctx) error {
	matches, total, skip := []diff.Match{}, 0, c.QueryInt("skip")
	for match := range v.Files.Search(c.Query("q"), c.QueryBool("ignoreSpace")) {
		if total >= skip && len(matches) < matchesPerPage {
			matches = append(matches, match)
		}
		total++
	}
	return c.JSON(fiber.Map{"total": total, "matches": matches})
}

func (v View) serveLines(c *fiber.Ctx) error {
	f, err := v.fileInPath(c)
	if err != nil {
		return err
	}
	text, first, last := f.Text(diff.Side(c.Query("side"))), c.QueryInt("first"), c.QueryInt("last")
	if first < 1 || first > last || last > text.Len() {
		return fiber.NewError(fiber.StatusBadRequest, fmt.Sprintf("%s has no lines %d-%d", f.Path, first, last))
	}
	lines, _ := diff.CutEnding(text.Lines(first, last))
	return c.JSON(fiber.Map{"text": lines})
}

func (v View) serveImage(c *fiber.Ctx) error {
	f, err := v.fileInPath(c)
	if err != nil || !isImage(f) {
		return fiber.ErrNotFound
	}
	c.Set(fiber.HeaderContentType, diff.ImageType(f.Path))
	// An SVG that is opened by itself must not run its scripts in the page's origin.
	c.Set(fiber.HeaderContentSecurityPolicy, "sandbox; default-src 'none'; style-src 'unsafe-inline'")
	return c.SendString(f.Content(diff.Side(c.Query("side"))).Data)
}

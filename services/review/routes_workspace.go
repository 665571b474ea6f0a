package review

import (
	"path/filepath"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/diff"
	"plannotator/libs/diffview"
	"plannotator/libs/web"
	"plannotator/services/review/editor"
	"plannotator/services/review/symbols"
)

// peekLines is how many lines are shown on each side of a line in a file that is not in the diff.
const peekLines = 12

// workspaceRoutes need a repository. For a patch they answer 400.
func (r *Review) workspaceRoutes(api fiber.Router) {
	for path, handler := range map[string]fiber.Handler{"/commits": r.serveChoices, "/file-content": r.serveContent, "/peek": r.servePeek} {
		api.Get(path, r.needWorkspace, handler)
	}
	for path, handler := range map[string]fiber.Handler{
		"/git-add": r.stage, "/fetch-base": r.fetchBase, "/open-in": r.openInEditor, "/code-nav/resolve": r.findSymbol,
	} {
		api.Post(path, r.needWorkspace, handler)
	}
}

func (r *Review) needWorkspace(c *fiber.Ctx) error {
	if r.workspace == nil {
		return web.Errorf(fiber.StatusBadRequest, "this review is of a patch, which has no work tree")
	}
	return c.Next()
}

func (r *Review) serveChoices(c *fiber.Ctx) error {
	choices, err := r.workspace.Choices(r.ctx, r.view().Selection)
	if err != nil {
		return err
	}
	return c.JSON(choices)
}

// checkPath refuses a path that could leave the repository.
func (r *Review) checkPath(path string) error {
	if _, listed := r.view().Changes.Files.Index(path); !listed && !isRepoPath(path) {
		return web.Errorf(fiber.StatusBadRequest, "%q is not a path from the top of the repository", path)
	}
	return nil
}

// existingDocument returns the new side of a file in the repository.
func (r *Review) existingDocument(path string) (*document, error) {
	if err := r.checkPath(path); err != nil {
		return nil, err
	}
	if d := r.document(r.view().snapshot, path, diff.New); d != nil && d.path == "" {
		return d, nil
	}
	return nil, web.Errorf(fiber.StatusNotFound, "there is no file %q", path)
}

func (r *Review) serveContent(c *fiber.Ctx) error {
	if err := r.checkPath(c.Query("path")); err != nil {
		return err
	}
	answer := fiber.Map{"oldContent": nil, "newContent": nil}
	for side, key := range map[diff.Side]string{diff.Old: "oldContent", diff.New: "newContent"} {
		if d := r.document(r.view().snapshot, c.Query("path"), side); d != nil {
			answer[key] = d.Text()
		}
	}
	return c.JSON(answer)
}

func (r *Review) servePeek(c *fiber.Ctx) error {
	d, err := r.existingDocument(c.Query("path"))
	if err != nil {
		return err
	}
	line := min(max(c.QueryInt("line"), 1), d.lines.Len())
	return c.JSON(fiber.Map{"rows": diffview.Excerpt(c.Query("path"), d.lines, line-peekLines, line+peekLines)})
}

func (r *Review) stage(c *fiber.Ctx) error {
	var request struct {
		FilePath string `json:"filePath"`
		Undo     bool   `json:"undo"`
	}
	if err := web.Decode(c, &request); err != nil {
		return err
	}
	r.switching.Lock()
	defer r.switching.Unlock()
	v := r.view()
	if v.staging == nil {
		return web.Errorf(fiber.StatusBadRequest, "files can be staged in since-base, uncommitted and unstaged, not in %s", v.Type)
	}
	file := diff.Entry{Path: request.FilePath}
	if i, listed := v.Changes.Files.Index(request.FilePath); listed {
		file = v.Changes.Files.Entries()[i]
	} else if v.staging[request.FilePath] == "" {
		return web.Errorf(fiber.StatusBadRequest, "%q is not a changed file", request.FilePath)
	}
	if err := r.workspace.Stage(r.ctx, v.Dir, file, request.Undo); err != nil {
		return err
	}
	changes, err := r.source.Changes(r.ctx, v.Selection)
	if err != nil {
		return err
	}
	if differences := v.Changes.Files.Differences(changes.Files); len(differences) == 1 && differences[0] == file.Path {
		// The file has joined or left the unstaged changes.
		next, err := r.viewOf(v.followedBy(changes), v.rounds)
		if err != nil {
			return err
		}
		r.show(next)
	} else {
		r.restage(changes)
	}
	return web.OK(c)
}

func (r *Review) openInEditor(c *fiber.Ctx) error {
	var request struct {
		FilePath string `json:"filePath"`
		Line     int    `json:"line"`
	}
	if err := web.Decode(c, &request); err != nil {
		return err
	}
	if _, err := r.existingDocument(request.FilePath); err != nil {
		return err
	}
	name, err := editor.Open(filepath.Join(r.view().Dir, request.FilePath), max(request.Line, 1))
	if err != nil {
		return web.BadRequest(err)
	}
	return c.JSON(fiber.Map{"ok": true, "editor": name})
}

func (r *Review) findSymbol(c *fiber.Ctx) error {
	var request struct {
		Symbol   string `json:"symbol"`
		FilePath string `json:"filePath"`
	}
	if err := web.Decode(c, &request); err != nil {
		return err
	}
	if !symbols.Valid(request.Symbol) {
		return web.Errorf(fiber.StatusBadRequest, "%q is not a name that can be looked up", request.Symbol)
	}
	hits, err := r.workspace.Grep(r.ctx, r.view().Changes, request.Symbol, symbols.MaxHits)
	if err != nil {
		return err
	}
	return c.JSON(symbols.Sort(request.Symbol, request.FilePath, hits))
}

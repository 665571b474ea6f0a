package document

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/datadir"
	"plannotator/libs/web"
)

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"}

// maxNameSearch bounds the walk for a [[wiki link]], which names a file but not its folder.
const maxNameSearch = 50_000

// A document may show files under the set's roots, and no others.
func (set *Set) linkRoutes(api fiber.Router) {
	api.Get("/link", func(c *fiber.Ctx) error {
		from, err := set.source(c.Query("from"))
		if err != nil {
			return err
		}
		path, ok := set.findLinked(from, c.Query("to"))
		if !ok {
			return web.Errorf(fiber.StatusNotFound, "%s is not a file in this project", c.Query("to"))
		}
		return c.JSON(fiber.Map{"path": set.pathOf(path)})
	})
	api.Get("/image", func(c *fiber.Ctx) error {
		from, err := set.source(c.Query("from"))
		if err != nil {
			return err
		}
		path, ok := set.findBeside(from, c.Query("path"))
		if !ok || !slices.Contains(imageExtensions, strings.ToLower(filepath.Ext(path))) {
			return web.Errorf(fiber.StatusForbidden, "that is not an image in this project")
		}
		root, name, _ := set.config.Roots.holding(path)
		file, err := os.OpenInRoot(root, name)
		if err != nil {
			return fiber.ErrNotFound
		}
		c.Set(fiber.HeaderContentSecurityPolicy, "sandbox; default-src 'none'; style-src 'unsafe-inline'") // an SVG opened on its own
		return c.Type(strings.ToLower(filepath.Ext(path))).SendStream(file)
	})
}

// findBeside resolves name from the document's folder, else from the first root.
func (set *Set) findBeside(from *source, name string) (string, bool) {
	if len(set.config.Roots) == 0 {
		return "", false
	}
	for _, path := range []string{datadir.Absolute(from.Dir, name), filepath.Join(set.config.Roots[0], name)} {
		if resolved, ok := set.config.Roots.Allow(path); ok {
			return resolved, true
		}
	}
	return "", false
}

func (set *Set) findLinked(from *source, name string) (found string, ok bool) {
	for _, candidate := range []string{name, name + ".md"} {
		if path, ok := set.findBeside(from, candidate); ok {
			return path, true
		}
	}
	if len(set.config.Roots) == 0 {
		return "", false
	}
	visited := 0
	_ = filepath.WalkDir(set.config.Roots[0], func(path string, entry fs.DirEntry, _ error) error {
		switch visited++; {
		case entry == nil || visited > maxNameSearch || ok:
			return fs.SkipAll
		case entry.IsDir() && visited > 1 && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case strings.EqualFold(entry.Name(), name+".md") || strings.EqualFold(entry.Name(), name):
			found, ok = set.config.Roots.Allow(path)
		}
		return nil
	})
	return found, ok
}

package annotate

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/web"
)

var imageExtensions = []string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"}

// maxNameSearch bounds the walk for a [[wiki link]], which names a file but not its folder.
const maxNameSearch = 50_000

// A document may show files inside its project or beside itself, and no others.
func (r *Review) linkRoutes(api fiber.Router) {
	api.Get("/link", func(c *fiber.Ctx) error {
		from, err := r.source(c.Query("from"))
		if err != nil {
			return err
		}
		path, ok := r.findLinked(from, c.Query("to"))
		if !ok {
			return web.Errorf(fiber.StatusNotFound, "%s is not a file in this project", c.Query("to"))
		}
		if path == r.main.path {
			path = ""
		}
		return c.JSON(fiber.Map{"path": path})
	})
	api.Get("/image", func(c *fiber.Ctx) error {
		from, err := r.source(c.Query("from"))
		if err != nil {
			return err
		}
		path, ok := r.findBeside(from, c.Query("path"))
		if !ok || !hasExtension(path, imageExtensions) {
			return web.Errorf(fiber.StatusForbidden, "that is not an image in this project")
		}
		root, name, _ := r.rootOf(path)
		file, err := os.OpenInRoot(root, name)
		if err != nil {
			return fiber.ErrNotFound
		}
		c.Set(fiber.HeaderContentSecurityPolicy, "sandbox; default-src 'none'; style-src 'unsafe-inline'") // an SVG opened on its own
		return c.Type(strings.ToLower(filepath.Ext(path))).SendStream(file)
	})
}

// source returns the document at this real path, or for "" the target itself.
func (r *Review) source(path string) (*source, error) {
	if path == "" || path == r.main.path {
		return r.main, nil
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	if s := r.linked[path]; s != nil {
		return s, nil
	}
	if resolved, ok := r.allowed(path); !ok || resolved != path {
		return nil, web.Errorf(fiber.StatusForbidden, "%s is not a file in this project", path)
	}
	s, err := r.openFile(path)
	if err != nil {
		return nil, web.BadRequest(err)
	}
	r.linked[path] = s
	return s, nil
}

// findBeside resolves name from the document's folder, else from the project's root.
func (r *Review) findBeside(from *source, name string) (string, bool) {
	for _, path := range []string{absolute(from.dir, name), filepath.Join(r.caller.Project.Root, name)} {
		if resolved, ok := r.allowed(path); ok {
			return resolved, true
		}
	}
	return "", false
}

func (r *Review) findLinked(from *source, name string) (found string, ok bool) {
	for _, candidate := range []string{name, name + ".md"} {
		if path, ok := r.findBeside(from, candidate); ok {
			return path, true
		}
	}
	visited := 0
	_ = filepath.WalkDir(r.caller.Project.Root, func(path string, entry fs.DirEntry, _ error) error {
		switch visited++; {
		case entry == nil || visited > maxNameSearch || ok:
			return fs.SkipAll
		case entry.IsDir() && visited > 1 && (entry.Name() == "node_modules" || strings.HasPrefix(entry.Name(), ".")):
			return fs.SkipDir
		case strings.EqualFold(entry.Name(), name+".md") || strings.EqualFold(entry.Name(), name):
			found, ok = r.allowed(path)
		}
		return nil
	})
	return found, ok
}

// allowed returns the real path of a regular file that this review may show.
func (r *Review) allowed(path string) (string, bool) {
	resolved, err := filepath.EvalSymlinks(path)
	if err != nil || isDotenv(resolved) {
		return "", false
	}
	info, err := os.Stat(resolved)
	_, _, inside := r.rootOf(resolved)
	return resolved, err == nil && info.Mode().IsRegular() && inside
}

func (r *Review) rootOf(path string) (root, name string, ok bool) {
	for _, root := range []string{r.caller.Project.Root, r.main.dir} {
		if name, err := filepath.Rel(root, path); err == nil && filepath.IsLocal(name) {
			return root, name, true
		}
	}
	return "", "", false
}

package session

import (
	"crypto/sha256"
	"fmt"
	"net/http"
	"os"
	"path/filepath"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/annotation"
	"plannotator/libs/privatefile"
	"plannotator/libs/web"
)

const maxImage = 20 << 20

var imageExtensions = map[string]string{"image/png": ".png", "image/jpeg": ".jpg", "image/gif": ".gif", "image/webp": ".webp"}

// Attachments live in the data directory, named by their content, so that they outlast a reboot.
func (s *Session) imageRoutes(api fiber.Router) {
	api.Post("/images", func(c *fiber.Ctx) error {
		image := c.BodyRaw()
		extension := imageExtensions[http.DetectContentType(image)]
		if extension == "" || len(image) > maxImage {
			return web.Errorf(fiber.StatusBadRequest, "an attachment must be a PNG, JPEG, GIF or WebP image of at most %d MB", maxImage>>20)
		}
		path := s.caller.Data.Join("images", fmt.Sprintf("%.8x%s", sha256.Sum256(image), extension))
		if err := privatefile.Replace(path, image); err != nil {
			return fmt.Errorf("the image could not be saved: %w", err)
		}
		return c.JSON(fiber.Map{"path": path})
	})
	api.Get("/images/:name", func(c *fiber.Ctx) error {
		file, err := os.OpenInRoot(s.caller.Data.Join("images"), c.Params("name"))
		if err != nil {
			return fiber.ErrNotFound
		}
		return c.Type(filepath.Ext(file.Name())).SendStream(file)
	})
}

// checkImages keeps a client from pointing the agent at any other file.
func (s *Session) checkImages(images []annotation.Image) error {
	for _, image := range images {
		if image.Path != s.caller.Data.Join("images", filepath.Base(image.Path)) {
			return web.Errorf(fiber.StatusBadRequest, "%q is not an uploaded image", image.Path)
		}
	}
	return nil
}

package web

import (
	"bytes"
	"compress/gzip"
	"path"
	"strings"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/ui"
)

func serveAsset(c *fiber.Ctx) error {
	compressed, err := ui.Asset(c.Params("name"))
	if err != nil || c.Params("build") != ui.BuildID() {
		return fiber.ErrNotFound
	}
	c.Type(path.Ext(c.Params("name")))
	c.Set(fiber.HeaderCacheControl, "public, max-age=31536000, immutable")
	c.Vary(fiber.HeaderAcceptEncoding)
	if strings.Contains(c.Get(fiber.HeaderAcceptEncoding), "gzip") {
		c.Set(fiber.HeaderContentEncoding, "gzip")
		return c.Send(compressed)
	}
	plain, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return err
	}
	return c.SendStream(plain)
}

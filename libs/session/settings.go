package session

import (
	"github.com/gofiber/fiber/v2"

	"plannotator/libs/config"
	"plannotator/libs/notes"
	"plannotator/libs/web"
)

func (s *Session) settingsRoutes(api fiber.Router) {
	api.Post("/config", func(c *fiber.Ctx) error {
		stored, err := config.Update(s.caller.Data, c.BodyRaw())
		if err != nil {
			return web.BadRequest(err)
		}
		settings := *s.Settings()
		settings.Page = stored.Page
		s.settings.Store(&settings)
		return c.JSON(settings.Page)
	})
	api.Get("/obsidian-vaults", func(c *fiber.Ctx) error { return c.JSON(fiber.Map{"vaults": notes.Vaults()}) })
}

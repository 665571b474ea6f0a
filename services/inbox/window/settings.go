package window

import (
	"encoding/json"
	"slices"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/config"
	"plannotator/services/inbox/clients"
	"plannotator/services/inbox/store"
)

type settingsChange struct {
	Tool          map[string]bool       `json:"inboxTool"`
	Notifications *config.Notifications `json:"inboxNotifications"`
}

func (w *Window) settingsRoutes(api fiber.Router) {
	api.Get("/settings", func(c *fiber.Ctx) error {
		settings, err := config.Load(w.Data)
		if err != nil {
			return err
		}
		return c.JSON(w.describe(settings))
	})
	api.Post("/settings", post(w.saveSettings))
	api.Get("/usage", func(c *fiber.Ctx) error { return c.JSON(fiber.Map{"usage": w.Store.Usage(c.Query("project"))}) })
}

func (w *Window) describe(settings *config.Config) fiber.Map {
	hosts, locked := settings.ToolByHost()
	return fiber.Map{
		"inboxTool": hosts, "inboxToolLocked": locked, "inboxNotifications": settings.Notifications,
		"clients": clients.List(append(slices.Clone(w.Command), "mcp")), "mcpUrl": w.Self.Endpoint("/mcp"),
	}
}

func (w *Window) saveSettings(_ string, change settingsChange) (fiber.Map, error) {
	settings, err := config.Load(w.Data)
	if err != nil {
		return nil, err
	}
	update := config.Inbox{Notifications: change.Notifications}
	if len(change.Tool) > 0 {
		hosts := settings.StoredTool() // one boolean for all becomes one for each
		for host, on := range change.Tool {
			if _, known := hosts[host]; !known {
				return nil, store.Invalid("%.40q is not a host with an inbox tool", host)
			}
			hosts[host] = on
		}
		update.Tool, _ = json.Marshal(hosts)
	}
	if settings, err = config.UpdateInbox(w.Data, update); err != nil {
		return nil, err
	}
	return w.describe(settings), nil
}

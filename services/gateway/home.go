package gateway

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"github.com/gofiber/contrib/websocket"
	"github.com/gofiber/fiber/v2"

	"plannotator/libs/registry"
	"plannotator/libs/ui"
	"plannotator/libs/web"
)

// The home page and the page of a review that has ended say nothing until a socket shows its secret.
func (g *Gateway) homeRoutes(app *fiber.App) {
	page := func(c *fiber.Ctx) error {
		return web.SendPage(c, ui.Page{Name: "home", Title: "Plannotator", Body: `<main id="home"></main>`})
	}
	app.Get("/", page)
	app.Get("/s/:secret", func(c *fiber.Ctx) error { return page(c.Status(fiber.StatusNotFound)) })
	app.All("/s/:secret/*", func(c *fiber.Ctx) error {
		if _, known := g.served.Load(c.Params("secret")); known {
			return &web.Error{Status: fiber.StatusConflict, Code: "ended", Message: "this review has ended"}
		}
		return &web.Error{Status: fiber.StatusNotFound, Code: "ended", Message: "no review is open at this address"}
	})
	app.Get("/home", socket(func(conn *websocket.Conn, wide bool) {
		var greeting struct {
			Token string `json:"token"`
		}
		if readGreeting(conn, &greeting) != nil || !web.SameSecret(greeting.Token, registry.PairingToken(g.config.Data)) {
			_ = conn.WriteJSON(fiber.Map{"paired": false})
			return
		}
		web.WhileOpen(conn, func(ctx context.Context) { g.pushSessions(ctx, conn, wide) })
	}))
}

func (g *Gateway) pushSessions(ctx context.Context, conn *websocket.Conn, wide bool) {
	var sent []byte
	for sentAt := time.Now(); ; {
		surveyed := g.surveys.Next()
		listings := []registry.Listing{}
		for _, s := range registry.Waiting(g.config.Data) {
			if !s.Direct {
				s.URL = s.Path() // the browser may have come through a forwarded port
			}
			if !wide || s.Reach.Wide {
				listings = append(listings, s.Listing)
			}
		}
		message, _ := json.Marshal(fiber.Map{"paired": true, "sessions": listings, "inbox": g.inboxListing(ctx, wide)})
		if !bytes.Equal(message, sent) || time.Since(sentAt) > web.Heartbeat {
			if conn.WriteMessage(websocket.TextMessage, message) != nil {
				return
			}
			sent, sentAt = message, time.Now()
		}
		select {
		case <-surveyed:
		case <-ctx.Done():
			return
		}
	}
}

package gateway

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/registry"
	"plannotator/libs/web"
)

// inboxRoutes answers what is not passed on: the Inbox is stopped, or the request came over the network.
func inboxRoutes(app *fiber.App) {
	app.All("/inbox/*", web.LoopbackOnly, func(c *fiber.Ctx) error {
		return c.Status(fiber.StatusServiceUnavailable).SendString("The Inbox is not running. Start it with: plannotator inbox\n")
	})
}

type inboxListing struct {
	URL     string `json:"url"`
	Waiting int    `json:"waiting"`
}

// inboxListing is the Inbox's entry on a paired home page, or nil.
func (g *Gateway) inboxListing(ctx context.Context, wide bool) *inboxListing {
	inbox, running := registry.FindInbox(g.config.Data)
	if wide || !running {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, 500*time.Millisecond)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, inbox.Endpoint("/api/inbox/control/waiting"), nil)
	request.Header.Set(fiber.HeaderAuthorization, "Bearer "+inbox.Token)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return nil
	}
	defer response.Body.Close()
	listing := &inboxListing{URL: "/inbox/#key=" + inbox.WindowKey(g.config.Data)}
	if response.StatusCode != http.StatusOK || json.NewDecoder(response.Body).Decode(listing) != nil {
		return nil
	}
	return listing
}

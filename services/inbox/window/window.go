// Package window serves the Inbox's page, and the routes by which the person reads and answers.
//
// The page itself is empty. Every route that reads or changes anything needs the owner's secret,
// or an address that only such a route gives out.
package window

import (
	"context"
	"encoding/json"
	"math"
	"strings"

	"github.com/gofiber/contrib/websocket"
	"github.com/gofiber/fiber/v2"

	"plannotator/libs/config"
	"plannotator/libs/datadir"
	"plannotator/libs/registry"
	"plannotator/libs/ui"
	"plannotator/libs/web"
	"plannotator/services/inbox/bridge"
	"plannotator/services/inbox/store"
	"plannotator/services/inbox/viewer"
)

// Prefix is where the window is on the gateway. It answers there on its own port too.
const Prefix = "/inbox"

// Config is what a window is made of.
type Config struct {
	Data    datadir.Dir
	Self    registry.Inbox
	Command []string // runs the Inbox
	Store   *store.Store
	Bridge  *bridge.Bridge
	// Update describes a newer program on disk, or returns nil.
	Update  func() any
	Restart func()
}

// A Window answers the person.
type Window struct {
	Config
	serving context.Context
	key     string
	viewers *viewer.Viewers
}

// New returns a window whose streams and viewers end with ctx.
func New(ctx context.Context, c Config) *Window {
	return &Window{Config: c, serving: ctx, key: c.Self.WindowKey(c.Data), viewers: viewer.New(ctx, c.Data, c.Store, Prefix)}
}

// Routes adds the page and its routes.
func (w *Window) Routes(root fiber.Router) {
	root.Get("/", w.servePage)
	root.Get("/live", websocket.New(w.serveSocket))
	root.Get("/pictures/:id/:signature", w.servePicture)
	root.All("/s/:secret/*", w.viewers.Serve)

	api := root.Group("/api/inbox", w.authorize)
	api.Get("/events", w.serveEvents)
	api.Get("/threads", func(c *fiber.Ctx) error {
		return c.JSON(w.Store.List(c.Query("project"), max(1, c.QueryInt("limit", math.MaxInt32))))
	})
	api.Get("/search", func(c *fiber.Ctx) error {
		return c.JSON(fiber.Map{"hits": w.Store.Search(c.Query("q"), c.Query("project"), 50)})
	})
	api.Post("/restart", func(c *fiber.Ctx) error {
		w.Restart()
		return c.JSON(fiber.Map{"ok": true, "restarting": true})
	})
	w.threadRoutes(api)
	w.answerRoutes(api)
	w.fileRoutes(api)
	w.decisionRoutes(api)
	w.settingsRoutes(api)
}

func (w *Window) servePage(c *fiber.Ctx) error {
	page := ui.Page{
		Name: "inbox", Title: "Inbox", Body: `<div id="inbox"></div><div id="overlays"></div>`,
		Boot: fiber.Map{"serverSession": w.Self.ServerSession}, ScriptDraws: true,
	}
	if settings, err := config.Load(w.Data); err == nil {
		page.Theme = settings.Theme.Mode
	}
	return web.SendPage(c, page)
}

func (w *Window) authorize(c *fiber.Ctx) error {
	if !web.SameSecret(strings.TrimPrefix(c.Get(fiber.HeaderAuthorization), "Bearer "), w.key) {
		return &web.Error{Status: fiber.StatusUnauthorized, Code: "unauthorized", Message: "only the person can do this, in the window that `plannotator inbox` opens"}
	}
	var body struct{ ServerSession string }
	if json.Unmarshal(c.BodyRaw(), &body) == nil && body.ServerSession != "" && body.ServerSession != w.Self.ServerSession {
		return store.Refuse("session_mismatch", "the Inbox has restarted; reload the page")
	}
	return c.Next()
}

// post makes a handler of a change: it gets the route's id and the decoded body, and its result joins {"ok":true}.
func post[Body any](change func(id string, body Body) (fiber.Map, error)) fiber.Handler {
	return func(c *fiber.Ctx) error {
		var body Body
		if err := web.Decode(c, &body); err != nil {
			return store.Invalid("%v", err)
		}
		result, err := change(c.Params("id"), body)
		if err != nil {
			return err
		}
		if result == nil {
			result = fiber.Map{}
		}
		result["ok"] = true
		return c.JSON(result)
	}
}

type noBody struct{}

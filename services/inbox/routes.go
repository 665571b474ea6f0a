package inbox

import (
	"context"
	"errors"
	"net"
	"net/http"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/adaptor"

	"plannotator/libs/metrics"
	"plannotator/libs/reach"
	"plannotator/libs/web"
	"plannotator/services/inbox/bridge"
	"plannotator/services/inbox/peer"
	"plannotator/services/inbox/store"
	"plannotator/services/inbox/tools"
	"plannotator/services/inbox/window"
)

func (i *Inbox) app(ctx context.Context) *fiber.App {
	app := web.New(metrics.New("inbox"), reach.Reach{}.AllowsHost)
	app.Use(web.LoopbackOnly, answerRefusals)
	app.Get("/api/inbox/health", func(c *fiber.Ctx) error {
		return c.JSON(fiber.Map{
			"ok": true, "app": "plannotator-inbox", "version": i.self.Version, "serverSession": i.self.ServerSession, "pid": i.self.PID, "update": i.update(),
		})
	})

	agents := tools.Handler(i.store, i.self.URL)
	app.All("/mcp", refuseBrowsers, refuseOtherUsers, holding(ctx, func(ctx context.Context, c *fiber.Ctx) error {
		return adaptor.HTTPHandlerFunc(func(w http.ResponseWriter, r *http.Request) { agents.ServeHTTP(w, r.WithContext(ctx)) })(c)
	}))

	plugins := bridge.New(i.store, i.self.URL)
	i.bridgeRoutes(ctx, app.Group("/api/inbox/bridge", refuseBrowsers, i.requireToken), plugins)

	control := app.Group("/api/inbox/control", refuseBrowsers, i.requireToken)
	control.Get("/waiting", func(c *fiber.Ctx) error { return c.JSON(fiber.Map{"waiting": i.store.Waiting()}) })
	control.Post("/stop", func(c *fiber.Ctx) error {
		i.stop(nil)
		return c.JSON(fiber.Map{"ok": true, "stopping": true})
	})

	w := window.New(ctx, window.Config{
		Data: i.config.Data, Self: i.self, Command: i.config.Command, Store: i.store, Bridge: plugins,
		Update: i.update, Restart: func() { i.stop(errRestart) },
	})
	w.Routes(app)
	// The gateway passes this prefix on unchanged, so nothing but the window can be reached through it.
	w.Routes(app.Group(window.Prefix))
	return app
}

func (i *Inbox) bridgeRoutes(ctx context.Context, router fiber.Router, plugins *bridge.Bridge) {
	router.Post("/poll", holding(ctx, func(ctx context.Context, c *fiber.Ctx) error {
		var request bridge.Request
		if err := web.Decode(c, &request); err != nil {
			return err
		}
		commands, err := plugins.Poll(ctx, request)
		if err != nil {
			return err
		}
		return c.JSON(fiber.Map{"commands": commands})
	}))
	router.Post("/event", func(c *fiber.Ctx) error {
		var request bridge.Request
		if err := web.Decode(c, &request); err != nil {
			return err
		}
		delivery, err := plugins.Event(request)
		if err != nil {
			return err
		}
		return c.JSON(fiber.Map{"ok": true, "delivery": delivery})
	})
}

// holding is for a handler that waits. Its context ends when the client hangs up or the Inbox stops.
func holding(serving context.Context, handle func(context.Context, *fiber.Ctx) error) fiber.Handler {
	return func(c *fiber.Ctx) (err error) {
		if !peer.WhileThere(serving, c.Context().Conn(), func(ctx context.Context) { err = handle(ctx, c) }) {
			c.Context().SetConnectionClose()
		}
		if serving.Err() != nil {
			c.Context().Conn().Close() // a dropped connection makes the relay ask the next Inbox
		}
		return err
	}
}

func answerRefusals(c *fiber.Ctx) error {
	err := c.Next()
	refusal, is := errors.AsType[*store.Refusal](err)
	if !is {
		return err
	}
	status := fiber.StatusConflict
	if refusal.Code == "validation_error" {
		status = fiber.StatusUnprocessableEntity
	} else if strings.HasSuffix(refusal.Code, "_not_found") || refusal.Code == "attachment_missing" {
		status = fiber.StatusNotFound
	}
	return &web.Error{Status: status, Code: refusal.Code, Message: refusal.Message}
}

func refuseBrowsers(c *fiber.Ctx) error {
	if c.Get(fiber.HeaderOrigin) != "" {
		return &web.Error{Status: fiber.StatusForbidden, Code: "origin_not_allowed", Message: "this route is not for web pages"}
	}
	return c.Next()
}

func refuseOtherUsers(c *fiber.Ctx) error {
	if peer.IsForeign(c.Context().Conn()) {
		return &web.Error{Status: fiber.StatusForbidden, Code: "forbidden_user", Message: "this Inbox belongs to another user"}
	}
	return c.Next()
}

func (i *Inbox) requireToken(c *fiber.Ctx) error {
	if _, port, _ := net.SplitHostPort(web.Host(c)); port != strconv.Itoa(i.self.Port) {
		return &web.Error{Status: fiber.StatusForbidden, Code: "forbidden_host", Message: "this route answers only on the Inbox's own port"}
	}
	if !web.SameSecret(c.Get(fiber.HeaderAuthorization), "Bearer "+i.self.Token) {
		return &web.Error{Status: fiber.StatusUnauthorized, Code: "unauthorized", Message: "send the token in inbox.json as a bearer token"}
	}
	return c.Next()
}

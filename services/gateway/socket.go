package gateway

import (
	"time"

	"github.com/gofiber/contrib/websocket"
	"github.com/gofiber/fiber/v2"

	"plannotator/libs/web"
)

// socket upgrades a request and tells serve whether it came over the network.
func socket(serve func(conn *websocket.Conn, wide bool)) fiber.Handler {
	upgrade := websocket.New(func(conn *websocket.Conn) { serve(conn, conn.Locals("wide").(bool)) })
	return func(c *fiber.Ctx) error {
		c.Locals("wide", web.IsWide(c))
		return upgrade(c)
	}
}

// readGreeting reads a socket's first message, which carries its secret: browsers cannot set a header here.
func readGreeting(conn *websocket.Conn, into any) error {
	conn.SetReadLimit(1 << 10)
	_ = conn.SetReadDeadline(time.Now().Add(10 * time.Second))
	defer func() { _ = conn.SetReadDeadline(time.Time{}) }()
	return conn.ReadJSON(into)
}

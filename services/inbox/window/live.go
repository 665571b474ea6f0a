package window

import (
	"bufio"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"strconv"
	"time"

	"github.com/gofiber/contrib/websocket"
	"github.com/gofiber/fiber/v2"

	"plannotator/libs/web"
	"plannotator/services/inbox/record"
)

const ping = 15 * time.Second

func (w *Window) status() fiber.Map {
	return fiber.Map{"cursor": w.Store.Cursor(), "serverSession": w.Self.ServerSession, "update": w.Update()}
}

// follow calls write at once, at each change and now and then, until it fails or either context ends.
func (w *Window) follow(ctx context.Context, write func() error) {
	for {
		changed := w.Store.Changed()
		if write() != nil {
			return
		}
		select {
		case <-changed:
		case <-time.After(ping):
		case <-ctx.Done():
			return
		case <-w.serving.Done():
			return
		}
	}
}

// serveSocket tells a page that something has changed. The page asks for what it shows.
func (w *Window) serveSocket(conn *websocket.Conn) {
	var greeting struct{ Key string }
	conn.SetReadLimit(1 << 10)
	_ = conn.SetReadDeadline(time.Now().Add(ping))
	if conn.ReadJSON(&greeting) != nil || !web.SameSecret(greeting.Key, w.key) {
		return
	}
	_ = conn.SetReadDeadline(time.Time{})
	web.WhileOpen(conn, func(ctx context.Context) {
		w.follow(ctx, func() error { return conn.WriteJSON(w.status()) })
	})
}

// serveEvents streams the records themselves, for programs.
func (w *Window) serveEvents(c *fiber.Ctx) error {
	cursor, err := strconv.ParseInt(cmp.Or(c.Get("Last-Event-ID"), c.Query("cursor")), 10, 64)
	if err != nil {
		cursor = w.Store.Cursor()
	}
	c.Set(fiber.HeaderContentType, "text/event-stream")
	c.Context().SetBodyStreamWriter(func(out *bufio.Writer) {
		name := "hello"
		w.follow(w.serving, func() error {
			status, _ := json.Marshal(w.status())
			fmt.Fprintf(out, "event: %s\ndata: %s\n\n", name, status)
			var records []record.Record
			records, cursor = w.Store.Since(cursor)
			for _, r := range records {
				line, _ := record.Encode(r, record.Now())
				fmt.Fprintf(out, "id: %d\nevent: record\ndata: %s\n\n", r.Position().Seq, line)
			}
			name = "status"
			return out.Flush()
		})
	})
	return nil
}

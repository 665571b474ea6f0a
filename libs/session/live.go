package session

import (
	"bytes"
	"context"
	"encoding/json"
	"time"

	"github.com/gofiber/contrib/websocket"
	"github.com/gofiber/fiber/v2"

	"plannotator/libs/decision"
	"plannotator/libs/web"
)

// An update is one message to a page. The first on a socket has every annotation; later ones, what changed.
type update struct {
	Version    int64             `json:"version"`
	Revision   string            `json:"revision"`
	Upsert     []json.RawMessage `json:"upsert,omitempty"`
	Remove     []string          `json:"remove,omitempty"`
	Marks      map[string]string `json:"marks,omitempty"`
	State      any               `json:"state,omitempty"`
	CallerGone bool              `json:"callerGone"`
	Unsaved    string            `json:"unsaved,omitempty"`
	Outcome    decision.Outcome  `json:"outcome,omitempty"`
	Now        int64             `json:"now"`
}

func (s *Session) liveRoutes(api fiber.Router) {
	api.Get("/live", websocket.New(func(conn *websocket.Conn) {
		s.sockets.Add(1)
		defer s.sockets.Add(-1)
		defer s.tabs.connect(conn.Query("tab"), conn.Query("page"))()
		web.WhileOpen(conn, func(ctx context.Context) { s.push(ctx, conn) })
	}))
	api.Post("/leave", func(c *fiber.Ctx) error {
		s.tabs.leave(c.Query("page"))
		return web.OK(c)
	})
}

func (s *Session) push(ctx context.Context, conn *websocket.Conn) {
	sent := map[string][]byte{}
	for {
		changed := s.changed.Next()
		message := s.updateSince(sent)
		if conn.WriteJSON(message) != nil || message.Outcome != "" {
			return
		}
		select {
		case <-changed:
		case <-time.After(web.Heartbeat):
		case <-ctx.Done():
			return
		}
	}
}

// updateSince compares the present with what a page was sent, and brings that record up to date.
func (s *Session) updateSince(sent map[string][]byte) update {
	message := update{Version: s.version.Load(), Revision: s.subject.Revision(), CallerGone: s.record.CallerGone, Now: time.Now().UnixMilli()}
	t := s.Thread()
	if d := s.decided.Load(); d != nil {
		message.Outcome = d.Outcome
		return message
	}
	if failure := s.store.Failure(); failure != nil {
		message.Unsaved = failure.Error()
	}
	message.Marks = t.Marks
	if subject, ok := s.subject.(Stateful); ok {
		message.State = subject.State()
	}
	present := map[string]bool{}
	for _, a := range s.placeAll(t) {
		present[a.ID] = true
		if encoded, err := json.Marshal(a); err == nil && !bytes.Equal(encoded, sent[a.ID]) {
			sent[a.ID] = encoded
			message.Upsert = append(message.Upsert, encoded)
		}
	}
	for id := range sent {
		if !present[id] {
			delete(sent, id)
			message.Remove = append(message.Remove, id)
		}
	}
	return message
}

// Drain gives open pages a moment to hear of the decision before the process ends.
func (s *Session) Drain() {
	for deadline := time.Now().Add(200 * time.Millisecond); s.sockets.Load() > 0 && time.Now().Before(deadline); {
		time.Sleep(time.Millisecond)
	}
}

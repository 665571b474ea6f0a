package window

import (
	"slices"

	"github.com/gofiber/fiber/v2"

	"plannotator/services/inbox/bridge"
	"plannotator/services/inbox/record"
	"plannotator/services/inbox/store"
)

// aboutThread makes a handler of a question about the thread that the route names.
func (w *Window) aboutThread(answer func(*fiber.Ctx, store.Thread) any) fiber.Handler {
	return func(c *fiber.Ctx) error {
		thread, err := w.Store.Thread(c.Params("id"))
		if err != nil {
			return err
		}
		return c.JSON(answer(c, thread))
	}
}

func (w *Window) threadRoutes(api fiber.Router) {
	api.Get("/threads/:id", w.aboutThread(func(_ *fiber.Ctx, t store.Thread) any {
		return fiber.Map{"thread": t, "cursor": w.Store.Cursor()}
	}))
	api.Get("/threads/:id/view", w.aboutThread(func(c *fiber.Ctx, t store.Thread) any {
		return w.view(t, c.QueryInt("last", len(t.Messages)), c.Query("message"))
	}))
	api.Get("/threads/:id/sessions", w.aboutThread(func(_ *fiber.Ctx, t store.Thread) any {
		return fiber.Map{"sessions": w.Bridge.Live(t.Project)}
	}))
	api.Post("/threads/:id/message", post(w.write))
	api.Post("/threads/:id/seen", post(func(id string, body struct {
		MessageID string `json:"message_id"`
	}) (fiber.Map, error) {
		return nil, w.Store.Seen(id, body.MessageID)
	}))
	api.Post("/threads/:id/delete", post(func(id string, _ noBody) (fiber.Map, error) {
		thread, _ := w.Store.Thread(id)
		if err := w.Store.DeleteThread(id); err != nil {
			return nil, err
		}
		return nil, w.viewers.Forget(thread.Project.ID, id)
	}))
	api.Post("/projects/:id/delete", post(func(id string, _ noBody) (fiber.Map, error) {
		if err := w.Store.DeleteProject(id); err != nil {
			return nil, err
		}
		return nil, w.viewers.Forget(id, "")
	}))
}

type newMessage struct {
	Session     record.Optional `json:"session"`
	Body        string          `json:"body"`
	Idempotency string          `json:"idempotency_key"`
}

func (w *Window) write(id string, m newMessage) (fiber.Map, error) {
	thread, err := w.Store.Thread(id)
	if err != nil {
		return nil, err
	}
	to, live := record.Addressee{Session: m.Session}, w.Bridge.Live(thread.Project)
	refusal := store.Refuse("session_not_live", "that session is no longer running; reply instead")
	if at := slices.IndexFunc(live, func(s bridge.Session) bool { return s.Session == m.Session }); at >= 0 {
		to.Host, refusal = live[at].Host, nil
	}
	sent, replayed, err := w.Store.Write(id, to, m.Body, m.Idempotency, refusal)
	return fiber.Map{"message": sent, "replayed": replayed}, err
}

func (w *Window) answerRoutes(api fiber.Router) {
	api.Post("/messages/:id/picks", post(func(id string, body struct{ Questions []store.Pick }) (fiber.Map, error) {
		questions, err := w.Store.Pick(id, body.Questions)
		return fiber.Map{"questions": questions}, err
	}))
	api.Post("/messages/:id/reply", post(func(id string, reply store.Reply) (fiber.Map, error) {
		m, _, err := w.Store.Message(id)
		if err != nil {
			return nil, err
		}
		// A client that names no annotations and brings no feedback sends all that wait.
		var replayed bool
		if reply.AnnotationIDs == nil && reply.Feedback == "" {
			m, replayed, err = w.viewers.Reply(m, reply)
		} else {
			m, replayed, err = w.Store.Reply(id, reply)
		}
		return fiber.Map{"message": m, "replayed": replayed}, err
	}))
	api.Post("/messages/:id/resolve", post(func(id string, body struct{ Resolved *bool }) (fiber.Map, error) {
		summary, err := w.Store.Resolve(id, body.Resolved == nil || *body.Resolved)
		return fiber.Map{"thread": summary}, err
	}))
	api.Post("/messages/:id/decision", post(func(id string, body struct {
		Key       string
		Recording *bool
		Draft     *record.DecisionDraft
	}) (fiber.Map, error) {
		questions, err := w.Store.SetRecording(id, body.Key, body.Recording, body.Draft)
		return fiber.Map{"questions": questions}, err
	}))
}

package session

import (
	"encoding/json"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/annotation"
	"plannotator/libs/thread"
	"plannotator/libs/web"
)

// Each of these routes can be repeated safely, as the page replays what it queued while offline.
func (s *Session) annotationRoutes(api fiber.Router) {
	api.Put("/annotations/:id", s.putAnnotation)
	api.Delete("/annotations/:id", func(c *fiber.Ctx) error {
		return s.acknowledge(c, func(t *thread.Thread) error {
			t.Remove(func(a annotation.Annotation) bool { return a.ID == c.Params("id") })
			return nil
		})
	})
	api.Put("/marks", s.putMarks)
	api.Get("/texts/:revision", func(c *fiber.Ctx) error {
		text, ok := s.store.Text(c.Params("revision"))
		if !ok {
			return web.Errorf(fiber.StatusNotFound, "that version of the text is no longer stored")
		}
		return c.JSON(fiber.Map{"text": text})
	})
}

// acknowledge answers once the change is on disk, or says that it is only in memory.
func (s *Session) acknowledge(c *fiber.Ctx, change func(*thread.Thread) error) error {
	if err := s.Update(change); err != nil {
		return err
	}
	return c.JSON(fiber.Map{"version": s.version.Load(), "stored": s.store.Failure() == nil})
}

func (s *Session) putAnnotation(c *fiber.Ctx) error {
	var request struct {
		annotation.Annotation
		Selection json.RawMessage `json:"selection"`
	}
	if err := web.Decode(c, &request); err != nil {
		return err
	}
	a := request.Annotation
	a.ID, a.Resolved, a.Replies = c.Params("id"), false, nil
	if a.CreatedAt == 0 {
		a.CreatedAt = time.Now().UnixMilli()
	}
	if len(request.Selection) > 0 && a.Anchor == nil {
		if err := s.subject.Attach(&a, request.Selection, s.store); err != nil {
			return web.BadRequest(err)
		}
	}
	if a.Follows != "" && a.Anchor == nil {
		s.follow(&a)
	}
	if err := a.Validate(); err != nil {
		return web.BadRequest(err)
	}
	if err := s.checkImages(a.Images); err != nil {
		return err
	}
	return s.acknowledge(c, func(t *thread.Thread) error {
		// A tab that was offline may still hold a comment that has been sent since.
		for sent := t.FindSent(a.ID); sent != nil; sent = t.FindSent(a.ID) {
			if sent.SaysTheSame(a) {
				return nil
			}
			a.ID += "-2"
		}
		if a.Answer != nil {
			t.Remove(func(other annotation.Annotation) bool {
				return other.ID != a.ID && other.Answer != nil && other.Answer.Key == a.Answer.Key && other.Path == a.Path
			})
		}
		if old := t.Find(a.ID); old != nil && old.Source != "" {
			a.Reworded = old.Reworded || !old.SaysTheSame(a)
		}
		t.Put(a)
		return nil
	})
}

// putMarks sets the marks in the body. An empty value removes its mark.
func (s *Session) putMarks(c *fiber.Ctx) error {
	var marks map[string]string
	if err := web.Decode(c, &marks); err != nil {
		return err
	}
	return s.acknowledge(c, func(t *thread.Thread) error {
		for key, value := range marks {
			if t.Marks[key] = value; value == "" {
				delete(t.Marks, key)
			}
		}
		return nil
	})
}

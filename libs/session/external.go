package session

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/google/uuid"

	"plannotator/libs/annotation"
	"plannotator/libs/thread"
	"plannotator/libs/web"
)

// maxExternal bounds what tools can add to one draft.
const maxExternal = 10_000

func (s *Session) externalRoutes(api fiber.Router) {
	const path = "/external-annotations"
	api.Post(path, s.addExternal)
	api.Patch(path, s.patchExternal)
	api.Delete(path, s.deleteExternal)
	api.Get(path+"/stream", s.streamExternal)
	api.Get(path, func(c *fiber.Ctx) error {
		annotations, version := s.feed.snapshot()
		if c.Query("since") == strconv.Itoa(version) {
			return c.SendStatus(fiber.StatusNotModified)
		}
		return c.JSON(fiber.Map{"annotations": annotations, "version": version})
	})
}

func (s *Session) addExternal(c *fiber.Ctx) error {
	var body map[string]any
	if err := web.Decode(c, &body); err != nil {
		return err
	}
	items := []any{body}
	if batch, isBatch := body["annotations"]; isBatch {
		if items, _ = batch.([]any); len(items) == 0 || len(items) > maxExternal {
			return web.Errorf(fiber.StatusBadRequest, `"annotations" must be a list of 1 to %d objects`, maxExternal)
		}
	}
	var added []annotation.Annotation
	var ids []string
	for i, item := range items {
		posted, _ := item.(map[string]any)
		a, err := s.external(posted, uuid.NewString(), time.Now().UnixMilli())
		if err != nil {
			return web.Errorf(fiber.StatusBadRequest, "annotation %d: %v", i+1, err)
		}
		added, ids = append(added, a), append(ids, a.ID)
	}
	err := s.Update(func(t *thread.Thread) error {
		if len(t.Draft)+len(added) > maxExternal {
			return web.Errorf(fiber.StatusBadRequest, "a review can hold at most %d annotations", maxExternal)
		}
		t.Draft = append(t.Draft, added...)
		return nil
	})
	if err != nil {
		return err
	}
	return c.Status(fiber.StatusCreated).JSON(fiber.Map{"ids": ids})
}

func (s *Session) external(posted map[string]any, id string, createdAt int64) (annotation.Annotation, error) {
	source, _ := posted["source"].(string)
	if strings.TrimSpace(source) == "" {
		return annotation.Annotation{}, errors.New(`"source" is required: the name of your tool`)
	}
	posted = maps.Clone(posted)
	posted["id"], posted["createdAt"] = id, createdAt
	a, err := s.subject.External(posted, s.store)
	if err != nil {
		return a, err
	}
	a.ID, a.Source, a.CreatedAt, a.Posted = id, source, createdAt, posted
	a.Author, _ = posted["author"].(string)
	a.InReplyTo, _ = posted["inReplyTo"].(string)
	return a, a.Validate()
}

func (s *Session) patchExternal(c *fiber.Ctx) error {
	id := c.Query("id")
	var change map[string]any
	if err := web.Decode(c, &change); err != nil {
		return err
	}
	if id == "" {
		return web.Errorf(fiber.StatusBadRequest, "name the annotation with ?id=")
	}
	unknown := web.Errorf(fiber.StatusNotFound, "no external annotation has the id %q", id)
	old := s.Thread().Find(id)
	if old == nil || old.Source == "" {
		return unknown
	}
	merged := asPosted(*old)
	maps.Copy(merged, change)
	merged["source"] = old.Source
	a, err := s.external(merged, id, old.CreatedAt)
	if err != nil {
		return web.BadRequest(fmt.Errorf("annotation %s: %w", id, err))
	}
	// If the change does not move the annotation, it stays on its passage, wherever that is by now.
	if unmoved, err := s.external(asPosted(*old), id, old.CreatedAt); err == nil && reflect.DeepEqual(unmoved.Anchor, a.Anchor) && a.Path == old.Path {
		a.Anchor, a.Quote, a.StartLine, a.EndLine = old.Anchor, old.Quote, old.StartLine, old.EndLine
	}
	err = s.Update(func(t *thread.Thread) error {
		now := t.Find(id)
		if now == nil || now.Source == "" {
			return unknown
		}
		if a.Images = now.Images; now.Reworded {
			a.Text, a.Replacement, a.Reworded = now.Text, now.Replacement, true
		}
		t.Put(a)
		return nil
	})
	if err != nil {
		return err
	}
	return c.JSON(fiber.Map{"annotation": asPosted(a)})
}

// deleteExternal never touches the reviewer's own annotations, and one that they have reworded becomes theirs.
func (s *Session) deleteExternal(c *fiber.Ctx) error {
	id, source := c.Query("id"), c.Query("source")
	byID := c.Context().QueryArgs().Has("id")
	answer := fiber.Map{"ok": true}
	var cleared *clearing
	if !byID {
		cleared = &clearing{source}
	}
	err := s.update(func(t *thread.Thread) error {
		named := func(a annotation.Annotation) bool {
			return a.Source != "" && (byID && a.ID == id || !byID && (source == "" || a.Source == source))
		}
		for i := range t.Draft {
			if a := &t.Draft[i]; named(*a) && a.Reworded {
				a.Source, a.Author, a.Posted, a.Reworded = "", "", nil, false
			}
		}
		removed := t.Remove(named)
		if !byID {
			answer["removed"] = removed
		}
		return nil
	}, cleared)
	if err != nil {
		return err
	}
	return c.JSON(answer)
}

// asPosted is the external API's form of an annotation, with any change the reviewer made to its words.
func asPosted(a annotation.Annotation) map[string]any {
	posted := map[string]any{}
	maps.Copy(posted, a.Posted)
	if a.Text != "" {
		posted["text"] = a.Text
	}
	return posted
}

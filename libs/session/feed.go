package session

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/thread"
	"plannotator/libs/web"
)

// An externalFeed turns changes of the draft into the events of the external-annotation stream.
type externalFeed struct {
	mu        sync.Mutex
	version   int
	list      []json.RawMessage
	byID      map[string]json.RawMessage
	listeners map[chan fiber.Map]bool
}

// A clearing says that a change removed all of one source's annotations, or for "" everyone's.
type clearing struct{ source string }

func (f *externalFeed) start(t *thread.Thread) {
	f.listeners = map[chan fiber.Map]bool{}
	f.publish(t, nil)
	f.version = 0
}

func (f *externalFeed) snapshot() ([]json.RawMessage, int) {
	f.mu.Lock()
	defer f.mu.Unlock()
	return f.list, f.version
}

func (f *externalFeed) publish(t *thread.Thread, cleared *clearing) {
	f.mu.Lock()
	defer f.mu.Unlock()
	before := f.byID
	f.list, f.byID = []json.RawMessage{}, map[string]json.RawMessage{}
	var events []fiber.Map
	var added []json.RawMessage
	for _, a := range t.Draft {
		if a.Source == "" {
			continue
		}
		encoded, _ := json.Marshal(asPosted(a)) // it was read from JSON
		f.list, f.byID[a.ID] = append(f.list, encoded), encoded
		if old, known := before[a.ID]; !known {
			added = append(added, encoded)
		} else if !bytes.Equal(old, encoded) {
			events = append(events, fiber.Map{"type": "update", "id": a.ID, "annotation": f.byID[a.ID]})
		}
		delete(before, a.ID)
	}
	if len(added) > 0 {
		events = append(events, fiber.Map{"type": "add", "annotations": added})
	}
	if len(before) > 0 {
		events = append(events, removal(before, cleared))
	}
	for _, event := range events {
		f.version++
		for listener := range f.listeners {
			select {
			case listener <- event:
			default: // too slow: it reconnects and gets a snapshot
				delete(f.listeners, listener)
				close(listener)
			}
		}
	}
}

func removal(removed map[string]json.RawMessage, cleared *clearing) fiber.Map {
	switch {
	case cleared == nil:
		return fiber.Map{"type": "remove", "ids": slices.Sorted(maps.Keys(removed))}
	case cleared.source == "":
		return fiber.Map{"type": "clear"}
	}
	return fiber.Map{"type": "clear", "source": cleared.source}
}

func (f *externalFeed) listen() (events chan fiber.Map, stop func()) {
	f.mu.Lock()
	defer f.mu.Unlock()
	events = make(chan fiber.Map, 256)
	events <- fiber.Map{"type": "snapshot", "annotations": f.list}
	f.listeners[events] = true
	return events, func() {
		f.mu.Lock()
		defer f.mu.Unlock()
		delete(f.listeners, events)
	}
}

func (s *Session) streamExternal(c *fiber.Ctx) error {
	c.Set(fiber.HeaderContentType, "text/event-stream")
	c.Context().SetBodyStreamWriter(func(w *bufio.Writer) {
		events, stop := s.feed.listen()
		defer stop()
		// Fiber does not report a client that has gone. A failed flush does.
		for w.Flush() == nil {
			select {
			case event, open := <-events:
				if !open {
					return
				}
				encoded, _ := json.Marshal(event)
				fmt.Fprintf(w, "data: %s\n\n", encoded)
			case <-time.After(web.Heartbeat):
				fmt.Fprint(w, ":\n\n")
			case <-s.done:
				return
			}
		}
	})
	return nil
}

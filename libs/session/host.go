package session

import (
	"slices"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/annotation"
	"plannotator/libs/datadir"
	"plannotator/libs/thread"
)

// A Host frames a session in its own page and sends the comments itself. A hosted session is never decided.
type Host struct {
	// Prefix comes before the session's usual path.
	Prefix string
	// Drafts stands in for the data directory as the place of the draft.
	Drafts datadir.Dir
	// Saved is told each new draft before the change is acknowledged.
	Saved func(draft []annotation.Annotation) error
}

// Outgoing returns the draft's annotations that say something, each with its place.
func (s *Session) Outgoing() []annotation.Placed {
	t := s.Thread()
	return slices.DeleteFunc(s.place(t, t.Draft, 0), annotation.Placed.Blank)
}

// MarkSent makes a round of the draft's annotations that the host has sent.
func (s *Session) MarkSent(sent func(id string) bool) error {
	comments := slices.DeleteFunc(slices.Clone(s.Thread().Draft), func(a annotation.Annotation) bool { return !sent(a.ID) })
	if len(comments) == 0 {
		return nil
	}
	round := thread.Round{SentAt: time.Now(), Revision: s.subject.Revision(), Snapshot: s.subject.Snapshot(s.store), Comments: comments}
	return s.Update(func(t *thread.Thread) error { t.Send(round); return nil })
}

func (s *Session) hosted() bool { return s.host.Saved != nil }

// admitHost lets pages of the session's own origin frame it.
func admitHost(c *fiber.Ctx) {
	policy := c.GetRespHeader(fiber.HeaderContentSecurityPolicy)
	c.Set(fiber.HeaderContentSecurityPolicy, strings.Replace(policy, "frame-ancestors 'none'", "frame-ancestors 'self'", 1))
}

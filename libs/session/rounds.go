package session

import (
	"github.com/gofiber/fiber/v2"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/thread"
	"plannotator/libs/web"
)

type roundComment struct {
	ID       string             `json:"id"`
	Text     string             `json:"text"`
	State    anchor.State       `json:"state"`
	Line     int                `json:"line,omitempty"`
	FilePath string             `json:"filePath,omitempty"`
	Resolved bool               `json:"resolved"`
	Applied  *bool              `json:"applied,omitempty"`
	Replies  []annotation.Reply `json:"replies,omitempty"`
}

func (s *Session) roundRoutes(api fiber.Router) {
	api.Get("/round", s.serveRound)
	api.Put("/resolved/:id", func(c *fiber.Ctx) error {
		var request struct {
			Resolved bool `json:"resolved"`
		}
		if err := web.Decode(c, &request); err != nil {
			return err
		}
		return s.acknowledge(c, func(t *thread.Thread) error {
			if sent := t.FindSent(c.Params("id")); sent != nil {
				sent.Resolved = request.Resolved
			}
			return nil
		})
	})
}

func (s *Session) serveRound(c *fiber.Ctx) error {
	s.takeInOthersChanges()
	t := s.Thread()
	comments := []roundComment{}
	for _, a := range s.placeAll(t) {
		if a.Round == 0 || a.Answer != nil {
			continue
		}
		comment := roundComment{ID: a.ShortID(), Text: a.Summary(), State: a.State, FilePath: a.CurrentPath(), Resolved: a.Resolved, Applied: a.Applied, Replies: a.Replies}
		if a.Place != nil && !a.Outdated() {
			comment.Line = a.Place.StartLine
		}
		comments = append(comments, comment)
	}
	return c.JSON(fiber.Map{"round": len(t.Rounds) + 1, "comments": comments})
}

// follow puts a where the earlier comment that it follows stands now.
func (s *Session) follow(a *annotation.Annotation) {
	t := s.Thread()
	sent := t.FindSent(a.Follows)
	if sent == nil {
		return
	}
	a.Path, a.Side, a.Anchor, a.Quote, a.StartLine, a.EndLine = sent.Path, sent.Side, sent.Anchor, sent.Quote, sent.StartLine, sent.EndLine
	earlier := s.place(t, []annotation.Annotation{*sent}, 0)[0]
	document, ok := s.subject.Document(*sent)
	if p := earlier.Place; ok && p != nil && !earlier.Outdated() && p.End <= len(document.Text()) {
		a.Anchor = new(anchor.New(document.Text(), s.store.Keep(document.Text()), p.Start, p.End))
		a.Quote, a.StartLine, a.EndLine = p.Text, p.StartLine, p.EndLine
	}
}

// reopenStrandedRound makes a draft again of feedback that was sent while no agent was listening.
func (s *Session) reopenStrandedRound() {
	rounds := s.Thread().Rounds
	if len(rounds) == 0 || !rounds[len(rounds)-1].Undelivered {
		return
	}
	revision := s.subject.Revision()
	_ = s.store.Update(func(t *thread.Thread) error {
		if t.Stranded(revision) {
			t.Unsend()
		}
		return nil
	})
}

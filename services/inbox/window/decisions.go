package window

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/feedback"
	"plannotator/services/inbox/record"
)

type decisionChange struct {
	Version      int
	Text, Reason string
}

func (w *Window) decisionRoutes(api fiber.Router) {
	api.Get("/decisions", func(c *fiber.Ctx) error {
		return c.JSON(fiber.Map{"decisions": w.Store.Decisions(c.Query("project")), "waiting": w.Store.Undecided(c.Query("project"))})
	})
	api.Get("/decisions/export", func(c *fiber.Ctx) error {
		var parts []string
		for _, p := range w.Store.List("", 1).Projects {
			if cmp.Or(c.Query("project"), p.ID) == p.ID {
				parts = append(parts, exportDecisions(p.Name, w.Store.Decisions(p.ID)))
			}
		}
		return c.JSON(fiber.Map{"markdown": feedback.Join(parts...) + "\n"})
	})
	api.Post("/decisions/:id/retire", post(func(id string, change decisionChange) (fiber.Map, error) {
		d, err := w.Store.Retire(id, change.Version)
		return fiber.Map{"decision": d}, err
	}))
	api.Post("/decisions/:id/replace", post(func(id string, change decisionChange) (fiber.Map, error) {
		d, err := w.Store.Replace(id, change.Version, change.Text, change.Reason)
		return fiber.Map{"decision": d}, err
	}))
}

// exportDecisions writes one project's decisions as markdown, or nothing if it has none.
func exportDecisions(project string, decisions []*record.Decision) string {
	if len(decisions) == 0 {
		return ""
	}
	indent := strings.NewReplacer("\n", "\n    ").Replace
	texts, lists := map[string]string{}, map[string]string{}
	for _, d := range decisions {
		texts[d.ID] = d.Text
	}
	for _, d := range decisions {
		by := "the person"
		if d.Source.Kind == record.ByAgent && d.Source.Agent != nil {
			by = d.Source.Agent.Label()
		}
		item := fmt.Sprintf("- %s\n  - Decided by %s on %.10s\n", indent(d.Text), indent(by), d.CreatedAt)
		if d.Reason != "" {
			item += "  - Reason: " + indent(string(d.Reason)) + "\n"
		}
		if next := texts[string(d.ReplacementID)]; next != "" {
			item += "  - Replaced by: " + indent(next) + "\n"
		}
		lists[d.State] += item
	}
	parts := []string{"# Decisions: " + project}
	for _, section := range [][2]string{{record.Current, "Settled"}, {record.Replaced, "Replaced"}, {record.Retired, "Retired"}} {
		if list := lists[section[0]]; list != "" {
			parts = append(parts, "## "+section[1], list)
		}
	}
	return feedback.Join(parts...)
}

package review

import (
	"github.com/gofiber/fiber/v2"

	"plannotator/libs/web"
	"plannotator/services/review/source"
)

// diffRoutes serve outside programs, which get the whole patch of the chosen comparison.
func (r *Review) diffRoutes(api fiber.Router) {
	api.Get("/diff", r.serveDiff)
	api.Post("/diff/switch", r.needWorkspace, func(c *fiber.Ctx) error {
		var request struct {
			source.Selection
			HideWhitespace *bool `json:"hideWhitespace"`
		}
		if err := web.Decode(c, &request); err != nil {
			return err
		}
		if request.Type == "" {
			return web.Errorf(fiber.StatusBadRequest, `"diffType" is required`)
		}
		if err := r.switchTo(request.Selection, roundPair{}); err != nil {
			return web.BadRequest(err)
		}
		if request.HideWhitespace != nil {
			r.ignoreSpace.Store(*request.HideWhitespace)
		}
		return r.serveDiff(c)
	})
	api.Get("/diff/fresh", func(c *fiber.Ctx) error {
		v := r.view()
		if id := c.Query("snapshot"); id != "" && id != v.id {
			return c.JSON(fiber.Map{"fresh": false})
		}
		changed, err := r.changedPaths(v)
		if err != nil {
			return err
		}
		return c.JSON(fiber.Map{"fresh": len(changed) == 0, "changed": changed})
	})
}

func (r *Review) serveDiff(c *fiber.Ctx) error {
	r.checkRemoteSoon()
	v := r.view()
	patch := v.Patch
	if patch == "" {
		patch = v.Changes.Files.Patch(r.ignoreSpace.Load())
	}
	answer := fiber.Map{
		"rawPatch": patch, "gitRef": v.Label, "snapshotId": v.id, "origin": r.caller.Origin,
		"diffType": v.Type, "base": v.Base, "hideWhitespace": r.ignoreSpace.Load(),
	}
	if r.workspace != nil {
		answer["gitContext"] = fiber.Map{"currentBranch": r.identity.Branch, "defaultBranch": v.Base, "cwd": v.Dir}
	}
	if r.remote.isBehind(v.Base) {
		answer["baseBehindRemote"] = true
	}
	return c.JSON(answer)
}

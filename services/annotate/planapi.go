package annotate

import (
	"errors"
	"io/fs"
	"strconv"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/decision"
	"plannotator/libs/web"
	"plannotator/services/annotate/archive"
)

// planRoutes are for outside programs. The page does not use them.
func (r *Review) planRoutes(api fiber.Router) {
	api.Get("/plan", r.servePlan)
	archive.Routes(api, r.caller.Dir, func() string { return archive.Folder(r.caller, r.session.Settings().PlanSave.CustomPath) })
	api.Get("/plan/versions", func(c *fiber.Ctx) error {
		return c.JSON(fiber.Map{"project": r.caller.Project.Name, "slug": r.history().Slug, "versions": r.history().versions()})
	})
	api.Get("/plan/version", func(c *fiber.Ctx) error {
		number, err := strconv.Atoi(c.Query("v"))
		if err != nil || number < 1 {
			return web.Errorf(fiber.StatusBadRequest, "name a version number with ?v=")
		}
		text, err := r.history().Read(number)
		if !r.history().kept || errors.Is(err, fs.ErrNotExist) {
			return web.Errorf(fiber.StatusNotFound, "there is no version %d", number)
		}
		if err != nil {
			return err
		}
		return c.JSON(fiber.Map{"plan": text, "version": number})
	})
}

func (r *Review) servePlan(c *fiber.Ctx) error {
	current, versions := r.First(), r.history().versions()
	number := 0
	var previous any
	if n := len(versions); n > 0 {
		number = versions[n-1].Number
		if n > 1 {
			previous, _ = r.history().Read(versions[n-2].Number)
		}
	}
	plan := fiber.Map{
		"plan": current.Text(), "revision": current.Revision(), "origin": r.caller.Origin, "previousPlan": previous,
		"versionInfo": fiber.Map{"version": number, "totalVersions": len(versions), "project": r.caller.Project.Name},
		"projectRoot": r.caller.Project.Root, "repoInfo": fiber.Map{"display": r.caller.Project.Name},
		"sharingEnabled": false, "serverConfig": fiber.Map{"displayName": r.session.Settings().DisplayName},
	}
	if r.target.Surface == decision.Plan {
		plan["permissionMode"] = r.target.PermissionMode
	} else {
		plan["mode"], plan["filePath"], plan["gate"], plan["renderAs"] = r.target.Surface, r.info.Target, r.target.Gate, "markdown"
	}
	if len(r.target.Messages) > 1 {
		plan["recentMessages"] = r.target.Messages
	}
	return c.JSON(plan)
}

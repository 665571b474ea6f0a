// Package archive is the read-only page over decided plans, and the routes that list them.
//
// It reads the files *-approved.md and *-denied.md of one folder, whichever Plannotator wrote them,
// and never changes one.
package archive

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"sync"
	"sync/atomic"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/caller"
	"plannotator/libs/datadir"
	"plannotator/libs/decision"
	"plannotator/libs/session"
	"plannotator/libs/web"
)

// An Archive is a [session.Subject] that ends only by being dismissed.
type Archive struct {
	session.NoComments
	dir, folder string

	// prepared is the screen for the first request only. A reload lists the folder again.
	prepared atomic.Pointer[func() (session.Screen, error)]
	lastRead atomic.Pointer[opened]

	mu      sync.Mutex
	listing listing
}

// New opens the archive in folder or, for "", in the one where c's plans are saved.
func New(c caller.Caller, folder string) (*Archive, error) {
	a := &Archive{dir: c.Dir, folder: Folder(c, cmp.Or(folder, c.Config.PlanSave.CustomPath))}
	// The usual folder does not exist until a plan is decided, but one that was named must.
	if err := checkFolder(a.folder, folder != ""); err != nil {
		return nil, err
	}
	return a, nil
}

// Reopen is a [launch.Reopener].
func Reopen(c caller.Caller, stored json.RawMessage) (session.Subject, error) {
	a := &Archive{dir: c.Dir}
	return a, json.Unmarshal(stored, &a.folder)
}

// Folder returns where c's decided plans are, given the custom path, if any.
func Folder(c caller.Caller, customPath string) string {
	return datadir.Absolute(c.Dir, cmp.Or(customPath, c.Data.Join("plans")))
}

// Info implements [session.Subject].
func (a *Archive) Info() session.Info {
	return session.Info{
		Service: "archive", Mode: "archive", Surface: decision.Archive, Identity: "archive:" + a.folder,
		Heading: "Plan archive", Label: a.folder, Target: a.folder, Private: true, Resume: a.folder,
	}
}

// Start implements [session.Subject].
func (a *Archive) Start(_ context.Context, s *session.Session, api fiber.Router) {
	prepared := sync.OnceValues(a.screen)
	a.prepared.Store(&prepared)
	go func() { _, _ = prepared() }() // while the browser starts
	Routes(api, a.dir, func() string { return a.folder })
	api.Post("/done", s.Dismiss)
	api.Get("/archive/rows", func(c *fiber.Ctx) error {
		found, err := a.search(c.Query("q"), c.Query("status"))
		if err != nil {
			return err
		}
		from := min(max(c.QueryInt("from"), 0), len(found))
		return c.JSON(fiber.Map{"html": a.rows(found[from:], c.Query("q")), "total": len(found)})
	})
	api.Get("/archive/view", func(c *fiber.Ctx) error {
		return c.JSON(a.view(c.Query("filename"), c.Query("q")))
	})
	api.Get("/archive/chunk", func(c *fiber.Ctx) error {
		plan, err := a.open(c.Query("filename"))
		if err != nil {
			return err
		}
		if c.Query("part") == "feedback" {
			return c.JSON(plan.feedback.HTML(c.QueryInt("i")))
		}
		return c.JSON(plan.plan.HTML(c.QueryInt("i")))
	})
}

// Screen implements [session.Subject].
func (a *Archive) Screen() (session.Screen, error) {
	if prepared := a.prepared.Swap(nil); prepared != nil {
		return (*prepared)()
	}
	return a.screen()
}

func (a *Archive) screen() (session.Screen, error) {
	plans, total, err := newest(a.folder, rowsAtOnce)
	if err != nil {
		return session.Screen{}, err
	}
	if len(plans) == 0 {
		return session.Screen{Body: emptyPage(a.folder), Data: fiber.Map{"total": 0}}, nil
	}
	first := plans[0].Filename
	return session.Screen{
		Body: fmt.Sprintf(`<div class="archive"><nav aria-label="Plans"><div id="filters"></div><div id="plans">%s</div></nav><main id="reader">%s</main></div>`,
			a.rows(plans, ""), a.view(first, "")),
		Data: fiber.Map{"total": total, "newest": first},
	}, nil
}

// Routes adds GET archive/plans and archive/plan, which are for outside programs.
// They read folder(), or the request's customPath, which resolves from dir.
func Routes(api fiber.Router, dir string, folder func() string) {
	asked := func(c *fiber.Ctx) string { return datadir.Absolute(dir, cmp.Or(c.Query("customPath"), folder())) }
	api.Get("/archive/plans", func(c *fiber.Ctx) error {
		plans, err := list(asked(c))
		if err != nil {
			return web.BadRequest(err)
		}
		return c.JSON(fiber.Map{"plans": plans})
	})
	api.Get("/archive/plan", func(c *fiber.Ctx) error {
		text, err := read(asked(c), c.Query("filename"))
		if err != nil {
			return err
		}
		return c.JSON(fiber.Map{"markdown": text, "filepath": filepath.Join(asked(c), c.Query("filename"))})
	})
}

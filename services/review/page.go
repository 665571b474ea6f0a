package review

import (
	"path/filepath"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/diff"
	"plannotator/libs/diffview"
	"plannotator/libs/session"
	"plannotator/libs/web"
	"plannotator/services/review/source"
)

// viewedMark starts the key of the mark that holds a viewed file's fingerprint.
const viewedMark = "viewed:"

// pageState is what the page knows of the review besides its files and comments.
type pageState struct {
	View string `json:"view"`
	source.Selection
	Name       string                    `json:"name"`
	Label      string                    `json:"label"`
	UsesBase   bool                      `json:"usesBase"`
	Rounds     roundPair                 `json:"rounds"`
	Repository bool                      `json:"repository"`
	Worktree   string                    `json:"worktree,omitempty"`
	Staging    map[string]source.Staging `json:"staging,omitempty"`
	Behind     bool                      `json:"behind,omitempty"`
	Notice     string                    `json:"notice,omitempty"`
}

// State implements [session.Stateful].
func (r *Review) State() any {
	v := r.view()
	state := pageState{
		View: v.id, Selection: v.Selection, Name: v.Name, Label: v.Label, UsesBase: v.UsesBase, Rounds: v.rounds,
		Repository: r.workspace != nil, Staging: v.staging, Behind: v.UsesBase && r.remote.isBehind(v.Base), Notice: v.notice,
	}
	if v.Dir != "" && v.Dir != r.identity.Path {
		state.Worktree = filepath.Base(v.Dir)
	}
	return state
}

func (r *Review) pageRoutes(api fiber.Router) {
	// The page calls this once it has painted.
	api.Post("/opened", func(c *fiber.Ctx) error {
		r.checkRemoteSoon()
		return web.OK(c)
	})
	api.Post("/show", func(c *fiber.Ctx) error {
		var request struct {
			source.Selection
			Rounds roundPair `json:"rounds"`
		}
		if err := web.Decode(c, &request); err != nil {
			return err
		}
		if err := r.switchTo(request.Selection, request.Rounds); err != nil {
			return web.BadRequest(err)
		}
		if request.Selection != (source.Selection{}) {
			r.checkRemoteSoon()
		}
		return c.JSON(r.State())
	})
}

// Screen implements [session.Subject]. The script replaces all of it, in the same places.
func (r *Review) Screen() (session.Screen, error) {
	v, options, marks := r.view(), r.session.Settings().DiffOptions, r.session.Thread().Marks
	render := func(split bool) string {
		style := diffview.Style{Split: split, IgnoreSpace: options.HideWhitespace}
		return v.FirstScreen(style, func(f *diff.File) bool { return marks[viewedMark+f.Path] == f.Fingerprint() })
	}
	rows := render(false)
	if options.DiffStyle != "unified" {
		// Only the browser knows whether it has room for two columns.
		rows = `<div class="two-columns">` + render(true) + `</div><div class="one-column">` + rows + `</div>`
	}
	class := map[bool]string{true: " nowrap"}[options.Overflow == "scroll"]
	banner := map[bool]string{true: `<div class="review-banner"></div>`}[len(r.session.Thread().Rounds) > 0]
	body := `<main id="review"><div class="review-tools"></div>` + banner + `<div class="review-body"><div class="review-files"></div>` +
		`<div class="diff` + class + `"><div class="diff-scroller"><div class="diff-pane">` + rows + `</div></div></div></div></main>`
	return session.Screen{Body: body, Data: fiber.Map{"state": r.State(), "marks": marks}}, nil
}

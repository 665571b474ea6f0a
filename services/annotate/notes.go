package annotate

import (
	"cmp"
	"encoding/json"
	"maps"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/notes"
	"plannotator/libs/opener"
)

// noteApps maps an app's name to what a request says about it, over the user's settings.
type noteApps map[string]json.RawMessage

type noteResult struct {
	Success bool   `json:"success"`
	Path    string `json:"path,omitempty"`
	Error   string `json:"error,omitempty"`
}

func (r *Review) notesRoutes(api fiber.Router) {
	api.Post("/save-notes", func(c *fiber.Ctx) error {
		return c.JSON(fiber.Map{"ok": true, "results": r.saveNotes(noteApps{}, c.BodyRaw())})
	})
}

// automaticNotes are the apps that get every approved plan.
func (r *Review) automaticNotes() noteApps {
	settings := r.session.Settings()
	apps := noteApps{}
	for app, enabled := range map[string]bool{"obsidian": settings.Obsidian.Enabled, "bear": settings.Bear.Enabled, "octarine": settings.Octarine.Enabled} {
		if enabled {
			apps[app] = json.RawMessage("{}")
		}
	}
	return apps
}

// saveNotes saves the document in the given apps and in those that the request names.
func (r *Review) saveNotes(apps noteApps, request []byte) map[string]noteResult {
	var requested noteApps
	_ = json.Unmarshal(request, &requested) // an empty request names none
	maps.Copy(apps, requested)

	shown := r.First()
	var named struct{ Path string }
	if json.Unmarshal(request, &named) == nil && named.Path != "" {
		if other, err := r.Current(named.Path); err == nil {
			shown = other
		}
	}
	settings, document := r.session.Settings().Page, shown.Parsed()
	note := notes.Note{
		Markdown: document.Source(), Title: cmp.Or(document.Title(), r.info.Label), Project: r.caller.Project.Name,
		Languages: document.Languages(), Time: time.Now(),
	}
	results := map[string]noteResult{}
	for app, options := range apps {
		var path string
		var err error
		switch {
		case len(options) == 0 || options[0] != '{':
			continue
		case app == "obsidian":
			if err = json.Unmarshal(options, &settings.Obsidian); err == nil {
				path, err = settings.Obsidian.Save(note)
			}
		case app == "bear":
			if err = json.Unmarshal(options, &settings.Bear); err == nil {
				err = opener.Open(settings.Bear.URL(note))
			}
		case app == "octarine":
			if err = json.Unmarshal(options, &settings.Octarine); err == nil {
				err = opener.Open(settings.Octarine.URL(note))
			}
		default:
			continue
		}
		results[app] = noteResult{Success: true, Path: path}
		if err != nil {
			r.caller.Warnf("not saved to %s: %v", app, err)
			results[app] = noteResult{Error: err.Error()}
		}
	}
	return results
}

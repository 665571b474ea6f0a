package document

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/markdown"
	"plannotator/libs/session"
	"plannotator/libs/web"
)

const maxMatches = 2000

// A view is one version of one document, plain or marked with its changes since another.
type view struct {
	source  *source
	shown   *Version
	against *Version // nil for no comparison
}

func (set *Set) viewRoutes(api fiber.Router) {
	withView := func(handle func(*fiber.Ctx, view) error) fiber.Handler {
		return func(c *fiber.Ctx) error {
			v, err := set.view(c.Query("path"), c.Query("revision"), c.Query("against"))
			if err != nil {
				return err
			}
			return handle(c, v)
		}
	}
	api.Get("/view", withView(func(c *fiber.Ctx, v view) error {
		head := set.head(v)
		head["html"] = v.html()
		return c.JSON(head)
	}))
	api.Get("/structure", withView(func(c *fiber.Ctx, v view) error {
		document := v.shown.Parsed()
		return c.JSON(fiber.Map{"outline": document.Outline(), "questions": document.Questions(), "changes": set.changes(v)})
	}))
	api.Get("/revision", withView(func(c *fiber.Ctx, v view) error { return c.JSON(v.shown.Revision()) }))
	api.Get("/chunks", withView(serveChunks))
	api.Get("/source", withView(func(c *fiber.Ctx, v view) error { return c.JSON(fiber.Map{"text": v.shown.text}) }))
	api.Get("/find", withView(func(c *fiber.Ctx, v view) error {
		matches, total := v.shown.Parsed().Find(c.Query("q"), maxMatches)
		return c.JSON(fiber.Map{"matches": matches, "total": total})
	}))
	api.Get("/versions", withView(func(c *fiber.Ctx, v view) error { return c.JSON(set.versions(v.source)) }))
}

// Screen implements [session.Subject].
func (set *Set) Screen() (session.Screen, error) { return set.ScreenWithList(nil, "") }

// ScreenWithList is Screen with a list of the documents beside it. libs/ui/src/files says what list holds.
// preview is the HTML that stands for it until that script has loaded.
func (set *Set) ScreenWithList(list any, preview string) (session.Screen, error) {
	v, err := set.view(set.opening().Path, "", lastReview)
	if err != nil {
		return session.Screen{}, err
	}
	v, partial := v.beginning()
	head := set.head(v)
	head["partial"] = partial
	desk := `<div class="desk">`
	if list != nil {
		desk = `<div class="desk listed"><nav id="files" aria-label="Documents">` + preview + `</nav>`
	}
	return session.Screen{
		Body: desk + `<nav id="outline" aria-label="Contents"></nav><main>` + viewBar(v, list != nil && v.source != set.blank) + `<article id="document" class="prose">` + v.html() +
			`</article></main><aside id="margin" aria-label="Comments"></aside></div>`,
		Data: fiber.Map{"view": head, "noun": set.config.Noun, "list": list},
	}, nil
}

// beginning cuts a long document that has not been parsed yet down to its start, so that the first paint
// waits for nothing that grows with the text. The page then asks for the whole view.
func (v view) beginning() (_ view, partial bool) {
	if len(v.shown.text) < 4*beginningSize || v.shown.isParsed.Load() || v.shown.embedded() != nil {
		return v, false
	}
	v.shown = v.shown.beginning()
	if v.against != nil {
		v.against = v.against.beginning()
	}
	return v, true
}

// opening returns the document that the page opens on. A folder opens where its comments are.
func (set *Set) opening() *source {
	if len(set.given) == 0 {
		for _, a := range slices.Concat(set.session.Thread().Draft, set.lastRound.Comments) {
			if s, err := set.source(a.Path); err == nil && s.reviewed {
				return s
			}
		}
	}
	return set.first()
}

// viewBar keeps the room for the comparison's controls, so that the text does not jump when they arrive.
func viewBar(v view, listed bool) string {
	if v.against != nil {
		return `<div id="view-bar" class="expected"></div>`
	}
	if listed {
		return `<div id="view-bar" class="expected one-row"></div>`
	}
	return `<div id="view-bar"></div>`
}

// lastReview stands for the revision that the reviewer last sent feedback on, if it differs.
const lastReview = "last-review"

func (set *Set) view(path, revision, against string) (view, error) {
	s, err := set.source(path)
	if err != nil && path == "" {
		s, err = set.first(), nil
	}
	if err != nil {
		return view{}, err
	}
	v := view{source: s, shown: s.current()}
	if revision != "" {
		if v.shown, err = set.version(s, revision); err != nil {
			return v, err
		}
	}
	if against == lastReview {
		v.against, _ = set.version(s, set.lastReviewed(s)) // there may be none
	} else if against != "" {
		v.against, _ = set.version(s, against) // one that is no longer stored must not keep the text from the reader
	}
	if v.against != nil && (v.against.text == v.shown.text || v.shown.embedded() != nil) {
		v.against = nil
	}
	return v, nil
}

func (set *Set) head(v view) fiber.Map {
	starts := []int{}
	for _, chunk := range v.chunks() {
		starts = append(starts, chunk.Start)
	}
	head := fiber.Map{
		"path": v.source.Path, "revision": v.shown.Revision(), "isCurrent": v.shown.Revision() == v.source.current().Revision(),
		"against": "", "lastReviewed": set.lastReviewed(v.source), "chunkStarts": starts,
	}
	if v.against != nil {
		head["against"] = v.against.Revision()
	}
	if embedded := v.shown.embedded(); embedded != nil {
		_, head["embedded"] = embedded.View()
	}
	if family, limit := set.config.Formats.Of(v.source.Name).diagram(); family != "" && len(v.shown.text) > limit {
		head["notice"] = fmt.Sprintf("This diagram is larger than the %d KB that can be drawn, so its source is shown.", limit/1000)
	} else if v.source != set.blank && strings.TrimSpace(v.shown.text) == "" {
		head["notice"] = "This file is empty."
	}
	return head
}

func (v view) chunks() []markdown.Chunk {
	if v.shown.embedded() != nil || v.source == v.source.set.blank {
		return nil
	}
	return v.shown.Parsed().Chunks()
}

func (v view) html() string {
	if embedded := v.shown.embedded(); embedded != nil {
		html, _ := embedded.View()
		return html
	}
	if v.source == v.source.set.blank {
		return `<p class="nothing-chosen">Choose a file to read and annotate.</p>`
	}
	return v.shown.Parsed().Sections(v.chunk)
}

func (v view) chunk(i int) string {
	if v.against != nil {
		return v.comparison().HTML(i)
	}
	return v.shown.Parsed().HTML(i)
}

func (v view) comparison() *markdown.Comparison { return v.shown.comparedWith(v.against) }

func serveChunks(c *fiber.Ctx, v view) error {
	chunks := []string{}
	for number := range strings.SplitSeq(c.Query("i"), ",") {
		i, err := strconv.Atoi(number)
		if err != nil || i < 0 || i >= len(v.shown.Parsed().Chunks()) {
			return web.Errorf(fiber.StatusBadRequest, "there is no chunk %q", number)
		}
		chunks = append(chunks, v.chunk(i))
	}
	return c.JSON(chunks)
}

// Package annotate reviews text: plans, files, folders, web pages and an agent's messages.
package annotate

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"
	"sync"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/document"
	"plannotator/libs/feedback"
	"plannotator/libs/framed"
	"plannotator/libs/session"
	"plannotator/libs/textfile"
	"plannotator/services/annotate/folder"
)

// Config is what a review is made of.
type Config struct {
	Caller caller.Caller
	Target Target
}

// A Review is the [session.Subject] for one target and the documents that it links to.
type Review struct {
	*document.Set
	caller  caller.Caller
	target  Target
	info    session.Info
	session *session.Session
	frames  *framed.Frames
	app     *url.URL // nil unless the target is a live app

	// choices are the files or messages that the reviewer picks from. A folder has an index instead.
	choices   []folder.Entry
	index     *folder.Index
	histories sync.Map // of func() storedHistory, by a document's Path
}

// New reads the target. It fails, with the cause, on anything that cannot be reviewed.
func New(c Config) (*Review, error) {
	r := &Review{caller: c.Caller, target: c.Target}
	r.info = session.Info{
		Service: "annotate", Mode: "annotate", Surface: c.Target.Surface, Heading: "Document review", CanApprove: c.Target.Gate,
		Private: !c.Caller.Config.AnnotateHistory,
	}
	set := document.Config{
		Roots: document.Roots{c.Caller.Project.Root}, Formats: formats(c.Caller), RepoURL: sync.OnceValue(c.Caller.Project.WebURL),
		Older: r.olderVersions, Read: r.recordVersion, NoFeedback: "User reviewed the document and has no feedback.",
	}
	if c.Target.Markdown {
		set.Adapt = r.convertHTML
	}
	if err := r.open(&set); err != nil {
		return nil, err
	}
	r.frame(&set)
	r.info.Resume = r.target
	var err error
	if r.Set, err = document.New(set); err != nil {
		return nil, err
	}
	return r, nil
}

// open fills in what depends on the kind of target, in set and in the review's info.
func (r *Review) open(set *document.Config) error {
	switch t := r.target; {
	case t.Surface == decision.Plan:
		return r.openPlan(set)
	case t.Surface == decision.Message:
		return r.openMessages(set)
	case t.URL != "":
		return r.openURL(set)
	case t.Folder != "":
		return r.openFolder(set)
	case len(t.Files) > 0:
		r.openFiles(set)
	default:
		r.openFile(set)
	}
	return nil
}

// Reopen is the service's [launch.Reopener].
func Reopen(c caller.Caller, stored json.RawMessage) (session.Subject, error) {
	var target Target
	if err := json.Unmarshal(stored, &target); err != nil {
		return nil, err
	}
	return New(Config{Caller: c, Target: target})
}

func (r *Review) openPlan(set *document.Config) error {
	t, info := r.target, &r.info
	set.Noun, set.Documents, set.NoFeedback = "plan", []document.Source{{Text: t.Text, Dir: r.caller.Dir}}, "Plan rejected by user"
	info.Mode, info.Heading, info.Target, info.CanApprove, info.Private = "plan", "Plan review", t.Path, true, false
	info.Label = cmp.Or(firstHeading(t.Text), "Untitled plan")
	info.Identity = "plan " + r.caller.Origin + " " + cmp.Or(t.AgentSession, t.Path, r.caller.Project.Root+" "+info.Label)
	return checkText("the plan", t.Text)
}

func checkText(name, text string) error {
	switch {
	case len(text) > textfile.MaxDocument:
		return textfile.TooLarge(name, textfile.MaxDocument)
	case strings.TrimSpace(text) == "":
		return fmt.Errorf("%s is empty", name)
	}
	return nil
}

// firstHeading is a plan's title, found without waiting for the plan to be parsed.
func firstHeading(text string) string {
	for line := range strings.Lines(text) {
		if title, isHeading := strings.CutPrefix(line, "# "); isHeading {
			return plainLine(title, 200)
		}
	}
	return ""
}

// plainLine shortens markdown to a line of text.
func plainLine(markdown string, limit int) string {
	return feedback.OneLine(strings.NewReplacer("`", "", "**", "").Replace(markdown), limit)
}

// Info implements [session.Subject].
func (r *Review) Info() session.Info { return r.info }

// Start implements [session.Subject].
func (r *Review) Start(ctx context.Context, s *session.Session, api fiber.Router) {
	r.session = s
	r.Set.Start(ctx, s, api)
	r.frames.Start(ctx, s, api, r.Set)
	r.planRoutes(api)
	r.notesRoutes(api)
	r.folderRoutes(api)
}

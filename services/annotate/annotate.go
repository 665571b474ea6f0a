// Package annotate reviews text: plans, documents and an agent's messages.
package annotate

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"strings"
	"sync"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/anchor"
	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/document"
	"plannotator/libs/feedback"
	"plannotator/libs/session"
	"plannotator/libs/textfile"
)

// A Target says what to review.
type Target struct {
	Surface decision.Surface `json:"surface"`
	// Path is the file to review, or the file that a plan came from.
	Path string `json:"path,omitempty"`
	// Text is the plan or the message.
	Text string `json:"text,omitempty"`
	// Gate offers Approve. A plan always has it.
	Gate bool `json:"gate,omitempty"`
	// AgentSession ties a plan to its earlier rounds. PermissionMode is the mode that the agent is in.
	AgentSession   string `json:"agentSession,omitempty"`
	PermissionMode string `json:"permissionMode,omitempty"`
}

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
	history func() storedHistory
}

// New reads the target. It fails, with the cause, on anything that cannot be reviewed.
func New(c Config) (*Review, error) {
	r := &Review{caller: c.Caller, target: c.Target}
	r.history = sync.OnceValue(r.openHistory)
	main, err := r.mainDocument()
	if err != nil {
		return nil, err
	}
	r.info = r.describe()
	r.Set, err = document.New(document.Config{
		Noun: r.noun(), Documents: []document.Source{main}, Roots: []string{c.Caller.Project.Root, main.Dir},
		Formats: formats(c.Caller), RepoURL: sync.OnceValue(c.Caller.Project.WebURL),
		Older: r.olderVersions, Read: r.recordVersion, NoFeedback: r.noFeedback(),
	})
	return r, err
}

// Reopen is the service's [launch.Reopener].
func Reopen(c caller.Caller, stored json.RawMessage) (session.Subject, error) {
	var target Target
	if err := json.Unmarshal(stored, &target); err != nil {
		return nil, err
	}
	return New(Config{Caller: c, Target: target})
}

func (r *Review) mainDocument() (document.Source, error) {
	t, name := &r.target, "the "+r.noun()
	switch {
	case t.Surface == decision.File:
		var err error
		t.Path, err = resolveFile(r.caller, t.Path)
		return document.Source{File: t.Path, Dir: filepath.Dir(t.Path)}, err
	case len(t.Text) > textfile.MaxDocument:
		return document.Source{}, textfile.TooLarge(name, textfile.MaxDocument)
	case strings.TrimSpace(t.Text) == "":
		return document.Source{}, fmt.Errorf("%s is empty", name)
	}
	return document.Source{Text: t.Text, Dir: r.caller.Dir}, nil
}

func (r *Review) describe() session.Info {
	t := r.target
	info := session.Info{
		Service: "annotate", Mode: "annotate", Surface: t.Surface, Target: t.Path, CanApprove: t.Gate,
		Private: !r.caller.Config.AnnotateHistory, Resume: t,
	}
	switch t.Surface {
	case decision.Plan:
		info.Mode, info.Heading, info.CanApprove, info.Private = "plan", "Plan review", true, false
		info.Label = cmp.Or(firstHeading(t.Text), "Untitled plan")
		info.Identity = "plan " + r.caller.Origin + " " + cmp.Or(t.AgentSession, t.Path, r.caller.Project.Root+" "+info.Label)
	case decision.File:
		info.Heading, info.Label, info.TargetKind, info.Identity = "Document review", filepath.Base(t.Path), "File", "file "+t.Path
	default:
		info.Heading, info.Label, info.Identity = "Message review", r.caller.AgentName()+"'s message", "text "+anchor.Revision(t.Text)
	}
	return info
}

// firstHeading is a plan's title, found without waiting for the plan to be parsed.
func firstHeading(text string) string {
	for line := range strings.Lines(text) {
		if title, isHeading := strings.CutPrefix(line, "# "); isHeading {
			return feedback.OneLine(strings.NewReplacer("`", "", "**", "").Replace(title), 200)
		}
	}
	return ""
}

func (r *Review) noun() string {
	return map[decision.Surface]string{decision.Plan: "plan", decision.File: "file", decision.Message: "message"}[r.target.Surface]
}

// Info implements [session.Subject].
func (r *Review) Info() session.Info { return r.info }

// Start implements [session.Subject].
func (r *Review) Start(ctx context.Context, s *session.Session, api fiber.Router) {
	r.session = s
	r.Set.Start(ctx, s, api)
	r.planRoutes(api)
	r.notesRoutes(api)
}

// main returns the present version of the reviewed document.
func (r *Review) main() *document.Version {
	v, _ := r.Current("") // every target has one
	return v
}

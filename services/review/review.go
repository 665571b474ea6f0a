// Package review is the code review service: a diff from git or from a patch, as the subject of a session.
//
// A [Review] shows one immutable view at a time. Switching the comparison, staging and refreshing
// each make a new view, so that rows never change under the reviewer.
package review

import (
	"context"
	"sync"
	"sync/atomic"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/diffview"
	"plannotator/libs/session"
	"plannotator/services/review/source"
)

// Service names the service, its page and its binary.
const Service = "review"

// A Review implements [session.Subject].
type Review struct {
	caller   caller.Caller
	config   Config
	identity source.Identity
	source   source.Source
	// workspace is nil for a source with no repository behind it.
	workspace source.Workspace
	session   *session.Session
	ctx       context.Context

	// opening is what New listed. It becomes the first view once the earlier rounds are known.
	opening     *source.Changes
	opened      sync.Once
	resume      resumption
	current     atomic.Pointer[view]
	previous    atomic.Pointer[view]
	ignoreSpace atomic.Bool
	remote      remoteCheck

	switching sync.Mutex
	// asked is the selection without its defaults filled in. switching guards it.
	asked source.Selection
}

var _ session.Subject = (*Review)(nil)

// Info implements [session.Subject].
func (r *Review) Info() session.Info {
	label := r.identity.Name
	if r.identity.Branch != "" {
		label += " · " + r.identity.Branch
	}
	return session.Info{
		Service: Service, Mode: Service, Surface: decision.Code, Identity: r.identity.Subject,
		Heading: "Code review", Label: label, Target: r.identity.Path, CanApprove: true, Resume: r.resume,
	}
}

// Start implements [session.Subject].
func (r *Review) Start(ctx context.Context, s *session.Session, api fiber.Router) {
	r.ctx, r.session = ctx, s
	diffview.Mount(api, func(id string) (diffview.View, bool) {
		if v := r.findView(id); v != nil {
			return v.View, true
		}
		return diffview.View{}, false
	})
	go func() { // the first screen needs this, and the browser takes a while to ask
		if files := r.view().View.Files; len(files.Entries()) > 0 {
			files.File(0)
		}
	}()
	r.diffRoutes(api)
	r.pageRoutes(api)
	r.workspaceRoutes(api)
}

// Revision implements [session.Subject].
func (r *Review) Revision() string { return r.view().revision() }

// Decided implements [session.Subject]. A code review leaves nothing else to do.
func (*Review) Decided(decision.Decision, []byte) map[string]any { return nil }

// Package viewer opens attached files in the document viewer, as sessions that the window frames.
//
// A session's draft is copied into the store as it changes, so that it is counted and sent with its thread.
// The store says what has been sent.
package viewer

import (
	"context"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/caller"
	"plannotator/libs/config"
	"plannotator/libs/datadir"
	"plannotator/libs/feedback"
	"plannotator/libs/registry"
	"plannotator/libs/session"
	"plannotator/libs/web"
	"plannotator/services/inbox/record"
	"plannotator/services/inbox/store"
)

// maxOpen bounds the sessions that run. The one that was used longest ago is closed; its draft is on disk.
const maxOpen = 16

// Viewers is the open sessions. It is safe for concurrent use.
type Viewers struct {
	ctx    context.Context
	data   datadir.Dir
	store  *store.Store
	prefix string

	mu   sync.Mutex
	open []*viewer // the latest used is last
}

// A viewer is one version of one attachment.
type viewer struct {
	*session.Session
	store   *store.Store
	file    store.File
	version string
	subject session.Subject
	secret  string
	close   context.CancelFunc
}

// New returns viewers that are served under prefix, until ctx ends.
func New(ctx context.Context, data datadir.Dir, s *store.Store, prefix string) *Viewers {
	return &Viewers{ctx: ctx, data: data, store: s, prefix: prefix}
}

// Open returns the path of the page that shows a file. The path is its own secret.
func (vs *Viewers) Open(file store.File, version string) (string, error) {
	v, err := vs.viewer(file, version)
	if err != nil {
		return "", err
	}
	return v.Path(), nil
}

// Serve answers a request under <prefix>/s/:secret.
func (vs *Viewers) Serve(c *fiber.Ctx) error {
	vs.mu.Lock()
	v := vs.use(func(v *viewer) bool { return web.SameSecret(c.Params("secret"), v.secret) })
	vs.mu.Unlock()
	if v == nil {
		return &web.Error{Status: fiber.StatusNotFound, Code: "ended", Message: "this file is no longer open; open it again from its thread"}
	}
	v.Server().Handler(c.Context())
	return nil
}

func (vs *Viewers) use(matches func(*viewer) bool) *viewer {
	at := slices.IndexFunc(vs.open, matches)
	if at < 0 {
		return nil
	}
	v := vs.open[at]
	vs.open = append(slices.Delete(vs.open, at, at+1), v)
	return v
}

func (vs *Viewers) viewer(file store.File, version string) (*viewer, error) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	if v := vs.use(func(v *viewer) bool { return v.file.ID == file.ID && v.version == version }); v != nil {
		return v, v.catchUp()
	}
	settings, err := config.Load(vs.data)
	if err != nil {
		return nil, err
	}
	c := caller.Caller{Origin: "inbox", Data: vs.data, Config: settings, Stderr: io.Discard}.In(filepath.Dir(file.Path))
	v := &viewer{store: vs.store, file: file, version: version}
	if v.subject, err = newSubject(c, file, version); err != nil {
		return nil, store.Invalid("%v", err)
	}
	ctx, cancel := context.WithCancel(vs.ctx)
	secrets := registry.NewSession()
	v.secret, v.close = secrets.Secret, cancel
	v.Session = session.New(ctx, session.Config{
		Caller: c, Subject: v.subject, Record: secrets,
		Host: session.Host{Prefix: vs.prefix, Drafts: datadir.Dir(vs.drafts(file.ProjectID, file.ThreadID)), Saved: v.copyDraft},
	})
	if vs.open = append(vs.open, v); len(vs.open) > maxOpen {
		vs.open[0].close()
		vs.open = slices.Delete(vs.open, 0, 1)
	}
	return v, v.catchUp()
}

func (vs *Viewers) drafts(projectID, threadID string) string {
	return vs.data.Join("inbox", "viewers", filepath.Base("/"+projectID), filepath.Base("/"+threadID))
}

// Forget closes and deletes the viewers of a deleted thread or, with no thread, of a deleted project.
func (vs *Viewers) Forget(projectID, threadID string) error {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	vs.open = slices.DeleteFunc(vs.open, func(v *viewer) bool {
		gone := v.file.ProjectID == projectID && (threadID == "" || v.file.ThreadID == threadID)
		if gone {
			v.close()
		}
		return gone
	})
	return os.RemoveAll(vs.drafts(projectID, threadID))
}

// Reply sends a reply with the thread's unsent annotations written up in it.
func (vs *Viewers) Reply(m *record.Message, reply store.Reply) (*record.Message, bool, error) {
	var viewers []*viewer
	for _, a := range vs.store.Annotations(m.ThreadID) {
		file, err := vs.store.File(a.AttachmentID)
		if err != nil || !a.Pending() || slices.ContainsFunc(viewers, func(v *viewer) bool { return v.shows(a) }) {
			continue
		}
		v, err := vs.viewer(file, a.Version)
		if err != nil {
			return nil, false, err
		}
		outgoing := v.Outgoing()
		for _, placed := range outgoing {
			if err := v.keep(placed.Annotation); err != nil {
				return nil, false, err
			}
			reply.AnnotationIDs = append(reply.AnnotationIDs, placed.ID)
		}
		viewers, reply.Feedback = append(viewers, v), feedback.Join(reply.Feedback, v.subject.Feedback(outgoing, false))
	}
	sent, replayed, err := vs.store.Reply(m.ID, reply)
	for _, v := range viewers {
		_ = v.catchUp() // else when it is next opened
	}
	return sent, replayed, err
}

func (v *viewer) shows(a *record.Annotation) bool {
	return a.AttachmentID == v.file.ID && a.Version == v.version
}

func (v *viewer) keep(a any) error {
	object, err := json.Marshal(a)
	if err == nil {
		_, err = v.store.Annotate(v.file.ID, v.version, object)
	}
	return err
}

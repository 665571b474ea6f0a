package launch

import (
	"context"
	"encoding/json"
	"fmt"
	"os"

	"plannotator/libs/caller"
	"plannotator/libs/outcome"
	"plannotator/libs/privatefile"
	"plannotator/libs/registry"
	"plannotator/libs/session"
)

// A Reopener opens a service's subject again from its [session.Info.Resume].
type Reopener func(c caller.Caller, stored json.RawMessage) (session.Subject, error)

// A resumption is what a session needs from a caller that has gone.
type resumption[Subject any] struct {
	Service         string         `json:"service"`
	Dir             string         `json:"dir"`
	Origin          string         `json:"origin"`
	Format          outcome.Format `json:"format"`
	AnnotateHistory bool           `json:"annotateHistory"`
	GitRemoteCheck  bool           `json:"gitRemoteCheck"`
	Subject         Subject        `json:"subject"`
}

func (s *server) prepareResume() {
	r := s.review
	info := r.Subject.Info()
	raw, err := json.Marshal(resumption[any]{
		Service: info.Service, Dir: r.Caller.Dir, Origin: r.Caller.Origin, Format: r.Format, Subject: info.Resume,
		AnnotateHistory: r.Caller.Config.AnnotateHistory, GitRemoteCheck: r.Caller.Config.GitRemoteCheck,
	})
	if err == nil {
		err = privatefile.ReplaceVolatile(registry.ResumeFile(r.Caller.Data, s.record.ID), raw)
	}
	if err != nil {
		r.Caller.Warnf("this review cannot outlive its command: %v", err)
	}
}

// Resume serves the session with this id for the tabs that still show it. Nobody waits for its
// decision, which goes to the disk.
func Resume(ctx context.Context, c caller.Caller, id string, services map[string]Reopener) error {
	record, ok := registry.Read(c.Data, id)
	raw, err := os.ReadFile(registry.ResumeFile(c.Data, id))
	var stored resumption[json.RawMessage]
	if !ok || err != nil || json.Unmarshal(raw, &stored) != nil || services[stored.Service] == nil || registry.Alive(c.Data, id) {
		return fmt.Errorf("session %q cannot be resumed", id)
	}
	c = c.In(stored.Dir)
	c.Origin, c.Config.AnnotateHistory, c.Config.GitRemoteCheck = stored.Origin, stored.AnnotateHistory, stored.GitRemoteCheck
	subject, err := services[stored.Service](c, stored.Subject)
	if err != nil {
		return err
	}

	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	record.CallerGone = true
	server, err := newServer(ctx, Review{Caller: c, Subject: subject, Format: stored.Format}, record)
	if err != nil {
		return err
	}
	defer server.stop()
	server.listen()
	select {
	case <-server.Done():
		server.Drain()
	case <-ctx.Done():
	}
	return nil
}

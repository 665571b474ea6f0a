// Package launch runs one review from a command: it serves the session, publishes it through the
// gateway, opens the browser, and waits for the decision.
package launch

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/sourcegraph/conc"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/outcome"
	"plannotator/libs/reach"
	"plannotator/libs/registry"
	"plannotator/libs/session"
	"plannotator/libs/thread"
	"plannotator/libs/ui"
)

// closeGrace covers a reload on a slow link, and reopening a tab that was closed by mistake.
const closeGrace = 10 * time.Second

// A Review is what [Run] needs.
type Review struct {
	Caller  caller.Caller
	Subject session.Subject
	Format  outcome.Format
	Browser string
	// Gateway is the command that starts a gateway. Without one, only a running gateway is used.
	Gateway []string
	// Deliver hands the decision to the caller. It is on disk by then.
	Deliver func(decision.Decision, outcome.Writer) error
}

// Run returns the delivered decision. If ctx ends first it returns the cause, and an open tab can go on
// through the gateway.
func Run(ctx context.Context, r Review) (decision.Decision, error) {
	record, err := newRecord(r)
	if err != nil {
		return decision.Decision{}, err
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	gateway := Gateway{Data: r.Caller.Data, Command: r.Gateway}

	// The gateway takes longest to start, so everything else happens beside it.
	var starting conc.WaitGroup
	starting.Go(func() { _, _ = gateway.ensure() })
	server, err := serve(ctx, r.Caller, r.Subject, record, r.Format)
	starting.Wait()
	if err != nil {
		return decision.Decision{}, err
	}
	defer server.stop()

	taken, err := server.publish(gateway)
	if err != nil {
		return decision.Decision{}, err
	}
	announce(r, server.record, taken)
	var background conc.WaitGroup
	defer func() { cancel(); background.Wait() }()
	background.Go(func() { server.prepareResume(r) })
	if !server.record.Direct {
		background.Go(func() { gateway.keepAlive(ctx, record.ID) })
	}

	select {
	case <-server.Done():
	case <-ctx.Done():
	}
	d, decided := server.Decision()
	if !decided {
		return d, context.Cause(ctx)
	}
	if err := r.Deliver(d, server.Writer()); err != nil {
		return d, err
	}
	server.Delivered()
	server.Drain()
	return d, nil
}

func newRecord(r Review) (registry.Session, error) {
	info, record := r.Subject.Info(), registry.NewSession()
	record.Listing = registry.Listing{
		Mode: info.Mode, Project: r.Caller.Project.Name, StartedAt: time.Now().UTC(), Label: info.Label, Target: info.Target,
		ReviewID: os.Getenv("PLANNOTATOR_HOST_REVIEW_ID"),
	}
	record.Executable, _ = os.Executable() // without it the session merely cannot be resumed
	var err error
	record.Reach, err = reach.FromEnvironment(r.Caller.Config)
	return record, errors.Join(err, ui.Check())
}

// A server is a session with its port and its entry in the registry.
type server struct {
	*session.Session
	caller     caller.Caller
	record     registry.Session
	ports      []reach.Port
	registered bool
	release    func() error
}

func serve(ctx context.Context, c caller.Caller, subject session.Subject, record registry.Session, format outcome.Format) (*server, error) {
	port, err := reach.Bind(0, false)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on this machine: %w", err)
	}
	record.PID, record.Backend, record.Build = os.Getpid(), port.Number, ui.BuildID()
	record.WaitKey = registry.WaitKey(c.Data, thread.Key(subject.Info().Identity))
	s := &server{caller: c, record: record, ports: []reach.Port{port}, release: func() error { return nil }}
	s.Session = session.New(ctx, session.Config{Caller: c, Subject: subject, Record: record, Format: format, CloseGrace: closeGrace})
	s.Serve(port.Listeners...)

	// The record comes first: the gateway trusts its port as soon as the lock is held.
	if err = registry.Write(c.Data, record); err == nil {
		s.release, err = registry.Hold(c.Data, record.ID)
	}
	if s.registered = err == nil; err != nil {
		c.Warnf("cannot write to the data directory, so comments are kept only in the browser: %v", err)
	}
	return s, nil
}

// publish gives the session its URL and reports whether a waiting tab has taken it.
func (s *server) publish(gateway Gateway) (taken bool, err error) {
	published, err := registry.Published{}, errNoGateway
	if s.registered {
		published, err = gateway.Publish(registry.Publication{Reach: s.record.Reach, Offer: s.record.ID})
	}
	if errors.Is(err, errNoGateway) {
		s.record.Direct = true
		published.Port, err = s.listenDirectly()
	}
	if err != nil {
		return false, err
	}
	s.record.Port = published.Port
	s.record.URL = s.record.Reach.Origin(published.Port) + s.record.Path()
	_ = registry.Write(s.caller.Data, s.record) // serve has warned if this cannot work
	return published.Taken, nil
}

func (s *server) listenDirectly() (int, error) {
	if !s.record.Reach.Fixed && !s.record.Reach.Wide {
		return s.record.Backend, nil
	}
	var port reach.Port
	err := s.record.Reach.Claim(func(number int) (err error) {
		port, err = reach.Bind(number, s.record.Reach.Wide)
		return err
	})
	s.ports = append(s.ports, port)
	s.Serve(port.Listeners...)
	return port.Number, err
}

// stop leaves the record behind only if a tab may still need the gateway to resume it.
func (s *server) stop() {
	_, decided := s.Decision()
	forget := decided || s.record.Direct || !s.HasOpenTab()
	if forget {
		registry.Remove(s.caller.Data, s.record.ID)
	}
	_ = s.release()
	if forget {
		registry.Remove(s.caller.Data, s.record.ID) // Windows keeps a held lock file
	}
	for _, port := range s.ports {
		port.Close()
	}
}

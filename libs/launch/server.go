package launch

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"time"

	"plannotator/libs/reach"
	"plannotator/libs/registry"
	"plannotator/libs/session"
	"plannotator/libs/thread"
	"plannotator/libs/ui"
)

// A server is a session with its ports and its entry in the registry.
type server struct {
	*session.Session
	review     Review
	record     registry.Session
	ports      []reach.Port
	registered bool
	release    func() error

	loan     *loan
	keptPort atomic.Bool // the loan could not be handed over
}

// newServer registers the session. It answers once listen has been called.
func newServer(ctx context.Context, r Review, record registry.Session) (*server, error) {
	port, err := reach.Bind(0, false)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on this machine: %w", err)
	}
	data := r.Caller.Data
	record.PID, record.Backend, record.Build = os.Getpid(), port.Number, ui.BuildID()
	record.WaitKey = registry.WaitKey(data, thread.Key(r.Subject.Info().Identity))
	s := &server{review: r, record: record, ports: []reach.Port{port}, release: func() error { return nil }}
	s.Session = session.New(ctx, session.Config{Caller: r.Caller, Subject: r.Subject, Record: record, Format: r.Format, CloseGrace: closeGrace})

	// The record comes first: the gateway trusts its port as soon as the lock is held.
	if err = registry.Write(data, record); err == nil {
		s.release, err = registry.Hold(data, record.ID)
	}
	if s.registered = err == nil; err != nil {
		r.Caller.Warnf("cannot write to the data directory, so comments are kept only in the browser: %v", err)
	}
	return s, nil
}

func (s *server) listen() {
	for _, port := range s.ports {
		s.Serve(port.Listeners...)
	}
}

// publish gives the session its URL and reports whether a waiting tab has taken it.
func (s *server) publish(gateway Gateway) (taken bool, err error) {
	published, err := registry.Published{}, errNoGateway
	if s.registered {
		s.loan = gateway.borrow(s.record.Reach)
	}
	switch {
	case s.loan != nil:
		s.Server().Handler = s.front(s.Server().Handler)
		s.ports = append(s.ports, s.loan.port)
		published.Port, err = s.loan.port.Number, nil
	case s.registered:
		published, err = gateway.Publish(registry.Publication{Reach: s.record.Reach, Offer: s.record.ID})
	}
	if errors.Is(err, errNoGateway) {
		s.record.Direct = true
		published.Port, err = s.ownPort()
	}
	if err != nil {
		return false, err
	}
	s.record.Port = published.Port
	s.record.URL = s.record.Reach.Origin(published.Port) + s.record.Path()
	_ = registry.Write(s.review.Caller.Data, s.record) // newServer has warned if this cannot work
	s.listen()
	return published.Taken, nil
}

func (s *server) ownPort() (int, error) {
	if !s.record.Reach.Fixed && !s.record.Reach.Wide {
		return s.record.Backend, nil
	}
	var port reach.Port
	err := s.record.Reach.Claim(func(number int) (err error) {
		port, err = reach.Bind(number, s.record.Reach.Wide)
		return err
	})
	s.ports = append(s.ports, port)
	return port.Number, err
}

// maintain does what lets the session outlive this process, and the gateway outlive its own.
func (s *server) maintain(ctx context.Context, gateway Gateway) {
	switch {
	case s.record.Direct:
		return
	case s.loan == nil:
		s.prepareResume()
	default:
		select {
		case <-ctx.Done():
			return
		case <-time.After(loanLimit):
			s.handOver()
		}
	}
	if !s.keptPort.Load() {
		gateway.keepAlive(ctx, s.record.ID)
	}
}

func (s *server) handOver() {
	s.loan.handOver(s.prepareResume, func(listeners ...net.Listener) {
		s.keptPort.Store(true)
		s.Serve(listeners...)
	})
}

// stop leaves the record behind only if a tab may still need the gateway to resume it.
func (s *server) stop() {
	if s.loan != nil {
		s.loan.cancel()
	}
	data := s.review.Caller.Data
	_, decided := s.Decision()
	forget := decided || s.record.Direct || !s.HasOpenTab()
	if forget {
		registry.Remove(data, s.record.ID)
	}
	_ = s.release()
	if forget {
		registry.Remove(data, s.record.ID) // Windows keeps a held lock file
	}
	for _, port := range s.ports {
		port.Close()
	}
}

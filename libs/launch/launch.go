// Package launch runs one review from a command: it serves the session, publishes it through the
// gateway, opens the browser, and waits for the decision.
package launch

import (
	"context"
	"errors"
	"os"
	"time"

	"github.com/sourcegraph/conc"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/outcome"
	"plannotator/libs/reach"
	"plannotator/libs/registry"
	"plannotator/libs/session"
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

	server, err := newServer(ctx, r, record)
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
	background.Go(func() { server.maintain(ctx, gateway) })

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

// Package inbox is where agents leave messages and questions that the person answers later.
//
// It listens on 127.0.0.1 only, and has three doors: /mcp for agents, the bridge for host plugins,
// and the window's routes, which need the owner's secret.
package inbox

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"sync/atomic"
	"time"

	"plannotator/libs/datadir"
	"plannotator/libs/registry"
	"plannotator/libs/ui"
	"plannotator/services/inbox/peer"
	"plannotator/services/inbox/process"
	"plannotator/services/inbox/store"
)

// Config is what an Inbox is made of.
type Config struct {
	Data    datadir.Dir
	Version string
	// Command starts the Inbox: the absolute path of the program, and its subcommand if it has one.
	Command []string
	// Ready is told the Inbox that serves: this one, or one that was running already.
	Ready func(registry.Inbox)
}

// An Inbox serves one data directory.
type Inbox struct {
	config Config
	self   registry.Inbox
	store  *store.Store
	stop   context.CancelCauseFunc
	onDisk atomic.Value // the version of the program's file
}

var errRestart = errors.New("restart")

const gatewayPort = 19432

// New returns an Inbox that has not started yet.
func New(c Config) *Inbox { return &Inbox{config: c} }

// Run serves until ctx ends, the Inbox is told to stop or restart, or its folder is deleted.
// If another process serves already, Run reports that one and returns.
func (i *Inbox) Run(ctx context.Context) error {
	if err := ui.Check(); err != nil {
		return err
	}
	found, release, err := process.Become(ctx, i.config.Data)
	if err != nil {
		return err
	}
	if release == nil {
		i.config.Ready(found)
		return nil
	}
	err = i.serve(ctx, found.Port)
	if _ = release(); errors.Is(err, errRestart) {
		_, err = process.Ensure(ctx, i.config.Data, i.config.Command)
	}
	return err
}

func (i *Inbox) serve(ctx context.Context, lastPort int) error {
	listener, err := listen(lastPort)
	if err != nil {
		return err
	}
	defer listener.Close()
	// Callers can connect while the store loads, and so wait instead of starting another.
	i.self = registry.NewInbox(listener.Addr().(*net.TCPAddr).Port, i.config.Version, ui.BuildID())
	if err := registry.WriteInbox(i.config.Data, i.self); err != nil {
		return fmt.Errorf("cannot register the Inbox: %w", err)
	}
	if i.store, err = store.Open(i.config.Data); err != nil {
		return err
	}
	ctx, i.stop = context.WithCancelCause(ctx)
	defer i.stop(nil)
	i.onDisk.Store(i.config.Version)
	app := i.app(ctx)
	go func() { _ = app.Listener(peer.Listener(listener)) }()
	i.config.Ready(i.self)

	i.watch(ctx)
	_ = app.ShutdownWithTimeout(time.Second)
	i.store.Close()
	if cause := context.Cause(ctx); errors.Is(cause, errRestart) {
		return cause
	}
	return nil
}

// listen prefers the last port, as browsers keep permissions and secrets by address.
func listen(port int) (net.Listener, error) {
	for {
		if port != gatewayPort {
			listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(port))
			if err == nil && listener.Addr().(*net.TCPAddr).Port == gatewayPort {
				listener.Close()
			} else if err == nil || port == 0 {
				return listener, err
			}
		}
		port = 0
	}
}

func (i *Inbox) watch(ctx context.Context) {
	binary := process.WatchBinary(i.config.Command[0], i.config.Version)
	for ctx.Err() == nil {
		select {
		case <-ctx.Done():
		case <-time.After(2 * time.Second):
			if _, err := os.Stat(i.config.Data.Join("inbox", "inbox.json")); os.IsNotExist(err) {
				i.stop(nil)
			}
			if version := binary.Version(ctx); i.onDisk.Swap(version) != version {
				i.store.Announce()
			}
		}
	}
}

// update describes the program on disk if it is another version, and is nil otherwise.
func (i *Inbox) update() any {
	if version := i.onDisk.Load(); version != i.config.Version {
		return map[string]any{"available": true, "version": version}
	}
	return nil
}

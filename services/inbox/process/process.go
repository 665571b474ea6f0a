// Package process keeps the Inbox to one process for each data directory: it finds it, starts it, or becomes it.
package process

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"time"

	"plannotator/libs/datadir"
	"plannotator/libs/detach"
	"plannotator/libs/registry"
)

const (
	healthTimeout  = 2 * time.Second
	patience       = 20 * time.Second
	startLockStale = 30 * time.Second
	pause          = 10 * time.Millisecond
)

type state int

const (
	stopped state = iota
	busy          // alive and not answering: never start a second
	running
)

func probe(ctx context.Context, data datadir.Dir) (registry.Inbox, state) {
	found, ok := registry.ReadInbox(data)
	if !ok {
		return found, stopped
	}
	ctx, cancel := context.WithTimeout(ctx, healthTimeout)
	defer cancel()
	request, _ := http.NewRequestWithContext(ctx, http.MethodGet, found.Endpoint("/api/inbox/health"), nil)
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		if ctx.Err() != nil && alive(found.PID) {
			return found, busy
		}
		return found, stopped
	}
	defer response.Body.Close()
	var health struct{ ServerSession string }
	if json.NewDecoder(response.Body).Decode(&health) != nil || health.ServerSession != found.ServerSession {
		return found, stopped
	}
	return found, running
}

func alive(pid int) bool {
	found, err := os.FindProcess(pid)
	if err != nil {
		return false
	}
	defer func() { _ = found.Release() }()
	return runtime.GOOS == "windows" || found.Signal(syscall.Signal(0)) == nil
}

// await returns the Inbox once it answers. While it is stopped it calls act, until that is done or fails.
func await(ctx context.Context, data datadir.Dir, act func() (done bool, err error)) (registry.Inbox, error) {
	for deadline := time.Now().Add(patience); ctx.Err() == nil; time.Sleep(pause) {
		found, state := probe(ctx, data)
		if state == running {
			return found, nil
		}
		if state == stopped {
			if done, err := act(); done || err != nil {
				return found, err
			}
		}
		if time.Now().Before(deadline) {
			continue
		}
		if state == busy {
			return found, fmt.Errorf("the Inbox (process %d) is running but has not answered for %v; stop it and try again", found.PID, patience)
		}
		return found, fmt.Errorf("the Inbox did not start within %v; see %s", patience, LogPath(data))
	}
	return registry.Inbox{}, ctx.Err()
}

// Become makes this process the Inbox, or else returns the one that runs and a nil release.
func Become(ctx context.Context, data datadir.Dir) (other registry.Inbox, release func() error, err error) {
	other, err = await(ctx, data, func() (done bool, err error) {
		release, err = registry.BecomeInbox(data)
		return release != nil, err
	})
	return other, release, err
}

// LogPath is where an Inbox that was started in the background writes.
func LogPath(data datadir.Dir) string { return data.Join("inbox", "inbox.log") }

// Ensure returns the running Inbox. If it is stopped, Ensure detaches command, with --no-open added.
func Ensure(ctx context.Context, data datadir.Dir, command []string) (registry.Inbox, error) {
	lock := data.Join("inbox", "start.lock")
	var exited <-chan error
	defer func() {
		if exited != nil {
			os.Remove(lock)
		}
	}()
	return await(ctx, data, func() (done bool, err error) {
		if exited == nil {
			exited, err = startOnce(data, lock, command)
		}
		select {
		case failure := <-exited:
			if failure != nil {
				return false, fmt.Errorf("the Inbox did not start: %s (see %s)", lastLine(LogPath(data), failure), LogPath(data))
			}
			exited = nil // it found another, which has stopped since
			return false, os.Remove(lock)
		default:
			return false, err
		}
	})
}

// startOnce returns nil if another caller is starting the Inbox.
func startOnce(data datadir.Dir, lock string, command []string) (<-chan error, error) {
	if err := os.MkdirAll(data.Join("inbox"), 0o700); err != nil {
		return nil, err
	}
	if info, err := os.Stat(lock); err == nil && time.Since(info.ModTime()) > startLockStale {
		os.RemoveAll(lock)
	}
	if err := os.Mkdir(lock, 0o700); errors.Is(err, fs.ErrExist) {
		return nil, nil
	}
	// On a full disk there may be neither lock nor log. The Inbox's own lock still keeps it single.
	server := exec.Command(command[0], append(command[1:len(command):len(command)], "--no-open")...)
	server.Dir, server.Env = data.Join("."), append(os.Environ(), "PLANNOTATOR_DATA_DIR="+string(data))
	if log, err := os.OpenFile(LogPath(data), os.O_CREATE|os.O_APPEND|os.O_WRONLY, 0o600); err == nil {
		defer log.Close()
		server.Stdout, server.Stderr = log, log
	}
	exited, err := detach.Start(server)
	if err != nil {
		os.Remove(lock)
	}
	return exited, err
}

func lastLine(path string, fallback error) string {
	log, _ := os.ReadFile(path)
	if text := strings.TrimSpace(string(log)); text != "" {
		return text[strings.LastIndexByte(text, '\n')+1:]
	}
	return fallback.Error()
}

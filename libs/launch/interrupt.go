package launch

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"syscall"
)

// ErrCallerGone ends a review whose output nobody reads any more.
var ErrCallerGone = errors.New("nothing reads this command's output any more")

// Interrupted is the cause of a context that a signal ended.
type Interrupted struct{ Signal syscall.Signal }

func (i Interrupted) Error() string { return "stopped by signal: " + i.Signal.String() }

// ExitCode is the status that a shell gives a process killed by this signal.
func (i Interrupted) ExitCode() int { return 128 + int(i.Signal) }

// UntilInterrupted returns a context that a signal ends. If stdout is given, so does losing its reader.
func UntilInterrupted(stdout *os.File) context.Context {
	ctx, cancel := context.WithCancelCause(context.Background())
	signals := make(chan os.Signal, 1)
	for _, s := range []os.Signal{os.Interrupt, syscall.SIGTERM, syscall.SIGHUP} {
		if s != syscall.SIGHUP || !signal.Ignored(s) { // nohup stays in force
			signal.Notify(signals, s)
		}
	}
	go func() { cancel(Interrupted{(<-signals).(syscall.Signal)}) }()
	if stdout != nil {
		go func() {
			if waitForNoReader(stdout) {
				cancel(ErrCallerGone)
			}
		}()
	}
	return ctx
}

// Package peer tells what a handler cannot see of the other end of a loopback connection:
// whether it is this user's, and whether it is still there.
package peer

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"sync"
	"time"
)

type listener struct{ net.Listener }

type conn struct {
	net.Conn
	foreign func() bool
}

// Listener returns a listener whose connections remember the answer of [IsForeign].
func Listener(l net.Listener) net.Listener { return listener{l} }

func (l listener) Accept() (net.Conn, error) {
	c, err := l.Listener.Accept()
	if err != nil {
		return nil, err
	}
	return &conn{c, sync.OnceValue(func() bool { return lookUp(c) })}, nil
}

// IsForeign reports whether another user made the connection. Only Linux can tell; elsewhere it is false.
func IsForeign(c net.Conn) bool {
	if remembering, ok := c.(*conn); ok {
		return remembering.foreign()
	}
	return lookUp(c)
}

func lookUp(c net.Conn) bool {
	ours, theirs := fmt.Sprintf(":%04X", c.LocalAddr().(*net.TCPAddr).Port), fmt.Sprintf(":%04X", c.RemoteAddr().(*net.TCPAddr).Port)
	tableWorks := false
	for range 3 { // a table that changes while it is read can leave rows out
		for _, name := range []string{"/proc/net/tcp", "/proc/net/tcp6"} {
			table, _ := os.ReadFile(name)
			for row := range strings.Lines(string(table)) {
				if !strings.Contains(row, ours) {
					continue
				}
				tableWorks = true
				// A socket that has been closed has no inode, and no longer names its owner.
				if f := strings.Fields(row); len(f) > 9 && strings.HasSuffix(f[1], theirs) && strings.HasSuffix(f[2], ours) && f[9] != "0" {
					return f[7] != strconv.Itoa(os.Geteuid())
				}
			}
		}
	}
	return tableWorks
}

// WhileThere runs handle with a context that ends if the client hangs up, which Fiber does not report.
// The connection must not be used again unless reusable is true.
func WhileThere(ctx context.Context, c net.Conn, handle func(context.Context)) (reusable bool) {
	ctx, cancel := context.WithCancel(ctx)
	read := make(chan error)
	go func() {
		_, err := c.Read(make([]byte, 1))
		if err != nil {
			cancel()
		}
		read <- err
	}()
	defer func() {
		cancel()
		_ = c.SetReadDeadline(time.Now())
		reusable = errors.Is(<-read, os.ErrDeadlineExceeded)
		_ = c.SetReadDeadline(time.Time{})
	}()
	handle(ctx)
	return
}

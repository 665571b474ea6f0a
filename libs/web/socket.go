package web

import (
	"context"
	"sync"
	"time"

	"github.com/gofiber/contrib/websocket"
)

// A Signal wakes every goroutine that waits for a change. The zero value is ready.
type Signal struct {
	mu   sync.Mutex
	next chan struct{}
}

// Next returns a channel that closes at the next Notify. Take it before reading the state.
func (s *Signal) Next() <-chan struct{} {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next == nil {
		s.next = make(chan struct{})
	}
	return s.next
}

// Notify announces a change.
func (s *Signal) Notify() {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.next != nil {
		close(s.next)
		s.next = nil
	}
}

// Heartbeat is how often a quiet stream is written to, so that proxies keep it and a dead one is noticed.
const Heartbeat = 25 * time.Second

// WhileOpen runs write with a context that ends when the page goes or answers, and reports whether it answered.
// Fiber reuses the connection once its handler returns, so the reader is ended first.
func WhileOpen(conn *websocket.Conn, write func(context.Context)) (answered bool) {
	ctx, cancel := context.WithCancel(context.Background())
	conn.SetReadLimit(1 << 10)
	go func() {
		defer cancel()
		_, _, err := conn.ReadMessage()
		answered = err == nil
	}()
	write(ctx)
	_ = conn.NetConn().SetReadDeadline(time.Now())
	<-ctx.Done()
	return answered
}

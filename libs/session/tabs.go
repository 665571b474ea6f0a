package session

import (
	"sync"
	"time"
)

// tabs tells a closed tab from one that is only out of reach. A page says goodbye when it is closed or
// reloaded; one whose socket merely drops (a sleeping laptop, a locked phone) still counts as open.
type tabs struct {
	grace time.Duration
	// closed is closed once no tab is left.
	closed chan struct{}
	// needSocket gives up on tabs that are out of reach, too. The gateway can resume the session for them.
	needSocket bool

	mu      sync.Mutex
	open    map[string]bool
	sockets int
	seen    bool
	timer   *time.Timer
	once    sync.Once
}

func newTabs(grace time.Duration, needSocket bool) *tabs {
	t := &tabs{grace: grace, closed: make(chan struct{}), needSocket: needSocket, open: map[string]bool{}}
	t.change(func() { t.seen = needSocket })
	return t
}

// connect records a tab's socket and returns the function to call when it drops.
func (t *tabs) connect(id string) func() {
	t.change(func() { t.open[id], t.seen = true, true; t.sockets++ })
	return func() { t.change(func() { t.sockets-- }) }
}

func (t *tabs) leave(id string) { t.change(func() { delete(t.open, id) }) }

// expect starts the grace anew, for a page that is loading.
func (t *tabs) expect() { t.change(func() {}) }

func (t *tabs) anyOpen() bool {
	t.mu.Lock()
	defer t.mu.Unlock()
	return len(t.open) > 0
}

func (t *tabs) change(apply func()) {
	t.mu.Lock()
	defer t.mu.Unlock()
	apply()
	if t.timer != nil {
		t.timer.Stop()
	}
	if t.seen && t.sockets == 0 && (len(t.open) == 0 || t.needSocket) {
		t.timer = time.AfterFunc(t.grace, func() { t.once.Do(func() { close(t.closed) }) })
	}
}

// HasOpenTab reports whether a page may still come back to this session.
func (s *Session) HasOpenTab() bool { return s.tabs.anyOpen() }

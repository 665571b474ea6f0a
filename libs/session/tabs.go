package session

import (
	"maps"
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
	open    map[string]*page // by the id of each load
	sockets int
	seen    bool
	timer   *time.Timer
	once    sync.Once
}

// A page is one load of the review. A reloaded, restored or duplicated tab keeps its tab id.
type page struct {
	tab     string
	sockets int
}

func newTabs(grace time.Duration, needSocket bool) *tabs {
	t := &tabs{grace: grace, closed: make(chan struct{}), needSocket: needSocket, open: map[string]*page{}}
	t.change(func() { t.seen = needSocket })
	return t
}

// connect records a page's socket and returns the function to call when it drops.
func (t *tabs) connect(tab, id string) func() {
	var p *page
	t.change(func() {
		// A page that the browser discarded has said no goodbye.
		maps.DeleteFunc(t.open, func(_ string, other *page) bool { return other.tab == tab && other.sockets == 0 })
		if p = t.open[id]; p == nil {
			p = &page{tab: tab}
		}
		t.open[id], t.seen = p, true
		p.sockets++
		t.sockets++
	})
	return func() { t.change(func() { p.sockets--; t.sockets-- }) }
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

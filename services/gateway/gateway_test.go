package gateway

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"testing"
	"time"

	"plannotator/libs/datadir"
	"plannotator/libs/reach"
	"plannotator/libs/registry"
	"plannotator/libs/web"
)

// fakeSession registers a backend that answers with its name and what it was told of the listener.
func fakeSession(t *testing.T, data datadir.Dir, name string, wide bool) (s registry.Session, kill func() error) {
	t.Helper()
	backend := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprintf(w, "%s wide=%s", name, r.Header.Get(web.WideHeader))
	}))
	t.Cleanup(backend.Close)
	s = registry.NewSession()
	s.Backend, s.Build, s.Reach.Wide = backend.Listener.Addr().(*net.TCPAddr).Port, name, wide
	err := registry.Write(data, s)
	kill, held := registry.Hold(data, s.ID)
	if err = errors.Join(err, held); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = kill() })
	return s, kill
}

func TestRouting(t *testing.T) {
	data := datadir.Dir(t.TempDir())
	g := New(Config{Data: data})
	own, _ := fakeSession(t, data, "gateway", false)
	g.self.Control = own.Backend
	local, _ := fakeSession(t, data, "local", false)
	remote, _ := fakeSession(t, data, "remote", true)
	dead, kill := fakeSession(t, data, "dead", false)
	_ = kill()

	const loopback, network = "127.0.0.1", "192.0.2.1" // the address at which a request is said to arrive
	for _, tt := range []struct{ name, at, path, header, want string }{
		{"a session by its secret", loopback, local.Path(), "", "local wide="},
		{"a wrong secret", loopback, "/s/" + local.ID + "0", "", "gateway wide="},
		{"a dead session's port is not trusted", loopback, dead.Path(), "", "gateway wide="},
		{"a local session is not served wide", network, local.Path(), "", "gateway wide=1"},
		{"a remote session is told", network, remote.Path(), "", "remote wide=1"},
		{"the header cannot be dropped", network, remote.Path(), "Connection", "remote wide=1"},
		{"another build's assets", loopback, "/assets/local/page.js", "", "local wide="},
	} {
		t.Run(tt.name, func(t *testing.T) {
			ctx := context.WithValue(t.Context(), http.LocalAddrContextKey, &net.TCPAddr{IP: net.ParseIP(tt.at)})
			request, response := httptest.NewRequestWithContext(ctx, http.MethodGet, "http://localhost"+tt.path, nil), httptest.NewRecorder()
			if tt.header != "" {
				request.Header.Set(tt.header, web.WideHeader)
			}
			g.ports.counting(&port{}).ServeHTTP(response, request)
			if got := response.Body.String(); got != tt.want {
				t.Errorf("answered by %q, want %q", got, tt.want)
			}
		})
	}
}

func TestListenersFollowTheSessions(t *testing.T) {
	ps := newPorts(http.NotFoundHandler())
	defer ps.closeAll()
	number, err := ps.claim(reach.Reach{}, 0)
	if err != nil {
		t.Fatal(err)
	}
	isWide := func() bool { return ps.open[number].Listeners[0].Addr().(*net.TCPAddr).IP.IsUnspecified() }
	session := registry.Session{Listing: registry.Listing{Port: number}, Reach: reach.Reach{Wide: true, Fixed: true}}

	if ps.match([]registry.Session{session}); !isWide() {
		t.Error("a remote session did not open the port to the network")
	}
	time.Sleep(surveyInterval)
	session.Reach.Wide = false
	if ps.match([]registry.Session{session}); isWide() {
		t.Error("the port stayed wide without a remote session")
	}
	time.Sleep(surveyInterval)
	ps.match(nil)
	freed, err := reach.Bind(number, false)
	if freed.Close(); err != nil {
		t.Errorf("a fixed port was not given back: %v", err)
	}
}

func TestOneGatewayServesUntilIdle(t *testing.T) {
	data := datadir.Dir(t.TempDir())
	_, kill := fakeSession(t, data, "session", false)
	ended := make(chan error)
	go func() { ended <- New(Config{Data: data, Idle: time.Millisecond}).Run(t.Context()) }()
	found, running := registry.FindGateway(data)
	for ; !running; found, running = registry.FindGateway(data) {
		time.Sleep(time.Millisecond)
	}

	if err := New(Config{Data: data}).Run(t.Context()); !errors.Is(err, registry.ErrGatewayRunning) {
		t.Errorf("a second gateway: %v", err)
	}
	time.Sleep(2 * surveyInterval)
	response, err := http.Get(fmt.Sprintf("http://127.0.0.1:%d/healthz", found.Control))
	if err != nil {
		t.Fatalf("it left while a session was live: %v", err)
	}
	_, _ = io.Copy(io.Discard, response.Body)
	response.Body.Close()

	_ = kill()
	if err := <-ended; err != nil {
		t.Error(err)
	}
}

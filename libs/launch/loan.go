package launch

import (
	"net"
	"os"
	"runtime"
	"strings"
	"sync"
	"time"

	"github.com/valyala/fasthttp"

	"plannotator/libs/reach"
	"plannotator/libs/registry"
	"plannotator/libs/web"
)

// loanLimit ends a loan whose browser is slow to come, as other launchers wait for the gateway meanwhile.
const loanLimit = 300 * time.Millisecond

// A loan is the gateway's port in a launcher's hands. Starting a process takes a good part of the time
// to the first paint, so the launcher answers for its own page, and then starts the gateway with the
// very same sockets: no connection is refused in between.
type loan struct {
	gateway Gateway
	port    reach.Port
	unlock  func()
	once    sync.Once
}

// borrow returns nil if the gateway runs or is being started, or if the port is not simply free.
func (g Gateway) borrow(r reach.Reach) *loan {
	if len(g.Command) == 0 || runtime.GOOS == "windows" { // which passes no sockets to a child
		return nil
	}
	unlock, err := registry.LockGatewayStart(g.Data, 0)
	if err != nil {
		return nil
	}
	if _, running := registry.FindGateway(g.Data); !running {
		if port, err := reach.Bind(r.FirstPort, r.Wide); err == nil {
			return &loan{gateway: g, port: port, unlock: unlock}
		}
	}
	unlock()
	return nil
}

// cancel gives the port up, unless the gateway has it already.
func (l *loan) cancel() {
	l.once.Do(func() {
		l.port.Close()
		l.unlock()
	})
}

// handOver returns once the gateway serves the port. If none can be started, keep gets the listeners back.
func (l *loan) handOver(before func(), keep func(...net.Listener)) {
	l.once.Do(func() {
		defer l.unlock()
		before()
		var sockets []*os.File
		for _, listener := range l.port.Listeners {
			if socket, err := listener.(*net.TCPListener).File(); err == nil {
				defer socket.Close()
				sockets = append(sockets, socket)
			}
		}
		l.port.Close()
		if _, err := l.gateway.start(sockets); err == nil {
			return
		}
		for _, socket := range sockets {
			if listener, err := net.FileListener(socket); err == nil {
				keep(listener)
			}
		}
	})
}

// front handles the connections that the launcher accepted on the borrowed port.
func (s *server) front(own fasthttp.RequestHandler) fasthttp.RequestHandler {
	return func(request *fasthttp.RequestCtx) {
		local, path := request.LocalAddr().(*net.TCPAddr), string(request.Path())
		if local.Port != s.loan.port.Number || s.keptPort.Load() {
			own(request)
			return
		}
		// The next request must reach the gateway. A socket stays here, as it is this session's anyway.
		upgrade := request.Request.Header.ConnectionUpgrade()
		if !upgrade {
			defer request.SetConnectionClose()
		}
		if !s.record.Reach.AllowsHost(string(request.Host())) {
			path = "" // another origin's, such as a live app's
		}
		request.Request.Header.Set(web.GatewayHeader, "1")
		switch {
		case path == s.record.Path():
			own(request)
		case strings.HasPrefix(path, "/assets/"):
			go s.handOver()
			own(request)
		case strings.HasPrefix(path, "/s/"+s.record.ID):
			s.handOver()
			own(request)
		default:
			s.handOver()
			gateway := fasthttp.HostClient{Addr: local.String(), DialDualStack: true, DisablePathNormalizing: true}
			if upgrade || gateway.DoTimeout(&request.Request, &request.Response, 10*time.Second) != nil {
				request.Error("", fasthttp.StatusBadGateway)
			}
		}
	}
}

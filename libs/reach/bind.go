package reach

import (
	"fmt"
	"net"
	"strconv"
	"time"
)

// A Port is the listeners that share one port number.
type Port struct {
	Number    int
	Listeners []net.Listener
}

// Close stops accepting connections. Open ones go on.
func (p Port) Close() {
	for _, listener := range p.Listeners {
		listener.Close()
	}
}

// Bind listens on every address if wide, else on both loopback addresses:
// a browser may take either for "localhost", so neither can be left to a stranger.
func Bind(number int, wide bool) (Port, error) {
	host := "127.0.0.1"
	if wide {
		host = ""
	}
	first, err := net.Listen("tcp", net.JoinHostPort(host, strconv.Itoa(number)))
	if err != nil {
		return Port{}, err
	}
	port := Port{Number: first.Addr().(*net.TCPAddr).Port, Listeners: []net.Listener{first}}
	if wide {
		return port, nil
	}
	second, err := net.Listen("tcp", net.JoinHostPort("::1", strconv.Itoa(port.Number)))
	switch {
	case err == nil:
		port.Listeners = append(port.Listeners, second)
	case hasIPv6():
		port.Close()
		if number == 0 {
			return Bind(0, false)
		}
		return Port{}, err
	}
	return port, nil
}

// Claim calls take with each port that the reach allows until one works.
// Fixed ports are tried for two seconds, as their last user may be about to let go.
func (r Reach) Claim(take func(number int) error) error {
	for attempt := 1; ; attempt++ {
		var err error
		for number := r.FirstPort; number <= r.LastPort; number++ {
			if err = take(number); err == nil {
				return nil
			}
		}
		switch {
		case !r.Fixed:
			return take(0)
		case attempt < 20:
			time.Sleep(100 * time.Millisecond)
		case r.FirstPort == r.LastPort:
			return fmt.Errorf("cannot use port %d (%w); free it or set PLANNOTATOR_PORT", r.FirstPort, err)
		default:
			return fmt.Errorf("ports %d-%d are all in use; free one or set PLANNOTATOR_PORT", r.FirstPort, r.LastPort)
		}
	}
}

func hasIPv6() bool {
	probe, err := net.Listen("tcp", "[::1]:0")
	if err == nil {
		probe.Close()
	}
	return err == nil
}

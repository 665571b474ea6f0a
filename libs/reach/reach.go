// Package reach says where a session may be served and under which host names.
package reach

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"os"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"plannotator/libs/config"
)

// DefaultPort is the gateway's port unless the user chooses another.
const DefaultPort = 19432

// A Reach is one session's wish for a listener.
type Reach struct {
	// FirstPort to LastPort are tried in order. Port 0 is any free one.
	FirstPort int `json:"firstPort"`
	LastPort  int `json:"lastPort"`
	// Fixed makes it an error when all of them are busy. Otherwise any free port will do.
	Fixed bool `json:"fixed,omitempty"`
	// Remote means that the browser is on another machine, and Wide that it comes over the network.
	Remote bool `json:"remote,omitempty"`
	Wide   bool `json:"wide,omitempty"`

	URLHost      string   `json:"urlHost,omitempty"`
	AllowedHosts []string `json:"allowedHosts,omitempty"`
}

// FromEnvironment reads PLANNOTATOR_REMOTE, _PORT, _URL_HOST and _ALLOWED_HOSTS.
// SSH alone is remote but not wide: only the user's own word opens the port to the network.
func FromEnvironment(c *config.Config) (Reach, error) {
	overSSH := os.Getenv("SSH_TTY") != "" || os.Getenv("SSH_CONNECTION") != ""
	r := Reach{
		FirstPort: DefaultPort, LastPort: DefaultPort,
		Remote:       config.Switch("PLANNOTATOR_REMOTE", overSSH),
		Wide:         config.Switch("PLANNOTATOR_REMOTE", false),
		AllowedHosts: strings.Fields(strings.ToLower(strings.ReplaceAll(os.Getenv("PLANNOTATOR_ALLOWED_HOSTS"), ",", " "))),
	}
	r.Fixed = r.Remote
	if host := cmp.Or(os.Getenv("PLANNOTATOR_URL_HOST"), c.URLHost); r.Wide && host != "auto" {
		r.URLHost = strings.ToLower(host)
	}
	if ports := strings.TrimSpace(os.Getenv("PLANNOTATOR_PORT")); ports != "" {
		from, to, isRange := strings.Cut(ports, "-")
		if !isRange {
			to = from
		}
		first, err1 := strconv.ParseUint(from, 10, 16)
		last, err2 := strconv.ParseUint(to, 10, 16)
		if err1 != nil || err2 != nil || first > last {
			return r, fmt.Errorf("PLANNOTATOR_PORT=%q is neither a port number nor a range such as 19432-19440", ports)
		}
		r.FirstPort, r.LastPort, r.Fixed = int(first), int(last), last != 0
	}
	return r, nil
}

// Origin is the scheme, host and port to show the user.
func (r Reach) Origin(port int) string {
	return "http://" + net.JoinHostPort(cmp.Or(r.URLHost, "localhost"), strconv.Itoa(port))
}

// AllowsHost reports whether a request's Host header names this machine.
// Any other name may be a web page's own, rebound to our address.
func (r Reach) AllowsHost(header string) bool {
	host, _, err := net.SplitHostPort(header)
	if err != nil {
		host = strings.Trim(header, "[]")
	}
	host = strings.TrimSuffix(strings.ToLower(host), ".")
	if address, err := netip.ParseAddr(host); err == nil && (address.IsLoopback() || r.Wide) {
		return true
	}
	if host == "localhost" || host != "" && host == r.URLHost {
		return true
	}
	if name, err := os.Hostname(); r.Wide && err == nil && (strings.EqualFold(host, name) || strings.EqualFold(host, name+".local")) {
		return true
	}
	return slices.ContainsFunc(r.AllowedHosts, func(allowed string) bool {
		return allowed == "*" || allowed == host || allowed[0] == '.' && strings.HasSuffix("."+host, allowed)
	})
}

// Equal reports whether two reaches ask for the same.
func (r Reach) Equal(other Reach) bool { return reflect.DeepEqual(r, other) }

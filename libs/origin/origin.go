// Package origin gives untrusted web content an origin of its own, for a review page to frame.
//
// A browser on localhost gets <label>.localhost on the port that it already uses, and the label is
// the secret. Any other gets a second port, and a cookie in exchange for a key. Neither secret
// opens anything but the content. Other web pages can neither frame the content nor read it.
package origin

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/datadir"
	"plannotator/libs/reach"
	"plannotator/libs/registry"
	"plannotator/libs/web"
)

// Config is what an origin is made of.
type Config struct {
	Data datadir.Dir
	// Key names the content. The same key gives the same origin in every process.
	Key     string
	Content http.Handler
	// OnSecondPort is told, once for each, of a port that a browser has been sent to.
	OnSecondPort func(port int)
}

// An Origin serves one piece of content.
type Origin struct {
	config     Config
	label, key string
	server     *http.Server
	local      int
	routed     bool // the gateway can find it

	mu        sync.Mutex
	wide      int
	announced []int
	ancestors []string
}

// An Address is where a review page points its frame.
type Address struct {
	Origin string `json:"origin"`
	// Enter, followed by an escaped path, is the URL that opens that path.
	Enter string `json:"enter"`
	// SecondPort is 0 if the review's own port serves the content.
	SecondPort int `json:"secondPort"`
}

// Open serves the content until ctx ends.
func Open(ctx context.Context, c Config) (*Origin, error) {
	port, err := reach.Bind(0, false)
	if err != nil {
		return nil, fmt.Errorf("cannot listen on this machine: %w", err)
	}
	o := &Origin{config: c, label: registry.OriginLabel(c.Data, c.Key), key: rand.Text(), local: port.Number}
	o.server = &http.Server{Handler: o, ReadHeaderTimeout: 30 * time.Second, ErrorLog: log.New(io.Discard, "", 0)}
	o.serve(port)
	release, err := registry.HoldOrigin(c.Data, o.label, port.Number)
	o.routed = err == nil
	context.AfterFunc(ctx, func() {
		release()
		o.server.Close()
	})
	return o, nil
}

func (o *Origin) serve(port reach.Port) {
	for _, listener := range port.Listeners {
		go func() { _ = o.server.Serve(listener) }()
	}
}

// Admit lets the page that made this request frame the content, which the caller must have authorised.
// The query secondPort=1 is for a browser that cannot resolve names under localhost.
func (o *Origin) Admit(c *fiber.Ctx) (Address, error) {
	page := url.URL{Host: web.Host(c)}
	ancestor := page.Host
	if strings.HasPrefix(ancestor, "[") {
		ancestor = "*:" + page.Port() // a policy cannot name an IPv6 address
	}
	o.mu.Lock()
	defer o.mu.Unlock()
	if !slices.Contains(o.ancestors, ancestor) {
		o.ancestors = append(o.ancestors, ancestor)
	}

	host, port := page.Hostname(), o.local
	switch {
	case web.IsWide(c):
		if o.wide == 0 {
			bound, err := reach.Bind(0, true)
			if err != nil {
				return Address{}, fmt.Errorf("cannot open a second port for the page: %w", err)
			}
			o.wide = bound.Number
			o.serve(bound)
		}
		port = o.wide
	case isLocalhost(host) && c.Query("secondPort") == "":
		host = o.label + ".localhost"
		if o.routed && c.Get(web.GatewayHeader) != "" {
			return o.address(strings.TrimSuffix(host+":"+page.Port(), ":"), 0), nil
		}
	}
	if !slices.Contains(o.announced, port) && o.config.OnSecondPort != nil {
		o.announced = append(o.announced, port)
		o.config.OnSecondPort(port)
	}
	return o.address(net.JoinHostPort(host, strconv.Itoa(port)), port), nil
}

func (o *Origin) address(host string, secondPort int) Address {
	query := "?to="
	if _, named := Label(host); !named {
		query = "?key=" + o.key + "&to="
	}
	return Address{Origin: "http://" + host, Enter: "http://" + host + enterPath + query, SecondPort: secondPort}
}

// Label returns the label in a Host header of the form <label>.localhost.
func Label(host string) (string, bool) {
	name, _, _ := strings.Cut(host, ":")
	label, ok := strings.CutSuffix(name, ".localhost")
	return label, ok && len(label) == 32 && strings.Trim(label, "0123456789abcdef") == ""
}

func isLocalhost(host string) bool {
	address, err := netip.ParseAddr(host)
	return host == "localhost" || err == nil && address.IsLoopback()
}

// Package liveapp finds a dev server on this machine and proxies it, WebSockets included.
// It connects to loopback addresses and to nothing else.
package liveapp

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"mime"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"syscall"
	"time"
)

// probeTimeout allows for a dev server that compiles a page when it is first asked for.
const probeTimeout = 20 * time.Second

// IsLoopback reports whether the URL is a web address on this machine.
func IsLoopback(u *url.URL) bool {
	host := strings.ToLower(u.Hostname())
	address, err := netip.ParseAddr(host)
	return (u.Scheme == "http" || u.Scheme == "https") &&
		(host == "localhost" || strings.HasSuffix(host, ".localhost") || err == nil && (address.IsLoopback() || address.IsUnspecified()))
}

// Probe returns nil if the URL is a page of a running local app, and otherwise says why not.
func Probe(ctx context.Context, u *url.URL) error {
	if !IsLoopback(u) {
		return fmt.Errorf("%s is not on this machine; a live app needs a URL such as http://localhost:5173/", u.Redacted())
	}
	ctx, cancel := context.WithTimeout(ctx, probeTimeout)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, u.String(), nil)
	if err != nil {
		return err
	}
	request.Header.Set("Accept", "text/html,*/*;q=0.8")
	transport := newTransport()
	defer transport.CloseIdleConnections()
	client := http.Client{Transport: transport, CheckRedirect: func(next *http.Request, before []*http.Request) error {
		if !sameServer(next.URL, u) {
			return fmt.Errorf("it redirects to %s; name the address of the app itself", next.URL.Redacted())
		}
		if len(before) > 5 {
			return http.ErrUseLastResponse // it may want a cookie, which the browser will keep
		}
		return nil
	}}
	response, err := client.Do(request)
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return fmt.Errorf("nothing answers at %s; start the dev server, or check its port", u.Host)
	} else if errors.Is(err, context.DeadlineExceeded) {
		return fmt.Errorf("%s did not answer within %v; try again once the dev server is ready", u.Redacted(), probeTimeout)
	} else if err != nil {
		return fmt.Errorf("cannot open %s: %w", u.Redacted(), errors.Unwrap(err))
	}
	defer response.Body.Close()
	if !isHTML(response.Header) {
		return fmt.Errorf("%s answers %s with %q, not with HTML; name a page of the app",
			u.Redacted(), response.Status, response.Header.Get("Content-Type"))
	}
	return nil
}

func isHTML(h http.Header) bool {
	kind, _, _ := mime.ParseMediaType(h.Get("Content-Type"))
	return kind == "text/html"
}

// sameServer allows for a server that calls itself localhost when it was reached as 127.0.0.1.
func sameServer(a, b *url.URL) bool { return IsLoopback(a) && a.Port() == b.Port() }

func newTransport() *http.Transport {
	dialer := net.Dialer{Control: func(_, address string, _ syscall.RawConn) error {
		if to, err := netip.ParseAddrPort(address); err != nil || !to.Addr().IsLoopback() {
			return fmt.Errorf("%s is not on this machine", address)
		}
		return nil
	}}
	return &http.Transport{
		DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			// Browsers take every name under localhost for this machine. Not every resolver does.
			host, port, _ := net.SplitHostPort(address)
			if ip, err := netip.ParseAddr(host); err != nil || ip.IsUnspecified() {
				address = net.JoinHostPort("localhost", port)
			}
			return dialer.DialContext(ctx, network, address)
		},
		// Dev servers sign their own certificates, and the connection never leaves the machine.
		TLSClientConfig:     &tls.Config{InsecureSkipVerify: true},
		MaxIdleConnsPerHost: 16,
		IdleConnTimeout:     4 * time.Second, // Node hangs up after five
	}
}

package webpage

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/cookiejar"
	"net/netip"
	"net/url"
	"slices"
	"sync/atomic"
	"syscall"

	"plannotator/libs/textfile"
)

// A network is everything through which a download reaches the outside.
type network struct {
	lookup func(ctx context.Context, host string) ([]netip.Addr, error)
	// dial calls admit with each address just before it connects to it.
	dial  func(ctx context.Context, hostPort string, admit func(netip.Addr) error) (net.Conn, error)
	proxy func(*http.Request) (*url.URL, error)
}

func systemNetwork() network {
	return network{
		lookup: func(ctx context.Context, host string) ([]netip.Addr, error) {
			return net.DefaultResolver.LookupNetIP(ctx, "ip", host)
		},
		dial: func(ctx context.Context, hostPort string, admit func(netip.Addr) error) (net.Conn, error) {
			dialer := net.Dialer{Control: func(_, resolved string, _ syscall.RawConn) error {
				address, err := netip.ParseAddrPort(resolved)
				if err != nil {
					return err
				}
				return admit(address.Addr())
			}}
			return dialer.DialContext(ctx, "tcp", hostPort)
		},
		proxy: http.ProxyFromEnvironment,
	}
}

// isPublic reports whether host resolves, and to public addresses only.
func (n network) isPublic(ctx context.Context, host string) bool {
	addresses, err := n.lookup(ctx, host)
	return err == nil && !slices.ContainsFunc(addresses, isLocal)
}

// isLocal reports whether the address is this machine's, or on a private network or tailnet.
func isLocal(address netip.Addr) bool {
	address = address.Unmap().WithZone("")
	if netip.MustParsePrefix("64:ff9b::/96").Contains(address) { // NAT64 carries an IPv4 address
		address = netip.AddrFrom4([4]byte(address.AsSlice()[12:]))
	}
	return !address.IsGlobalUnicast() || address.IsPrivate() ||
		netip.MustParsePrefix("100.64.0.0/10").Contains(address) || netip.MustParsePrefix("0.0.0.0/8").Contains(address)
}

var errLocalRedirect = errors.New("a public page may not redirect to a local address")

// A journey is one request with its redirects.
type journey struct {
	network
	beenPublic atomic.Bool
}

// RoundTrip makes a new connection for each hop, so that each is judged by the address it really reaches.
func (j *journey) RoundTrip(request *http.Request) (*http.Response, error) {
	mustBePublic := j.beenPublic.Load()
	admit := func(address netip.Addr) error {
		if !isLocal(address) {
			j.beenPublic.Store(true)
		} else if mustBePublic {
			return errLocalRedirect
		}
		return nil
	}
	proxy, err := j.proxy(request)
	if err != nil {
		return nil, err
	}
	if proxy != nil {
		// The proxy does the dialling, so the name is all there is to judge. One that only it can resolve counts as public.
		addresses, _ := j.lookup(request.Context(), request.URL.Hostname())
		if local := slices.ContainsFunc(addresses, isLocal); local && mustBePublic {
			return nil, errLocalRedirect
		} else if !local {
			j.beenPublic.Store(true)
		}
		admit = func(netip.Addr) error { return nil }
	}
	transport := &http.Transport{
		Proxy: http.ProxyURL(proxy), DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, hostPort string) (net.Conn, error) { return j.dial(ctx, hostPort, admit) },
	}
	return transport.RoundTrip(request)
}

// A response is a successful answer, read to its end.
type response struct {
	url         *url.URL
	contentType string
	body        []byte
	public      bool
}

func (r response) text() string { return decode(r.body, r.contentType) }

func (n network) download(ctx context.Context, target *url.URL, header http.Header) (response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, target.String(), nil)
	if err != nil {
		return response{}, err
	}
	request.Header = header
	request.Header.Set("User-Agent", "Mozilla/5.0 (compatible; Plannotator)")
	trip := &journey{network: n}
	cookies, _ := cookiejar.New(nil) // some sites redirect until their cookie comes back
	client := http.Client{Transport: trip, Jar: cookies, CheckRedirect: func(_ *http.Request, earlier []*http.Request) error {
		if len(earlier) > MaxRedirects {
			return fmt.Errorf("it redirects more than %d times; open it in a browser and pass the address where it ends", MaxRedirects)
		}
		return nil
	}}
	answer, err := client.Do(request)
	if failure, ok := errors.AsType[*url.Error](err); ok {
		return response{}, explain(failure)
	}
	defer answer.Body.Close()

	tooLarge := textfile.TooLarge("it", MaxDownload)
	status := fmt.Sprintf("the server answered %d %s", answer.StatusCode, http.StatusText(answer.StatusCode))
	switch {
	case answer.StatusCode == http.StatusUnauthorized || answer.StatusCode == http.StatusForbidden:
		return response{}, fmt.Errorf("%s; if it needs a login, save the page from your browser and annotate the file", status)
	case answer.StatusCode/100 != 2:
		return response{}, errors.New(status)
	case answer.ContentLength > MaxDownload:
		return response{}, tooLarge
	}
	body, err := io.ReadAll(io.LimitReader(answer.Body, MaxDownload+1))
	if err != nil {
		return response{}, fmt.Errorf("the download broke off: %w", err)
	}
	if len(body) > MaxDownload {
		return response{}, tooLarge
	}
	return response{url: answer.Request.URL, contentType: answer.Header.Get("Content-Type"), body: body, public: trip.beenPublic.Load()}, nil
}

func explain(failure *url.Error) error {
	if dns, ok := errors.AsType[*net.DNSError](failure); ok && dns.IsNotFound {
		return fmt.Errorf("there is no host named %s; check the address", dns.Name)
	}
	switch {
	case errors.Is(failure, errLocalRedirect):
		return fmt.Errorf("%w (%s); if you meant that page, pass its address", errLocalRedirect, failure.URL)
	case errors.Is(failure, syscall.ECONNREFUSED):
		return errors.New("the connection was refused; check the port, and that the server is running")
	}
	return failure.Err
}

// Package web builds the Fiber app that every service starts from.
//
// The app checks Host and Origin, sets the security headers, answers errors as {"error": …},
// and serves the routes that need no secret: assets, /healthz and, on loopback, /metrics.
package web

import (
	"crypto/subtle"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/url"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"
	"github.com/gofiber/fiber/v2/middleware/adaptor"
	"github.com/gofiber/fiber/v2/middleware/recover"

	"plannotator/libs/metrics"
	"plannotator/libs/ui"
)

// MaxBody is the size limit of a request.
const MaxBody = 24 << 20

// WideHeader is how the gateway says that a request came over the network. It drops a client's own.
const WideHeader = "X-Plannotator-Wide"

// GatewayHeader marks a request that came through the gateway.
const GatewayHeader = "X-Plannotator-Gateway"

// New returns an app that answers to the host names that allowsHost accepts.
func New(m *metrics.Metrics, allowsHost func(string) bool) *fiber.App {
	app := fiber.New(fiber.Config{
		Immutable:             true,     // handlers keep what they read
		ReadBufferSize:        64 << 10, // localhost collects every dev server's cookies
		BodyLimit:             MaxBody,
		CaseSensitive:         true,
		DisableStartupMessage: true,
		ErrorHandler:          answerError,
	})
	app.Use(measure(m), recover.New(), guard(allowsHost))
	app.Get("/healthz", OK)
	app.Get("/metrics", LoopbackOnly, adaptor.HTTPHandler(m.Handler()))
	app.Get("/assets/:build/picture.html", servePictureFrame)
	app.Get("/assets/:build/:name", serveAsset)
	return app
}

// An Error is an answer that a client can act on. Code is for programs and Message for people.
type Error struct {
	Status  int    `json:"-"`
	Message string `json:"error"`
	Code    string `json:"code,omitempty"`
}

func (e *Error) Error() string { return e.Message }

// Errorf returns an [Error] with this status.
func Errorf(status int, format string, args ...any) error {
	return &Error{Status: status, Message: fmt.Sprintf(format, args...)}
}

// BadRequest turns a refusal of the client's input into a 400. It leaves nil and an [Error] as they are.
func BadRequest(err error) error {
	if _, is := errors.AsType[*Error](err); err == nil || is {
		return err
	}
	return Errorf(fiber.StatusBadRequest, "%v", err)
}

// Decode reads a JSON body into value. An empty body leaves value as it is.
func Decode(c *fiber.Ctx, value any) error {
	if body := c.BodyRaw(); len(body) > 0 {
		if err := json.Unmarshal(body, value); err != nil {
			return Errorf(fiber.StatusBadRequest, "the request is not the JSON expected: %v", err)
		}
	}
	return nil
}

// OK answers {"ok":true}.
func OK(c *fiber.Ctx) error { return c.JSON(fiber.Map{"ok": true}) }

// SendPage answers with a page.
func SendPage(c *fiber.Ctx, page ui.Page) error {
	rendered, err := page.Render()
	if err != nil {
		return err
	}
	c.Type("html", "utf-8").Response().SetBodyRaw(rendered)
	Compress(c)
	return nil
}

// SameSecret compares secrets in constant time. An empty secret matches nothing.
func SameSecret(given, secret string) bool {
	return secret != "" && subtle.ConstantTimeCompare([]byte(given), []byte(secret)) == 1
}

// IsWide reports whether the request came over the network.
func IsWide(c *fiber.Ctx) bool {
	return c.Get(WideHeader) != "" || !IsLoopback(c.Context().LocalAddr())
}

// IsLoopback reports whether a connection's local address is a loopback one.
func IsLoopback(local net.Addr) bool {
	address, ok := local.(*net.TCPAddr)
	return ok && address.IP.IsLoopback()
}

// LoopbackOnly hides a route from the network.
func LoopbackOnly(c *fiber.Ctx) error {
	if IsWide(c) {
		return fiber.ErrNotFound
	}
	return c.Next()
}

// Host returns the Host header. Fiber's Hostname would trust X-Forwarded-Host.
func Host(c *fiber.Ctx) string { return string(c.Request().Host()) }

func guard(allowsHost func(string) bool) fiber.Handler {
	return func(c *fiber.Ctx) error {
		c.Set(fiber.HeaderContentSecurityPolicy, pagePolicy(Host(c)))
		c.Set(fiber.HeaderReferrerPolicy, "no-referrer")
		c.Set(fiber.HeaderXContentTypeOptions, "nosniff")
		c.Set(fiber.HeaderCacheControl, "no-store")
		if !allowsHost(Host(c)) {
			return Errorf(fiber.StatusForbidden, "this host name is not allowed; add it to PLANNOTATOR_ALLOWED_HOSTS")
		}
		if origin := c.Get(fiber.HeaderOrigin); origin != "" {
			if from, err := url.Parse(origin); err != nil || !strings.EqualFold(from.Host, Host(c)) {
				return &Error{Status: fiber.StatusForbidden, Code: "cross_origin", Message: "requests from other web pages are not allowed"}
			}
		}
		return c.Next()
	}
}

func measure(m *metrics.Metrics) fiber.Handler {
	return func(c *fiber.Ctx) error {
		started := time.Now()
		err := c.Next()
		if err != nil {
			err = answerError(c, err)
		}
		m.Request(c.Route().Path, c.Response().StatusCode(), time.Since(started))
		return err
	}
}

func answerError(c *fiber.Ctx, err error) error {
	answer, ok := errors.AsType[*Error](err)
	if !ok {
		answer = &Error{Status: fiber.StatusInternalServerError, Message: err.Error()}
	}
	if fromFiber, ok := errors.AsType[*fiber.Error](err); ok {
		answer.Status = fromFiber.Code
	}
	if answer.Status == fiber.StatusRequestEntityTooLarge && !ok {
		answer.Message = fmt.Sprintf("a request can hold at most %d MB", MaxBody>>20)
	}
	return c.Status(answer.Status).JSON(answer)
}

package web

import (
	"github.com/gofiber/fiber/v2"
	"github.com/valyala/fasthttp"
)

// minCompressed is the size below which compressing saves too little.
const minCompressed = 2 << 10

// Compress gzips the answer that a handler has written, if the client takes that. Fiber's own
// middleware would choose Brotli, which costs far more time and memory.
func Compress(c *fiber.Ctx) {
	if body := c.Response().Body(); len(body) >= minCompressed && c.Request().Header.HasAcceptEncoding("gzip") {
		c.Set(fiber.HeaderContentEncoding, "gzip")
		c.Response().SetBodyRaw(fasthttp.AppendGzipBytesLevel(nil, body, fasthttp.CompressBestSpeed))
	}
}

package web

import (
	"crypto/sha256"
	"encoding/base64"
	"strings"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/ui"
)

var loaderHash = sha256.Sum256([]byte(ui.Loader))

// basePolicy names no other machine, so nothing that a document or diagram puts in a page can reach one.
var basePolicy = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval' 'sha256-" +
	base64.StdEncoding.EncodeToString(loaderHash[:]) + "'; style-src 'self' 'unsafe-inline'; " +
	"font-src 'self'; img-src 'self' data: blob:; connect-src 'self' http://*.localhost:*; " +
	"base-uri 'none'; form-action 'none'; frame-ancestors 'none'"

// pagePolicy lets a page frame the origins of raw HTML and live apps: a name under localhost, or
// another port of the host that it came by.
func pagePolicy(host string) string {
	name, _, _ := strings.Cut(strings.ToLower(host), ":")
	otherPorts := "http://" + name + ":*"
	if name == "" || strings.Trim(name, "abcdefghijklmnopqrstuvwxyz0123456789.-") != "" {
		otherPorts = "http:" // A policy has no way to spell an IPv6 address.
	}
	return basePolicy + "; frame-src 'self' http://*.localhost:* " + otherPorts
}

// servePictureFrame answers with the one document that may load remote pictures. It is empty and
// runs nothing: a page puts a picture into it when the reviewer asks for that picture.
func servePictureFrame(c *fiber.Ctx) error {
	c.Set(fiber.HeaderContentSecurityPolicy, "default-src 'none'; img-src https:; base-uri 'none'; form-action 'none'; frame-ancestors 'self'")
	return c.Type("html", "utf-8").SendString(`<!doctype html><html lang="en"><title>Picture</title>`)
}

package markdown

import (
	"html"
	"net/url"
	"path"
	"strings"
	"unicode"
)

const (
	digits   = "0123456789"
	external = `" target="_blank" rel="noopener noreferrer"`
)

// anchor returns the tags for a link, or none if there is no opener or a link is already open.
func (w *blockWriter) anchor(opener string) (string, string) {
	if opener == "" || w.isOpen("a") {
		return "", ""
	}
	return opener, "</a>"
}

// linked writes the source bytes [start, end) as the text of a link.
func (w *blockWriter) linked(opener string, start, end int) {
	opener, closer := w.anchor(opener)
	w.tag(opener)
	w.copy(start, end)
	w.tag(closer)
}

func (w *blockWriter) linkTags(target, title string) (opener, closer string) {
	return w.anchor(w.linkTag(target, title))
}

// linkTag returns "" for a target that may not be followed. Only web and mail addresses become an href.
func (w *blockWriter) linkTag(target, title string) string {
	if target = strings.TrimSpace(target); w.level == textOnly || target == "" {
		return ""
	}
	if strings.HasPrefix(target, "//") {
		target = "https:" + target
	}
	if fragment, ok := strings.CutPrefix(target, "#"); ok {
		return `<a href="#` + headingID(percentDecoded(fragment)) + `"` + titleAttribute(title) + ">"
	}
	switch schemeOf(target) {
	case "http", "https", "mailto":
		return `<a href="` + html.EscapeString(target) + external + titleAttribute(title) + ">"
	case "":
		return w.fileTag(target, title)
	}
	return ""
}

// schemeOf returns "" for a relative reference, which includes "main.go:12".
func schemeOf(target string) string {
	scheme, rest, found := strings.Cut(target, ":")
	if !found || strings.ContainsAny(scheme, "/?#") || strings.Contains(scheme, ".") && isLineRange(rest) {
		return ""
	}
	return strings.ToLower(scheme)
}

// fileTag links to a file by a relative address: in the code viewer if it is code, else as a document.
func (w *blockWriter) fileTag(target, title string) string {
	file, fragment, _ := strings.Cut(target, "#")
	file, _, _ = strings.Cut(file, "?")
	file = percentDecoded(file)
	code := file
	if lines := strings.ReplaceAll(fragment, "L", ""); isLineRange(lines) {
		code += ":" + lines
	}
	switch strings.ToLower(path.Ext(file)) {
	case ".md", ".mdx", ".markdown", ".txt", ".html", ".htm":
	default:
		if tag := w.codeTag(code); tag != "" {
			return tag
		}
	}
	return documentTag(file, fragment, title)
}

func wikiTag(target string) string {
	file, heading, _ := strings.Cut(target, "#")
	if file == "" {
		return `<a href="#` + headingID(heading) + `">`
	}
	if extension := path.Ext(file); len(extension) < 2 || !unicode.IsLetter(rune(extension[1])) || strings.Contains(extension, " ") {
		file += ".md"
	}
	return documentTag(file, heading, "")
}

// documentTag has no real href, since the page opens the file itself; "#" makes it a keyboard stop.
func documentTag(file, fragment, title string) string {
	tag := `<a href="#" data-doc="` + html.EscapeString(file) + `"`
	if fragment != "" {
		tag += ` data-heading="` + headingID(percentDecoded(fragment)) + `"`
	}
	return tag + titleAttribute(title) + ">"
}

// codePathTag links text that has the shape of a file's path, if there is such a file.
func (w *blockWriter) codePathTag(text string) string {
	file, _, _ := strings.Cut(text, ":")
	if len(text) > 300 || !strings.ContainsAny(file, "./") || strings.HasSuffix(file, "/") || strings.HasSuffix(file, ".") ||
		strings.ContainsAny(file, "*?<>|=\"'{}\\\x00") || strings.Contains(file, " ") && !strings.Contains(file, "/") || strings.HasSuffix(file, ")") {
		return ""
	}
	return w.codeTag(text)
}

// codeTag links "path", "path:12", "path:12-20" or "path:12:5", if the file exists.
func (w *blockWriter) codeTag(text string) string {
	file, lines, hasLines := strings.Cut(text, ":")
	lines, _, _ = strings.Cut(lines, ":")
	if w.options.FileExists == nil || hasLines && !isLineRange(lines) || !w.options.FileExists(file) {
		return ""
	}
	tag := `<a href="#" data-code="` + html.EscapeString(file) + `"`
	if hasLines {
		tag += ` data-lines="` + lines + `"`
	}
	return tag + ">"
}

func isLineRange(text string) bool {
	first, last, isRange := strings.Cut(text, "-")
	return consistsOf(first, digits) && (!isRange || consistsOf(last, digits))
}

func consistsOf(text, characters string) bool {
	return text != "" && strings.Trim(text, characters) == ""
}

// wordTags returns the markup for a bare word: an issue, a person, a colour or a path.
func (w *blockWriter) wordTags(word string) (opener, closer string) {
	if len(word) < 2 {
		return "", ""
	}
	repository, err := url.Parse(strings.TrimSuffix(w.options.RepoURL, "/"))
	hasRepository := err == nil && repository.Scheme == "https"
	isNumber := consistsOf(word[1:], digits)
	switch {
	case word[0] == '#' && isNumber && len(word) < len("#123456"):
		if hasRepository {
			return w.anchor(`<a href="` + html.EscapeString(repository.String()+"/issues/"+word[1:]) + external + ">")
		}
	case word[0] == '#':
		return swatchTag(word), ""
	case word[0] == '@' && consistsOf(strings.ToLower(word[1:]), digits+"abcdefghijklmnopqrstuvwxyz-"):
		if hasRepository {
			return w.anchor(`<a href="https://` + html.EscapeString(repository.Host+"/"+word[1:]) + external + ">")
		}
	case strings.Contains(word, "/"):
		return w.anchor(w.codePathTag(word))
	}
	return "", ""
}

// swatchTag returns a sample of the colour that text names in hex, or "".
func swatchTag(text string) string {
	hex, ok := strings.CutPrefix(text, "#")
	if n := len(hex); !ok || n != 3 && n != 4 && n != 6 && n != 8 || !consistsOf(hex, digits+"abcdefABCDEF") {
		return ""
	}
	return `<span class="swatch" data-chrome style="background:` + text + `"></span>`
}

// image draws a picture, with its alt text as the block's text so that it takes comments. With no
// alt text, a name stands for the source bytes [start, end).
func (w *blockWriter) image(source, attributes string, start, end int, writeAlt func()) {
	from, level := len(w.buffer), w.level
	w.level = textOnly
	writeAlt()
	w.level = level
	if len(w.buffer) == from {
		name := path.Base(source)
		if len(name) > 80 || len(name) < 2 || schemeOf(source) == "data" {
			name = "image"
		}
		w.replace(name, start, min(end, w.end))
	}
	if level == textOnly {
		return
	}
	attributes += ` alt="` + html.EscapeString(string(w.buffer[from:])) + `"`
	address, remote := w.imageAddress(strings.TrimSpace(source))
	opener, closer := `<span class="image missing"><span class="source">`, "</span></span>"
	if remote != "" {
		opener = `<span class="image remote"><span class="source">`
		closer = `</span><button type="button" data-chrome data-image="` + html.EscapeString(address) + `">Load from ` + html.EscapeString(remote) +
			"</button><img hidden" + attributes + "></span>"
	} else if address != "" {
		opener = `<span class="image"><img loading="lazy" src="` + html.EscapeString(address) + `"` + attributes + `><span class="source" aria-hidden="true">`
	}
	w.marks = append(w.marks, mark{from, opener})
	w.tag(closer)
}

// imageAddress returns where to load an image from, if anywhere, and the host if that is remote.
func (w *blockWriter) imageAddress(source string) (address, remote string) {
	if strings.HasPrefix(source, "//") {
		source = "https:" + source
	}
	switch scheme := schemeOf(source); {
	case scheme == "http" || scheme == "https":
		if parsed, err := url.Parse(source); err == nil && parsed.Host != "" {
			parsed.Scheme = "https" // The page may load nothing else.
			return parsed.String(), parsed.Host
		}
	case strings.HasPrefix(source, "data:image/"):
		return source, ""
	case scheme == "" && source != "" && w.options.ImageURL != nil:
		source, _, _ = strings.Cut(source, "?")
		return w.options.ImageURL(percentDecoded(source)), ""
	}
	return "", ""
}

func titleAttribute(title string) string {
	if title == "" {
		return ""
	}
	return ` title="` + html.EscapeString(title) + `"`
}

// percentDecoded leaves text alone if it is not valid percent-encoding, as in "100%.md".
func percentDecoded(text string) string {
	if decoded, err := url.PathUnescape(text); err == nil {
		return decoded
	}
	return text
}

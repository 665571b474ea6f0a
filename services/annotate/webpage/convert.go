package webpage

import (
	"fmt"
	"net/url"
	"strings"
	"unicode/utf8"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html/atom"
	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"plannotator/libs/textfile"
)

// ConvertFile converts the whole of an HTML file. Relative links stay relative, so they resolve beside it.
func ConvertFile(path string) (Page, error) {
	raw, err := textfile.ReadBytes(path, MaxDownload)
	if err != nil {
		return Page{}, err
	}
	page, err := parse(decode(raw, ""))
	if err != nil {
		return Page{}, fmt.Errorf("cannot convert %s: %w", path, err)
	}
	if page.scripted && textLength(page.body) == 0 {
		return Page{}, fmt.Errorf("%s %w; leave out --markdown to annotate the page as it renders", path, ErrEmpty)
	}
	markdown, err := toMarkdown(page.body)
	if err != nil {
		return Page{}, fmt.Errorf("cannot convert %s: %w", path, err)
	}
	return checked(Page{Title: page.title, Markdown: markdown}, path)
}

func convertPage(source string, address *url.URL) (Page, error) {
	page, err := parse(source)
	if err != nil {
		return Page{}, err
	}
	linkBase := *address
	linkBase.User = nil
	makeLinksAbsolute(page.document, &linkBase)
	heading := page.body.Find("h1").First().Clone()
	content := mainContent(page.body)
	if page.scripted && isPlaceholder(content) {
		return Page{}, ErrEmpty
	}
	if content.Find("h1").Length() == 0 && textLength(content) > 0 {
		if textLength(heading) == 0 {
			heading = goquery.NewDocumentFromNode(element(atom.H1)).SetText(page.title)
		}
		content.PrependSelection(heading)
	}
	markdown, err := toMarkdown(content)
	return Page{URL: shown(address), Title: page.title, Markdown: markdown}, err
}

// decode reads the charset as a browser does, except that undeclared UTF-8 is UTF-8.
func decode(raw []byte, contentType string) string {
	encoding, name, certain := charset.DetermineEncoding(raw, contentType)
	if !certain && name == "windows-1252" && utf8.Valid(raw) {
		encoding = unicode.UTF8
	}
	text, _, _ := transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), raw) // decoders replace what they cannot read
	return textfile.NormalizeLineEnds(strings.ReplaceAll(string(text), "\x00", "\uFFFD"))
}

// A parsed page has only what a reader would see.
type parsed struct {
	document *goquery.Document
	body     *goquery.Selection
	title    string
	scripted bool
}

func parse(source string) (parsed, error) {
	document, err := goquery.NewDocumentFromReader(strings.NewReader(source))
	if err != nil {
		return parsed{}, err
	}
	page := parsed{
		document: document, body: document.Find("body, frameset").First(), scripted: document.Find("script").Length() > 0,
		title: strings.Join(strings.Fields(document.Find("head title").First().Text()), " "),
	}
	page.body.Find("script, style, noscript, template, svg, dialog:not([open])").Remove()
	tidyCode(page.body)
	tidyTables(page.body)
	tidyText(page.body)
	return page, nil
}

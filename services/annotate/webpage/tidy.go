package webpage

import (
	"cmp"
	"net/url"
	"strconv"
	"strings"
	"unicode"

	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// tidyCode reduces each highlighted block to its text and its language.
func tidyCode(body *goquery.Selection) {
	body.Find("pre .lineno, pre .linenos, pre .line-number, pre .ln, pre button, td.linenos, td.gutter, td.rouge-gutter, td.lntd:first-child").Remove()
	for _, pre := range body.Find("pre").EachIter() {
		language := codeLanguage(pre)
		// Some highlighters end a line by closing its element, with no line break.
		if !strings.Contains(pre.Text(), "\n") {
			pre.Find("div, .line, .token-line").Not(":has(br), :has(div)").AppendNodes(textNode("\n"))
		}
		pre.Find("br").ReplaceWithNodes(textNode("\n"))
		pre.SetText(pre.Text()).SetAttr("class", "language-"+language)
	}
}

func codeLanguage(pre *goquery.Selection) string {
	for _, holder := range []*goquery.Selection{pre.Find("code").First(), pre, pre.Parent(), pre.Parent().Parent()} {
		language := cmp.Or(holder.AttrOr("data-language", ""), holder.AttrOr("data-lang", ""))
		for class := range strings.FieldsSeq(holder.AttrOr("class", "")) {
			for _, prefix := range []string{"language-", "lang-", "highlight-source-", "highlight-"} {
				if name, found := strings.CutPrefix(class, prefix); found {
					language = cmp.Or(language, name)
				}
			}
		}
		if language != "" && language != "default" && !strings.ContainsFunc(language, func(r rune) bool { return r == '`' || unicode.IsSpace(r) }) {
			return language
		}
	}
	return ""
}

// maxSpanned bounds the empty cells that a page's spanning cells become. Spans past it are ignored.
const maxSpanned = 20_000

// tidyTables keeps tables of data convertible, and takes apart those that only lay out a page or a listing.
func tidyTables(body *goquery.Selection) {
	for _, table := range body.Find("table").EachIter() {
		hasHeader := table.Children().Children().ChildrenFiltered("th").Length() > 0
		if table.Find("table").Length() > 0 || !hasHeader && table.Find("pre, h1, h2, h3").Length() > 0 {
			sections := table.Children()
			rows := sections.ChildrenFiltered("tr")
			for _, part := range []*goquery.Selection{rows.Children(), rows, sections, table} {
				rename(part, atom.Div)
			}
			continue
		}
		// A markdown cell holds no blocks.
		table.Find("li").PrependNodes(textNode("• "))
		rename(table.Find("pre"), atom.Code)
		flatten(table.Find("p, div, ul, ol, li, blockquote, hr, h1, h2, h3, h4, h5, h6"))
	}
	spare := maxSpanned
	for _, cell := range body.Find("[colspan], [rowspan]").EachIter() {
		columns, _ := strconv.Atoi(cell.AttrOr("colspan", ""))
		rows, _ := strconv.Atoi(cell.AttrOr("rowspan", ""))
		if cells := min(max(columns, 1), maxSpanned) * min(max(rows, 1), maxSpanned); cells < spare {
			spare -= cells
		} else {
			cell.RemoveAttr("colspan").RemoveAttr("rowspan")
		}
	}
}

// flatten makes blocks inline, with one line break between each and what stands beside it.
func flatten(blocks *goquery.Selection) {
	needsBreak := func(node *html.Node, next func(*html.Node) *html.Node) bool {
		for node = next(node); node != nil; node = next(node) {
			if node.Type == html.ElementNode || node.Type == html.TextNode && strings.TrimSpace(node.Data) != "" {
				return node.DataAtom != atom.Br
			}
		}
		return false
	}
	for _, block := range blocks.Nodes {
		if needsBreak(block, func(n *html.Node) *html.Node { return n.PrevSibling }) {
			block.Parent.InsertBefore(element(atom.Br), block)
		}
		if needsBreak(block, func(n *html.Node) *html.Node { return n.NextSibling }) {
			block.Parent.InsertBefore(element(atom.Br), block.NextSibling)
		}
	}
	rename(blocks, atom.Span)
}

func tidyText(body *goquery.Selection) {
	for _, link := range body.Find("h1, h2, h3, h4, h5, h6, dt").Find(`a[href^="#"]`).EachIter() {
		if !strings.ContainsFunc(link.Text(), unicode.IsLetter) && !strings.ContainsFunc(link.Text(), unicode.IsDigit) {
			link.Remove() // a permalink sign
		}
	}
	for _, image := range body.Find("img").EachIter() {
		if lazy := image.AttrOr("data-src", ""); lazy != "" {
			image.SetAttr("src", lazy)
		} else if strings.HasPrefix(image.AttrOr("src", ""), "data:") {
			image.ReplaceWithNodes(textNode(image.AttrOr("alt", ""))) // its bytes would swamp the text
		}
	}
	body.Find("li input[type=checkbox][checked]").ReplaceWithNodes(textNode("☑ "))
	body.Find("li input[type=checkbox]").ReplaceWithNodes(textNode("☐ "))
}

func makeLinksAbsolute(document *goquery.Document, address *url.URL) {
	if declared, err := address.Parse(document.Find("base[href]").AttrOr("href", "")); err == nil && IsURL(declared.String()) {
		address = declared
	}
	for _, name := range []string{"href", "src"} {
		for _, holder := range document.Find("[" + name + "]").EachIter() {
			target, err := address.Parse(strings.TrimSpace(holder.AttrOr(name, "")))
			if err != nil || !IsURL(target.String()) && target.Scheme != "mailto" {
				holder.RemoveAttr(name)
			} else {
				holder.SetAttr(name, target.String())
			}
		}
	}
}

func rename(elements *goquery.Selection, tag atom.Atom) {
	for _, node := range elements.Nodes {
		node.DataAtom, node.Data = tag, tag.String()
	}
}

func element(tag atom.Atom) *html.Node {
	return &html.Node{Type: html.ElementNode, DataAtom: tag, Data: tag.String()}
}

func textNode(text string) *html.Node { return &html.Node{Type: html.TextNode, Data: text} }

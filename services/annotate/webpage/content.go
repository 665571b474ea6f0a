package webpage

import (
	"strings"

	readability "codeberg.org/readeck/go-readability/v2"
	"github.com/PuerkitoBio/goquery"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// maxScored bounds the elements that readability, whose work grows faster than the page, is asked to score.
const maxScored = 10_000

// mainContent drops the site around the text. In doubt it keeps too much: nobody can comment on what is missing.
func mainContent(body *goquery.Selection) *goquery.Selection {
	body.Find("nav, [role=navigation], [role=banner], [role=contentinfo], [role=search]").Remove()
	for _, landmark := range []string{"main:not([hidden]), [role=main]", "article"} {
		if found := body.Find(landmark); found.Length() == 1 && 3*textLength(found) > textLength(body) {
			return found
		}
	}
	body.ChildrenFiltered("footer").Remove()
	if article := scoredArticle(body); article != nil && 2*proseLength(article) > proseLength(body) &&
		article.Find("pre, th").Length() == body.Find("pre, th").Length() {
		return article
	}
	return body
}

func scoredArticle(body *goquery.Selection) *goquery.Selection {
	body.Find("h1").SetAttr("data-top", "") // readability demotes them
	parser := readability.NewParser()
	parser.KeepClasses, parser.MaxElemsToParse = true, maxScored
	article, err := parser.ParseDocument(body.Get(0).Parent.Parent, nil)
	if err != nil || article.Node == nil {
		return nil
	}
	content := goquery.NewDocumentFromNode(article.Node).Selection
	rename(content.Find("h2[data-top]"), atom.H1)
	return content
}

// isPlaceholder recognises what an app shows until its scripts have run.
func isPlaceholder(content *goquery.Selection) bool {
	if textLength(content) > 200 {
		return false
	}
	text := strings.ToLower(strings.TrimSpace(content.Text()))
	return text == "" || strings.HasPrefix(text, "loading") && len(text) < 30 ||
		strings.Contains(text, "enable javascript") || strings.Contains(text, "requires javascript")
}

// proseLength leaves out links, which are most of what surrounds an article.
func proseLength(content *goquery.Selection) int {
	return textLength(content) - textLength(content.Find("a[href]"))
}

// textLength counts the bytes of text, without white space.
func textLength(content *goquery.Selection) int {
	length := 0
	for _, root := range content.Nodes {
		for node := range root.Descendants() {
			if node.Type == html.TextNode {
				for word := range strings.FieldsSeq(node.Data) {
					length += len(word)
				}
			}
		}
	}
	return length
}

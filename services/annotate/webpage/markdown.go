package webpage

import (
	"slices"
	"strings"

	"github.com/JohannesKaufmann/html-to-markdown/v2/converter"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/base"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/commonmark"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/strikethrough"
	"github.com/JohannesKaufmann/html-to-markdown/v2/plugin/table"
	"github.com/PuerkitoBio/goquery"
	"github.com/sourcegraph/conc/iter"
	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

// partNodes is how many sibling nodes make a part that is worth converting beside the others.
const partNodes = 200

// toMarkdown converts a long page in parts, side by side, as this is most of the wait for one.
func toMarkdown(content *goquery.Selection) (string, error) {
	parts := cutAtHeadings(content.Get(0))
	converted, err := iter.MapErr(parts, func(part **html.Node) (string, error) { return convertNode(*part) })
	converted = slices.DeleteFunc(converted, func(part string) bool { return part == "" })
	return strings.Join(converted, "\n\n") + "\n", err
}

// cutAtHeadings moves root's children into parts that each begin a section, across which no markdown runs.
func cutAtHeadings(root *html.Node) []*html.Node {
	wrappers := []atom.Atom{atom.Body, atom.Main, atom.Article, atom.Section, atom.Div}
	isWrapper := func(n *html.Node) bool { return n != nil && slices.Contains(wrappers, n.DataAtom) }
	for isWrapper(root) && isWrapper(root.FirstChild) && root.FirstChild == root.LastChild {
		root = root.FirstChild
	}
	children := slices.Collect(root.ChildNodes())
	if len(children) <= partNodes || !isWrapper(root) {
		return []*html.Node{root}
	}
	parts, size := []*html.Node{element(atom.Div)}, 0
	for _, child := range children {
		if size++; size > partNodes && slices.Contains([]atom.Atom{atom.H1, atom.H2, atom.H3}, child.DataAtom) {
			parts, size = append(parts, element(atom.Div)), 0
		}
		root.RemoveChild(child)
		parts[len(parts)-1].AppendChild(child)
	}
	return parts
}

func convertNode(node *html.Node) (string, error) {
	markdown, err := converter.NewConverter(converter.WithPlugins(
		base.NewBasePlugin(),
		commonmark.NewCommonmarkPlugin(
			commonmark.WithHorizontalRule("***"), // "---" at the top would open front matter
			commonmark.WithLinkEmptyHrefBehavior(commonmark.LinkBehaviorSkip),
			commonmark.WithLinkEmptyContentBehavior(commonmark.LinkBehaviorSkip),
		),
		strikethrough.NewStrikethroughPlugin(),
		table.NewTablePlugin(
			table.WithHeaderPromotion(true),
			table.WithNewlineBehavior(table.NewlineBehaviorPreserve),
			table.WithCellPaddingBehavior(table.CellPaddingBehaviorMinimal),
		),
	)).ConvertNode(node)
	return string(markdown), err
}

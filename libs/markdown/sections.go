package markdown

import (
	"fmt"
	"slices"
	"strings"
)

// firstScreen is how many pixels of a document come with its page. The rest is fetched by the chunk.
const firstScreen = 900

// Sections returns an element for each chunk. Those of the first screen, and those that also names,
// hold what content returns. The others have data-pending and only keep their room.
func (d *Document) Sections(content func(chunk int) string, also ...int) string {
	var page strings.Builder
	height := 0
	for i, chunk := range d.Chunks() {
		fmt.Fprintf(&page, `<section class="chunk" data-chunk="%d" style="--height:%dpx"`, i, chunk.Height)
		if height < firstScreen || slices.Contains(also, i) {
			page.WriteString(">" + content(i))
		} else {
			page.WriteString(" data-pending>")
		}
		page.WriteString("</section>")
		height += chunk.Height
	}
	return page.String()
}

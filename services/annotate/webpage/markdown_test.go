package webpage

import (
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
)

func TestALongPageConvertsInPartsAsItDoesWhole(t *testing.T) {
	source := "<article>" + strings.Repeat(`<h2>Part</h2> loose * text <ul><li>a</ul><ul><li>b</ul><pre>go run()</pre><p>1. no list`, 150) + "</article>"
	body := func() *goquery.Selection {
		page, err := parse(source)
		if err != nil {
			t.Fatal(err)
		}
		return page.body
	}
	if parts := cutAtHeadings(body().Get(0)); len(parts) < 2 {
		t.Fatalf("the page was cut into %d parts", len(parts))
	}
	whole, _ := convertNode(body().Get(0))
	if got, err := toMarkdown(body()); err != nil || got != whole+"\n" {
		t.Errorf("got %d bytes and %v, want the %d of the whole", len(got), err, len(whole)+1)
	}
}

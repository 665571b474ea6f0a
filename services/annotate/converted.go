package annotate

import (
	"context"
	"fmt"
	"net/url"
	"os"
	"time"

	"plannotator/libs/document"
	"plannotator/services/annotate/webpage"
)

// openPage reviews a web page as it is now. It is fetched once a round, since many pages differ on every request.
func (r *Review) openPage(set *document.Config, address *url.URL) error {
	t := &r.target
	if t.Text == "" {
		progress := time.AfterFunc(time.Second, func() { fmt.Fprintf(r.caller.Stderr, "Waiting for %s…\n", address.Hostname()) })
		page, err := webpage.Fetch(context.Background(), t.URL, webpage.Options{Jina: t.Jina, JinaKey: os.Getenv("JINA_API_KEY")})
		progress.Stop()
		if err != nil {
			return err
		}
		t.Text = page.Markdown
	}
	// A password in the address is for the page's server alone.
	public := *address
	public.User = nil
	t.URL = public.String()
	public.Fragment, public.RawFragment = "", ""
	r.info.Heading, r.info.Target, r.info.Identity = "Page review", t.URL, "url "+public.String()

	// Its paths and issue numbers are not this project's.
	set.Heading, set.Roots, set.RepoURL = "File", nil, nil
	set.Documents = []document.Source{{Text: t.Text, Note: convertedNote(t.URL)}}
	return nil
}

// convertHTML has an HTML file shown as markdown.
func (r *Review) convertHTML(s *document.Source) {
	if formats(r.caller).Of(s.File) != document.HTML {
		return
	}
	s.Name, s.Note = s.File+".md", convertedNote(s.File)
	s.Convert = func(file string) (string, error) {
		page, err := webpage.ConvertFile(file)
		return page.Markdown, err
	}
}

func convertedNote(source string) string {
	return "> Line numbers refer to the markdown converted from " + source + ", not to its source. Find each passage by its quoted text."
}

package annotate

import (
	"net/url"

	"plannotator/libs/document"
	"plannotator/libs/framed"
)

// openApp reviews the dev server at this address as it runs. The address is its only text.
func (r *Review) openApp(set *document.Config, address *url.URL) {
	r.app = address
	set.Noun, set.Heading, set.Older, set.Read = "app", "File", nil, nil
	set.Documents = []document.Source{{Text: address.String(), Name: "app.url"}}
	// Its routes are one subject, whichever the agent names. Every project's app has the same port.
	r.info.Heading, r.info.Identity = "App review", "app "+r.caller.Project.Root+" "+address.Host
}

// frame has HTML files and the app shown as the pages that they are.
func (r *Review) frame(set *document.Config) {
	r.frames = framed.New(framed.Config{Caller: r.caller, Project: r.caller.Project.Root, App: r.app})
	set.Embed = r.frames.Embed
}

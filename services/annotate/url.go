package annotate

import (
	"context"
	"fmt"
	"net/url"

	"plannotator/libs/document"
	"plannotator/libs/liveapp"
)

func (r *Review) openURL(set *document.Config) error {
	t := &r.target
	address, err := url.Parse(t.URL)
	if err != nil {
		return err
	}
	set.Noun = "page"
	r.info.Label, r.info.Target, r.info.TargetKind, r.info.Identity = address.Host+address.Path, t.URL, "URL", "url "+t.URL
	if !t.Static && (t.App || liveapp.IsLoopback(address)) {
		err := liveapp.Probe(context.Background(), address)
		if err != nil && t.App {
			return fmt.Errorf("--app: %w", err)
		}
		t.App = err == nil
	}
	return r.openPage(set, address)
}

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
	if !t.Static && !t.Probed && (t.App || liveapp.IsLoopback(address)) {
		err := liveapp.Probe(context.Background(), address)
		if err != nil && t.App {
			return fmt.Errorf("--app: %w", err)
		}
		t.App, t.Probed = err == nil, true
	}
	if t.App {
		r.openApp(set, address)
		return nil
	}
	return r.openPage(set, address)
}

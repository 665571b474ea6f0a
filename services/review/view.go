package review

import (
	"crypto/rand"
	"fmt"
	"strings"
	"sync"

	"plannotator/libs/anchor"
	"plannotator/libs/diffview"
	"plannotator/services/review/source"
)

// A snapshot is one comparison at one moment, with what has been worked out about it.
type snapshot struct {
	*source.Changes
	// whole is what a round records: these changes, or the last ones shown that were not a look aside.
	whole     *source.Changes
	revision  func() string
	documents documents
	// restored maps the id of a sent comment on removed lines to its place, or to nil if they are still out.
	restored sync.Map
}

func newSnapshot(changes *source.Changes) *snapshot {
	return &snapshot{Changes: changes, whole: changes, revision: sync.OnceValue(func() string {
		if changes.Patch != "" {
			return anchor.Revision(changes.Patch)
		}
		// The old sides go by their IDs, so that a later round need not read them.
		var all strings.Builder
		for i, e := range changes.Files.Entries() {
			after, _ := changes.Files.After(i)
			fmt.Fprintf(&all, "%s\x00%s\x00%s%s\x00", e.Path, e.Old.ID, e.New.Mode, after.Hash)
		}
		return anchor.Revision(all.String())
	})}
}

// followedBy returns the snapshot that takes the place of s.
func (s *snapshot) followedBy(changes *source.Changes) *snapshot {
	next := newSnapshot(changes)
	if changes.Aside {
		next.whole = s.whole
	}
	return next
}

// A view is what the page shows: a snapshot's own files, or what changed between two rounds.
type view struct {
	*snapshot
	diffview.View
	id      string
	rounds  roundPair
	staging map[string]source.Staging
	// notice says why the view is not the one that would be expected.
	notice string
}

func plainView(s *snapshot) *view {
	return &view{snapshot: s, View: diffview.View{Files: s.Files}, id: rand.Text()[:10], staging: s.Staging}
}

// view returns the current view.
func (r *Review) view() *view {
	r.opened.Do(func() {
		r.current.Store(r.openingView(newSnapshot(r.opening)))
		r.opening = nil
	})
	return r.current.Load()
}

// findView also finds the view before the current one, which a page may not have left yet.
func (r *Review) findView(id string) *view {
	for _, v := range []*view{r.view(), r.previous.Load()} {
		if v != nil && v.id == id {
			return v
		}
	}
	return nil
}

func (r *Review) show(next *view) {
	if replaced := r.current.Swap(next); replaced.id != next.id {
		r.previous.Store(replaced)
	}
	r.session.Changed()
}

// switchTo reads a comparison afresh and shows it. An empty type or base stays as it is.
func (r *Review) switchTo(asked source.Selection, rounds roundPair) error {
	r.switching.Lock()
	defer r.switching.Unlock()
	shown := r.view()
	if asked.Type == "" {
		asked.Type = r.asked.Type
	}
	if asked.Base == "" {
		asked.Base = r.asked.Base
	}
	changes, err := r.source.Changes(r.ctx, asked)
	if err != nil {
		return err
	}
	if changes.Selection == shown.Selection && rounds == shown.rounds && changes.Label == shown.Label &&
		len(shown.Changes.Files.Differences(changes.Files)) == 0 {
		r.asked = asked
		r.restage(changes)
		return nil
	}
	next, err := r.viewOf(shown.followedBy(changes), rounds)
	if err == nil {
		r.asked = asked
		r.show(next)
	}
	return err
}

// restage keeps the view, and with it the reviewer's place, and takes in what is staged now.
func (r *Review) restage(changes *source.Changes) {
	next := *r.view()
	next.staging = changes.Staging
	r.show(&next)
}

// Refresh implements [session.Subject].
func (r *Review) Refresh() error { return r.switchTo(source.Selection{}, r.view().rounds) }

// changedPaths lists the files that have changed since a view was made.
func (r *Review) changedPaths(v *view) ([]string, error) {
	now, err := r.source.Changes(r.ctx, v.Selection)
	if err != nil {
		return nil, err
	}
	return v.Changes.Files.Differences(now.Files), nil
}

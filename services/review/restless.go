package review

import (
	"fmt"
	"strings"

	"plannotator/libs/session"
)

// maxNamedFiles is how many files a refusal names.
const maxNamedFiles = 5

var _ session.Restless = (*Review)(nil)

// before returns the view that the current one replaced, if it has this revision.
func (r *Review) before(revision string) *view {
	if v := r.previous.Load(); v != nil && v.revision() == revision {
		return v
	}
	return nil
}

// Rewind implements [session.Restless].
func (r *Review) Rewind(revision string) {
	r.switching.Lock()
	defer r.switching.Unlock()
	if v := r.before(revision); v != nil {
		r.show(v)
	}
}

// Unseen implements [session.Restless].
func (r *Review) Unseen(revision string) string {
	seen, now := r.before(revision), r.view()
	if seen == nil || seen.Selection != now.Selection {
		return ""
	}
	paths := seen.Changes.Files.Differences(now.Changes.Files)
	if len(paths) == 0 {
		return ""
	}
	names := strings.Join(paths[:min(len(paths), maxNamedFiles)], ", ")
	if more := len(paths) - maxNamedFiles; more > 0 {
		names += fmt.Sprintf(" and %d more", more)
	}
	return "Changed: " + names + ". If a file keeps changing, stop what writes it, list it in .git/info/exclude, " +
		"or stage the work and approve the staged changes."
}

package document

import (
	"fmt"
	"slices"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/thread"
	"plannotator/libs/web"
)

// A Stored is an earlier text of a document, which the set's owner has kept.
type Stored struct {
	Label string
	Time  time.Time
	Text  string
}

// Snapshot implements [session.Subject].
func (set *Set) Snapshot(texts thread.Texts) map[string]string {
	snapshot, draft := map[string]string{}, set.session.Thread().Draft
	for _, s := range set.sources() {
		if s.reviewed || slices.ContainsFunc(draft, func(a annotation.Annotation) bool { return a.Path == s.Path }) {
			snapshot[s.Path] = texts.Keep(s.current().text)
		}
	}
	return snapshot
}

// lastReviewed returns the revision of s that the reviewer last sent feedback on, or "".
func (set *Set) lastReviewed(s *source) string {
	for _, round := range slices.Backward(set.session.Thread().Rounds) {
		if revision := round.Snapshot[s.Path]; revision != "" {
			return revision
		}
	}
	return ""
}

// version finds a revision of s in memory, in the thread or with the owner.
func (set *Set) version(s *source, revision string) (*Version, error) {
	gone := web.Errorf(fiber.StatusNotFound, "that version is no longer stored")
	if revision == "" {
		return nil, gone
	}
	if v, ok := s.known(revision); ok {
		return v, nil
	}
	if text, ok := set.session.Texts().Text(revision); ok {
		return s.version(text), nil
	}
	for _, listed := range set.versions(s) {
		if listed.Revision == revision && listed.text != nil {
			return s.version(*listed.text), nil
		}
	}
	return nil, gone
}

type listedVersion struct {
	Label    string    `json:"label"`
	Revision string    `json:"revision"`
	Time     time.Time `json:"time,omitzero"`
	text     *string
}

// versions lists what the reviewer can compare, oldest first.
func (set *Set) versions(s *source) []listedVersion {
	var listed []listedVersion
	if set.config.Older != nil && s.reviewed {
		for _, v := range set.config.Older(s.Source) {
			listed = append(listed, listedVersion{v.Label, anchor.Revision(v.Text), v.Time, &v.Text})
		}
	}
	add := func(v listedVersion) {
		if v.Revision != "" && !slices.ContainsFunc(listed, func(other listedVersion) bool { return other.Revision == v.Revision }) {
			listed = append(listed, v)
		}
	}
	for i, round := range set.session.Thread().Rounds {
		add(listedVersion{Label: fmt.Sprint("Round ", i+1), Revision: round.Snapshot[s.Path], Time: round.SentAt})
	}
	add(listedVersion{Label: "Latest", Revision: s.current().Revision()})
	return listed
}

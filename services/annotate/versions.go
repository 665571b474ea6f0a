package annotate

import (
	"fmt"
	"slices"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/anchor"
	"plannotator/libs/decision"
	"plannotator/libs/thread"
	"plannotator/libs/web"
	"plannotator/services/annotate/history"
)

// historyKey is where a round's snapshot remembers its history, so that a new title or day stays in it.
const historyKey = "#history"

// maxListedVersions bounds how far back the version picker reads.
const maxListedVersions = 50

type storedHistory struct {
	history.History
	kept bool
}

func (r *Review) openHistory() storedHistory {
	if r.info.Private || r.target.Surface == decision.Message {
		return storedHistory{}
	}
	data, projectName := r.caller.Data, r.caller.Project.Name
	var h history.History
	var err error
	switch rounds := r.session.Thread().Rounds; {
	case r.target.Surface == decision.File:
		h = history.At(data, projectName, history.FileSlug(r.main.path))
	case len(rounds) > 0 && rounds[len(rounds)-1].Snapshot[historyKey] != "":
		h = history.At(data, projectName, rounds[len(rounds)-1].Snapshot[historyKey])
	default:
		h, err = history.ClaimForPlan(data, projectName, firstHeading(r.target.Text), thread.Key(r.info.Identity))
	}
	if err == nil {
		_, err = h.Add(r.main.current().text)
	}
	if err != nil {
		r.caller.Warnf("this version was not added to the history: %v", err)
	}
	return storedHistory{h, err == nil}
}

func (r *Review) recordVersion() {
	if h := r.history(); h.kept {
		if _, err := h.Add(r.main.current().text); err != nil {
			r.caller.Warnf("this version was not added to the history: %v", err)
		}
	}
}

func (h storedHistory) versions() []history.Version {
	if !h.kept {
		return []history.Version{}
	}
	return h.Versions()
}

// Snapshot implements [session.Subject].
func (r *Review) Snapshot(texts thread.Texts) map[string]string {
	snapshot := map[string]string{"": texts.Keep(r.main.current().text), historyKey: r.history().Slug}
	r.mu.Lock()
	defer r.mu.Unlock()
	for _, a := range r.session.Thread().Draft {
		if s := r.linked[a.Path]; s != nil {
			snapshot[a.Path] = texts.Keep(s.current().text)
		}
	}
	return snapshot
}

// lastReviewed returns the revision of s that the reviewer last sent feedback on, or "".
func (r *Review) lastReviewed(s *source) string {
	for _, round := range slices.Backward(r.session.Thread().Rounds) {
		if revision := round.Snapshot[r.annotationPath(s)]; revision != "" {
			return revision
		}
	}
	return ""
}

// version finds a revision of s in memory, in the thread or in the history.
func (r *Review) version(s *source, revision string) (*version, error) {
	gone := web.Errorf(fiber.StatusNotFound, "that version is no longer stored")
	if revision == "" {
		return nil, gone
	}
	if v, ok := s.known(revision); ok {
		return v, nil
	}
	if text, ok := r.session.Texts().Text(revision); ok {
		return s.version(text), nil
	}
	for _, listed := range r.versions(s) {
		if listed.Revision == revision && listed.number > 0 {
			text, err := r.history().Read(listed.number)
			return s.version(text), err
		}
	}
	return nil, gone
}

type listedVersion struct {
	Label    string    `json:"label"`
	Revision string    `json:"revision"`
	Time     time.Time `json:"time,omitzero"`
	number   int
}

// versions lists what the reviewer can compare, oldest first.
func (r *Review) versions(s *source) []listedVersion {
	var listed []listedVersion
	if s == r.main {
		stored := r.history().versions()
		for _, v := range stored[max(0, len(stored)-maxListedVersions):] {
			if text, err := r.history().Read(v.Number); err == nil {
				listed = append(listed, listedVersion{fmt.Sprint("Version ", v.Number), anchor.Revision(text), v.Time, v.Number})
			}
		}
	}
	add := func(v listedVersion) {
		if v.Revision != "" && !slices.ContainsFunc(listed, func(other listedVersion) bool { return other.Revision == v.Revision }) {
			listed = append(listed, v)
		}
	}
	for i, round := range r.session.Thread().Rounds {
		add(listedVersion{Label: fmt.Sprint("Round ", i+1), Revision: round.Snapshot[r.annotationPath(s)], Time: round.SentAt})
	}
	add(listedVersion{Label: "Latest", Revision: s.current().Revision()})
	return listed
}

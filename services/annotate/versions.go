package annotate

import (
	"fmt"

	"plannotator/libs/decision"
	"plannotator/libs/document"
	"plannotator/libs/thread"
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
		h = history.At(data, projectName, history.FileSlug(r.target.Path))
	case len(rounds) > 0 && rounds[len(rounds)-1].Snapshot[historyKey] != "":
		h = history.At(data, projectName, rounds[len(rounds)-1].Snapshot[historyKey])
	default:
		h, err = history.ClaimForPlan(data, projectName, firstHeading(r.target.Text), thread.Key(r.info.Identity))
	}
	if err == nil {
		_, err = h.Add(r.main().Text())
	}
	if err != nil {
		r.caller.Warnf("this version was not added to the history: %v", err)
	}
	return storedHistory{h, err == nil}
}

func (r *Review) recordVersion(_ document.Source, text string) {
	if h := r.history(); h.kept {
		if _, err := h.Add(text); err != nil {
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

func (r *Review) olderVersions(document.Source) (older []document.Stored) {
	h := r.history()
	stored := h.versions()
	for _, v := range stored[max(0, len(stored)-maxListedVersions):] {
		if text, err := h.Read(v.Number); err == nil {
			older = append(older, document.Stored{Label: fmt.Sprint("Version ", v.Number), Time: v.Time, Text: text})
		}
	}
	return older
}

// Snapshot implements [session.Subject].
func (r *Review) Snapshot(texts thread.Texts) map[string]string {
	snapshot := r.Set.Snapshot(texts)
	snapshot[historyKey] = r.history().Slug
	return snapshot
}

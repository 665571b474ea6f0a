package annotate

import (
	"fmt"
	"sync"

	"plannotator/libs/decision"
	"plannotator/libs/document"
	"plannotator/libs/thread"
	"plannotator/services/annotate/history"
)

// historyKey is where a round's snapshot remembers a plan's history, so that a new title or day stays in it.
const historyKey = "#history"

// maxListedVersions bounds how far back the version picker reads.
const maxListedVersions = 50

type storedHistory struct {
	history.History
	kept bool
}

// history returns that of the main document, with its present text in it.
func (r *Review) history() storedHistory {
	if r.target.Surface != decision.Plan && r.target.Path == "" {
		return storedHistory{}
	}
	return r.historyOf(document.Source{File: r.target.Path})
}

// historyOf returns the history of a plan or a file, with its present text in it. Nothing else has one.
func (r *Review) historyOf(s document.Source) storedHistory {
	open, _ := r.histories.LoadOrStore(s.Path, sync.OnceValue(func() storedHistory { return r.openHistory(s) }))
	return open.(func() storedHistory)()
}

func (r *Review) openHistory(s document.Source) storedHistory {
	isPlan := r.target.Surface == decision.Plan
	current, err := r.Current(s.Path)
	if err != nil || r.info.Private || !isPlan && s.File == "" {
		return storedHistory{}
	}
	data, projectName := r.caller.Data, r.caller.Project.Name
	var h history.History
	switch rounds := r.session.Thread().Rounds; {
	case !isPlan:
		h = history.At(data, projectName, history.FileSlug(s.File))
	case len(rounds) > 0 && rounds[len(rounds)-1].Snapshot[historyKey] != "":
		h = history.At(data, projectName, rounds[len(rounds)-1].Snapshot[historyKey])
	default:
		h, err = history.ClaimForPlan(data, projectName, firstHeading(r.target.Text), thread.Key(r.info.Identity))
	}
	if err == nil {
		_, err = h.Add(current.Text())
	}
	if err != nil {
		r.caller.Warnf("this version was not added to the history: %v", err)
	}
	return storedHistory{h, err == nil}
}

func (r *Review) recordVersion(s document.Source, text string) {
	if h := r.historyOf(s); h.kept {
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

func (r *Review) olderVersions(s document.Source) (older []document.Stored) {
	h := r.historyOf(s)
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
	if r.target.Surface == decision.Plan {
		snapshot[historyKey] = r.history().Slug
	}
	return snapshot
}

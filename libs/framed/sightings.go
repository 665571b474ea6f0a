package framed

import (
	"sync"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/pick"
	"plannotator/libs/thread"
)

// Unseen is the state of a sent comment whose page has not been shown in this round.
const Unseen anchor.State = "unseen"

// A sighting is what the browser found in the place of a sent comment.
type sighting struct {
	Element  *pick.Element `json:"element"`
	HasQuote bool          `json:"hasQuote"`
}

// sightings say what became of elements and text that have no range in any file.
type sightings struct{ byID sync.Map }

func (s *sightings) record(seen map[string]sighting, t *thread.Thread) {
	for id, one := range seen {
		if t.FindSent(id) == nil {
			continue
		}
		if one.Element != nil {
			one.Element = new(one.Element.Bounded())
		}
		s.byID.Store(id, one)
	}
}

// place never calls anything removed, nor a draft outdated: an element may be in a dialog that is closed just now.
func (s *sightings) place(a annotation.Placed, revision string) *annotation.Place {
	place := &annotation.Place{State: anchor.Unchanged}
	at := pick.At{Revision: revision, Stamp: -1}
	picked, isPicked := pick.Of(a.Annotation)
	if !isPicked {
		at.Quote = &pick.Quote{Text: a.Quote} // a tool's, on whichever page has it
	}
	place.Text, place.At = a.Quote, at
	if a.Round == 0 {
		return place
	}

	stored, _ := s.byID.Load(a.ID)
	switch seen, known := stored.(sighting); {
	case !known:
		place.State = Unseen
	case seen.HasQuote:
	case seen.Element == nil || !isPicked:
		place.State = anchor.Unplaced
	case picked.Quote != nil:
		place.State, place.Text = anchor.Changed, seen.Element.Text
	case seen.Element.Summary() != a.Quote:
		place.State, place.Text = anchor.Changed, seen.Element.Summary()
	}
	return place
}

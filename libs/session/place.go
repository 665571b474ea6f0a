package session

import (
	"cmp"
	"path/filepath"
	"sync"

	"github.com/aymanbagabas/go-udiff"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/textdiff"
	"plannotator/libs/thread"
)

// A placer remembers the work of finding annotations in the current texts, for one revision of the subject.
type placer struct {
	mu       sync.Mutex
	revision string
	mappers  map[[2]string]*anchor.Mapper
	places   map[placeKey]*annotation.Place
}

type placeKey struct {
	path, side, now string
	anchor          anchor.Anchor
}

// Placed returns the earlier rounds' comments and then the draft, each with its place in the current text.
func (s *Session) Placed() []annotation.Placed { return s.placeAll(s.Thread()) }

func (s *Session) placeAll(t *thread.Thread) []annotation.Placed {
	var all []annotation.Placed
	for i, round := range t.Rounds {
		all = append(all, s.place(t, round.Comments, i+1)...)
	}
	return append(all, s.place(t, t.Draft, 0)...)
}

func (s *Session) place(t *thread.Thread, annotations []annotation.Annotation, round int) []annotation.Placed {
	revision := s.subject.Revision()
	p := &s.placer
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.mappers == nil || p.revision != revision {
		p.revision, p.mappers, p.places = revision, map[[2]string]*anchor.Mapper{}, map[placeKey]*annotation.Place{}
	}
	placed := make([]annotation.Placed, len(annotations))
	for i, a := range annotations {
		placed[i] = annotation.Placed{Annotation: a, Round: round}
		placed[i].Undelivered = round > 0 && t.Rounds[round-1].Missed()
		if a.Follows != "" {
			placed[i].Followed = t.FindSent(a.Follows)
		}
		if a.Edit != nil {
			s.placeEdit(&placed[i])
		}
		switch {
		case a.Anchor != nil:
			s.placePassage(&placed[i])
			placed[i].State = placed[i].Place.State
		case round > 0:
			placed[i].State = s.wholeState(a, t.Rounds[round-1], revision)
		default:
			placed[i].State = anchor.Unchanged
		}
	}
	return placed
}

// wholeState is the state of a sent comment on a whole file or on the whole subject.
func (s *Session) wholeState(a annotation.Annotation, round thread.Round, revision string) anchor.State {
	then, now := round.Revision, revision
	if reviewed, known := round.Snapshot[a.Path]; known && a.Path != "" {
		document, exists := s.subject.Document(a)
		if !exists {
			return anchor.Removed
		}
		then, now = reviewed, document.Revision()
	}
	if then == now {
		return anchor.Unchanged
	}
	return anchor.Changed
}

func (s *Session) placePassage(a *annotation.Placed) {
	document, ok := s.subject.Document(a.Annotation)
	if !ok {
		a.Place = &annotation.Place{State: anchor.Unplaced}
		return
	}
	if locator, ok := document.(Locator); ok {
		if a.Place = locator.Locate(*a); a.Place != nil {
			return
		}
	}
	mapper := s.mapper(a.Anchor.Revision, document)
	key := placeKey{a.Path, a.Side, document.Revision(), *a.Anchor}
	if a.Place = s.placer.places[key]; a.Place == nil {
		a.Place = locate(*a.Anchor, document, mapper, s.store)
		s.placer.places[key] = a.Place
	}
	if a.Round > 0 && a.Place.State != anchor.Unplaced && mapper != nil && fits(*a.Anchor, s.store) && (a.Kind == annotation.Deletion || a.Replacement != nil) {
		wanted := ""
		if a.Replacement != nil {
			wanted = *a.Replacement
		}
		a.Applied = new(mapper.Applied(a.Anchor.Start, a.Anchor.End, wanted))
	}
}

func locate(a anchor.Anchor, document Document, mapper *anchor.Mapper, texts thread.Texts) *annotation.Place {
	var found anchor.Placement
	switch {
	case a.Revision == document.Revision() && within(a, document.Text()):
		found = anchor.Placement{State: anchor.Unchanged, Start: a.Start, End: a.End}
	case mapper != nil && fits(a, texts):
		found = mapper.Place(a.Start, a.End)
	default:
		found = anchor.Search(document.Text(), a)
	}
	place := &annotation.Place{State: found.State, Start: found.Start, End: found.End}
	if found.State != anchor.Unplaced {
		place.Passage = document.Describe(found.Start, found.End)
	}
	return place
}

// fits guards against an anchor that a client made up.
func fits(a anchor.Anchor, texts thread.Texts) bool {
	text, ok := texts.Text(a.Revision)
	return ok && within(a, text)
}

func within(a anchor.Anchor, text string) bool {
	return 0 <= a.Start && a.Start <= a.End && a.End <= len(text)
}

func (s *Session) placeEdit(a *annotation.Placed) {
	from, _ := s.store.Text(a.Edit.From)
	to, _ := s.store.Text(a.Edit.To)
	name := filepath.Base(cmp.Or(a.Path, s.info.Target, s.info.Mode+".md"))
	a.Diff = udiff.Unified("a/"+name, "b/"+name, from, to)
	document, ok := s.subject.Document(a.Annotation)
	if a.Round == 0 || !ok {
		return
	}
	if mapper := s.mapper(a.Edit.From, document); mapper != nil {
		a.Applied = new(document.Text() == to || editApplied(mapper, from, to))
	}
}

func editApplied(mapper *anchor.Mapper, from, to string) bool {
	before, after := textdiff.SplitLines(from), textdiff.SplitLines(to)
	beforeAt, afterAt := textdiff.Offsets(before), textdiff.Offsets(after)
	for _, e := range textdiff.Tokens(before, after) {
		if !mapper.Applied(beforeAt[e.OldStart], beforeAt[e.OldEnd], to[afterAt[e.NewStart]:afterAt[e.NewEnd]]) {
			return false
		}
	}
	return true
}

// mapper returns nil if the text of that revision is lost.
func (s *Session) mapper(revision string, now Document) *anchor.Mapper {
	key := [2]string{revision, now.Revision()}
	mapper, known := s.placer.mappers[key]
	if !known {
		if before, ok := s.store.Text(revision); ok {
			mapper = anchor.NewMapper(before, now.Text())
		}
		s.placer.mappers[key] = mapper
	}
	return mapper
}

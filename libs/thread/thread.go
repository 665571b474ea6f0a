// Package thread keeps everything said about one subject: the unsent draft, the rounds already sent,
// and the texts that they were made on.
//
// Each subject has a folder under drafts/. [Store.Update] replaces its thread.json atomically under
// a file lock, so a crash leaves the old thread or the new one, and processes can share a subject.
package thread

import (
	"maps"
	"slices"
	"time"

	"plannotator/libs/annotation"
)

// A Thread is the stored state of a subject. It lasts until an approval.
type Thread struct {
	Format int                     `json:"format"`
	Draft  []annotation.Annotation `json:"draft"`
	Rounds []Round                 `json:"rounds,omitempty"`
	// Marks are a service's own small facts, such as which files were viewed.
	Marks map[string]string `json:"marks,omitempty"`
}

// A Round is one sent review.
type Round struct {
	SentAt time.Time `json:"sentAt"`
	// Revision identifies what was reviewed, and Snapshot is the service's record of it.
	Revision string                  `json:"revision"`
	Snapshot map[string]string       `json:"snapshot,omitempty"`
	Comments []annotation.Annotation `json:"comments"`
	// Undelivered marks a round that was sent after its caller had gone.
	Undelivered bool `json:"undelivered,omitempty"`
}

// Missed reports whether no caller took the round, and no answer shows that the agent has read it since.
func (r Round) Missed() bool {
	return r.Undelivered && !slices.ContainsFunc(r.Comments, func(a annotation.Annotation) bool { return len(a.Replies) > 0 })
}

// Find returns the draft annotation with this id, or nil.
func (t *Thread) Find(id string) *annotation.Annotation {
	if i := slices.IndexFunc(t.Draft, func(a annotation.Annotation) bool { return a.ID == id }); i >= 0 {
		return &t.Draft[i]
	}
	return nil
}

// FindSent returns the comment of an earlier round with this id, or nil.
func (t *Thread) FindSent(id string) *annotation.Annotation {
	return t.findSent(func(a annotation.Annotation) bool { return a.ID == id })
}

// Put adds an annotation to the draft, or replaces the one with its id.
func (t *Thread) Put(a annotation.Annotation) {
	if existing := t.Find(a.ID); existing != nil {
		*existing = a
		return
	}
	t.Draft = append(t.Draft, a)
}

// Remove drops the draft annotations that match and returns how many there were.
func (t *Thread) Remove(match func(annotation.Annotation) bool) int {
	before := len(t.Draft)
	t.Draft = slices.DeleteFunc(t.Draft, match)
	return before - len(t.Draft)
}

// Send moves the round's comments out of the draft. Earlier comments that they follow are resolved.
func (t *Thread) Send(round Round) {
	sent := map[string]bool{}
	for i, a := range round.Comments {
		sent[a.ID] = true
		round.Comments[i].Unfinished = false
		if earlier := t.FindSent(a.Follows); earlier != nil {
			earlier.Resolved = true
		}
	}
	t.Remove(func(a annotation.Annotation) bool { return sent[a.ID] || a.Blank() })
	t.Rounds = append(t.Rounds, round)
}

// Deliver marks the last round as received. The objects that tools posted were kept only for [Thread.Unsend],
// and the next round would have to read them before its first paint.
func (t *Thread) Deliver() {
	last := &t.Rounds[len(t.Rounds)-1]
	last.Undelivered = false
	for i := range last.Comments {
		last.Comments[i].Posted = nil
	}
}

// Stranded reports whether the last round never reached the agent, which has come back with the same revision.
func (t *Thread) Stranded(revision string) bool {
	if len(t.Rounds) == 0 {
		return false
	}
	last := t.Rounds[len(t.Rounds)-1]
	return last.Missed() && last.Revision == revision
}

// Unsend turns the last round back into a draft.
func (t *Thread) Unsend() {
	last := len(t.Rounds) - 1
	t.Draft = append(t.Rounds[last].Comments, t.Draft...)
	t.Rounds = t.Rounds[:last]
}

// End forgets the rounds and marks. Annotations that were never sent stay.
func (t *Thread) End() { t.Rounds, t.Marks = nil, nil }

func (t *Thread) findSent(match func(annotation.Annotation) bool) *annotation.Annotation {
	for _, round := range t.Rounds {
		if i := slices.IndexFunc(round.Comments, match); i >= 0 {
			return &round.Comments[i]
		}
	}
	return nil
}

// clone copies all that an update may change in place.
func (t *Thread) clone() *Thread {
	copied := &Thread{Format: format, Draft: slices.Clone(t.Draft), Rounds: slices.Clone(t.Rounds), Marks: map[string]string{}}
	for i := range copied.Rounds {
		copied.Rounds[i].Comments = slices.Clone(copied.Rounds[i].Comments)
	}
	maps.Copy(copied.Marks, t.Marks)
	return copied
}

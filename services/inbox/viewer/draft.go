package viewer

import (
	"cmp"
	"encoding/json"

	"plannotator/libs/annotation"
	"plannotator/libs/thread"
	"plannotator/services/inbox/record"
)

// stored returns the store's annotations of this version, by id.
func (v *viewer) stored() map[string]*record.Annotation {
	stored := map[string]*record.Annotation{}
	for _, a := range v.store.Annotations(v.file.ThreadID) {
		if v.shows(a) {
			stored[a.ID] = a
		}
	}
	return stored
}

// copyDraft makes the store's unsent annotations those of the draft.
func (v *viewer) copyDraft(draft []annotation.Annotation) error {
	stored := v.stored()
	for _, a := range draft {
		if a.Blank() {
			continue
		}
		old := stored[a.ID]
		delete(stored, a.ID)
		// Half-typed words are safe in the draft. A line for each keystroke would only fill the file.
		if old != nil && (a.Unfinished || !old.Pending()) {
			continue
		}
		if err := v.keep(a); err != nil {
			return err
		}
	}
	for id, a := range stored {
		if !a.Pending() {
			continue
		}
		if _, err := v.store.RemoveAnnotation(id); err != nil {
			return err
		}
	}
	return nil
}

// catchUp gives the draft what only the store knows: annotations from elsewhere, and which have been sent.
func (v *viewer) catchUp() error {
	stored := v.stored()
	err := v.Update(func(t *thread.Thread) error {
		for id, a := range v.stored() {
			if a.Pending() && t.Find(id) == nil {
				t.Put(v.adopt(a))
			}
		}
		return nil
	})
	return cmp.Or(err, v.MarkSent(func(id string) bool { return stored[id] != nil && !stored[id].Pending() }))
}

// adopt reads the viewer's own form or, failing that, the external-annotation API's, which other programs store.
func (v *viewer) adopt(stored *record.Annotation) annotation.Annotation {
	var a annotation.Annotation
	if json.Unmarshal(stored.Annotation, &a) == nil && a.ID == stored.ID && a.Validate() == nil {
		return a
	}
	posted := map[string]any{}
	_ = json.Unmarshal(stored.Annotation, &posted)
	if text, _ := posted["text"].(string); text == "" && posted["type"] == "DELETION" {
		posted["text"] = "Remove this."
	}
	a, _ = v.subject.External(posted, v.Texts()) // what it cannot place keeps its words
	a.ID, a.Posted = stored.ID, posted
	return a
}

// Remove takes back an unsent annotation, from the store and from its draft.
func (vs *Viewers) Remove(id string) error {
	a, err := vs.store.RemoveAnnotation(id)
	if err != nil {
		return err
	}
	file, err := vs.store.File(a.AttachmentID)
	if err != nil {
		return err
	}
	v, err := vs.viewer(file, a.Version)
	if err != nil {
		return err
	}
	return v.Update(func(t *thread.Thread) error {
		t.Remove(func(drafted annotation.Annotation) bool { return drafted.ID == id })
		return nil
	})
}

// Add stores an annotation that was made outside the viewer, and shows it there if that is open.
func (vs *Viewers) Add(attachmentID, version string, object json.RawMessage) (*record.Annotation, error) {
	vs.mu.Lock()
	defer vs.mu.Unlock()
	a, err := vs.store.Annotate(attachmentID, version, object)
	if err != nil {
		return nil, err
	}
	if v := vs.use(func(v *viewer) bool { return v.shows(a) }); v != nil {
		err = v.Update(func(t *thread.Thread) error { t.Put(v.adopt(a)); return nil })
	}
	return a, err
}

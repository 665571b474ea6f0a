package review

import (
	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/diff"
	"plannotator/libs/textdiff"
)

// removedAmong counts how many of the old lines first to last the edits take out.
func removedAmong(edits []textdiff.Edit, first, last int) (count int) {
	for _, e := range edits {
		count += max(min(e.OldEnd, last)-max(e.OldStart, first-1), 0)
	}
	return count
}

// An oldSide is the document of a comment on removed lines. Its text stays the same when the author
// puts them back, so it looks at the diff too.
type oldSide struct {
	*document
	review   *Review
	snapshot *snapshot
}

// Locate implements [session.Locator].
func (o oldSide) Locate(a annotation.Placed) *annotation.Place {
	if a.Round == 0 {
		return nil
	}
	place, known := o.snapshot.restored.Load(a.ID)
	if !known {
		place = o.restored(a.Annotation)
		o.snapshot.restored.Store(a.ID, place)
	}
	return place.(*annotation.Place)
}

// restored returns the place of a's lines if fewer of them are removed than were, and otherwise nil.
func (o oldSide) restored(a annotation.Annotation) *annotation.Place {
	then, _ := o.review.session.Texts().Text(a.Anchor.Revision)
	found := anchor.NewMapper(then, o.Text()).Place(a.Anchor.Start, a.Anchor.End)
	if found.State != anchor.Unchanged {
		return nil
	}
	passage := o.Describe(found.Start, found.End)
	edits, known := o.edits(a.Path, passage)
	if !known || removedAmong(edits, passage.StartLine, passage.EndLine) >= detailOf(a).Removed {
		return nil
	}
	return &annotation.Place{State: anchor.Changed, Start: found.Start, End: found.End, Passage: passage}
}

// edits compares the document with the file as it is now, if enough of that is known.
func (o oldSide) edits(path string, passage annotation.Passage) (edits []textdiff.Edit, known bool) {
	if passage.StartLine == 0 {
		return nil, false
	}
	f := o.snapshot.Files.Find(path)
	if f != nil && f.Text(diff.Old).String() == o.Text() {
		return f.Edits(false), f.HasLines()
	}
	now := o.review.document(o.snapshot, path, diff.New)
	if now == nil || now.partial != nil {
		return nil, false
	}
	blob := func(d *document) diff.Blob { return diff.BlobOf(diff.ModeFile, diff.NewContent(d.Text())) }
	return diff.Load(diff.Entry{Path: path, Old: blob(o.document), New: blob(now)}).Edits(false), true
}

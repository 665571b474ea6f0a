package document

import (
	"cmp"
	"slices"

	"plannotator/libs/annotation"
	"plannotator/libs/feedback"
)

const (
	linkedGroup = "Linked Document"
	codeGroup   = "Code File"
)

// Feedback implements [session.Subject].
func (set *Set) Feedback(annotations []annotation.Placed, replyable bool) string {
	return cmp.Or(feedback.Documents(set.Sections(annotations), replyable), set.config.NoFeedback)
}

// Sections sorts annotations by document. The first section is about the main document or the whole set.
// The given documents follow in their order, then those opened later, with linked ones and code last.
func (set *Set) Sections(annotations []annotation.Placed) []feedback.Document {
	byPath := map[string][]annotation.Placed{}
	for _, a := range annotations {
		byPath[a.Path] = append(byPath[a.Path], a)
	}
	var sections []feedback.Document
	add := func(path string) {
		if said, pending := byPath[path]; pending || len(sections) == 0 {
			sections = append(sections, set.section(path, said))
			delete(byPath, path)
		}
	}
	add("")
	for _, s := range set.given {
		add(s.Path)
	}
	given := len(sections)
	for path := range byPath {
		add(path)
	}
	rank := func(d feedback.Document) int { return slices.Index([]string{linkedGroup, codeGroup}, d.Group) }
	slices.SortFunc(sections[given:], func(a, b feedback.Document) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Path, b.Path))
	})
	return sections
}

func (set *Set) section(path string, annotations []annotation.Placed) feedback.Document {
	d := feedback.Document{Noun: set.config.Noun, Group: set.config.Heading, Annotations: annotations}
	if path != "" {
		d.Noun, d.Group, d.Path = "file", linkedGroup, path
	}
	s, err := set.source(path)
	if err != nil {
		return d
	}
	if path != "" {
		d.Group, d.Path = cmp.Or(s.Group, "File"), cmp.Or(s.Title, path)
	}
	d.Note, d.Questions = s.Note, s.current().Parsed().Questions()
	return d
}

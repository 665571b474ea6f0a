package goal

import (
	"cmp"
	"fmt"
	"strings"
)

// A fact has the same form in a bundle, on the page and in the result.
type fact struct {
	ID                               string `json:"id"`
	Text                             string `json:"text"`
	Accepted                         bool   `json:"accepted"`
	Removed                          bool   `json:"removed"`
	Comment                          string `json:"comment,omitempty"`
	AutomatedVerification            *bool  `json:"automatedVerification"`
	RecommendedAutomatedVerification *bool  `json:"recommendedAutomatedVerification,omitempty"`
	PreviousText                     string `json:"previousText,omitempty"`
}

// untouched is the fact until the user changes it.
func (f fact) untouched() fact {
	f.AutomatedVerification = new(*cmp.Or(f.AutomatedVerification, f.RecommendedAutomatedVerification, new(false)))
	return f
}

// A shownFact is libs/ui/src/goal's Fact.
type shownFact struct {
	fact
	Key string `json:"key"`
	// Settled facts were dealt with in an earlier round, and are folded away.
	Settled bool `json:"settled"`
}

func (b bundle) shownFacts() []shownFact {
	shown := []shownFact{}
	for _, f := range b.Facts {
		shown = append(shown, shownFact{f.untouched(), markKey(f.ID, f.Text), f.Removed || f.Accepted && !b.ShowAccepted})
	}
	return shown
}

func (b bundle) factsResult(marks map[string]string) (any, error) {
	facts, bullets := []fact{}, ""
	for i, given := range b.Facts {
		f := given.untouched()
		if err := entered(marks, markKey(given.ID, given.Text), &f); err != nil {
			return nil, fmt.Errorf("fact %d: %w", i+1, err)
		}
		f.ID, f.Text, f.Comment, f.Accepted = given.ID, strings.TrimSpace(f.Text), strings.TrimSpace(f.Comment), f.Accepted && !f.Removed
		switch {
		case f.Text == "" && !f.Removed:
			return nil, fmt.Errorf("Fact %d has no text. Write it, or remove it.", i+1)
		case f.Text == "":
			f.Text = given.Text
		case f.Text != strings.TrimSpace(given.Text):
			f.PreviousText = given.Text
		}
		if facts = append(facts, f); f.Accepted {
			bullets += "\n- " + strings.ReplaceAll(f.Text, "\n", "\n  ")
		}
	}
	return struct {
		header
		Facts         []fact `json:"facts"`
		FactsMarkdown string `json:"factsMarkdown"`
	}{b.header, facts, strings.TrimSpace("# Facts\n" + bullets)}, nil
}

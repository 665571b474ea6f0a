package review

import (
	"cmp"
	"fmt"
	"strings"
	"sync"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/diff"
	"plannotator/libs/textdiff"
	"plannotator/libs/thread"
	"plannotator/services/review/version"
)

// The keys of a round's snapshot that are not paths, which never start with a slash and a colon.
const (
	versionKey    = "/:version"
	comparisonKey = "/:comparison"
)

// nearLines is how close to a comment an edit must be to count as an answer to it.
const nearLines = 3

// A roundPair chooses two rounds to compare. From is 0 for no such comparison; To is 0 for the present.
type roundPair struct {
	From int `json:"from"`
	To   int `json:"to"`
}

func (p roundPair) label() string {
	if p.To == 0 {
		return fmt.Sprintf("Changes since round %d of this review", p.From)
	}
	return fmt.Sprintf("Changes from round %d to round %d of this review", p.From, p.To)
}

// Snapshot implements [session.Subject].
func (r *Review) Snapshot(texts thread.Texts) map[string]string {
	v := r.view()
	index, packs := version.Of(v.whole).Store(texts)
	record := map[string]string{comparisonKey: r.comparisonAsked(), versionKey: index}
	for _, pack := range packs {
		record[versionKey+":"+pack] = pack
	}
	for _, a := range r.session.Thread().Draft {
		if a.Path == "" || a.Anchor != nil {
			continue
		}
		if document, ok := r.Document(a); ok {
			record[a.Path] = document.Revision()
		}
	}
	return record
}

func (r *Review) comparisonAsked() string { return r.config.DiffType + " " + r.config.Base }

// openingView shows what is new since the last round, unless the command now asks for another comparison.
func (r *Review) openingView(s *snapshot) *view {
	full := plainView(s)
	rounds := r.session.Thread().Rounds
	if len(rounds) == 0 || rounds[len(rounds)-1].Snapshot[comparisonKey] != r.comparisonAsked() {
		return full
	}
	since, err := r.viewOf(s, roundPair{From: len(rounds)})
	if err != nil {
		full.notice = "The changes since your last review cannot be shown: " + err.Error()
		return full
	}
	for _, likelySame := range []bool{false, true} {
		for i, e := range since.View.Files.Entries() {
			if e.LikelySame == likelySame && !since.View.Files.File(i).Same() {
				return since
			}
		}
	}
	full.notice = "Nothing has changed since your last review."
	return full
}

func (r *Review) viewOf(s *snapshot, pair roundPair) (*view, error) {
	v := plainView(s)
	if pair == (roundPair{}) {
		return v, nil
	}
	rounds := r.session.Thread().Rounds
	if pair.From < 1 || pair.From > len(rounds) || pair.To != 0 && (pair.To <= pair.From || pair.To > len(rounds)) {
		return nil, fmt.Errorf("cannot compare round %d with round %d: %d have been sent", pair.From, pair.To, len(rounds))
	}
	files, err := r.between(s, pair)
	if err != nil {
		return nil, err
	}
	if pair.To > 0 {
		rounds = rounds[:pair.To-1]
	}
	v.rounds, v.View.Files, v.Flag = pair, files, flagUnprompted(rounds, pair.From, r.session.Texts())
	return v, nil
}

func (r *Review) between(s *snapshot, pair roundPair) (*diff.Set, error) {
	versionOf := func(round int) (version.Version, error) {
		rounds := r.session.Thread().Rounds
		if round == 0 {
			return version.Of(s.whole), nil
		}
		if round > len(rounds) {
			return version.Version{}, fmt.Errorf("round %d has not been sent", round)
		}
		stored, err := version.Load(r.session.Texts(), rounds[round-1].Snapshot[versionKey])
		if err != nil {
			err = fmt.Errorf("round %d: %w", round, err)
		}
		return stored, err
	}
	before, beforeErr := versionOf(pair.From)
	after, afterErr := versionOf(pair.To)
	if err := cmp.Or(beforeErr, afterErr); err != nil {
		return nil, err
	}
	return version.Compare(r.ctx, r.workspace, before, after)
}

// flagUnprompted flags the edits that are near no comment. The comments that count are those sent
// from round first on, and older ones that are still open.
func flagUnprompted(rounds []thread.Round, first int, texts thread.Texts) func(*diff.File, textdiff.Edit) string {
	byPath := map[string][]annotation.Annotation{}
	for i, round := range rounds {
		for _, a := range round.Comments {
			if i+1 >= first || !a.Resolved {
				byPath[a.Path] = append(byPath[a.Path], a)
			}
		}
	}
	var commented sync.Map // of *diff.File to []diff.Range
	return func(f *diff.File, e textdiff.Edit) string {
		ranges, known := commented.Load(f)
		if !known {
			ranges = commentedLines(f, byPath[f.PathOn(diff.Old)], texts)
			commented.Store(f, ranges)
		}
		start, end := e.OldStart, e.OldEnd
		if f.Partial {
			start, end = e.NewStart, e.NewEnd
		}
		for _, lines := range ranges.([]diff.Range) {
			if lines.First-nearLines <= end+1 && start <= lines.Last+nearLines {
				return ""
			}
		}
		return "Without a comment"
	}
}

// commentedLines finds the comments in the text that was reviewed, or for a patch in the new text.
// A comment on the whole file covers every line.
func commentedLines(f *diff.File, comments []annotation.Annotation, texts thread.Texts) []diff.Range {
	text := f.Text(diff.Old)
	if f.Partial {
		text = f.Text(diff.New)
	}
	var ranges []diff.Range
	mappers := map[string]*anchor.Mapper{}
	for _, a := range comments {
		if a.Anchor == nil || strings.TrimSpace(text.String()) == "" {
			return []diff.Range{{Last: text.Len()}}
		}
		mapper, made := mappers[a.Anchor.Revision]
		if !made {
			if then, stored := texts.Text(a.Anchor.Revision); stored {
				mapper = anchor.NewMapper(then, text.String())
			}
			mappers[a.Anchor.Revision] = mapper
		}
		if mapper == nil {
			continue
		}
		if place := mapper.Place(a.Anchor.Start, a.Anchor.End); place.State != anchor.Unplaced {
			ranges = append(ranges, diff.Range{First: text.LineAt(place.Start), Last: text.LineAt(place.End)})
		}
	}
	return ranges
}

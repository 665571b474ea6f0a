package review

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"unicode/utf16"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/diff"
	"plannotator/libs/textfile"
	"plannotator/libs/thread"
)

// A detail is what this service keeps in an annotation's Detail.
type detail struct {
	// Comparison is the label of the diff that the lines were counted in.
	Comparison string `json:"comparison,omitempty"`
	// Rounds is set for a comment on the text of an earlier round, in a comparison of rounds.
	Rounds *roundPair `json:"rounds,omitempty"`
	// Chars and Line are set for a comment on part of a line.
	Chars *[2]int `json:"chars,omitempty"`
	Line  string  `json:"line,omitempty"`
	// Removed is how many of the lines the diff took out when the comment was made.
	Removed int `json:"removed,omitempty"`

	Decorations  []string `json:"decorations,omitempty"`
	Severity     string   `json:"severity,omitempty"`
	Reasoning    string   `json:"reasoning,omitempty"`
	OriginalCode string   `json:"originalCode,omitempty"`
}

func detailOf(a annotation.Annotation) (d detail) {
	_ = recode(a.Detail, &d) // a field of the wrong type counts as unset
	return d
}

func (d detail) storeIn(a *annotation.Annotation) {
	a.Detail = nil
	_ = recode(d, &a.Detail) // a detail always encodes
}

func recode(from, to any) error {
	encoded, err := json.Marshal(from)
	if err != nil {
		return err
	}
	return json.Unmarshal(encoded, to)
}

// isRepoPath reports whether path could name a file in a repository.
func isRepoPath(path string) bool {
	return fs.ValidPath(path) && path != "." && !strings.ContainsRune(path, 0)
}

// A selection is what the reviewer picked on the page.
type selection struct {
	View string `json:"view"`
	diff.Range
	Chars *[2]int `json:"chars"`
}

// Attach implements [session.Subject]. Whatever has become of the lines, the comment is kept.
func (r *Review) Attach(a *annotation.Annotation, raw json.RawMessage, texts thread.Texts) error {
	var picked selection
	if err := json.Unmarshal(raw, &picked); err != nil {
		return fmt.Errorf("the selection is not lines of a file: %w", err)
	}
	a.Side, a.StartLine, a.EndLine = string(picked.Side), picked.First, picked.Last
	v, d := r.findView(picked.View), detailOf(*a)
	if v == nil {
		// The page queued this while another process served it. Its own quote is all there is to go by.
		return r.attachByQuote(a, picked, texts)
	}
	d.Comparison, d.Chars = v.Label, picked.Chars
	f, ofRounds := v.View.Files.Find(a.Path), v.rounds.From > 0 && (picked.Side == diff.Old || v.rounds.To > 0)
	if f != nil && f.Derived && !ofRounds {
		// A comparison of two patches shows lines that the present one does not have.
		if own := v.Changes.Files.Find(a.Path); own != nil && own.Knows(diff.New, picked.First) && own.Knows(diff.New, picked.Last) {
			f = own
		} else {
			ofRounds = true
		}
	}
	if ofRounds {
		d.Comparison, d.Rounds = v.rounds.label(), &v.rounds
	}
	if f != nil {
		attach(a, &d, documentOf(f, picked.Side), texts)
	}
	d.storeIn(a)
	return nil
}

func (r *Review) attachByQuote(a *annotation.Annotation, picked selection, texts thread.Texts) error {
	if doc := r.document(r.view().snapshot, a.Path, picked.Side); doc != nil {
		tried, d := *a, detailOf(*a)
		d.Chars = picked.Chars
		if attach(&tried, &d, doc, texts); tried.Anchor != nil && tried.Quote == a.Quote {
			d.storeIn(&tried)
			*a = tried
			return nil
		}
	}
	a.Anchor = &anchor.Anchor{End: len(a.Quote), Quote: a.Quote}
	return nil
}

// attach anchors a to its lines, if the document has them.
func attach(a *annotation.Annotation, d *detail, doc *document, texts thread.Texts) {
	if a.StartLine < 1 || a.StartLine > a.EndLine || !doc.knows(a.StartLine) || !doc.knows(a.EndLine) {
		return
	}
	d.Removed = removedAmong(doc.removals, a.StartLine, a.EndLine)
	text := doc.lines
	start := text.Offset(a.StartLine)
	last, _ := diff.CutEnding(text.Line(a.EndLine))
	end := text.Offset(a.EndLine) + len(last)
	if d.Chars != nil && a.StartLine == a.EndLine && 0 <= d.Chars[0] && d.Chars[0] < d.Chars[1] {
		start, end, d.Line = start+byteOffset(last, d.Chars[0]), start+byteOffset(last, d.Chars[1]), last
	} else {
		d.Chars = nil
	}
	a.Anchor = new(anchor.New(text.String(), doc.keep(texts), start, end))
	a.Quote = textfile.NormalizeLineEnds(a.Anchor.Quote)
}

// byteOffset converts a count of UTF-16 units into line.
func byteOffset(line string, units int) int {
	for at, r := range line {
		if units <= 0 {
			return at
		}
		units -= utf16.RuneLen(r)
	}
	return len(line)
}

package review

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"plannotator/libs/annotation"
	"plannotator/libs/diff"
	"plannotator/libs/thread"
)

// A finding is an annotation as a tool posts it.
type finding struct {
	Type          string    `json:"type"`
	Scope         string    `json:"scope"`
	FilePath      string    `json:"filePath"`
	LineStart     int       `json:"lineStart"`
	LineEnd       int       `json:"lineEnd"`
	Side          diff.Side `json:"side"`
	Text          string    `json:"text"`
	SuggestedCode *string   `json:"suggestedCode"`
	OriginalCode  string    `json:"originalCode"`
	Severity      string    `json:"severity"`
	Reasoning     string    `json:"reasoning"`
	Label         string    `json:"conventionalLabel"`
	Decorations   []string  `json:"decorations"`
}

// External implements [session.Subject]. A finding on lines that the diff does not have is kept, unanchored.
func (r *Review) External(posted map[string]any, texts thread.Texts) (annotation.Annotation, error) {
	f := finding{Type: "comment", Scope: "line", Side: diff.New}
	err := recode(posted, &f)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		err = fmt.Errorf("%q cannot be a JSON %s", wrong.Field, wrong.Value)
	}
	if err = cmp.Or(err, f.check()); err != nil {
		return annotation.Annotation{}, err
	}
	posted["type"], posted["scope"], posted["side"] = f.Type, f.Scope, f.Side

	v := r.view()
	a := annotation.Annotation{Kind: annotation.Comment, Text: f.Text, Replacement: f.SuggestedCode, Label: f.Label}
	d := detail{Severity: f.Severity, Reasoning: f.Reasoning, OriginalCode: f.OriginalCode, Decorations: f.Decorations}
	if f.Scope != "general" {
		a.Path, a.Side = pathFrom(v.Dir, f.FilePath), string(f.Side)
	}
	if f.Scope == "line" {
		a.StartLine, a.EndLine, d.Comparison = f.LineStart, f.LineEnd, v.Label
		if doc := r.document(v.snapshot, a.Path, f.Side); doc != nil {
			attach(&a, &d, doc, texts)
		}
	}
	d.storeIn(&a)
	return a, nil
}

func (f finding) check() error {
	for _, field := range []struct{ name, value, allowed string }{
		{"type", f.Type, "comment, suggestion, concern"},
		{"scope", f.Scope, "line, file, general"},
		{"side", string(f.Side), "new, old"},
		{"severity", cmp.Or(f.Severity, "nit"), "important, nit, pre_existing"},
	} {
		if !slices.Contains(strings.Split(field.allowed, ", "), field.value) {
			return fmt.Errorf("%q must be one of %s, not %q", field.name, field.allowed, field.value)
		}
	}
	switch {
	case strings.TrimSpace(f.Text) == "" && f.SuggestedCode == nil:
		return errors.New(`"text" or "suggestedCode" is required`)
	case f.Scope != "general" && f.FilePath == "":
		return fmt.Errorf(`"filePath" is required when "scope" is %s`, f.Scope)
	case f.Scope == "line" && (f.LineStart < 1 || f.LineEnd < f.LineStart):
		return errors.New(`"lineStart" and "lineEnd" are required: line numbers from 1, the end not before the start`)
	}
	return nil
}

// pathFrom makes a tool's path, which may be absolute or start with "./", relative to dir.
func pathFrom(dir, path string) string {
	if relative, err := filepath.Rel(dir, path); err == nil && filepath.IsAbs(path) && filepath.IsLocal(relative) {
		path = relative
	}
	return strings.TrimPrefix(filepath.ToSlash(path), "./")
}

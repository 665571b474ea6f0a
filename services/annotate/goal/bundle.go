package goal

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
)

// maxItems is the most questions or facts in a bundle, and the most options of a question.
const maxItems = 500

// A header is what a bundle and its result share.
type header struct {
	Stage    string `json:"stage"`
	Title    string `json:"title,omitempty"`
	GoalSlug string `json:"goalSlug,omitempty"`
}

type bundle struct {
	header
	Questions    []question `json:"questions"`
	Facts        []fact     `json:"facts"`
	ShowAccepted bool       `json:"showAccepted"`
}

// parseBundle checks a bundle and fills in its defaults.
func parseBundle(stage, text string) (bundle, error) {
	var b bundle
	if strings.TrimSpace(text) == "" {
		return b, errors.New("it is empty; pass the bundle's JSON")
	}
	if err := json.Unmarshal([]byte(text), &b); err != nil {
		return b, explainJSON(err, text)
	}
	if b.Stage = cmp.Or(b.Stage, stage); b.Stage != stage {
		return b, fmt.Errorf(`its "stage" is %q, but the command names %s; make them agree`, b.Stage, stage)
	}
	if stage == Facts {
		if b.Questions = nil; b.Facts == nil {
			return b, errors.New(`it has no "facts"; add a list such as [{"text": "…"}]`)
		}
		return b, checkEach("fact", b.Facts, func(f *fact) (*string, error) { return &f.ID, needs("text", f.Text) })
	}
	if b.Facts = nil; len(b.Questions) == 0 {
		return b, errors.New(`it has no "questions"; add at least one, such as [{"prompt": "…"}]`)
	}
	return b, checkEach("question", b.Questions, func(q *question) (*string, error) { return &q.ID, q.check() })
}

// checkEach checks the items, and gives each a unique id. check returns where the id is.
func checkEach[Item any](noun string, items []Item, check func(*Item) (*string, error)) error {
	if len(items) > maxItems {
		return fmt.Errorf("it has %d %ss and the limit is %d; split it", len(items), noun, maxItems)
	}
	positions := map[string]int{}
	for i := range items {
		id, err := check(&items[i])
		if err != nil {
			return fmt.Errorf("%s %d: %w", noun, i+1, err)
		}
		if *id = cmp.Or(*id, fmt.Sprintf("%s-%d", noun, i+1)); positions[*id] > 0 {
			return fmt.Errorf("%ss %d and %d share the id %q; give each its own", noun, positions[*id], i+1, *id)
		}
		positions[*id] = i + 1
	}
	return nil
}

func needs(key, value string) error {
	if strings.TrimSpace(value) == "" {
		return fmt.Errorf("%q is missing or empty", key)
	}
	return nil
}

func explainJSON(err error, text string) error {
	line := func(offset int64) int { return 1 + strings.Count(text[:min(int(offset), len(text))], "\n") }
	if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
		return fmt.Errorf("line %d is not valid JSON: %w", line(max(syntax.Offset-1, 0)), err)
	}
	wrong, ok := errors.AsType[*json.UnmarshalTypeError](err)
	if !ok {
		return err
	}
	if wrong.Field == "" {
		return fmt.Errorf("it must be a JSON object, not a JSON %s", wrong.Value)
	}
	wanted := map[reflect.Kind]string{reflect.String: "a string", reflect.Bool: "true or false", reflect.Slice: "a list", reflect.Struct: "a list of objects"}
	return fmt.Errorf("line %d: %q must be %s, and has a JSON %s", line(wrong.Offset), strings.TrimPrefix(wrong.Field, "header."), wanted[wrong.Type.Kind()], wrong.Value)
}

// Package config reads and updates config.json, and applies the environment variables that override it.
//
// The file may hold comments and trailing commas. An update keeps them and every unknown key,
// and a file that does not parse is never replaced.
package config

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"strings"

	"github.com/tailscale/hujson"

	"plannotator/libs/datadir"
	"plannotator/libs/notes"
	"plannotator/libs/prompts"
	"plannotator/libs/textfile"
)

// Config holds the user's settings.
type Config struct {
	Page
	Inbox

	Prompts            prompts.Overrides `json:"prompts"`
	PFMReminder        bool              `json:"pfmReminder"`
	MarkdownExtensions []string          `json:"markdownExtensions"`
	URLHost            string            `json:"urlHost"`
	AnnotateHistory    bool              `json:"annotateHistory"`
	FeedbackHistory    bool              `json:"feedbackHistory"`
	GitRemoteCheck     bool              `json:"gitRemoteCheck"`
	Jina               bool              `json:"jina"`
}

// Page holds the settings that a review page may read and change.
type Page struct {
	DisplayName string `json:"displayName"`
	Theme       struct {
		Mode string `json:"mode"`
	} `json:"theme"`
	PermissionMode string       `json:"permissionMode"`
	QuickLabels    []QuickLabel `json:"quickLabels"`
	PlanSave       PlanSave     `json:"planSave"`
	DiffOptions    DiffOptions  `json:"diffOptions"`
	// ConventionalComments offers labels on code comments. ConventionalLabels replaces the usual ones.
	ConventionalComments bool                `json:"conventionalComments"`
	ConventionalLabels   []ConventionalLabel `json:"conventionalLabels"`
	Obsidian             struct {
		Enabled bool `json:"enabled"`
		notes.Obsidian
	} `json:"obsidian"`
	Bear struct {
		Enabled bool `json:"enabled"`
		notes.Bear
	} `json:"bear"`
	Octarine struct {
		Enabled bool `json:"enabled"`
		notes.Octarine
	} `json:"octarine"`
}

// PlanSave says whether and where decided plans are saved.
type PlanSave struct {
	Enabled    bool   `json:"enabled"`
	CustomPath string `json:"customPath"`
}

// DiffOptions say how a code review opens and shows its diff.
type DiffOptions struct {
	DefaultDiffType string `json:"defaultDiffType"`
	DiffStyle       string `json:"diffStyle"` // "split", the default, or "unified"
	Overflow        string `json:"overflow"`  // "wrap", the default, or "scroll"
	HideWhitespace  bool   `json:"hideWhitespace"`
}

// A QuickLabel is a comment made with one key. Tip is what the agent is told.
type QuickLabel struct {
	Text string `json:"text"`
	Tip  string `json:"tip"`
}

// A ConventionalLabel starts a code comment. Display, if set, is its name in the menu.
type ConventionalLabel struct {
	Label   string `json:"label"`
	Display string `json:"display,omitempty"`
}

// Load reads config.json in dir. A missing or empty file gives the defaults.
func Load(dir datadir.Dir) (*Config, error) {
	document, err := parse(dir)
	if err != nil {
		return nil, err
	}
	return decode(dir, document)
}

// Switch reads an on/off environment variable. Any other value leaves fallback in force.
func Switch(variable string, fallback bool) bool {
	switch strings.ToLower(strings.TrimSpace(os.Getenv(variable))) {
	case "1", "true", "on":
		return true
	case "0", "false", "off", "disabled":
		return false
	}
	return fallback
}

func path(dir datadir.Dir) string { return dir.Join("config.json") }

func parse(dir datadir.Dir) (hujson.Value, error) {
	text, err := textfile.Read(path(dir), textfile.MaxDocument)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return hujson.Value{}, err
	}
	if strings.TrimSpace(text) == "" {
		text = "{}\n"
	}
	document, err := hujson.Parse([]byte(text))
	if err != nil {
		return document, fmt.Errorf("%s is not valid JSON: %s", path(dir), strings.TrimPrefix(err.Error(), "hujson: "))
	}
	if document.Value.Kind() != '{' {
		return document, fmt.Errorf("%s must hold a JSON object", path(dir))
	}
	return document, nil
}

func decode(dir datadir.Dir, document hujson.Value) (*Config, error) {
	document = document.Clone()
	document.Standardize()
	c := &Config{AnnotateHistory: true, FeedbackHistory: true, GitRemoteCheck: true}
	c.PlanSave.Enabled, c.ConventionalComments = true, true
	err := json.Unmarshal(document.Pack(), c)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return nil, fmt.Errorf("%s: %q cannot be a JSON %s", path(dir), strings.TrimPrefix(wrong.Field, "Page."), wrong.Value)
	}
	if len(c.QuickLabels) == 0 {
		c.QuickLabels = defaultQuickLabels()
	}
	c.AnnotateHistory = Switch("PLANNOTATOR_ANNOTATE_HISTORY", c.AnnotateHistory)
	c.FeedbackHistory = Switch("PLANNOTATOR_FEEDBACK_HISTORY", c.FeedbackHistory)
	c.Jina = Switch("PLANNOTATOR_JINA", c.Jina)
	c.GitRemoteCheck = Switch("PLANNOTATOR_GIT_REMOTE_CHECK", c.GitRemoteCheck)
	return c, err
}

func defaultQuickLabels() []QuickLabel {
	return []QuickLabel{
		{"❓ Clarify this", "Say more precisely what this means."},
		{"🔍 Verify this", "Check this against the code instead of assuming it."},
		{"✂️ Simplify", "Find a smaller way to get the same result."},
		{"🧪 Needs tests", "Say how this will be tested."},
		{"🚫 Out of scope", "Leave this out of the current work."},
		{"🔬 Give an example", "Show a concrete example."},
		{"🧬 Follow existing patterns", "Reuse what the codebase already does."},
		{"🔄 Consider alternatives", "Compare this with at least one other approach."},
		{"⚠️ Risky", "Say what could go wrong here and how to undo it."},
		{"👍 Looks good", "Keep this as it is."},
	}
}

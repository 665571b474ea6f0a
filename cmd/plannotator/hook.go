package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/mattn/go-isatty"
	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/outcome"
	"plannotator/libs/textfile"
	"plannotator/services/annotate"
)

// maxEvent leaves room for a plan at its limit with every character escaped.
const maxEvent = 8 * textfile.MaxDocument

type hookEvent struct {
	SessionID      string                     `json:"session_id"`
	Dir            string                     `json:"cwd"`
	PermissionMode string                     `json:"permission_mode"`
	ToolName       string                     `json:"tool_name"`
	ToolInput      map[string]json.RawMessage `json:"tool_input"`
}

// runHook answers Claude Code's PermissionRequest for ExitPlanMode. On any failure it prints nothing,
// which leaves the question to Claude Code's own dialog.
func runHook(cmd *cobra.Command, _ []string) error {
	if fd := os.Stdin.Fd(); isatty.IsTerminal(fd) || isatty.IsCygwinTerminal(fd) {
		return cmd.Help()
	}
	input, err := textfile.ReadFrom(cmd.InOrStdin(), "the hook event", maxEvent)
	if err != nil || strings.TrimSpace(input) == "" {
		return err
	}
	var event hookEvent
	if err := json.Unmarshal([]byte(input), &event); err != nil {
		return fmt.Errorf("the hook event on standard input is not the JSON expected: %w", err)
	}
	target, err := event.plan()
	if err != nil {
		return err
	}

	c, err := caller.FromEnvironment(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	if info, err := os.Stat(event.Dir); err == nil && info.IsDir() && filepath.IsAbs(event.Dir) {
		c = c.In(event.Dir)
	}
	subject, err := annotate.New(annotate.Config{Caller: c, Target: target})
	if err != nil {
		return err
	}
	_, err = openReview(cmd, c, subject, output{render: func(w outcome.Writer, d decision.Decision) []byte {
		return w.ClaudePlan(d, target.Text, event.ToolInput)
	}})
	return err
}

// plan prefers the plan file, as the event's own copy can be stale.
func (e hookEvent) plan() (annotate.Target, error) {
	target := annotate.Target{Surface: decision.Plan, AgentSession: e.SessionID, PermissionMode: e.PermissionMode}
	// Allowing a plan must never allow some other tool that a wide matcher sent here.
	if e.ToolName != "" && e.ToolName != "ExitPlanMode" {
		return target, fmt.Errorf("No plan content in hook event: it is for %s, not ExitPlanMode", e.ToolName)
	}
	cause := errors.New("tool_input has neither plan nor planFilePath")
	if path := e.text("planFilePath"); filepath.IsAbs(path) && strings.HasSuffix(path, ".md") {
		if target.Text, cause = textfile.Read(path, textfile.MaxDocument); cause == nil {
			target.Path, cause = path, fmt.Errorf("%s is empty", path)
		}
	}
	if strings.TrimSpace(target.Text) == "" {
		target.Text = textfile.NormalizeLineEnds(strings.TrimPrefix(e.text("plan"), "\ufeff"))
	}
	if strings.TrimSpace(target.Text) == "" {
		return target, fmt.Errorf("No plan content in hook event: %w", cause) // plugins match this wording
	}
	return target, nil
}

func (e hookEvent) text(key string) (text string) {
	_ = json.Unmarshal(e.ToolInput[key], &text) // anything else is no text
	return text
}

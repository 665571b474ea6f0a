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
	"github.com/tidwall/gjson"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/outcome"
	"plannotator/libs/textfile"
	"plannotator/services/annotate"
)

// maxEvent leaves room for a plan at its limit with every character escaped.
const maxEvent = 8 * textfile.MaxDocument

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
	// gjson reads a large plan several times as fast as encoding/json, which words errors better.
	event := gjson.Parse(input)
	if !gjson.Valid(input) {
		return fmt.Errorf("the hook event on standard input is not the JSON expected: %w", json.Unmarshal([]byte(input), new(map[string]any)))
	}
	target, err := planIn(event)
	if err != nil {
		return err
	}

	c, err := caller.FromEnvironment(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	dir := event.Get("cwd").Str
	if info, err := os.Stat(dir); err == nil && info.IsDir() && filepath.IsAbs(dir) {
		c = c.In(dir)
	}
	subject, err := annotate.New(annotate.Config{Caller: c, Target: target})
	if err != nil {
		return err
	}
	_, err = openReview(cmd, c, subject, output{render: func(w outcome.Writer, d decision.Decision) []byte {
		return w.ClaudePlan(d, target.Text, []byte(event.Get("tool_input").Raw))
	}})
	return err
}

// planIn prefers the plan file, as the event's own copy can be stale.
func planIn(event gjson.Result) (annotate.Target, error) {
	target := annotate.Target{Surface: decision.Plan, AgentSession: event.Get("session_id").Str, PermissionMode: event.Get("permission_mode").Str}
	// Allowing a plan must never allow some other tool that a wide matcher sent here.
	if tool := event.Get("tool_name").Str; tool != "" && tool != "ExitPlanMode" {
		return target, fmt.Errorf("No plan content in hook event: it is for %s, not ExitPlanMode", tool)
	}
	cause := errors.New("tool_input has neither plan nor planFilePath")
	if path := event.Get("tool_input.planFilePath").Str; filepath.IsAbs(path) && strings.HasSuffix(path, ".md") {
		if target.Text, cause = textfile.Read(path, textfile.MaxDocument); cause == nil {
			target.Path, cause = path, fmt.Errorf("%s is empty", path)
		}
	}
	if strings.TrimSpace(target.Text) == "" {
		target.Text = textfile.NormalizeLineEnds(strings.TrimPrefix(event.Get("tool_input.plan").Str, "\ufeff"))
	}
	if strings.TrimSpace(target.Text) == "" {
		return target, fmt.Errorf("No plan content in hook event: %w", cause) // plugins match this wording
	}
	return target, nil
}

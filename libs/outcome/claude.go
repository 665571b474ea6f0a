package outcome

import (
	"encoding/json"
	"strings"

	"plannotator/libs/decision"
)

// Past about 50,000 characters Claude Code gives the model only a plan's first 2 KB and a path.
const (
	claudePlanLimit = 45_000
	claudePreview   = 1_500
)

// ClaudePlan answers Claude Code's PermissionRequest for ExitPlanMode. plan is the reviewed text.
// A dismissal prints nothing, which leaves the question to Claude Code's own dialog.
func (w Writer) ClaudePlan(d decision.Decision, plan string, toolInput json.RawMessage) []byte {
	var answer map[string]any
	switch d.Outcome {
	case decision.Annotated:
		answer = map[string]any{"behavior": "deny", "message": w.Message(d)}
	case decision.Approved:
		// An allow without updatedInput is ignored, and updatedInput replaces the whole input.
		input := map[string]json.RawMessage{}
		_ = json.Unmarshal(toolInput, &input) // the plan was read from it
		input["plan"] = jsonLine(planWithNotes(plan, w.Message(d), d.RecordFile))
		answer = map[string]any{"behavior": "allow", "updatedInput": input}
		if d.PermissionMode != "" {
			answer["updatedPermissions"] = []any{map[string]string{"type": "setMode", "mode": d.PermissionMode, "destination": "session"}}
		}
	default:
		return nil
	}
	return jsonLine(map[string]any{"hookSpecificOutput": map[string]any{"hookEventName": "PermissionRequest", "decision": answer}})
}

// ClaudeContext answers a PreToolUse hook with text for the model.
func ClaudeContext(text string) []byte {
	if text == "" {
		return nil
	}
	return jsonLine(map[string]any{"hookSpecificOutput": map[string]string{"hookEventName": "PreToolUse", "additionalContext": text}})
}

func planWithNotes(plan, notes, recordFile string) string {
	if notes == "" {
		return plan
	}
	appended := strings.TrimRight(plan, "\n") + "\n\n" + notes + "\n"
	switch {
	case len(appended) <= claudePlanLimit:
		return appended
	case len(notes) <= claudePreview:
		return notes + "\n\n" + plan
	}
	pointer := "The reviewer approved this plan with notes, which come next. Read them all before you start"
	if recordFile != "" {
		pointer += "; a full copy is in " + recordFile
	}
	return pointer + "\n\n" + notes + "\n\n" + plan
}

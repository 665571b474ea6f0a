// Package outcome turns a decision into what the caller receives: plain text, JSON,
// a host's hook output and the exit code.
package outcome

import (
	"bytes"
	"encoding/json"
	"fmt"

	"plannotator/libs/decision"
	"plannotator/libs/prompts"
)

// A Format is one of the output contracts.
type Format string

// The formats. A plan always goes to its host's hook.
const (
	Plain Format = ""
	JSON  Format = "json"
	Hook  Format = "hook"
)

// A Writer words decisions for one caller.
type Writer struct {
	Format  Format
	Origin  string
	Prompts prompts.Overrides
}

// CarriesNotes reports whether comments sent with an approval reach the agent.
func (w Writer) CarriesNotes() bool { return w.Format != Hook }

// Message returns the words that the agent reads, or "" if it is told nothing.
func (w Writer) Message(d decision.Decision) string {
	switch {
	case d.Surface == decision.Plan:
		return w.planMessage(d)
	case d.Surface == decision.Code:
		return w.codeMessage(d)
	case w.Format == Hook && (d.Outcome != decision.Annotated || d.NothingToSend):
		return ""
	case w.Format == Hook:
		return withLead("Changes were requested.", d, d.Feedback)
	case d.Outcome != decision.Approved || w.Format == JSON:
		return d.Feedback
	case d.Feedback == "":
		return w.render(prompts.Approved, d)
	}
	return w.render(prompts.ApprovedWithNotes, d)
}

// Standalone is Message for a reader who did not ask for the review: it names what was reviewed.
func (w Writer) Standalone(d decision.Decision) string {
	w.Format = Plain
	switch {
	case d.Outcome == decision.Annotated && d.Surface == decision.File:
		return w.render(prompts.FileFeedback, d)
	case d.Outcome == decision.Annotated && d.Surface == decision.Message:
		return w.render(prompts.MessageFeedback, d)
	case d.Outcome == decision.Approved && d.Surface == decision.Plan && d.Feedback == "":
		return "The user approved the plan."
	}
	return w.Message(d)
}

// Stdout returns all that annotate, annotate-last and review print.
func (w Writer) Stdout(d decision.Decision) []byte {
	message := w.Message(d)
	switch {
	case w.Format == JSON && d.Surface == decision.Code:
		return jsonLine(map[string]any{"decision": d.Outcome, "message": message})
	case w.Format == JSON && message == "":
		return jsonLine(map[string]any{"decision": d.Outcome})
	case w.Format == JSON:
		return jsonLine(map[string]any{"decision": d.Outcome, "feedback": message})
	case message == "":
		return nil
	case w.Format == Hook:
		return jsonLine(map[string]any{"decision": "block", "reason": message})
	}
	return []byte(message + "\n")
}

// Exit codes under --require-approval and --result-file, which follow grep's.
const (
	ExitNotApproved = 1
	ExitGateFailed  = 2
)

// ExitCode returns the status of a review that ended in d. strict says that either flag was given.
func ExitCode(d decision.Decision, strict bool) int {
	if strict && d.Outcome != decision.Approved {
		return ExitNotApproved
	}
	return 0
}

func (w Writer) planMessage(d decision.Decision) string {
	switch {
	case d.Outcome == decision.Annotated && d.AnswersOnly:
		return withLead(prompts.NotApproved, d, w.render(prompts.PlanAnswered, d))
	case d.Outcome == decision.Annotated:
		return withLead(prompts.NotApproved, d, w.render(prompts.PlanDenied, d))
	case d.Outcome == decision.Approved && d.Feedback != "":
		return w.render(prompts.PlanApprovedWithNotes, d)
	}
	return ""
}

func (w Writer) codeMessage(d decision.Decision) string {
	switch {
	case d.Outcome == decision.Approved && d.Feedback == "":
		return w.render(prompts.ReviewApproved, d)
	case d.Outcome == decision.Approved:
		return w.render(prompts.ReviewApprovedWithNotes, d)
	case d.Outcome == decision.Annotated && d.Counts.Annotations > 0:
		return d.Feedback + "\n" + w.render(prompts.ReviewDenied, d)
	case d.Outcome == decision.Annotated:
		return d.Feedback
	}
	return "Review session closed without feedback."
}

func (w Writer) render(key prompts.Key, d decision.Decision) string {
	values := map[string]string{
		"feedback": d.Feedback, "fileHeader": d.TargetKind, "filePath": d.Target, "planFilePath": d.Target,
		"toolName": "ExitPlanMode", "planFileRule": "", "doneMsg": "", "proceedSuffix": "", "context": "", "contextBlock": "",
	}
	if values["findings"] = ""; d.Counts.External > 0 {
		values["findings"] = prompts.UnverifiedFindings
	}
	if d.TargetKind != "" {
		values["context"] = d.TargetKind + ": " + d.Target
		values["contextBlock"] = values["context"] + "\n\n"
	}
	return w.Prompts.Render(key, w.Origin, values)
}

// withLead puts the verdict and the path of a full copy first where a host may keep only the beginning.
func withLead(verdict string, d decision.Decision, message string) string {
	if !d.IsLong() || d.RecordFile == "" {
		return message
	}
	return fmt.Sprintf("%s The feedback is long. If it is cut short below, read all of it in %s\n\n%s", verdict, d.RecordFile, message)
}

func jsonLine(value any) []byte {
	var line bytes.Buffer
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(value) // strings and parsed JSON always encode
	return line.Bytes()
}

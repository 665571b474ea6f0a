package tools

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"plannotator/services/inbox/record"
)

type listDecisionsInput struct {
	Caller
	State string `json:"state,omitempty" jsonschema:"Defaults to current."`
}

func (t tools) listDecisions(_ context.Context, in listDecisionsInput) (string, fields, error) {
	project, err := t.store.ProjectAt(in.ProjectPath)
	if err != nil {
		return "", nil, err
	}
	var lines strings.Builder
	decisions := []*record.Decision{}
	for _, d := range t.store.Decisions(project.ID) {
		if d.ProjectID == project.ID && (in.State == "all" || d.State == cmp.Or(in.State, record.Current)) {
			decisions = append(decisions, d)
			fmt.Fprintf(&lines, "\n- %s (%s)", d.Text, d.State)
		}
	}
	return fmt.Sprintf("Decisions in %s: %d.%s", project.Name, len(decisions), &lines), fields{"project": projectFields(project), "decisions": decisions}, nil
}

type recordDecisionInput struct {
	Text   string `json:"text" jsonschema:"The decision, as one sentence."`
	Reason string `json:"reason,omitempty" jsonschema:"Why."`
	Signature
}

func (t tools) recordDecision(_ context.Context, in recordDecisionInput) (string, fields, error) {
	d, project, replayed, err := t.store.Decide(in.ProjectPath, in.Text, in.Reason, in.Idempotency, in.agent())
	if err != nil {
		return "", nil, err
	}
	url := t.url + "#decisions=" + project.ID + "&decision=" + d.ID
	return fmt.Sprintf("Decision %s is recorded: %s", d.ID, url), fields{"decision": d, "project": project, "replayed": replayed, "url": url}, nil
}

// Package prompts holds the words that frame a decision for an agent, and the user's overrides of them.
package prompts

import (
	"encoding/json"
	"strings"
)

// A Key names a prompt as "section.key".
type Key string

// The prompts that config.json can override.
const (
	PlanDenied              Key = "plan.denied"
	PlanAnswered            Key = "plan.answered"
	PlanApprovedWithNotes   Key = "plan.approvedWithNotes"
	FileFeedback            Key = "annotate.fileFeedback"
	MessageFeedback         Key = "annotate.messageFeedback"
	Approved                Key = "annotate.approved"
	ApprovedWithNotes       Key = "annotate.approvedWithNotes"
	ReviewApproved          Key = "review.approved"
	ReviewApprovedWithNotes Key = "review.approvedWithNotes"
	ReviewDenied            Key = "review.denied"
)

// NotApproved opens the default denial of a plan. Scripts match it.
const NotApproved = "YOUR PLAN WAS NOT APPROVED."

// UnverifiedFindings is {{findings}} when code review feedback holds what tools posted.
const UnverifiedFindings = " Those marked \"From:\" are findings of a tool, and unverified. Check each against the code and give a verdict " +
	"(Confirmed, Partly, Not a bug or Intended) with evidence, saying whether the problem is new in this change. " +
	"Review nothing else, and do not edit for a finding until it has been discussed."

var defaults = map[Key]string{
	PlanDenied: NotApproved + `

Revise the plan to deal with every point below, change nothing else, and keep its title. Then call {{toolName}} again. Do not submit the same plan unchanged.
{{planFileRule}}
{{feedback}}`,

	PlanAnswered: `The reviewer answered your questions. The plan is not approved yet.

Write each answer into the plan, or mark the chosen option [x]. Keep the unanswered questions and the title. Then call {{toolName}} again.
{{planFileRule}}
{{feedback}}`,

	PlanApprovedWithNotes: `## Implementation Notes

The reviewer approved this plan and added the notes below. Follow them as you carry it out; the plan needs no further review.

{{feedback}}`,

	FileFeedback:    "# Markdown Annotations\n\n{{fileHeader}}: {{filePath}}\n\n{{feedback}}\n\nPlease address this feedback.",
	MessageFeedback: "# Message Annotations\n\n{{feedback}}\n\nPlease address this feedback.",
	Approved:        "The user approved.",

	ApprovedWithNotes: `# Approved with Notes

The user approved and left the notes below. They are guidance for what you do next, not a request for a revision.

{{contextBlock}}{{feedback}}`,

	ReviewApproved: "# Code Review\n\nCode review completed — no changes requested.",

	ReviewApprovedWithNotes: `# Code Review — Approved with Notes

The reviewer approved these changes. The notes below do not block.

{{feedback}}

Take them as guidance, and do not rework the changes because of them.`,

	ReviewDenied: "\n\nAddress each of the reviewer's comments above, and change nothing else.{{findings}}",
}

// Overrides is the "prompts" object of config.json: section, then key or "runtimes".
type Overrides map[string]map[string]json.RawMessage

// Override returns the user's template for this agent, else for all agents, else "".
func (o Overrides) Override(key Key, origin string) string {
	section, name, _ := strings.Cut(string(key), ".")
	var runtimes map[string]map[string]string
	var general string
	// Anything but text counts as unset.
	_ = json.Unmarshal(o[section]["runtimes"], &runtimes)
	_ = json.Unmarshal(o[section][name], &general)
	for _, template := range []string{runtimes[origin][name], general} {
		if strings.TrimSpace(template) != "" {
			return template
		}
	}
	return ""
}

// Render fills in the prompt in one pass, so that a value is never itself expanded. Unknown names stay.
func (o Overrides) Render(key Key, origin string, values map[string]string) string {
	template := o.Override(key, origin)
	if template == "" {
		template = defaults[key]
	}
	var pairs []string
	for name, value := range values {
		pairs = append(pairs, "{{"+name+"}}", value)
	}
	return strings.NewReplacer(pairs...).Replace(template)
}

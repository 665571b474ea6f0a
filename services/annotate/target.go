package annotate

import (
	"plannotator/libs/decision"
	"plannotator/services/annotate/transcript"
)

// A Target says what to review: a plan, messages, or one of Path, Files, Folder and URL.
// Its paths are real ones, as [Resolve] returns them.
type Target struct {
	Surface decision.Surface `json:"surface"`
	// Path is the file to review, or the file that a plan came from.
	Path   string   `json:"path,omitempty"`
	Files  []string `json:"files,omitempty"`
	Folder string   `json:"folder,omitempty"`
	URL    string   `json:"url,omitempty"`
	// Text is the plan, the message, or the page at URL once that has been fetched.
	Text string `json:"text,omitempty"`
	// Messages are an agent's recent messages, newest first. They take the place of Text.
	Messages []transcript.Message `json:"messages,omitempty"`

	// Markdown converts HTML files rather than show them as pages.
	Markdown bool `json:"markdown,omitempty"`
	// App insists that URL is a running local app, and Static that it is converted even if it is one.
	// With neither, a probe decides and App holds its answer.
	App    bool `json:"app,omitempty"`
	Static bool `json:"static,omitempty"`
	// Probed lets a review resume while its dev server is down.
	Probed bool `json:"probed,omitempty"`
	// Jina has Jina Reader fetch URL.
	Jina bool `json:"jina,omitempty"`

	// Gate offers Approve. A plan always has it.
	Gate bool `json:"gate,omitempty"`
	// AgentSession ties a plan to its earlier rounds. PermissionMode is the mode that the agent is in.
	AgentSession   string `json:"agentSession,omitempty"`
	PermissionMode string `json:"permissionMode,omitempty"`
}

// Package caller gathers what the process that asks for a review brings with it:
// its directory, project, agent, data directory and settings.
package caller

import (
	"fmt"
	"io"
	"os"
	"path/filepath"

	"plannotator/libs/config"
	"plannotator/libs/datadir"
	"plannotator/libs/project"
)

// A Caller is the context in which a review runs.
type Caller struct {
	Dir     string // targets resolve from here
	Project project.Project
	Origin  string // the agent, such as "claude-code"
	Data    datadir.Dir
	Config  *config.Config
	Stderr  io.Writer
}

// FromEnvironment describes the current process.
func FromEnvironment(stderr io.Writer) (Caller, error) {
	data, err := datadir.Resolve()
	if err != nil {
		return Caller{}, err
	}
	settings, err := config.Load(data)
	if err != nil {
		return Caller{}, err
	}
	dir, err := filepath.Abs(os.Getenv("PLANNOTATOR_CWD"))
	if err != nil {
		return Caller{}, fmt.Errorf("cannot find the current directory: %w", err)
	}
	return Caller{Origin: detectOrigin(), Data: data, Config: settings, Stderr: stderr}.In(dir), nil
}

// In returns the caller as if it ran in dir.
func (c Caller) In(dir string) Caller {
	c.Dir, c.Project = dir, project.At(dir)
	return c
}

// Warnf reports on stderr a failure that does not stop the review.
func (c Caller) Warnf(format string, args ...any) {
	fmt.Fprintf(c.Stderr, "plannotator: warning: "+format+"\n", args...)
}

// AgentName is how pages refer to the agent.
func (c Caller) AgentName() string { return agentNames[c.Origin] }

var agentNames = map[string]string{
	"amp":          "Amp",
	"claude-code":  "Claude Code",
	"codex":        "Codex",
	"copilot-cli":  "Copilot",
	"droid":        "Droid",
	"gemini-cli":   "Gemini",
	"kiro-cli":     "Kiro",
	"mistral-vibe": "Vibe",
	"oh-my-pi":     "oh-my-pi",
	"opencode":     "OpenCode",
	"pi":           "Pi",
}

func detectOrigin() string {
	if chosen := os.Getenv("PLANNOTATOR_ORIGIN"); agentNames[chosen] != "" {
		return chosen
	}
	// OMPCODE is last because every shell under oh-my-pi inherits it.
	for _, clue := range [][2]string{
		{"CODEX_THREAD_ID", "codex"}, {"COPILOT_CLI", "copilot-cli"}, {"OPENCODE", "opencode"},
		{"GEMINI_CLI", "gemini-cli"}, {"OMPCODE", "oh-my-pi"},
	} {
		if os.Getenv(clue[0]) != "" {
			return clue[1]
		}
	}
	return "claude-code"
}

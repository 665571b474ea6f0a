package main

import (
	_ "embed"
	"errors"
	"io"
	"io/fs"
	"strings"

	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/libs/outcome"
	"plannotator/libs/textfile"
)

//go:embed markdown-reminder.md
var markdownReminder string

const (
	guidanceFile = "enterplanmode-improve-hook.txt"
	maxGuidance  = 50 << 10
)

func improveContextCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "improve-context",
		Short: "Hook for EnterPlanMode: give the agent your planning guidance",
		Long: `The PreToolUse hook for EnterPlanMode. It gives the agent the text of
hooks/compound/` + guidanceFile + ` in the data directory and, with
"pfmReminder": true in config.json, a summary of the markdown that plans can use.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			_, _ = io.Copy(io.Discard, cmd.InOrStdin())
			c, err := caller.FromEnvironment(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			_, err = cmd.OutOrStdout().Write(outcome.ClaudeContext(planningContext(c)))
			return err
		},
	}
}

func planningContext(c caller.Caller) string {
	var parts []string
	if c.Config.PFMReminder {
		parts = append(parts, strings.TrimSpace(markdownReminder))
	}
	guidance, err := textfile.Read(c.Data.Join("hooks", "compound", guidanceFile), maxGuidance)
	if errors.Is(err, fs.ErrNotExist) {
		guidance, err = textfile.Read(c.Data.Join("compound", guidanceFile), maxGuidance)
	}
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		c.Warnf("%v", err)
	}
	if guidance = strings.TrimSpace(guidance); guidance != "" {
		parts = append(parts, guidance)
	}
	return strings.Join(parts, "\n\n---\n\n")
}

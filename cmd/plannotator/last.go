package main

import (
	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/textfile"
	"plannotator/services/annotate"
	"plannotator/services/annotate/transcript"
)

func lastCommand() *cobra.Command {
	var flags gateFlags
	var fromStdin bool
	cmd := &cobra.Command{
		Use:     "annotate-last",
		Aliases: []string{"last"},
		Short:   "Review the agent's latest message",
		Long: `Review the latest message of the agent that runs this command, and print the feedback.
Its earlier messages can be picked too. The session logs of Claude Code, Codex,
Copilot, Droid and Vibe are read; any other agent pipes its message in with --stdin.`,
		Example: `  plannotator last
  printf '%s' "$message" | plannotator annotate-last --stdin --hook`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return flags.review(cmd, func(c *caller.Caller) (annotate.Target, error) {
				if !fromStdin {
					return recentMessages(c)
				}
				text, err := textfile.ReadFrom(cmd.InOrStdin(), "standard input", textfile.MaxDocument)
				return annotate.Target{Surface: decision.Message, Text: text}, err
			})
		},
	}
	flags.addTo(cmd)
	cmd.Flags().BoolVar(&fromStdin, "stdin", false, "read the message from standard input")
	return cmd
}

func copilotLastCommand() *cobra.Command {
	var flags gateFlags
	cmd := &cobra.Command{
		Use:   "copilot-last",
		Short: "Review the latest message of a Copilot CLI session",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return flags.review(cmd, func(c *caller.Caller) (annotate.Target, error) {
				c.Origin = "copilot-cli"
				return recentMessages(c)
			})
		},
	}
	flags.addTo(cmd)
	return cmd
}

// recentMessages also corrects c's origin, as the log that is found tells which agent is calling.
func recentMessages(c *caller.Caller) (annotate.Target, error) {
	conversation, err := transcript.Recent(*c)
	if err != nil {
		return annotate.Target{}, err
	}
	c.Origin = conversation.Origin
	return annotate.Target{Surface: decision.Message, Messages: conversation.Messages}, nil
}

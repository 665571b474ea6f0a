package main

import (
	"errors"

	"github.com/spf13/cobra"

	"plannotator/libs/decision"
	"plannotator/libs/textfile"
	"plannotator/services/annotate"
)

func annotateCommand() *cobra.Command {
	var flags gateFlags
	cmd := &cobra.Command{
		Use:   "annotate FILE",
		Short: "Review a document",
		Long: `Review a markdown, text or data file, and print the feedback.

Closing prints nothing. With --gate, approving prints "The user approved."
With --require-approval the exit status is 0 for an approval, 1 for any other
decision, and 2 if the gate itself failed.`,
		Example: "  plannotator annotate spec.md --gate --json",
		RunE: func(cmd *cobra.Command, args []string) error {
			return flags.review(cmd, func() (annotate.Target, error) {
				if len(args) != 1 {
					return annotate.Target{}, errors.New("name one file to annotate, as in: plannotator annotate notes.md")
				}
				return annotate.Target{Surface: decision.File, Path: args[0]}, nil
			})
		},
	}
	flags.addTo(cmd)
	return cmd
}

func lastCommand() *cobra.Command {
	var flags gateFlags
	var fromStdin bool
	cmd := &cobra.Command{
		Use:     "annotate-last",
		Aliases: []string{"last"},
		Short:   "Review an agent's message",
		Example: `  printf '%s' "$message" | plannotator annotate-last --stdin --hook`,
		Args:    cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			return flags.review(cmd, func() (annotate.Target, error) {
				if !fromStdin {
					return annotate.Target{}, errors.New("pipe the message in and pass --stdin")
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

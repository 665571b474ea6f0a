package main

import (
	"encoding/json"
	"fmt"

	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/libs/ledger"
	"plannotator/libs/outcome"
)

func feedbackCommand() *cobra.Command {
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "feedback [ID]",
		Short: "Print this project's latest decision, or the one named",
		Long: `Print this project's latest decision, or the one with this id.

Use it for feedback that was sent after the command that waited for it had ended.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := caller.FromEnvironment(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			entry, err := ledger.Find(c, append(args, "")[0])
			if err != nil {
				return err
			}
			message := outcome.Writer{Origin: c.Origin, Prompts: c.Config.Prompts}.Standalone(entry.Decision)
			if asJSON {
				return json.NewEncoder(cmd.OutOrStdout()).Encode(map[string]any{
					"id": entry.ID, "decision": entry.Outcome, "surface": entry.Surface, "target": entry.Target,
					"decidedAt": entry.Time, "feedback": entry.Feedback, "message": message,
				})
			}
			// A reader must be able to tell an old decision, or one about something else, from the one they expect.
			fmt.Fprintf(c.Stderr, "Decision %s of %s (%s) %s\n", entry.ID, entry.Time.Local().Format("2006-01-02 15:04"), entry.Surface, oneLine(entry.Target))
			_, err = fmt.Fprintln(cmd.OutOrStdout(), message)
			return err
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the decision as JSON")
	return cmd
}

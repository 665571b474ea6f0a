package main

import (
	"os"

	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/launch"
	"plannotator/libs/outcome"
	"plannotator/libs/session"
)

// output says how a command's decision leaves it.
type output struct {
	format outcome.Format
	// render returns what to print. The default is the format's own stdout.
	render func(outcome.Writer, decision.Decision) []byte
	// resultFile gets a copy. Somebody may be waiting for it even if nobody reads stdout.
	resultFile string
}

// openReview shows subject to the reviewer and prints their decision.
func openReview(cmd *cobra.Command, c caller.Caller, subject session.Subject, out output) (decision.Decision, error) {
	browser, _ := cmd.Flags().GetString("browser")
	watched := os.Stdout
	if out.resultFile != "" {
		watched = nil
	}
	if out.render == nil {
		out.render = outcome.Writer.Stdout
	}
	return launch.Run(launch.UntilInterrupted(watched), launch.Review{
		Caller: c, Subject: subject, Format: out.format, Browser: browser, Gateway: gatewayFor(c).Command,
		Deliver: func(d decision.Decision, w outcome.Writer) error {
			printed := out.render(w, d)
			published := publishResult(out.resultFile, printed)
			if _, err := cmd.OutOrStdout().Write(printed); err != nil {
				return err
			}
			return published
		},
	})
}

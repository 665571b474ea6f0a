package main

import (
	"os"
	"time"

	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/libs/datadir"
	"plannotator/libs/launch"
	"plannotator/services/annotate"
	"plannotator/services/annotate/archive"
	"plannotator/services/annotate/goal"
	"plannotator/services/gateway"
	"plannotator/services/review"
)

// gatewayIdle is short, so that an unused gateway does not block someone's ssh -L 19432.
const gatewayIdle = 3 * time.Minute

func gatewayFor(c caller.Caller) launch.Gateway {
	self, err := os.Executable()
	if err != nil {
		return launch.Gateway{Data: c.Data}
	}
	return launch.Gateway{Data: c.Data, Command: []string{self, "serve-gateway"}}
}

// gatewayCommand is what a launcher starts when no gateway runs.
func gatewayCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "serve-gateway SOCKETS",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			data, err := datadir.Resolve()
			if err != nil {
				return err
			}
			inherited, err := launch.InheritedListeners(args[0])
			if err != nil {
				return err
			}
			return gateway.New(gateway.Config{Data: data, Idle: gatewayIdle, Inherited: inherited}).Run(launch.UntilInterrupted(nil))
		},
	}
}

// resumeCommand is what the gateway starts for a tab whose caller has gone.
func resumeCommand() *cobra.Command {
	return &cobra.Command{
		Use:    "resume ID",
		Hidden: true,
		Args:   cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := caller.FromEnvironment(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			return launch.Resume(launch.UntilInterrupted(nil), c, args[0], map[string]launch.Reopener{
				"annotate": annotate.Reopen,
				"archive":  archive.Reopen,
				"goal":     goal.Reopen,
				"review":   review.Reopen,
			})
		},
	}
}

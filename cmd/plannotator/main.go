// Command plannotator opens a coding agent's plan, diff or document for a person to review,
// and prints their decision for the agent. It links every service, so it is a whole install.
package main

import (
	"errors"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"plannotator/libs/launch"
	"plannotator/libs/memory"
	"plannotator/libs/outcome"
)

// version is set by the build.
var version = "dev"

func main() {
	// The Inbox keeps a large heap and paces its own collection.
	if len(os.Args) < 2 || os.Args[1] != "inbox" {
		go memory.ReleaseWhenIdle()
	}
	os.Exit(run(os.Args[1:]))
}

// An exitCode ends the command with that status and no message.
type exitCode int

func (code exitCode) Error() string { return fmt.Sprint("exit status ", int(code)) }

// run is the one place that turns errors into exit codes.
func run(args []string) int {
	root := rootCommand()
	root.SetArgs(args)
	err := root.Execute()
	if err == nil {
		return 0
	}
	if code, ok := errors.AsType[exitCode](err); ok {
		return int(code)
	}
	fmt.Fprintln(os.Stderr, "plannotator:", oneLine(err.Error()))
	if interrupted, ok := errors.AsType[launch.Interrupted](err); ok {
		return interrupted.ExitCode()
	}
	if namesStrictFlag(args) {
		return outcome.ExitGateFailed
	}
	return 1
}

// oneLine keeps a file name from breaking a line or steering the terminal.
func oneLine(text string) string {
	return strings.NewReplacer("\n", `\n`, "\r", `\r`, "\x1b", `\e`).Replace(text)
}

func rootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:   "plannotator",
		Short: "Review what a coding agent made, in your browser",
		Long: `Review what a coding agent made, in your browser.

With no command, plannotator is the plan hook: it reads the agent's hook event on
standard input, opens the plan, and prints the answer that the agent expects.`,
		Version:       version,
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          refuseUnknownCommand,
		RunE:          runHook,

		SuggestionsMinimumDistance: 2,
	}
	root.SetVersionTemplate("plannotator {{.Version}}\n")
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.PersistentFlags().String("browser", "", `the browser to open, or "none"`)
	root.AddCommand(
		reviewCommand(),
		annotateCommand(),
		lastCommand(),
		archiveCommand(),
		goalCommand(),
		copilotLastCommand(),
		inboxCommand(),
		sessionsCommand(),
		feedbackCommand(),
		replyCommand(),
		improveContextCommand(),
		gatewayCommand(),
		resumeCommand(),
	)
	return root
}

func refuseUnknownCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	hint := "see plannotator --help"
	if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
		hint = "did you mean " + near[0] + "?"
	}
	return fmt.Errorf("Unknown command: %s; %s", args[0], hint) // plugins match this wording
}

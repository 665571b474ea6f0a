// Command plannotator-review reviews a repository's changes or a patch, and prints the decision as JSON.
//
//	plannotator-review [--base REF] [--diff-type TYPE] [--patch-file FILE] [--no-git-remote-check] [DIRECTORY]
package main

import (
	"context"
	"os"

	"github.com/spf13/pflag"

	"plannotator/libs/caller"
	"plannotator/libs/launch"
	"plannotator/libs/session"
	"plannotator/services/review"
)

func main() { os.Exit(launch.Standalone(review.Service, open, review.Reopen)) }

func open(c caller.Caller, args []string) (session.Subject, error) {
	config := review.Config{Stdin: os.Stdin}
	flags := pflag.NewFlagSet("plannotator-review", pflag.ContinueOnError)
	config.AddFlags(flags)
	if err := flags.Parse(args); err != nil {
		return nil, err
	}
	if err := config.SetArguments(flags); err != nil {
		return nil, err
	}
	return review.New(context.Background(), c, config)
}

// Command plannotator-annotate reviews one document and prints the decision as JSON.
package main

import (
	"errors"
	"os"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/launch"
	"plannotator/libs/session"
	"plannotator/services/annotate"
)

func main() { os.Exit(launch.Standalone("annotate", open, annotate.Reopen)) }

func open(c caller.Caller, args []string) (session.Subject, error) {
	if len(args) != 1 || args[0] == "--help" || args[0] == "-h" {
		return nil, errors.New("usage: plannotator-annotate FILE")
	}
	return annotate.New(annotate.Config{Caller: c, Target: annotate.Target{Surface: decision.File, Path: args[0], Gate: true}})
}

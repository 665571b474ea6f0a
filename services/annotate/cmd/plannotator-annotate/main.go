// Command plannotator-annotate reviews a file, several files, a folder or a URL, and prints the decision as JSON.
package main

import (
	"errors"
	"os"

	"plannotator/libs/caller"
	"plannotator/libs/launch"
	"plannotator/libs/session"
	"plannotator/services/annotate"
)

func main() { os.Exit(launch.Standalone("annotate", open, annotate.Reopen)) }

func open(c caller.Caller, args []string) (session.Subject, error) {
	if len(args) == 0 || args[0] == "--help" || args[0] == "-h" {
		return nil, errors.New("usage: plannotator-annotate FILE... | FOLDER | URL")
	}
	target, err := annotate.Resolve(c, args)
	if err != nil {
		return nil, err
	}
	target.Gate = true
	return annotate.New(annotate.Config{Caller: c, Target: target})
}

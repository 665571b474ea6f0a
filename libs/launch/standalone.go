package launch

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/outcome"
	"plannotator/libs/session"
)

// Standalone is the main function of a service's own binary, and returns its exit code.
// It reviews what open makes of the arguments and prints the decision as JSON.
func Standalone(service string, open func(caller.Caller, []string) (session.Subject, error), reopen Reopener) int {
	err := standalone(service, open, reopen)
	if err == nil {
		return 0
	}
	fmt.Fprintf(os.Stderr, "plannotator-%s: %v\n", service, err)
	if interrupted, ok := errors.AsType[Interrupted](err); ok {
		return interrupted.ExitCode()
	}
	return 1
}

func standalone(service string, open func(caller.Caller, []string) (session.Subject, error), reopen Reopener) error {
	c, err := caller.FromEnvironment(os.Stderr)
	if err != nil {
		return err
	}
	if len(os.Args) == 3 && os.Args[1] == "resume" {
		return Resume(UntilInterrupted(nil), c, os.Args[2], map[string]Reopener{service: reopen})
	}
	subject, err := open(c, os.Args[1:])
	if err != nil {
		return err
	}
	_, err = Run(UntilInterrupted(os.Stdout), Review{
		Caller: c, Subject: subject, Format: outcome.JSON,
		Deliver: func(d decision.Decision, _ outcome.Writer) error { return json.NewEncoder(os.Stdout).Encode(d) },
	})
	return err
}

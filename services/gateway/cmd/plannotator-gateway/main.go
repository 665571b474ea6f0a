// Command plannotator-gateway serves the data directory's sessions on one port until it is stopped.
package main

import (
	"fmt"
	"os"

	"plannotator/libs/caller"
	"plannotator/libs/launch"
	"plannotator/libs/reach"
	"plannotator/services/gateway"
)

func main() {
	if err := run(); err != nil {
		fmt.Fprintln(os.Stderr, "plannotator-gateway:", err)
		os.Exit(1)
	}
}

func run() error {
	if len(os.Args) > 1 {
		return fmt.Errorf("unexpected argument %q; settings come from PLANNOTATOR_PORT, PLANNOTATOR_REMOTE and PLANNOTATOR_DATA_DIR", os.Args[1])
	}
	c, err := caller.FromEnvironment(os.Stderr)
	if err != nil {
		return err
	}
	where, err := reach.FromEnvironment(c.Config)
	if err != nil {
		return err
	}
	return gateway.New(gateway.Config{
		Data: c.Data, Always: &where,
		Listening: func(port int) { fmt.Fprintf(os.Stderr, "Gateway: %s/\n", where.Origin(port)) },
	}).Run(launch.UntilInterrupted(nil))
}

// Command plannotator-inbox is `plannotator inbox` alone.
package main

import (
	"fmt"
	"os"

	"plannotator/services/inbox/cli"
)

// version is set by the build.
var version = "dev"

func main() {
	command := cli.Command("plannotator-inbox", version)
	command.Version, command.SilenceErrors, command.SilenceUsage = version, true, true
	command.SetVersionTemplate("plannotator {{.Version}}\n")
	if err := command.Execute(); err != nil {
		fmt.Fprintln(os.Stderr, "plannotator-inbox:", err)
		os.Exit(1)
	}
}

package main

import (
	"github.com/spf13/cobra"

	"plannotator/services/inbox/cli"
)

func inboxCommand() *cobra.Command { return cli.Command("inbox", version) }

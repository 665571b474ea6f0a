// Package cli is the Inbox's command line, which `plannotator inbox` and plannotator-inbox share.
package cli

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime/debug"

	"github.com/spf13/cobra"

	"plannotator/libs/datadir"
	"plannotator/libs/launch"
	"plannotator/libs/opener"
	"plannotator/libs/registry"
	"plannotator/services/inbox"
	"plannotator/services/inbox/process"
	"plannotator/services/inbox/relay"
)

// Command returns the command, to be used alone or under a root.
func Command(name, version string) *cobra.Command {
	var background, noOpen bool
	command := &cobra.Command{
		Use:   name,
		Short: "Open the Inbox, where agents leave messages and questions",
		Long: `Open the Inbox, where agents leave messages and questions that you answer when you can.

It runs in this terminal, unless it is running already. It listens on 127.0.0.1 only.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := configure(cmd, version)
			if err != nil {
				return err
			}
			if background {
				found, err := process.Ensure(cmd.Context(), config.Data, config.Command)
				if err == nil {
					fmt.Fprintln(cmd.OutOrStdout(), found.URL)
				}
				return err
			}
			config.Ready = func(found registry.Inbox) {
				announce(cmd, config.Data, found, !noOpen)
				debug.SetGCPercent(10) // the store stays, and the usual allowance for garbage would double it
			}
			return inbox.New(config).Run(launch.UntilInterrupted(nil))
		},
	}
	command.Flags().BoolVar(&background, "background", false, "start it detached, print its URL and exit")
	command.Flags().BoolVar(&noOpen, "no-open", false, "run it here without opening a browser")
	command.AddCommand(mcpCommand(version))
	return command
}

func mcpCommand(version string) *cobra.Command {
	return &cobra.Command{
		Use:   "mcp",
		Short: "Serve the Inbox's MCP tools on standard input and output",
		Args:  cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			config, err := configure(cmd.Parent(), version)
			if err != nil {
				return err
			}
			dir, err := filepath.Abs(os.Getenv("PLANNOTATOR_CWD"))
			if err != nil {
				return fmt.Errorf("cannot find the current directory: %w", err)
			}
			relay.Run(relay.Config{
				Dir: dir, In: cmd.InOrStdin(), Out: cmd.OutOrStdout(),
				Find: func(ctx context.Context) (registry.Inbox, error) {
					return process.Ensure(ctx, config.Data, config.Command)
				},
			})
			return nil
		},
	}
}

func configure(cmd *cobra.Command, version string) (inbox.Config, error) {
	data, err := datadir.Resolve()
	if err != nil {
		return inbox.Config{}, err
	}
	self, err := os.Executable()
	command := []string{self}
	if cmd.HasParent() {
		command = append(command, cmd.Name())
	}
	return inbox.Config{Data: data, Version: version, Command: command}, err
}

func announce(cmd *cobra.Command, data datadir.Dir, found registry.Inbox, open bool) {
	stderr := cmd.ErrOrStderr()
	link := found.URL + "#key=" + found.WindowKey(data)
	fmt.Fprintln(stderr, "Plannotator Inbox:", found.URL)
	if !isLog(stderr, data) {
		fmt.Fprintln(stderr, "To pair a browser, open", link)
	}
	if !open {
		return
	}
	browser, _ := cmd.Flags().GetString("browser")
	if err := opener.Browse(link, browser); err != nil {
		fmt.Fprintln(stderr, "The browser did not start:", err)
	}
}

// isLog keeps the owner's secret out of the log, which errors send agents to.
func isLog(w io.Writer, data datadir.Dir) bool {
	file, isFile := w.(*os.File)
	log, err := os.Stat(process.LogPath(data))
	if !isFile || err != nil {
		return false
	}
	info, err := file.Stat()
	return err == nil && os.SameFile(info, log)
}

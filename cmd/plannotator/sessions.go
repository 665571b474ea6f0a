package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strconv"
	"time"

	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/libs/opener"
	"plannotator/libs/reach"
	"plannotator/libs/registry"
)

func sessionsCommand() *cobra.Command {
	var open string
	var clean, asJSON bool
	cmd := &cobra.Command{
		Use:   "sessions [--open [N]]",
		Short: "List the reviews that wait, or open one again",
		Long: `List the reviews that wait for a decision.

--open shows review N (default 1) in the browser, or the home page if none waits.
Its link also pairs the browser, so that the home page lists every review.`,
		Args: cobra.MaximumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := caller.FromEnvironment(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			if len(args) == 1 && open == "" {
				return fmt.Errorf("unexpected argument %q; to open a review, pass --open %[1]s", args[0])
			}
			if clean {
				_, stale := registry.List(c.Data)
				for _, s := range stale {
					registry.Remove(c.Data, s.ID)
				}
				fmt.Fprintf(c.Stderr, "Stale sessions removed: %d\n", len(stale))
			}
			waiting := registry.Waiting(c.Data)
			switch {
			case open != "":
				return openSession(cmd, c, waiting, append(args, open)[0])
			case asJSON:
				return json.NewEncoder(cmd.OutOrStdout()).Encode(listings(waiting))
			}
			printSessions(cmd.OutOrStdout(), waiting)
			return nil
		},
	}
	cmd.Flags().StringVar(&open, "open", "", "open review `N` in the browser")
	cmd.Flags().Lookup("open").NoOptDefVal = "1"
	cmd.Flags().BoolVar(&clean, "clean", false, "forget sessions whose process has gone; their drafts stay")
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the list as JSON")
	return cmd
}

func listings(sessions []registry.Session) []registry.Listing {
	list := []registry.Listing{}
	for _, s := range sessions {
		list = append(list, s.Listing)
	}
	return list
}

func printSessions(out io.Writer, sessions []registry.Session) {
	if len(sessions) == 0 {
		fmt.Fprintln(out, "No active Plannotator sessions.")
	}
	for i, s := range sessions {
		fmt.Fprintf(out, "%d. %s  %q  %s, started %s ago", i+1, s.Mode, s.Label, s.Project, time.Since(s.StartedAt).Round(time.Second))
		if s.CallerGone {
			fmt.Fprint(out, " (its agent has gone)")
		}
		for _, line := range []string{s.ReviewID, s.Target, s.URL} {
			if line != "" {
				fmt.Fprint(out, "\n   ", oneLine(line))
			}
		}
		fmt.Fprintln(out)
	}
}

func openSession(cmd *cobra.Command, c caller.Caller, waiting []registry.Session, chosen string) (err error) {
	var url string
	switch n, _ := strconv.Atoi(chosen); {
	case n == 1 && len(waiting) == 0:
		fmt.Fprintln(c.Stderr, "No active Plannotator sessions; opening the home page.")
		url, err = homeURL(c)
	case n < 1 || n > len(waiting):
		err = errors.New("there is no session " + chosen + "; plannotator sessions lists them")
	default:
		url = waiting[n-1].URL
	}
	if err != nil {
		return err
	}
	// In the fragment, the token reaches the page's script and no server's log.
	url += "#pair=" + registry.PairingToken(c.Data)
	fmt.Fprintln(cmd.OutOrStdout(), url)
	browser, _ := cmd.Flags().GetString("browser")
	if err := opener.Browse(url, browser); err != nil {
		c.Warnf("no browser could be opened, so open that link yourself: %v", err)
	}
	return nil
}

func homeURL(c caller.Caller) (string, error) {
	where, err := reach.FromEnvironment(c.Config)
	if err != nil {
		return "", err
	}
	published, err := gatewayFor(c).Publish(registry.Publication{Reach: where})
	return where.Origin(published.Port) + "/", err
}

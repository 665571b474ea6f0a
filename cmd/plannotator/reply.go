package main

import (
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"plannotator/libs/annotation"
	"plannotator/libs/caller"
	"plannotator/libs/textfile"
	"plannotator/libs/thread"
)

func replyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "reply ID TEXT...",
		Short: "Answer one of the reviewer's comments",
		Long: `Attach an answer to the comment with this id. The reviewer sees it in the next round.

Ids are in the feedback. A TEXT of - is read from standard input.`,
		Example: `  plannotator reply k3f5qa "Kept: the audit table needs it."`,
		RunE: func(cmd *cobra.Command, args []string) error {
			if len(args) < 2 {
				return errors.New("name a comment and give the answer, as in: plannotator reply k3f5qa \"Done.\"")
			}
			c, err := caller.FromEnvironment(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			words := cmd.InOrStdin()
			if text := strings.Join(args[1:], " "); text != "-" {
				words = strings.NewReader(text)
			}
			text, err := textfile.ReadFrom(words, "the answer", annotation.MaxText)
			if err != nil {
				return err
			}
			if text = strings.TrimSpace(text); text == "" {
				return errors.New("the answer is empty")
			}
			if err := thread.Reply(c.Data, args[0], annotation.Reply{Author: c.AgentName(), Text: text, CreatedAt: time.Now().UnixMilli()}); err != nil {
				return err
			}
			_, err = fmt.Fprintln(cmd.OutOrStdout(), "The answer is attached to comment "+args[0]+".")
			return err
		},
	}
	cmd.Flags().SetInterspersed(false) // an answer may hold dashes
	return cmd
}

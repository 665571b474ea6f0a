package main

import (
	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/libs/outcome"
	"plannotator/services/review"
)

func reviewCommand() *cobra.Command {
	var config review.Config
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "review [DIRECTORY]",
		Short: "Review code changes",
		Long: `Review the changes in a git repository, or a patch, and print the feedback.

By default it shows everything since the branch left its base: committed, uncommitted
and untracked. The exit status is 0 whatever the reviewer decides; with --json,
"decision" says whether that was approved, annotated or dismissed.`,
		Example: `  plannotator review
  plannotator review --base feature/part-1
  plannotator review ../other-worktree --diff-type last-commit
  git diff v1.0 | plannotator review --patch-file -`,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := caller.FromEnvironment(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			config.Stdin = cmd.InOrStdin()
			if err := config.SetArguments(cmd.Flags()); err != nil {
				return err
			}
			subject, err := review.New(cmd.Context(), c, config)
			if err != nil {
				return err
			}
			var out output
			if asJSON {
				out.format = outcome.JSON
			}
			_, err = openReview(cmd, c, subject, out)
			return err
		},
	}
	config.AddFlags(cmd.Flags())
	cmd.Flags().BoolVar(&asJSON, "json", false, "print the decision as JSON")
	return cmd
}

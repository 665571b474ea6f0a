package main

import (
	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/services/annotate/archive"
)

func archiveCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:   "archive",
		Short: "Browse and search past plan decisions",
		Long: `Browse and search the plans that were approved or denied, with their feedback.

The page is read-only. Nothing is printed, and the command ends when you click Done.`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			c, err := caller.FromEnvironment(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			plans, err := archive.New(c, folder)
			if err == nil {
				_, err = openReview(cmd, c, plans, output{})
			}
			return err
		},
	}
	cmd.Flags().StringVar(&folder, "folder", "", "browse this `path` instead of the folder where plans are saved")
	return cmd
}

package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/libs/datadir"
	"plannotator/libs/decision"
	"plannotator/libs/outcome"
	"plannotator/libs/textfile"
	"plannotator/services/annotate/goal"
)

func goalCommand() *cobra.Command {
	var compact bool
	cmd := &cobra.Command{
		Use:   "setup-goal interview|facts BUNDLE",
		Short: "Ask a goal's questions, or have its facts accepted",
		Long: `Show the questions or facts in a JSON bundle, and print the result as JSON.

BUNDLE is a file, or - for standard input. The result's "decision" is "submitted" or "dismissed".`,
		Example: `  echo '{"questions":[{"prompt":"Who is it for?"}]}' | plannotator setup-goal interview - --json`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 || args[0] != goal.Interview && args[0] != goal.Facts {
				return errors.New("name a stage, interview or facts, and then a bundle file or - for standard input, as in: plannotator setup-goal interview bundle.json")
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			c, err := caller.FromEnvironment(cmd.ErrOrStderr())
			if err != nil {
				return err
			}
			name, text, err := readBundle(cmd, c.Dir, args[1])
			if err != nil {
				return err
			}
			form, err := goal.New(c, args[0], text)
			if err != nil {
				return fmt.Errorf("cannot use the bundle in %s: %w", name, err)
			}
			_, err = openReview(cmd, c, form, output{render: func(_ outcome.Writer, d decision.Decision) []byte { return form.Stdout(d, compact) }})
			return err
		},
	}
	cmd.Flags().BoolVar(&compact, "json", false, "print the result on one line")
	return cmd
}

func readBundle(cmd *cobra.Command, dir, path string) (name, text string, err error) {
	if path == "-" {
		text, err = textfile.ReadFrom(cmd.InOrStdin(), "standard input", textfile.MaxDocument)
		return "standard input", text, err
	}
	text, err = textfile.Read(datadir.Absolute(dir, path), textfile.MaxDocument)
	return path, text, err
}

package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/services/annotate"
)

func annotateCommand() *cobra.Command {
	var flags gateFlags
	var display displayFlags
	cmd := &cobra.Command{
		Use:   "annotate FILE... | FOLDER | URL",
		Short: "Review files, a folder, a web page or a running app",
		Long: `Review markdown, text, data, diagram and HTML files, a folder of them, a web page or
a running local app, and print the feedback. Several files get one decision.
Other words around one target are ignored.

Closing prints nothing. With --gate, approving prints "The user approved."
With --require-approval or --result-file the exit status is 0 for an approval,
1 for any other decision, and 2 if the gate itself failed.`,
		Example: `  plannotator annotate spec.md --gate --json
  plannotator annotate spec.md mock.html flow.mmd
  plannotator annotate docs/
  plannotator annotate http://localhost:5173/`,
		RunE: func(cmd *cobra.Command, args []string) error {
			err := flags.review(cmd, func(c *caller.Caller) (annotate.Target, error) { return display.resolve(*c, args) })
			// A skill's prompt is dropped if its command fails, so the agent would never read an error.
			// A program that parses the output gets the error all the same.
			if unresolved, ok := errors.AsType[annotate.Unresolved](err); ok && !flags.json && !flags.hook {
				_, err = fmt.Fprint(cmd.OutOrStdout(), unresolved.Handoff(switchesOf(cmd)))
			}
			return err
		},
	}
	flags.addTo(cmd)
	display.addTo(cmd)
	return cmd
}

// displayFlags say how an HTML file or a URL is shown.
type displayFlags struct {
	markdown, renderHTML, jina, noJina, app, static bool
}

func (f *displayFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.markdown, "markdown", false, "convert HTML to markdown instead of showing the page")
	flags.BoolVar(&f.renderHTML, "render-html", false, "show an HTML file as the page, which is the default")
	flags.BoolVar(&f.jina, "jina", false, "have Jina Reader, a third party, fetch the URL")
	flags.BoolVar(&f.noJina, "no-jina", false, "fetch the URL on this machine, which is the default")
	flags.BoolVar(&f.app, "app", false, "open a local URL as the running app, or fail")
	flags.BoolVar(&f.static, "static", false, "convert a local URL to markdown even if it is a running app")
}

func (f *displayFlags) resolve(c caller.Caller, args []string) (annotate.Target, error) {
	switch {
	case f.app && (f.static || f.markdown || f.jina):
		return annotate.Target{}, errors.New("--app shows the running app, while --static, --markdown and --jina convert it; pass only one of them")
	case f.jina && f.noJina:
		return annotate.Target{}, errors.New("--jina and --no-jina contradict each other; pass only one of them")
	}
	target, err := annotate.Resolve(c, args)
	if err == nil && f.app && target.URL == "" {
		err = errors.New("--app needs the URL of a running local app, as in: plannotator annotate http://localhost:5173/ --app")
	}
	target.Markdown, target.App, target.Static = f.markdown, f.app, f.static || f.markdown
	target.Jina = f.jina || c.Config.Jina && !f.noJina
	return target, err
}

// switchesOf returns the on/off flags that the command was given.
func switchesOf(cmd *cobra.Command) (switches []string) {
	for _, name := range []string{"gate", "markdown", "jina", "no-jina", "app", "static"} {
		if on, _ := cmd.Flags().GetBool(name); on {
			switches = append(switches, "--"+name)
		}
	}
	return switches
}

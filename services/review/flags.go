package review

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/pflag"

	"plannotator/services/review/git"
)

// AddFlags defines the flags that say what to review. After parsing, call [Config.SetArguments].
func (c *Config) AddFlags(flags *pflag.FlagSet) {
	flags.StringVar(&c.Base, "base", "", "compare with this branch, tag or commit (`ref`) instead of the default branch")
	flags.StringVar(&c.DiffType, "diff-type", "", "the comparison to open on; `type` is one of "+strings.Join(git.Types(), ", "))
	flags.StringVar(&c.PatchFile, "patch-file", "", "review the unified diff in this `file`, with no repository; - reads standard input")
	flags.BoolVar(&c.NoRemoteCheck, "no-git-remote-check", false, "never ask the remote whether the base is up to date")
	flags.Bool("git", false, "use plain git, whatever other version control is present")
	for _, name := range []string{"gitbutler", "local", "no-local"} {
		flags.Bool(name, false, "")
		_ = flags.MarkHidden(name) // it was defined just above
	}
}

// SetArguments takes the target from the parsed flags, and refuses flags that contradict one another.
func (c *Config) SetArguments(flags *pflag.FlagSet) error {
	if flags.NArg() > 1 {
		return fmt.Errorf("review takes one directory, but got %d arguments: %q; quote a path that has spaces", flags.NArg(), flags.Args())
	}
	if c.Target = flags.Arg(0); flags.NArg() == 1 && c.Target == "" {
		return errors.New("the name of the directory is empty; leave it out to review the current one")
	}
	for _, name := range []string{"base", "diff-type", "patch-file"} {
		if flags.Changed(name) && flags.Lookup(name).Value.String() == "" {
			return fmt.Errorf("--%s needs a value", name)
		}
	}
	for _, pair := range [][2]string{
		{"patch-file", "git"}, {"patch-file", "gitbutler"}, {"patch-file", "local"}, {"patch-file", "no-local"},
		{"git", "gitbutler"}, {"local", "no-local"},
	} {
		if flags.Changed(pair[0]) && flags.Changed(pair[1]) {
			return fmt.Errorf("--%s cannot be combined with --%s", pair[0], pair[1])
		}
	}
	if flags.Changed("gitbutler") {
		return errors.New("--gitbutler is not supported; leave it out to review the workspace as plain git")
	}
	return nil
}

package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"plannotator/libs/caller"
	"plannotator/libs/outcome"
	"plannotator/libs/privatefile"
	"plannotator/services/annotate"
)

// gateFlags are the output flags that annotate and annotate-last share.
type gateFlags struct {
	gate, json, hook, requireApproval bool
	resultFile                        string
}

func (f *gateFlags) addTo(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.gate, "gate", false, "offer Approve as well as feedback")
	flags.BoolVar(&f.json, "json", false, "print the decision as JSON")
	flags.BoolVar(&f.hook, "hook", false, "print a hook's answer, which blocks on feedback; implies --gate")
	flags.BoolVar(&f.requireApproval, "require-approval", false, "exit 1 unless approved; needs --gate --json")
	flags.StringVar(&f.resultFile, "result-file", "", "also publish the JSON at this new `path`; needs --gate --json")
}

// namesStrictFlag reads the raw arguments, because a gate that fails on a mistyped flag must exit 2 as well.
func namesStrictFlag(args []string) bool {
	return slices.ContainsFunc(args, func(arg string) bool {
		name, _, _ := strings.Cut(arg, "=")
		return name == "--require-approval" || name == "--result-file"
	})
}

// review checks the flags, then reviews what target returns.
func (f *gateFlags) review(cmd *cobra.Command, target func(*caller.Caller) (annotate.Target, error)) error {
	c, err := caller.FromEnvironment(cmd.ErrOrStderr())
	if err != nil {
		return err
	}
	out, err := f.output(cmd, c.Dir)
	if err != nil {
		return err
	}
	chosen, err := target(&c)
	if err != nil {
		return err
	}
	chosen.Gate = f.gate || f.hook
	subject, err := annotate.New(annotate.Config{Caller: c, Target: chosen})
	if err != nil {
		return err
	}
	d, err := openReview(cmd, c, subject, out)
	if code := outcome.ExitCode(d, f.requireApproval || out.resultFile != ""); err == nil && code != 0 {
		return exitCode(code)
	}
	return err
}

func (f *gateFlags) output(cmd *cobra.Command, dir string) (output, error) {
	wantsFile := cmd.Flags().Changed("result-file")
	strict := f.requireApproval || wantsFile
	switch {
	case strict && f.hook:
		return output{}, errors.New("--require-approval and --result-file cannot be combined with --hook")
	case strict && (!f.gate || !f.json):
		return output{}, errors.New("--require-approval and --result-file need --gate --json")
	case f.hook:
		return output{format: outcome.Hook}, nil
	case wantsFile:
		path, err := checkResultFile(dir, f.resultFile)
		return output{format: outcome.JSON, resultFile: path}, err
	case f.json:
		return output{format: outcome.JSON}, nil
	}
	return output{}, nil
}

func checkResultFile(dir, path string) (string, error) {
	if path == "" || strings.HasPrefix(path, "--") {
		return "", errors.New("--result-file needs a path")
	}
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, path)
	}
	if _, err := os.Lstat(path); err == nil {
		return "", fmt.Errorf("--result-file %s exists already; name a new file", path)
	}
	if parent, err := os.Stat(filepath.Dir(path)); err != nil || !parent.IsDir() {
		return "", fmt.Errorf("--result-file %s: the folder %s does not exist", path, filepath.Dir(path))
	}
	return path, nil
}

func publishResult(path string, result []byte) error {
	if path == "" {
		return nil
	}
	_, err := checkResultFile("", path)
	if err == nil {
		err = privatefile.Create(path, result)
	}
	if err != nil {
		return fmt.Errorf("the result was not published: %w", err)
	}
	return nil
}

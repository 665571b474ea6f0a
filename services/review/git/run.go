package git

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// An Error is a failure of git, in git's own words.
type Error struct {
	Command  string
	Stderr   string
	ExitCode int
	cause    error
}

func (e *Error) Error() string {
	return fmt.Sprintf("git %s: %s", e.Command, cmp.Or(e.Stderr, e.cause.Error()))
}

func (e *Error) Unwrap() error { return e.cause }

// answeredNo reports whether git ran well and found nothing, which it says by a quiet exit code 1.
func answeredNo(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && failure.ExitCode == 1
}

// A runner starts every git process of a review.
type runner struct {
	dir string
	env []string
}

// inheritedVariables would point git at another repository, or change what a path means.
var inheritedVariables = []string{
	"GIT_DIR", "GIT_WORK_TREE", "GIT_INDEX_FILE", "GIT_COMMON_DIR", "GIT_PREFIX",
	"GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS",
}

func newRunner(dir string) runner {
	env := slices.DeleteFunc(os.Environ(), func(entry string) bool {
		name, _, _ := strings.Cut(entry, "=")
		return slices.Contains(inheritedVariables, name)
	})
	return runner{dir, env}.with(
		"GIT_OPTIONAL_LOCKS=0", // or status would rewrite the index
		"GIT_LITERAL_PATHSPECS=1",
		"GIT_FLUSH=1",
		"GIT_TERMINAL_PROMPT=0", "GIT_ASKPASS=", "SSH_ASKPASS_REQUIRE=never", "GCM_INTERACTIVE=never",
	)
}

func (r runner) with(env ...string) runner { return runner{r.dir, slices.Concat(r.env, env)} }

func (r runner) command(ctx context.Context, args ...string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "credential.interactive=false"}, args...)...)
	cmd.Dir, cmd.Env, cmd.Stderr, cmd.WaitDelay = r.dir, r.env, &bytes.Buffer{}, time.Second
	leaveTerminal(cmd)
	return cmd
}

// failure describes why a command that has ended failed.
func failure(cmd *exec.Cmd, cause error) error {
	if errors.Is(cause, exec.ErrNotFound) {
		return errors.New("git is not installed, or not on PATH")
	}
	return &Error{cmd.Args[3], strings.Join(strings.Fields(cmd.Stderr.(*bytes.Buffer).String()), " "), cmd.ProcessState.ExitCode(), cause}
}

// feed runs git on some input and returns its output.
func (r runner) feed(ctx context.Context, input string, args ...string) (string, error) {
	cmd := r.command(ctx, args...)
	var out strings.Builder
	cmd.Stdout = &out
	if input != "" {
		cmd.Stdin = strings.NewReader(input)
	}
	if err := cmd.Run(); err != nil {
		return "", failure(cmd, cmp.Or(ctx.Err(), err))
	}
	return out.String(), nil
}

// run returns git's output without its last newline.
func (r runner) run(ctx context.Context, args ...string) (string, error) {
	out, err := r.feed(ctx, "", args...)
	return strings.TrimSuffix(out, "\n"), err
}

// ask is run for a question whose answer may be "none".
func (r runner) ask(ctx context.Context, args ...string) (string, error) {
	out, err := r.run(ctx, args...)
	if answeredNo(err) {
		return "", nil
	}
	return out, err
}

// records cuts output at each separator, dropping empty records.
func records(out string, separator rune) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == separator })
}

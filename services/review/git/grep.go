package git

import (
	"bufio"
	"context"
	"strconv"
	"strings"
	"time"

	"plannotator/services/review/source"
)

const grepTimeout = 10 * time.Second

// Grep implements [source.Workspace].
func (r *Repo) Grep(ctx context.Context, in *source.Changes, word string, limit int) ([]source.Hit, error) {
	ctx, cancel := context.WithTimeout(ctx, grepTimeout)
	defer cancel()
	where, prefix := "--untracked", ""
	if in.State.Committed {
		where, prefix = in.State.Commit, in.State.Commit+":"
	}
	cmd := runner{in.Dir, r.env}.command(ctx, "grep", "--no-color", "--no-column", "--no-recurse-submodules", "--no-textconv",
		"--line-number", "-z", "-I", "--word-regexp", "--fixed-strings", "-e", word, where, "--")
	output, err := cmd.StdoutPipe()
	if err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, failure(cmd, err)
	}
	var hits []source.Hit
	for reader := bufio.NewReader(output); len(hits) < limit; {
		path, _ := reader.ReadString(0)
		number, _ := reader.ReadString(0)
		text, err := reader.ReadString('\n')
		if err != nil {
			break
		}
		line, _ := strconv.Atoi(strings.TrimSuffix(number, "\x00"))
		hits = append(hits, source.Hit{Path: strings.TrimPrefix(strings.TrimSuffix(path, "\x00"), prefix), Line: line, Text: text})
	}
	if len(hits) == limit {
		cancel()
	}
	if err := cmd.Wait(); err != nil && len(hits) == 0 && !answeredNo(failure(cmd, err)) {
		return nil, failure(cmd, err)
	}
	return hits, nil
}

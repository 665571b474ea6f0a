// Package editor opens a file at a line in the user's code editor.
//
// Only editors with their own window are used, since a review has no terminal to lend.
package editor

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
)

// known lists the editors in the order in which they are tried, with the arguments that go to a line.
var known = []struct{ command, args string }{
	{"code", "--goto FILE:LINE"}, {"cursor", "--goto FILE:LINE"}, {"windsurf", "--goto FILE:LINE"},
	{"codium", "--goto FILE:LINE"}, {"code-insiders", "--goto FILE:LINE"},
	{"zed", "FILE:LINE"}, {"subl", "FILE:LINE"},
	{"idea", "--line LINE FILE"}, {"goland", "--line LINE FILE"}, {"pycharm", "--line LINE FILE"}, {"webstorm", "--line LINE FILE"},
	{"mate", "--line LINE FILE"}, {"kate", "--line LINE FILE"},
	{"gvim", "+LINE FILE"}, {"mvim", "+LINE FILE"}, {"emacsclient", "--no-wait +LINE FILE"},
}

// Open starts the editor that VISUAL or EDITOR names, or else the first known one on PATH, and returns
// its name. file must be absolute.
func Open(file string, line int) (string, error) {
	// Editors on Windows start through a batch file, which would read these as commands.
	if runtime.GOOS == "windows" && strings.ContainsAny(file, "&|<>^%!") {
		return "", fmt.Errorf("%s has a character that cannot be passed safely to an editor", file)
	}
	commands := slices.Concat(firstWord(os.Getenv("VISUAL")), firstWord(os.Getenv("EDITOR")))
	for _, editor := range known {
		commands = append(commands, editor.command)
	}
	for _, command := range commands {
		name := strings.TrimSuffix(filepath.Base(command), filepath.Ext(command))
		i := slices.IndexFunc(known, func(editor struct{ command, args string }) bool { return editor.command == name })
		if _, err := exec.LookPath(command); i < 0 || err != nil {
			continue
		}
		args := strings.Fields(known[i].args)
		for j, arg := range args {
			args[j] = strings.NewReplacer("FILE", file, "LINE", fmt.Sprint(line)).Replace(arg)
		}
		cmd := exec.Command(command, args...)
		if err := cmd.Start(); err != nil {
			return "", fmt.Errorf("cannot start %s: %w", name, err)
		}
		go func() { _ = cmd.Wait() }()
		return name, nil
	}
	return "", errors.New("no editor with its own window was found; put code, cursor, zed, subl or idea on PATH, or name it in VISUAL")
}

func firstWord(command string) []string {
	words := strings.Fields(command)
	return words[:min(len(words), 1)]
}

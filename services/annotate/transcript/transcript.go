// Package transcript finds what an agent last said, in the log that the agent keeps of its session.
//
// A session that the host names is the only one read. Without a name, only sessions of the
// caller's own project are considered. Logs are read from the end, so their size does not matter.
package transcript

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/mitchellh/go-ps"

	"plannotator/libs/caller"
)

// MaxMessages is how many messages [Recent] returns at most.
const MaxMessages = 25

// A Message is one answer of the agent, as the user saw it.
type Message struct {
	ID   string    `json:"messageId"` // the same on every run
	Text string    `json:"text"`      // markdown, with LF line ends; not limited in size
	Time time.Time `json:"timestamp,omitzero"`
}

// A Conversation is the end of one session.
type Conversation struct {
	Origin   string    // whose log it is; can be "copilot-cli" for a caller that looked like Claude Code
	Log      string    // the file that was read
	Messages []Message // newest first; never empty
}

// Recent returns the latest messages of the session that c runs in. The host is c.Origin:
// set it to "copilot-cli" for copilot-last. Errors are written for the user.
func Recent(c caller.Caller) (Conversation, error) {
	return search{Caller: c, ancestors: ancestorProcesses()}.run()
}

// A search is the caller and the processes above it, nearest first.
type search struct {
	caller.Caller
	ancestors []process
}

type process struct {
	pid  int
	name string
}

// A host knows where its sessions are and how its log is written.
type host struct {
	// logs returns the candidates, best first, or says why there are none.
	logs func(search) ([]string, error)
	read func(*logFile, *collector)
}

func (s search) run() (Conversation, error) {
	if s.Origin == "claude-code" && s.lockedCopilotLog() != "" {
		s.Origin = "copilot-cli"
	}
	h, known := map[string]host{
		"claude-code":  {search.claudeLogs, readClaude},
		"codex":        {search.codexLogs, readCodex},
		"copilot-cli":  {search.copilotLogs, readCopilot},
		"droid":        {search.droidLogs, readInFileOrder},
		"mistral-vibe": {search.vibeLogs, readVibe},
	}[s.Origin]
	const wayOut = "pipe the text to `plannotator last --stdin`"
	if !known {
		return Conversation{}, fmt.Errorf("the messages of %s cannot be read from a log; %s", s.AgentName(), wayOut)
	}
	logs, err := h.logs(s)
	if err == nil && len(logs) == 0 {
		err = fmt.Errorf("no session was started in %s", s.Dir)
	}
	if err != nil {
		return Conversation{}, fmt.Errorf("cannot find %s's last message: %w; run this from the agent's session, or %s", s.AgentName(), err, wayOut)
	}
	for _, path := range logs {
		messages, err := readLog(path, h.read)
		if err != nil {
			return Conversation{}, fmt.Errorf("cannot read %s's log: %w", s.AgentName(), err)
		}
		if len(messages) > 0 {
			return Conversation{Origin: s.Origin, Log: path, Messages: messages}, nil
		}
	}
	return Conversation{}, fmt.Errorf("%s has not written a message in this conversation yet (%s); ask it something first, or %s", s.AgentName(), logs[0], wayOut)
}

func ancestorProcesses() []process {
	var found []process
	for pid := os.Getppid(); pid > 0 && len(found) < 8; {
		p, err := ps.FindProcess(pid)
		if err != nil || p == nil {
			break
		}
		found, pid = append(found, process{pid, p.Executable()}), p.PPid()
	}
	return found
}

// hostHome is the folder that variable names, or else the one with this name in the user's home.
func hostHome(variable, name string) string {
	home, _ := os.UserHomeDir()
	return cmp.Or(os.Getenv(variable), filepath.Join(home, name))
}

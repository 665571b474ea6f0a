package transcript

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"plannotator/libs/textfile"
)

func copilotSessions() string {
	return filepath.Join(hostHome("COPILOT_HOME", ".copilot"), "session-state")
}

// lockedCopilotLog returns the log of the session that a Copilot process above the caller holds, or "".
func (s search) lockedCopilotLog() string {
	for _, ancestor := range s.ancestors {
		// A stale lock can name a pid that now belongs to another program.
		if !strings.HasPrefix(strings.ToLower(ancestor.name), "copilot") {
			continue
		}
		if locks := newestFirst(copilotSessions(), fmt.Sprintf("*/inuse.%d.lock", ancestor.pid)); len(locks) > 0 {
			return filepath.Join(filepath.Dir(locks[0]), "events.jsonl")
		}
	}
	return ""
}

func (s search) copilotLogs() ([]string, error) {
	if log := s.lockedCopilotLog(); log != "" {
		if len(sortNewestFirst([]string{log})) == 0 {
			return nil, fmt.Errorf("this session has no log at %s yet", log)
		}
		return []string{log}, nil
	}
	logs := newestFirst(copilotSessions(), "*/events.jsonl")
	inUse := slices.DeleteFunc(slices.Clone(logs), func(log string) bool { return len(newestFirst(filepath.Dir(log), "inuse.*.lock")) == 0 })
	return s.nearest(func(dir string) string {
		return firstOf(slices.Concat(inUse, logs), func(log string) bool { return sameDir(copilotDir(log), dir) })
	}), nil
}

func copilotDir(log string) string {
	var workspace struct{ Cwd string }
	text, _ := textfile.Read(filepath.Join(filepath.Dir(log), "workspace.yaml"), textfile.MaxDocument)
	_ = yaml.Unmarshal([]byte(text), &workspace) // a session that names no directory matches none
	return workspace.Cwd
}

func readCopilot(log *logFile, found *collector) {
	for entry := range log.entries(`"assistant.message"`) {
		data := entry.Get("data")
		bySubagent := data.Get("parentToolCallId").Str != ""
		if entry.Get("type").Str == "assistant.message" && !bySubagent && !found.add(data.Get("messageId").Str, data.Get("content").Str, entry) {
			return
		}
	}
}

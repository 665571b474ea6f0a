package transcript

import (
	"fmt"
	"os"
	"path/filepath"
)

func (s search) codexLogs() ([]string, error) {
	sessions := filepath.Join(hostHome("CODEX_HOME", ".codex"), "sessions")
	id := os.Getenv("CODEX_THREAD_ID")
	if id == "" {
		rollouts := newestFirst(sessions, "*/*/*/rollout-*.jsonl")
		return s.nearest(func(dir string) string {
			return firstOf(rollouts, func(path string) bool { started, _ := opening(path); return sameDir(started, dir) })
		}), nil
	}
	if logs := newestFirst(sessions, "*/*/*/rollout-*"+id+"*.jsonl"); isSessionID(id) && len(logs) > 0 {
		return logs, nil
	}
	return nil, fmt.Errorf("thread %s has no log in %s", id, sessions)
}

// readCodex leaves out the turn that is running this command, and turns that were rolled back.
func readCodex(log *logFile, found *collector) {
	skipRunningTurn(log)
	var rolledBack int64
	for entry := range log.entries(`"assistant"`, `_started"`, `"thread_rolled_back"`) {
		payload := entry.Get("payload")
		switch entry.Get("type").Str + " " + payload.Get("type").Str {
		case "event_msg thread_rolled_back":
			rolledBack += payload.Get("num_turns").Int()
		case "event_msg task_started", "event_msg turn_started":
			rolledBack = max(rolledBack-1, 0)
		case "response_item message":
			if rolledBack == 0 && payload.Get("role").Str == "assistant" && !found.add("", textOf(payload.Get("content"), "output_text"), entry) {
				return
			}
		}
	}
}

func skipRunningTurn(log *logFile) {
	probe := *log
	probe.floor = max(log.position-lookBack, 0) // old versions mark no turns
	for entry := range probe.entries(`"event_msg"`) {
		switch entry.Get("payload.type").Str {
		case "task_started", "turn_started":
			log.position = probe.position
			return
		case "task_complete", "turn_complete", "turn_completed", "turn_aborted":
			return
		}
	}
}

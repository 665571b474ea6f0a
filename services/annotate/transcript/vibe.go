package transcript

import (
	"cmp"
	"math"
	"path/filepath"
	"slices"

	"github.com/tidwall/gjson"
)

func (s search) vibeLogs() ([]string, error) {
	sessions := filepath.Join(hostHome("VIBE_HOME", ".vibe"), "logs", "session")
	index := readJSON(filepath.Join(sessions, ".session_index.json")).Map()
	logs := newestFirst(sessions, "*/messages.jsonl")
	indexed := func(log, key string) gjson.Result { return index[filepath.Base(filepath.Dir(log))].Get(key) }
	slices.SortStableFunc(logs, func(a, b string) int {
		// A session that the index does not know yet is newer than any it does.
		at := func(log string) int64 { return cmp.Or(indexed(log, "mtime_ns").Int(), math.MaxInt64) }
		return cmp.Compare(at(b), at(a))
	})
	return s.nearest(func(dir string) string {
		return firstOf(logs, func(log string) bool {
			started := indexed(log, "cwd").Str
			if started == "" {
				started = readJSON(filepath.Join(filepath.Dir(log), "meta.json")).Get("environment.working_directory").Str
			}
			return sameDir(started, dir)
		})
	}), nil
}

func readVibe(log *logFile, found *collector) {
	for entry := range log.entries(`"assistant"`) {
		if entry.Get("role").Str == "assistant" && !found.add(entry.Get("message_id").Str, textOf(entry.Get("content"), "text"), entry) {
			return
		}
	}
}

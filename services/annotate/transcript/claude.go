package transcript

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/tidwall/gjson"
)

// A claudeProcess is what a running Claude Code says about itself in sessions/<pid>.json.
type claudeProcess struct {
	pid, session, dir string
	startedAt         int64
}

func (s search) claudeLogs() ([]string, error) {
	home := hostHome("CLAUDE_CONFIG_DIR", ".claude")
	projects := filepath.Join(home, "projects")
	if id := os.Getenv("CLAUDE_CODE_SESSION_ID"); id != "" {
		return claudeLogByID(projects, id)
	}

	var running []claudeProcess
	for _, path := range newestFirst(filepath.Join(home, "sessions"), "*.json") {
		about := readJSON(path)
		running = append(running, claudeProcess{
			strings.TrimSuffix(filepath.Base(path), ".json"), about.Get("sessionId").Str, about.Get("cwd").Str, about.Get("startedAt").Int(),
		})
	}
	own, found := s.ownClaude(running)
	if !found {
		return s.nearest(func(dir string) string { return newestLogOf(projects, dir) }), nil
	}
	// /clear starts a new log and leaves the process's file as it was.
	newest := newestLogOf(projects, own.dir)
	if newest != "" && !slices.ContainsFunc(running, func(p claudeProcess) bool { return p.session+".jsonl" == filepath.Base(newest) }) {
		return []string{newest}, nil
	}
	return claudeLogByID(projects, own.session)
}

// ownClaude returns the process that the caller runs under, or else the latest that was started in its directory.
func (s search) ownClaude(running []claudeProcess) (claudeProcess, bool) {
	pids := []string{os.Getenv("CLAUDE_PID")}
	for _, ancestor := range s.ancestors {
		pids = append(pids, strconv.Itoa(ancestor.pid))
	}
	for _, pid := range pids {
		if i := slices.IndexFunc(running, func(p claudeProcess) bool { return p.pid == pid && p.session != "" }); i >= 0 {
			return running[i], true
		}
	}
	here := slices.DeleteFunc(slices.Clone(running), func(p claudeProcess) bool { return !sameDir(p.dir, s.Dir) })
	if len(here) == 0 {
		return claudeProcess{}, false
	}
	return slices.MaxFunc(here, func(a, b claudeProcess) int { return cmp.Compare(a.startedAt, b.startedAt) }), true
}

func claudeLogByID(projects, id string) ([]string, error) {
	folders, _ := os.ReadDir(projects)
	var logs []string
	for _, folder := range folders {
		logs = append(logs, filepath.Join(projects, folder.Name(), id+".jsonl")) // a glob would list every project's logs
	}
	if logs = sortNewestFirst(logs); len(logs) == 0 || !isSessionID(id) {
		return nil, fmt.Errorf("session %s has no log in %s yet", id, projects)
	}
	return logs[:1], nil
}

// readClaude follows the entries' parents from the last one, which leaves out what was rewound.
// Where the chain breaks, it goes on in file order.
func readClaude(log *logFile, found *collector) {
	wanted, lastLink := "", log.position
	for line := range log.backwards() {
		if !bytes.Contains(line, []byte(cmp.Or(wanted, `"uuid"`))) {
			continue
		}
		entry, ok := parse(line)
		if id := entry.Get("uuid").Str; !ok || id == "" || wanted != "" && id != wanted || wanted == "" && entry.Get("isSidechain").Bool() {
			continue
		}
		if !addRendered(entry, found) {
			return
		}
		parent := entry.Get("parentUuid")
		lastLink = log.position
		if wanted = parent.Str; wanted != "" {
			continue
		}
		if wanted = entry.Get("logicalParentUuid").Str; wanted != "" { // across /compact
			continue
		}
		if compacted := entry.Get("type").Str == "system" || entry.Get("isCompactSummary").Bool(); parent.Exists() && !compacted {
			return // the conversation begins here
		}
		break
	}
	log.position = lastLink
	readInFileOrder(log, found)
}

func readInFileOrder(log *logFile, found *collector) {
	for entry := range log.entries(`"assistant"`) {
		if !entry.Get("isSidechain").Bool() && !addRendered(entry, found) {
			return
		}
	}
}

// addRendered collects the entry if it is assistant text that the user saw, and reports whether to go on.
func addRendered(entry gjson.Result, found *collector) bool {
	kind, message := entry.Get("type").Str, entry.Get("message")
	if kind != "assistant" && message.Get("role").Str != "assistant" ||
		slices.Contains([]string{"progress", "system", "file-history-snapshot", "queue-operation"}, kind) {
		return true
	}
	for _, holder := range []gjson.Result{entry, message} {
		if slices.Contains([]string{"llm_only", "assistant_only", "hidden"}, holder.Get("visibility").Str) {
			return true
		}
	}
	text := textOf(message.Get("content"), "text")
	if message.Get("model").Str == "<synthetic>" && text == "No response requested." {
		return true
	}
	return found.add(cmp.Or(message.Get("id").Str, entry.Get("id").Str, entry.Get("uuid").Str), text, entry)
}

// Droid writes Claude Code's entries, without the chain.
func (s search) droidLogs() ([]string, error) {
	sessions := filepath.Join(hostHome("FACTORY_CONFIG_DIR", ".factory"), "sessions")
	return s.nearest(func(dir string) string { return newestLogOf(sessions, dir) }), nil
}

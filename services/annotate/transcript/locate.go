package transcript

import (
	"bufio"
	"cmp"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode/utf16"

	"github.com/tidwall/gjson"

	"plannotator/libs/textfile"
)

// projectDirs returns the caller's directory and those above it, as far as its repository reaches.
// Sessions that were started anywhere else belong to another project.
func (s search) projectDirs() []string {
	dirs := []string{s.Dir}
	dir, err := filepath.EvalSymlinks(s.Dir)
	for ; err == nil && strings.HasPrefix(dir, s.Project.Root) && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		dirs = append(dirs, dir)
	}
	return slices.Compact(dirs)
}

// nearest returns the first log that find has for one of the project's directories, if any.
func (s search) nearest(find func(dir string) string) []string {
	for _, dir := range s.projectDirs() {
		if log := find(dir); log != "" {
			return []string{log}
		}
	}
	return nil
}

// newestFirst returns the files that match pattern under root, which may itself hold any character.
func newestFirst(root, pattern string) []string {
	matches, _ := fs.Glob(os.DirFS(root), pattern)
	for i, match := range matches {
		matches[i] = filepath.Join(root, match)
	}
	return sortNewestFirst(matches)
}

// sortNewestFirst also drops what is not a file.
func sortNewestFirst(paths []string) []string {
	modified := map[string]time.Time{}
	paths = slices.DeleteFunc(paths, func(path string) bool {
		info, err := os.Stat(path)
		if err == nil {
			modified[path] = info.ModTime()
		}
		return err != nil || !info.Mode().IsRegular()
	})
	slices.SortFunc(paths, func(a, b string) int { return cmp.Or(modified[b].Compare(modified[a]), cmp.Compare(b, a)) })
	return paths
}

// firstOf returns the first path that is wanted, or "".
func firstOf(paths []string, wanted func(path string) bool) string {
	if i := slices.IndexFunc(paths, wanted); i >= 0 {
		return paths[i]
	}
	return ""
}

// isSessionID keeps a value from the environment from acting as a path or a pattern.
func isSessionID(id string) bool { return id != "" && !strings.ContainsAny(id, `/\*?[`) }

// newestLogOf returns the latest conversation that was started in dir, where root has a folder for each directory.
func newestLogOf(root, dir string) string {
	folders, _ := os.ReadDir(root)
	for _, sameName := range []func(a, b string) bool{func(a, b string) bool { return a == b }, strings.EqualFold} {
		for _, folder := range folders {
			if !sameName(slug(folder.Name()), slug(dir)) {
				continue
			}
			log := firstOf(newestFirst(filepath.Join(root, folder.Name()), "*.jsonl"), func(path string) bool {
				// Different directories can share a slug, and some files hold only bookkeeping.
				started, spoken := opening(path)
				return spoken && (started == "" || sameDir(started, dir)) && !strings.HasPrefix(filepath.Base(path), "agent-")
			})
			if log != "" {
				return log
			}
		}
	}
	return ""
}

// slug is a directory as a folder name. The hosts replace UTF-16 units.
func slug(dir string) string {
	var name []byte
	for _, unit := range utf16.Encode([]rune(dir)) {
		if kept := 'a' <= unit && unit <= 'z' || 'A' <= unit && unit <= 'Z' || '0' <= unit && unit <= '9'; !kept {
			unit = '-'
		}
		name = append(name, byte(unit))
	}
	return string(name)
}

// opening reads from the start of a log where its session was started, and whether it holds a conversation.
func opening(path string) (dir string, spoken bool) {
	file, err := os.Open(path)
	if err != nil {
		return "", true // reading it will name the cause
	}
	defer file.Close()
	start := &io.LimitedReader{R: file, N: 1 << 20}
	lines := bufio.NewReader(start)
	for err == nil && dir == "" {
		var line []byte
		line, err = lines.ReadBytes('\n')
		entry, _ := parse(line)
		dir = cmp.Or(entry.Get("cwd").Str, entry.Get("payload.cwd").Str)
		spoken = spoken || entry.Get("message").Exists()
	}
	return dir, spoken || dir != "" || start.N == 0
}

func sameDir(a, b string) bool {
	first, errFirst := os.Stat(a)
	second, errSecond := os.Stat(b)
	return a == b || errFirst == nil && errSecond == nil && os.SameFile(first, second)
}

// readJSON returns nothing for a file that cannot be read.
func readJSON(path string) gjson.Result {
	text, _ := textfile.Read(path, 64<<20)
	return gjson.Parse(text)
}

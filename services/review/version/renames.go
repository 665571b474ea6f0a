package version

import (
	"slices"
	"strings"

	"plannotator/libs/diff"
)

// maxRenamePairs bounds the search, which compares every deleted file with every added one.
const maxRenamePairs = 2500

// pairRenames joins a deleted and an added file that share more than half of their lines.
func pairRenames(entries []diff.Entry) []diff.Entry {
	var deleted, added []int
	for i, e := range entries {
		switch e.Status() {
		case diff.Deleted:
			deleted = append(deleted, i)
		case diff.Added:
			added = append(added, i)
		}
	}
	if pairs := len(deleted) * len(added); pairs == 0 || pairs > maxRenamePairs {
		return entries
	}
	addedLines := map[int]map[string]bool{}
	for _, i := range added {
		addedLines[i] = lineSet(entries[i].New)
	}
	for _, from := range deleted {
		lines, best, bestShare := lineSet(entries[from].Old), -1, 0.5
		for _, to := range added {
			if share := shared(lines, addedLines[to]); share > bestShare {
				best, bestShare = to, share
			}
		}
		if best >= 0 {
			entries[best].OldPath, entries[best].Old = entries[from].Path, entries[from].Old
			entries[from] = diff.Entry{}
			delete(addedLines, best)
		}
	}
	return slices.DeleteFunc(entries, func(e diff.Entry) bool { return e.Path == "" })
}

func lineSet(blob diff.Blob) map[string]bool {
	content, err := blob.Content()
	if err == nil && content.Kind != diff.Plain {
		return map[string]bool{content.Hash: true}
	}
	lines := map[string]bool{}
	for line := range strings.Lines(content.Data) {
		lines[strings.TrimSpace(line)] = true
	}
	delete(lines, "")
	return lines
}

func shared(a, b map[string]bool) float64 {
	common := 0
	for line := range a {
		if b[line] {
			common++
		}
	}
	return float64(common) / float64(max(len(a), len(b), 1))
}

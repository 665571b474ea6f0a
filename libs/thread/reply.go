package thread

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"plannotator/libs/annotation"
	"plannotator/libs/datadir"
)

// Reply attaches the agent's answer to the sent comment with this short id.
func Reply(data datadir.Dir, shortID string, reply annotation.Reply) error {
	shortID = strings.ToLower(strings.Trim(shortID, "`#[]<> "))
	named := func(a annotation.Annotation) bool { return a.ShortID() == shortID }
	unknown := fmt.Errorf("no open review has a comment with the id %q; ids are in the feedback, and an approval ends them", shortID)
	for _, key := range newestFirst(data) {
		store := Open(data, key)
		if store.Thread().findSent(named) == nil {
			continue
		}
		err := store.Update(func(t *Thread) error {
			comment := t.findSent(named)
			if comment == nil {
				return unknown
			}
			comment.Replies = append(slices.Clone(comment.Replies), reply)
			return nil
		})
		if err != nil {
			return err
		}
		return store.Failure()
	}
	return unknown
}

func newestFirst(data datadir.Dir) []string {
	entries, _ := os.ReadDir(data.Join("drafts"))
	var keys []string
	changed := map[string]time.Time{}
	for _, entry := range entries {
		if info, err := os.Stat(data.Join("drafts", entry.Name(), threadFile)); err == nil {
			keys, changed[entry.Name()] = append(keys, entry.Name()), info.ModTime()
		}
	}
	slices.SortFunc(keys, func(a, b string) int { return changed[b].Compare(changed[a]) })
	return keys
}

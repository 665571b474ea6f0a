package store

import (
	"cmp"
	"slices"
	"sync"

	"github.com/sourcegraph/conc/iter"

	"plannotator/libs/textfile"
	"plannotator/services/inbox/search"
)

// A Hit is a message, sent file or decision that holds every word of a query.
type Hit struct {
	Kind    string     `json:"kind"` // "message", "file" or "decision"
	ID      string     `json:"id"`
	Thread  string     `json:"thread_id,omitempty"`
	Project ProjectRef `json:"project"`
	Title   string     `json:"title"`
	At      string     `json:"at"`
	// Excerpt is the text before the match, the match, and the text after it.
	Excerpt [3]string `json:"excerpt"`

	text string
}

func newestHitFirst(a, b Hit) int { return cmp.Or(cmp.Compare(b.At, a.At), cmp.Compare(b.ID, a.ID)) }

// Search returns the newest hits in one project or, with "", in all. A thread gives at most one message.
func (s *Store) Search(words, projectID string, limit int) []Hit {
	query := search.Parse(words)
	s.mu.RLock()
	defer s.mu.RUnlock()
	var projects []*project
	for _, p := range s.projects {
		if !query.Empty() && (projectID == "" || p.ID == projectID) {
			projects = append(projects, p)
		}
	}
	hits := append([]Hit{}, slices.Concat(iter.Map(projects, func(p **project) []Hit { return s.searchProject(*p, query, limit) })...)...)
	slices.SortFunc(hits, newestHitFirst)
	hits = hits[:min(limit, len(hits))]
	for i := range hits {
		hits[i].Excerpt = query.Excerpt(hits[i].text)
	}
	return hits
}

func (s *Store) searchProject(p *project, query search.Query, limit int) (hits []Hit) {
	oldest := "" // once there are enough hits, nothing before this can be among the newest
	add := func(hit Hit) {
		hit.Project = p.ref()
		if hits = append(hits, hit); len(hits) >= 2*limit {
			slices.SortFunc(hits, newestHitFirst)
			hits, oldest = hits[:limit], hits[limit-1].At
		}
	}
	for _, id := range p.decisions {
		if d := s.decisions[id]; query.Matches(d.Text, string(d.Reason)) {
			add(Hit{Kind: "decision", ID: d.ID, Title: d.Text, At: d.CreatedAt, text: d.Text + " " + string(d.Reason)})
		}
	}
	for _, t := range slices.Backward(p.threads) {
		found := false
		for _, m := range slices.Backward(t.messages) {
			if oldest != "" && m.CreatedAt < oldest {
				break
			}
			if !found && query.Matches(m.Body, string(m.Subject), string(m.ThreadName)) {
				found = true
				add(Hit{Kind: "message", ID: m.ID, Thread: t.id, Title: string(t.root().Subject), At: m.CreatedAt, text: m.Body})
			}
			for _, a := range m.Attachments {
				if text := s.texts.get(a.SentSHA256, s.journal.BlobPath); query.Matches(text, a.Name) {
					add(Hit{Kind: "file", ID: a.ID, Thread: t.id, Title: a.Name, At: m.CreatedAt, text: text})
				}
			}
		}
	}
	return hits
}

// A textCache keeps sent files in memory for searching, until it is full. The rest are read each time.
type textCache struct {
	mu    sync.Mutex
	texts map[string]string
	bytes int
}

const textCacheBytes = 32 << 20

// get returns "" for a file that the viewer could not show either.
func (c *textCache) get(hash string, path func(hash string) string) string {
	c.mu.Lock()
	text, known := c.texts[hash]
	c.mu.Unlock()
	if known {
		return text
	}
	text, _ = textfile.Read(path(hash), textfile.MaxDocument)
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.texts == nil {
		c.texts = map[string]string{}
	}
	if c.bytes+len(text) <= textCacheBytes {
		c.texts[hash], c.bytes = text, c.bytes+len(text)
	}
	return text
}

func (c *textCache) forget(hashes map[string]bool) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for hash := range hashes {
		c.bytes -= len(c.texts[hash])
		delete(c.texts, hash)
	}
}

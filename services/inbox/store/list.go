package store

import (
	"cmp"
	"slices"
	"strings"

	"plannotator/services/inbox/record"
)

// A List is the window's first screen.
type List struct {
	Cursor   int64          `json:"cursor"`
	Projects []ProjectCount `json:"projects"`
	Sections []Section      `json:"sections"`
	// Newest is the latest thread in which an agent wrote last, in any project.
	Newest *Row `json:"newest"`
	// Asking is the latest such thread with an open question.
	Asking *Row `json:"asking"`
}

// A ProjectCount is a project with the number of its threads, and of those that want the person.
type ProjectCount struct {
	ProjectRef
	Threads int `json:"threads"`
	Unread  int `json:"unread"`
}

// A Section is the first rows of one part of the list.
type Section struct {
	ID      string `json:"id"`
	Label   string `json:"label"`
	Threads []*Row `json:"threads"`
	Total   int    `json:"total"`

	order func(a, b *Row) int
}

func newestFirst(a, b *Row) int {
	if order := strings.Compare(b.LastAt, a.LastAt); order != 0 {
		return order
	}
	return strings.Compare(a.ThreadID, b.ThreadID)
}

func longestWaitFirst(a, b *Row) int {
	if order := cmp.Compare(a.WaitingSince, b.WaitingSince); order != 0 {
		return order
	}
	return strings.Compare(a.ThreadID, b.ThreadID)
}

func mostHeldFirst(a, b *Row) int {
	return cmp.Or(len(b.Questions.HoldsUp)-len(a.Questions.HoldsUp), longestWaitFirst(a, b))
}

// List returns up to limit rows of each section, for one project or, with "", for all.
func (s *Store) List(projectID string, limit int) List {
	s.mu.RLock()
	defer s.mu.RUnlock()
	list := List{Cursor: s.journal.Seq(), Projects: []ProjectCount{}, Sections: []Section{
		{ID: "stopped", Label: "Stopped on you", order: longestWaitFirst},
		{ID: "holding", Label: "Holding up work", order: mostHeldFirst},
		{ID: "waiting", Label: "Waiting on you", order: longestWaitFirst},
		{ID: "sent", Label: "Sent", order: newestFirst},
		{ID: "new", Label: "New since you looked", order: newestFirst},
		{ID: "quiet", Label: "Quiet", order: newestFirst},
	}}
	for _, p := range s.projects {
		count := ProjectCount{ProjectRef: p.ref(), Threads: len(p.threads)}
		for _, t := range slices.Backward(p.threads) {
			if t.row.Unread {
				count.Unread++
			}
			list.noteArrival(t.row)
			if projectID == "" || p.ID == projectID {
				at := slices.IndexFunc(list.Sections, func(section Section) bool { return section.ID == t.row.Section })
				list.Sections[at].add(t.row, limit)
			}
		}
		list.Projects = append(list.Projects, count)
	}
	for i := range list.Sections {
		list.Sections[i].trim(limit)
	}
	slices.SortFunc(list.Projects, func(a, b ProjectCount) int { return cmp.Or(cmp.Compare(a.Name, b.Name), cmp.Compare(a.Root, b.Root)) })
	return list
}

func (l *List) noteArrival(row *Row) {
	if row.LastAuthor != record.ByAgent {
		return
	}
	if l.Newest == nil || row.LastAt > l.Newest.LastAt {
		l.Newest = row
	}
	if row.Questions.Open > 0 && (l.Asking == nil || row.LastAt > l.Asking.LastAt) {
		l.Asking = row
	}
}

// add keeps only rows that can be among the first limit, so that a long section is never sorted whole.
func (s *Section) add(row *Row, limit int) {
	wasTrimmed := s.Total > len(s.Threads)
	if s.Total++; wasTrimmed && s.order(row, s.Threads[limit-1]) > 0 {
		return
	}
	if s.Threads = append(s.Threads, row); len(s.Threads)/2 > limit {
		s.trim(limit)
	}
}

func (s *Section) trim(limit int) {
	slices.SortFunc(s.Threads, s.order)
	s.Threads = append([]*Row{}, s.Threads[:min(limit, len(s.Threads))]...)
}

// Waiting counts the threads with a question for the person.
func (s *Store) Waiting() (count int) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	for _, t := range s.threads {
		if t.row.WaitingOnPerson {
			count++
		}
	}
	return count
}

// Threads returns a project's threads, newest activity first: all, or those that a session wrote in.
func (s *Store) Threads(projectID string, session record.Optional, withResolved bool) []*Row {
	s.mu.RLock()
	defer s.mu.RUnlock()
	rows := []*Row{}
	if p := s.projects[projectID]; p != nil {
		for _, t := range p.threads {
			if (session == "" || slices.Contains(s.bySession[session], t)) && (withResolved || !t.resolved()) {
				rows = append(rows, t.row)
			}
		}
	}
	slices.SortFunc(rows, newestFirst)
	return rows
}

// Since returns the latest version of every record written after cursor, oldest first, and the cursor after them.
func (s *Store) Since(cursor int64) (records []record.Record, now int64) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	add := func(r record.Record) {
		if r.Position().Seq > cursor {
			records = append(records, r)
		}
	}
	for _, p := range s.projects {
		add(p.Project)
	}
	for _, d := range s.decisions {
		add(d)
	}
	for _, t := range s.threads {
		if t.seq <= cursor {
			continue
		}
		for _, m := range t.messages {
			add(m)
		}
		for _, q := range t.questions {
			add(q)
		}
		for _, id := range t.annotations {
			add(s.annotations[id])
		}
	}
	slices.SortFunc(records, func(a, b record.Record) int { return cmp.Compare(a.Position().Seq, b.Position().Seq) })
	return records, s.journal.Seq()
}

package store

import (
	"bytes"
	"encoding/json"
	"os"

	"plannotator/libs/config"
	"plannotator/services/inbox/record"
)

// A File is an attachment with its surroundings.
type File struct {
	record.Attachment
	ProjectID, ThreadID, MessageID string
	blob                           string
}

func (s *Store) markdownExtensions() []string {
	if settings, err := config.Load(s.data); err == nil {
		return settings.MarkdownExtensions
	}
	return nil
}

// File returns the attachment with this id.
func (s *Store) File(id string) (File, error) {
	s.mu.RLock()
	defer s.mu.RUnlock()
	return s.file(id)
}

func (s *Store) file(id string) (File, error) {
	if t := s.threadOf[id]; t != nil {
		for _, m := range t.messages {
			for _, a := range m.Attachments {
				if a.ID == id {
					return File{a, t.project.ID, t.id, m.ID, s.journal.BlobPath(a.SentSHA256)}, nil
				}
			}
		}
	}
	return File{}, notFound("attachment", id)
}

// Annotations returns a thread's annotations, sent or not, but none that was removed.
func (s *Store) Annotations(threadID string) []*record.Annotation {
	s.mu.RLock()
	defer s.mu.RUnlock()
	annotations := []*record.Annotation{}
	if t := s.threads[threadID]; t != nil {
		for _, id := range t.annotations {
			if a := s.annotations[id]; a.RemovedAt == "" {
				annotations = append(annotations, a)
			}
		}
	}
	return annotations
}

func errClosed() error {
	return Refuse("annotation_closed", "this annotation has been sent or removed")
}

// Annotate saves the viewer's object under the id in it. version is "current", "sent" or the sent hash.
func (s *Store) Annotate(attachmentID, version string, object json.RawMessage) (*record.Annotation, error) {
	var named struct{ ID string }
	if json.Unmarshal(object, &named) != nil || named.ID == "" {
		return nil, Invalid("an annotation is an object with an id")
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	file, err := s.file(attachmentID)
	if err != nil {
		return nil, err
	}
	if version == "sent" {
		version = file.SentSHA256
	}
	if version != record.CurrentVersion && version != file.SentSHA256 {
		return nil, Invalid(`version must be "current" or the hash of the file as it was sent`)
	}
	a := record.Annotation{
		ID: named.ID, ProjectID: file.ProjectID, ThreadID: file.ThreadID, MessageID: file.MessageID,
		AttachmentID: file.ID, Path: file.Path, Version: version, CreatedAt: record.Now(),
	}
	switch old := s.annotations[a.ID]; {
	case old == nil:
	case old.SentReplyID != "" || old.AttachmentID != file.ID:
		return nil, errClosed()
	case old.Pending() && bytes.Equal(old.Annotation, object):
		return old, nil
	default:
		a = *old
	}
	a.Annotation, a.UpdatedAt, a.RemovedAt = object, record.Now(), ""
	return &a, s.commit(s.projects[file.ProjectID], &a)
}

// RemoveAnnotation takes back an annotation that has not been sent. It can be repeated.
func (s *Store) RemoveAnnotation(id string) (*record.Annotation, error) {
	s.mu.Lock()
	defer s.mu.Unlock()
	switch a := s.annotations[id]; {
	case a == nil:
		return nil, notFound("annotation", id)
	case a.SentReplyID != "":
		return nil, errClosed()
	case a.RemovedAt != "":
		return a, nil
	default:
		removed := *a
		removed.RemovedAt = record.Optional(record.Now())
		return &removed, s.commit(s.threads[a.ThreadID].project, &removed)
	}
}

func (s *Store) sentWith(t *thread, reply *record.Message, ids []string) ([]record.Record, error) {
	var records []record.Record
	for _, id := range ids {
		switch a := s.annotations[id]; {
		case a == nil || a.ThreadID != t.id:
			return nil, notFound("annotation", id)
		case !a.Pending():
			return nil, errClosed()
		default:
			sent := *a
			sent.SentReplyID = record.Optional(reply.ID)
			records = append(records, &sent)
		}
	}
	return records, nil
}

// OpenSent opens the file as it was sent.
func (f File) OpenSent() (*os.File, error) {
	blob, err := os.Open(f.blob)
	if err != nil {
		return nil, Refuse("attachment_missing", "the sent version of %s is no longer stored", f.Name)
	}
	return blob, nil
}

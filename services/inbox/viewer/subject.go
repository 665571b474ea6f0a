package viewer

import (
	"context"
	"errors"
	"path/filepath"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/caller"
	"plannotator/libs/decision"
	"plannotator/libs/document"
	"plannotator/libs/framed"
	"plannotator/libs/session"
	"plannotator/libs/textfile"
	"plannotator/services/inbox/attachment"
	"plannotator/services/inbox/record"
	"plannotator/services/inbox/store"
)

// A subject is one version of an attached file.
type subject struct {
	*document.Set
	frames *framed.Frames
	info   session.Info
}

func newSubject(c caller.Caller, file store.File, version string) (session.Subject, error) {
	source := document.Source{Name: file.Path, Dir: filepath.Dir(file.Path), Note: "File: " + file.Path}
	heading := "File"
	readCurrent := func(path string) (string, error) {
		if !attachment.InPlace(file.Attachment) {
			return "", errors.New("the file's name now leads somewhere else")
		}
		return textfile.Read(path, textfile.MaxDocument)
	}
	// Comments on a file that can no longer be read must still be sent, so the sent version stands in for it.
	if _, err := readCurrent(file.Path); err == nil && version == record.CurrentVersion {
		source.File, source.Convert = file.Path, readCurrent
	} else {
		if source.Text, err = readSent(file); err != nil {
			return nil, err
		}
		heading, source.Note = "As sent", source.Note+" (as you sent it)"
	}
	frames := framed.New(framed.Config{Caller: c})
	set, err := document.New(document.Config{
		Noun: "file", Documents: []document.Source{source}, Embed: frames.Embed,
		Roots: document.Roots{c.Project.Root}, Formats: document.Formats{Markdown: c.Config.MarkdownExtensions},
	})
	return subject{set, frames, session.Info{
		Service: "annotate", Mode: "annotate", Surface: decision.File, Identity: "inbox " + file.ID + " " + version,
		Heading: heading, Label: file.Name, Target: file.Path,
	}}, err
}

func readSent(file store.File) (string, error) {
	blob, err := file.OpenSent()
	if err != nil {
		return "", err
	}
	defer blob.Close()
	return textfile.ReadFrom(blob, file.Name, textfile.MaxDocument)
}

func (s subject) Info() session.Info { return s.info }

func (s subject) Start(ctx context.Context, hosted *session.Session, api fiber.Router) {
	s.Set.Start(ctx, hosted, api)
	s.frames.Start(ctx, hosted, api, s.Set)
}

// Decided is never called, as the thread's Send takes the place of a decision.
func (subject) Decided(decision.Decision, []byte) map[string]any { return nil }

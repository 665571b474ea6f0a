package window

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/web"
	"plannotator/services/inbox/attachment"
	"plannotator/services/inbox/record"
	"plannotator/services/inbox/store"
)

type fileView struct {
	record.Attachment
	State string `json:"state"`
	// Annotations and SentAnnotations count what waits for Send, on the file as it is and as it was sent.
	Annotations     int `json:"annotations"`
	SentAnnotations int `json:"sent_annotations"`
}

func fileViews(attachments []record.Attachment, annotations []*record.Annotation) []fileView {
	views := []fileView{}
	for _, a := range attachments {
		view := fileView{Attachment: a, State: attachment.State(a)}
		for _, made := range annotations {
			switch {
			case made.AttachmentID != a.ID || !made.Pending():
			case made.Version == record.CurrentVersion:
				view.Annotations++
			default:
				view.SentAnnotations++
			}
		}
		views = append(views, view)
	}
	return views
}

func (w *Window) fileRoutes(api fiber.Router) {
	api.Get("/threads/:id/attachments", w.aboutThread(func(_ *fiber.Ctx, t store.Thread) any {
		annotations, files := w.Store.Annotations(t.ID), []fileView{}
		for _, m := range t.Messages {
			files = append(files, fileViews(m.Attachments, annotations)...)
		}
		return fiber.Map{"attachments": files, "annotations": annotations}
	}))
	api.Get("/attachments/:id", w.serveRaw)
	api.Get("/attachments/:id/view", func(c *fiber.Ctx) error {
		file, version, err := w.versionOf(c)
		if err != nil {
			return err
		}
		path, err := w.viewers.Open(file, version)
		if err != nil {
			return err
		}
		return c.JSON(fiber.Map{"url": path, "version": version})
	})
	api.Post("/annotations", post(func(_ string, body struct {
		AttachmentID string `json:"attachment_id"`
		Version      string
		Annotation   json.RawMessage
	}) (fiber.Map, error) {
		saved, err := w.viewers.Add(body.AttachmentID, body.Version, body.Annotation)
		return fiber.Map{"annotation": saved}, err
	}))
	api.Post("/annotations/:id/remove", post(func(id string, _ noBody) (fiber.Map, error) { return nil, w.viewers.Remove(id) }))
}

func (w *Window) versionOf(c *fiber.Ctx) (file store.File, version string, err error) {
	switch file, err = w.Store.File(c.Params("id")); {
	case err != nil:
		return file, "", err
	case c.Query("version") == "sent":
		return file, file.SentSHA256, nil
	case !attachment.InPlace(file.Attachment):
		return file, "", store.Refuse("attachment_missing", "%s is no longer where it was; open the version that was sent", file.Name)
	}
	return file, record.CurrentVersion, nil
}

func (w *Window) serveRaw(c *fiber.Ctx) error {
	file, version, err := w.versionOf(c)
	var content *os.File
	if err == nil && version == record.CurrentVersion {
		content, err = os.Open(file.Path)
	} else if err == nil {
		content, err = file.OpenSent()
	}
	if err != nil {
		return err
	}
	c.Set(fiber.HeaderContentSecurityPolicy, "sandbox")
	return c.Type("txt", "utf-8").SendStream(content)
}

// An img element cannot send the secret, so the address of each picture that a message names is signed with it.
func (w *Window) sign(messageID, src string) string {
	mac := hmac.New(sha256.New, []byte(w.key))
	mac.Write([]byte(messageID + "\n" + src))
	return hex.EncodeToString(mac.Sum(nil))
}

func (w *Window) pictureURL(messageID, src string) string {
	return Prefix + "/pictures/" + url.PathEscape(messageID) + "/" + w.sign(messageID, src) + "?" + url.Values{"src": {src}}.Encode()
}

func (w *Window) servePicture(c *fiber.Ctx) error {
	m, project, err := w.Store.Message(c.Params("id"))
	if err != nil || !web.SameSecret(c.Params("signature"), w.sign(m.ID, c.Query("src"))) {
		return fiber.ErrNotFound
	}
	path, _ := filepath.EvalSymlinks(attachment.Named(filepath.Join(project.Root, m.Folder), c.Query("src")))
	relative, _ := filepath.Rel(project.Root, path)
	extension := strings.ToLower(filepath.Ext(path))
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() || !slices.Contains([]string{".png", ".jpg", ".jpeg", ".gif", ".webp", ".avif", ".svg"}, extension) {
		return fiber.ErrNotFound
	}
	picture, err := os.OpenInRoot(project.Root, relative)
	if err != nil {
		return fiber.ErrNotFound
	}
	c.Set(fiber.HeaderContentSecurityPolicy, "sandbox; default-src 'none'; style-src 'unsafe-inline'")
	return c.Type(extension).SendStream(picture)
}

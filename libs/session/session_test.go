package session

import (
	"context"
	"encoding/json"
	"io"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/annotation"
	"plannotator/libs/caller"
	"plannotator/libs/config"
	"plannotator/libs/datadir"
	"plannotator/libs/registry"
	"plannotator/libs/thread"
)

// note is a subject that takes comments on the whole.
type note struct {
	NoComments
	revision string
}

func (note) Info() Info                                    { return Info{Identity: "note", CanApprove: true} }
func (note) Start(context.Context, *Session, fiber.Router) {}
func (note) Screen() (Screen, error)                       { return Screen{}, nil }
func (n note) Revision() string                            { return n.revision }

func (note) External(posted map[string]any, _ thread.Texts) (annotation.Annotation, error) {
	return annotation.Annotation{Kind: annotation.Comment, Text: posted["text"].(string)}, nil
}

func (note) Result(map[string]string) (string, error) { return "feedback", nil }

func open(ctx context.Context, data datadir.Dir, revision string) *Session {
	record := registry.NewSession()
	record.Reach.Wide = true // a test connection has no loopback address
	return New(ctx, Config{
		Caller:  caller.Caller{Data: data, Config: &config.Config{}, Stderr: io.Discard},
		Subject: note{revision: revision}, Record: record, CloseGrace: time.Hour,
	})
}

func request(t *testing.T, s *Session, method, route, body string) (status int, answer map[string]any) {
	t.Helper()
	sent := httptest.NewRequest(method, s.Path()+"/api/"+route, strings.NewReader(body))
	sent.Host = "localhost"
	response, err := s.app.Test(sent, -1)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	_ = json.NewDecoder(response.Body).Decode(&answer)
	return response.StatusCode, answer
}

func TestAQueuedChangeToASentCommentIsKeptUnlessItSaysTheSame(t *testing.T) {
	const answer = `{"kind":"answer","answer":{"v":1,"key":"q-1","kind":"text","text":"%s"}}`
	for _, form := range []string{
		`{"kind":"comment","text":"%s"}`, `{"kind":"replacement","replacement":"%s"}`, `{"kind":"label","label":"%s"}`,
		`{"kind":"edit","edit":{"from":"a","to":"%s"}}`, answer,
	} {
		s := open(t.Context(), datadir.Dir(t.TempDir()), "one")
		put := func(words string) int {
			request(t, s, "PUT", "annotations/a", strings.Replace(form, "%s", words, 1))
			return len(s.Thread().Draft)
		}
		put("half")
		if err := s.MarkSent(func(string) bool { return true }); err != nil {
			t.Fatal(err)
		}
		if same, longer := put("half"), put("half and the rest"); same != 0 || longer != 1 {
			t.Errorf("%s: %d drafts after the same words and %d after more, want 0 and 1", form, same, longer)
		}
	}
}

func TestAToolCannotTakeAwayWhatTheReviewerWroteInItsComment(t *testing.T) {
	s := open(t.Context(), datadir.Dir(t.TempDir()), "one")
	request(t, s, "POST", "external-annotations", `{"annotations":[{"source":"lint","text":"one"},{"source":"lint","text":"two"}]}`)
	edited, opened := s.Thread().Draft[0], s.Thread().Draft[1]
	edited.Text, opened.Unfinished = "mine", true
	for _, a := range []annotation.Annotation{edited, opened} {
		body, _ := json.Marshal(a)
		request(t, s, "PUT", "annotations/"+a.ID, string(body))
	}
	request(t, s, "PATCH", "external-annotations?id="+edited.ID, `{"text":"the tool's"}`)
	request(t, s, "DELETE", "external-annotations?source=lint", "")
	if draft := s.Thread().Draft; len(draft) != 1 || draft[0].Text != "mine" || draft[0].Source != "" {
		t.Errorf("draft = %+v, want only the reviewer's words, as their own", draft)
	}
}

func TestADecisionIsRefusedOnceNobodyWouldDeliverIt(t *testing.T) {
	ctx, interrupt := context.WithCancel(t.Context())
	s := open(ctx, datadir.Dir(t.TempDir()), "one")
	interrupt()
	status, _ := request(t, s, "POST", "approve", "")
	if _, decided := s.Decision(); decided || status != fiber.StatusServiceUnavailable {
		t.Errorf("decided = %v with status %d, want a refusal", decided, status)
	}
}

func TestTheNextProcessNeverRepeatsAVersion(t *testing.T) {
	data := datadir.Dir(t.TempDir())
	version := func() float64 {
		_, answer := request(t, open(t.Context(), data, "one"), "PUT", "marks", `{"a":"b"}`)
		return answer["version"].(float64)
	}
	if first, second := version(), version(); second <= first {
		t.Errorf("version %v follows %v", second, first)
	}
}

func TestCommentsThatTheAgentNeverGotSaySoOnAnotherRevision(t *testing.T) {
	data := datadir.Dir(t.TempDir())
	_ = thread.Open(data, thread.Key("note")).Update(func(th *thread.Thread) error {
		th.Send(thread.Round{Revision: "one", Comments: []annotation.Annotation{{ID: "delivered"}}})
		th.Send(thread.Round{Revision: "two", Comments: []annotation.Annotation{{ID: "late"}}, Undelivered: true})
		return nil
	})
	if placed := open(t.Context(), data, "three").Placed(); placed[0].Undelivered || !placed[1].Undelivered {
		t.Errorf("placed = %+v, want only the late comment marked", placed)
	}
}

func TestAGoodbyeClosesOnlyThePageThatSaidIt(t *testing.T) {
	tabs := newTabs(time.Hour, false)
	// A reload whose goodbye comes late, or a duplicated tab: both pages have the same tab id.
	dropOld, dropNew := tabs.connect("tab", "old"), tabs.connect("tab", "new")
	tabs.leave("old")
	dropOld()
	if dropNew(); !tabs.anyOpen() {
		t.Fatal("a page that fell asleep counts as closed")
	}
	// The browser discards the page without a goodbye, and loads it again.
	tabs.connect("tab", "restored")()
	if tabs.leave("restored"); tabs.anyOpen() {
		t.Error("a discarded page still counts as open")
	}
}

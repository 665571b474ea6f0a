package review

import (
	"bytes"
	"context"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"plannotator/libs/caller"
	"plannotator/libs/config"
	"plannotator/libs/datadir"
	"plannotator/libs/registry"
	"plannotator/libs/session"
	"plannotator/services/review/internal/gittest"
)

func TestMain(m *testing.M) {
	gittest.Isolate()
	os.Exit(m.Run())
}

type object = map[string]any

// A project is a directory and a data directory, in which reviews can be run one after another.
type project struct {
	gittest.Dir
	t    *testing.T
	data datadir.Dir
}

func newProject(t *testing.T, script string) project {
	return project{gittest.New(t, script), t, datadir.Dir(t.TempDir())}
}

// A running review is driven over HTTP, as the page and outside programs do.
type running struct {
	*Review
	t   *testing.T
	api string
	// kill ends the review with no decision.
	kill func()
}

func (p project) start(c Config) running {
	p.t.Helper()
	settings, err := config.Load(p.data)
	if err != nil {
		p.t.Fatal(err)
	}
	from := caller.Caller{Origin: "claude-code", Data: p.data, Config: settings, Stderr: io.Discard}.In(p.Path)
	review, err := New(p.t.Context(), from, c)
	if err != nil {
		p.t.Fatal(err)
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		p.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(p.t.Context())
	kill := func() { cancel(); listener.Close() }
	p.t.Cleanup(kill)
	record := registry.NewSession()
	session.New(ctx, session.Config{Caller: from, Subject: review, Record: record, CloseGrace: time.Hour}).Serve(listener)
	return running{review, p.t, "http://" + listener.Addr().String() + record.Path() + "/api/", kill}
}

// try sends a request such as "POST git-add", and returns the status and the raw answer.
func (r running) try(route string, body any) (int, []byte) {
	r.t.Helper()
	method, path, _ := strings.Cut(route, " ")
	var encoded []byte
	if body != nil {
		encoded, _ = json.Marshal(body)
	}
	request, _ := http.NewRequest(method, r.api+path, bytes.NewReader(encoded))
	request.Header.Set("Content-Type", "application/json")
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		r.t.Fatal(err)
	}
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	return response.StatusCode, answer
}

func (r running) call(route string, body any) (answer object) {
	r.t.Helper()
	status, raw := r.try(route, body)
	if err := json.Unmarshal(raw, &answer); status >= http.StatusMultipleChoices || err != nil {
		r.t.Fatalf("%s: %d %s", route, status, raw)
	}
	return answer
}

// comment makes a comment as the page does. With first 0 it is on the whole file.
func (r running) comment(text, path, side string, first, last int, more ...object) {
	r.t.Helper()
	body := object{"kind": "comment", "text": text, "path": path, "side": side}
	picked := object{"view": r.view().id, "side": side, "first": first, "last": last}
	if first > 0 {
		body["selection"] = picked
	}
	for _, fields := range more {
		for key, value := range fields {
			if key == "chars" || key == "view" {
				picked[key] = value
			} else {
				body[key] = value
			}
		}
	}
	r.call("PUT annotations/"+strings.ReplaceAll(text, " ", "-"), body)
}

// send sends the stored comments and returns what the agent reads.
func (r running) send() string {
	r.t.Helper()
	r.call("POST feedback", nil)
	d, _ := r.session.Decision()
	r.session.Delivered()
	r.kill()
	return r.session.Writer().Message(d)
}

func (r running) shownFiles() string { return gittest.DescribeAll(r.view().View.Files) }

func expectParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

func eventually(t *testing.T, what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(10 * time.Second); !holds(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("gave up waiting until %s", what)
		}
	}
}

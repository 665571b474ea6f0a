// Package relay is the Inbox's stdio MCP server. It passes each JSON-RPC line on to the running Inbox,
// starts that if need be, and fills in which session calls and from where.
package relay

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"sync"
	"time"

	"github.com/sourcegraph/conc"

	"plannotator/libs/registry"
	"plannotator/services/inbox/record"
	"plannotator/services/inbox/tools"
)

// Config is what a relay is made of.
type Config struct {
	// Find returns the running Inbox.
	Find func(context.Context) (registry.Inbox, error)
	Dir  string // the agent's working folder
	In   io.Reader
	Out  io.Writer
}

type relay struct {
	Config
	identity map[string]string
	calls    sync.Map // the cancel function of each request in flight, by id
	writing  sync.Mutex
}

type client struct{ Name, Title string }

type message struct {
	ID     json.RawMessage
	Method string
	Params struct {
		Name       string
		RequestID  json.RawMessage
		ClientInfo client
		Arguments  map[string]json.RawMessage
		Meta       struct {
			Version string `json:"io.modelcontextprotocol/protocolVersion"`
			Client  client `json:"io.modelcontextprotocol/clientInfo"`
		} `json:"_meta"`
	}
}

// lastWait is how long a wait outlives the end of the input. A longer one could take a reply that nobody reads.
const lastWait = 2 * time.Second

// Run relays until the input ends and the calls in flight have been answered.
func Run(c Config) {
	r := &relay{Config: c, identity: map[string]string{"project_path": c.Dir, "agent_session": record.NewID("ses")}}
	waits, endWaits := context.WithCancel(context.Background())
	var inFlight conc.WaitGroup
	for lines := bufio.NewReader(c.In); ; {
		line, err := lines.ReadBytes('\n')
		if line = bytes.TrimSpace(line); len(line) > 0 {
			r.take(waits, line, &inFlight)
		}
		if err != nil {
			time.AfterFunc(lastWait, endWaits)
			inFlight.Wait()
			return
		}
	}
}

func (r *relay) take(waits context.Context, line []byte, inFlight *conc.WaitGroup) {
	if !json.Valid(line) {
		r.fail(nil, -32700, "this line is not JSON")
		return
	}
	var m message
	_ = json.Unmarshal(line, &m) // the Inbox words the refusal of a wrong shape
	if cancel, found := r.calls.Load(string(m.Params.RequestID)); found && m.Method == "notifications/cancelled" {
		cancel.(context.CancelFunc)()
	}
	if line[0] == '{' && (m.ID == nil || m.Method == "") {
		return // a stateless server has no use for notifications
	}
	if who := cmp.Or(m.Params.ClientInfo, m.Params.Meta.Client); who.Name != "" {
		r.identity["agent_host"], r.identity["agent_name"] = who.Name, who.Title
	}
	if m.Method == "tools/call" {
		line = r.sign(line, m)
	}
	ctx := context.Background()
	if m.Params.Name == "wait_for_reply" {
		ctx = waits
	}
	ctx, cancel := context.WithCancel(ctx)
	r.calls.Store(string(m.ID), cancel)
	inFlight.Go(func() {
		defer r.calls.Delete(string(m.ID))
		defer cancel()
		r.forward(ctx, line, m)
	})
}

// sign adds the arguments that the tool takes and the agent left out.
func (r *relay) sign(line []byte, m message) []byte {
	whole := record.Fields(json.RawMessage(line))
	params := record.Fields(whole["params"])
	arguments := m.Params.Arguments
	if params == nil {
		return line
	}
	if arguments == nil {
		arguments = map[string]json.RawMessage{}
	}
	for name, value := range r.identity {
		if arguments[name] == nil && value != "" && tools.Takes(m.Params.Name, name) {
			arguments[name], _ = json.Marshal(value)
		}
	}
	params["arguments"], _ = json.Marshal(arguments)
	whole["params"], _ = json.Marshal(params)
	signed, _ := json.Marshal(whole)
	return signed
}

// repeatable reports whether a call that may already have arrived can be made again.
func (m message) repeatable() bool {
	return !tools.Takes(m.Params.Name, "agent_name") || m.Params.Arguments["idempotency_key"] != nil
}

func (r *relay) forward(ctx context.Context, line []byte, m message) {
	var failure error
	for attempt := 0; attempt == 0 || attempt < 3 && m.repeatable(); attempt++ {
		inbox, err := r.Find(ctx)
		if failure = err; err != nil {
			break
		}
		if failure = r.post(ctx, inbox, line, m); failure == nil {
			return
		}
	}
	if ctx.Err() == nil {
		r.fail(m.ID, -32603, failure.Error())
	}
}

func (r *relay) post(ctx context.Context, inbox registry.Inbox, line []byte, m message) error {
	request, _ := http.NewRequestWithContext(ctx, http.MethodPost, inbox.Endpoint("/mcp"), bytes.NewReader(line))
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("Accept", "application/json, text/event-stream")
	if version := m.Params.Meta.Version; version != "" {
		request.Header.Set("Mcp-Protocol-Version", version)
		request.Header.Set("Mcp-Method", m.Method)
		request.Header.Set("Mcp-Name", m.Params.Name)
	}
	var answer []byte
	response, err := http.DefaultClient.Do(request)
	if err == nil {
		defer response.Body.Close()
		answer, err = io.ReadAll(response.Body)
	}
	if err != nil {
		return fmt.Errorf("the Inbox stopped before it answered: %w", err)
	}
	var compact bytes.Buffer
	switch {
	case json.Compact(&compact, answer) == nil && bytes.Contains(answer, []byte(`"jsonrpc"`)):
		r.write(compact.Bytes())
	case bytes.Contains(answer, []byte("unsupported")): // how the SDK refuses an unknown method
		r.fail(m.ID, -32601, string(bytes.TrimSpace(answer)))
	default:
		r.fail(m.ID, -32600, string(bytes.TrimSpace(answer)))
	}
	return nil
}

func (r *relay) fail(id json.RawMessage, code int, text string) {
	line, _ := json.Marshal(map[string]any{"jsonrpc": "2.0", "id": id, "error": map[string]any{"code": code, "message": text}})
	r.write(line)
}

func (r *relay) write(line []byte) {
	r.writing.Lock()
	defer r.writing.Unlock()
	_, _ = r.Out.Write(append(line, '\n'))
}

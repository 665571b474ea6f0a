// Package tools is the Inbox's MCP server. No tool answers, approves or sends anything for the person.
package tools

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"net/http"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"plannotator/libs/web"
	"plannotator/services/inbox/record"
	"plannotator/services/inbox/store"
)

const instructions = `The Plannotator Inbox is where you leave the person messages that can wait: questions, files to read, status. ` +
	`Nothing blocks. Call send_message, then keep working or end your turn. If you need the answer and nothing wakes you, call wait_for_reply. ` +
	`Call list_decisions before you ask what may be settled already. Only the person answers.`

type tools struct {
	store *store.Store
	url   string
}

type fields = map[string]any

type callerKey struct{}

// Handler serves the tools over stateless Streamable HTTP. url is the window's, for links.
// A wait ends with the context of its request.
func Handler(s *store.Store, url string) http.Handler {
	t := tools{s, url}
	server := mcp.NewServer(&mcp.Implementation{Name: "plannotator-inbox", Version: "1.0.0"}, &mcp.ServerOptions{Instructions: instructions})
	add(server, "send_message", sendDescription, t.send)
	add(server, "read_thread", readDescription, t.read)
	add(server, "wait_for_reply", waitDescription, t.wait)
	add(server, "resolve_message", "Resolve the thread that a message is in, when nothing more is needed from the person, or reopen it.", t.resolve)
	add(server, "list_decisions", "List what has been decided in this project, oldest first. Follow the current decisions.", t.listDecisions)
	add(server, "record_decision", "Record a decision that you made yourself, with its reason. The person can replace or retire it.", t.recordDecision)
	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server },
		&mcp.StreamableHTTPOptions{Stateless: true, JSONResponse: true, MaxRequestBodyBytes: web.MaxBody})
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// The SDK passes a request's values on to tools, but not its end.
		handler.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), callerKey{}, r.Context())))
	})
}

// Takes reports whether a tool has one of the arguments that say who calls, and from where.
func Takes(tool, argument string) bool {
	switch tool {
	case "send_message", "record_decision":
		return true
	case "read_thread", "wait_for_reply", "list_decisions":
		return argument == "project_path" || argument == "agent_session"
	}
	return false
}

// add reports every failure, a wrong argument included, as "<code>: <message>".
func add[In any](server *mcp.Server, name, description string, run func(context.Context, In) (string, fields, error)) {
	schema, err := jsonschema.For[In](nil)
	if err != nil {
		panic(err)
	}
	constrain(schema.Properties)
	resolved, err := schema.Resolve(nil)
	if err != nil {
		panic(err)
	}
	call := func(ctx context.Context, arguments json.RawMessage) (string, fields, error) {
		var in In
		given := fields{}
		if len(arguments) == 0 || bytes.Equal(arguments, []byte("null")) {
			arguments = []byte("{}")
		}
		err := json.Unmarshal(arguments, &given)
		if err == nil {
			err = resolved.Validate(given)
		}
		if err == nil {
			err = json.Unmarshal(arguments, &in)
		}
		if err != nil {
			return "", nil, store.Invalid("%.400v", err)
		}
		if caller, ok := ctx.Value(callerKey{}).(context.Context); ok {
			ctx = caller
		}
		return run(ctx, in)
	}
	server.AddTool(&mcp.Tool{Name: name, Description: description, InputSchema: schema},
		func(ctx context.Context, request *mcp.CallToolRequest) (*mcp.CallToolResult, error) {
			text, content, err := call(ctx, request.Params.Arguments)
			if err == nil {
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: text}}, StructuredContent: content}, nil
			}
			code := "internal_error"
			if refusal, is := errors.AsType[*store.Refusal](err); is {
				code = refusal.Code
			}
			return &mcp.CallToolResult{IsError: true, Content: []mcp.Content{&mcp.TextContent{Text: code + ": " + err.Error()}}}, nil
		})
}

// constrain adds what struct tags cannot say.
func constrain(properties map[string]*jsonschema.Schema) {
	for name, property := range properties {
		if len(property.Types) == 2 { // "null" or the type: several clients take only one
			property.Type, property.Types = property.Types[1], nil
		}
		switch name {
		case "limit":
			property.Minimum, property.Maximum = new(1.0), new(100.0)
		case "timeout_seconds":
			property.Minimum, property.Maximum = new(1.0), new(float64(maxWaitSeconds))
		case "cursor":
			property.Minimum = new(0.0)
		case "asked_by":
			property.Enum = []any{"me", "anyone"}
		case "state":
			property.Enum = []any{record.Current, record.Replaced, record.Retired, "all"}
		}
	}
}

// Caller is the arguments that say which session calls, and from where.
type Caller struct {
	ProjectPath string          `json:"project_path,omitempty" jsonschema:"Absolute path of your working folder. The stdio server fills it in."`
	Session     record.Optional `json:"agent_session,omitempty" jsonschema:"Identifies your session. The stdio server fills it in."`
}

// Signature is the arguments of a call that stores something.
type Signature struct {
	Caller
	Name        record.Optional `json:"agent_name,omitempty" jsonschema:"The name that the person sees."`
	Host        record.Optional `json:"agent_host,omitempty" jsonschema:"The program that you run in, such as claude-code."`
	Idempotency string          `json:"idempotency_key,omitempty" jsonschema:"Repeating a call with the same key returns the first result and stores nothing."`
}

func (s Signature) agent() record.Agent {
	return record.Agent{Host: s.Host, Session: s.Session, Name: s.Name}
}

func (t tools) threadURL(id string) string { return t.url + "#thread=" + id }

// projectFields writes a project that nobody has written from yet with a null id.
func projectFields(p store.ProjectRef) fields {
	return fields{"id": record.Optional(p.ID), "name": p.Name, "root": p.Root}
}

// Package clients says how to connect each MCP client to the Inbox.
package clients

import (
	"encoding/base64"
	"encoding/json"
	"net/url"
	"runtime"
	"strings"
)

// A Client is one way to connect: How says what to do with Text. Link, if any, does it with a click.
type Client struct {
	Name string `json:"name"`
	How  string `json:"how"`
	Text string `json:"text"`
	Link string `json:"link,omitempty"`
}

const server = "plannotator-inbox"

type object = map[string]any

// List returns the clients, for the stdio server that argv starts.
func List(argv []string) []Client {
	const run = "Run this in a terminal."
	command, stdio := commandLine(argv), object{"command": argv[0], "args": argv[1:]}
	standard := under("mcpServers", stdio)
	cursor, _ := json.Marshal(stdio)
	code, _ := json.Marshal(object{"name": server, "command": argv[0], "args": argv[1:]})
	return []Client{
		{"Claude Code", run, "claude mcp add --scope user " + server + " -- " + command, ""},
		{"Claude app", "Add this to claude_desktop_config.json (Settings, Developer, Edit Config).", standard, ""},
		{"Codex", run, "codex mcp add " + server + " -- " + command, ""},
		{"Cursor", "Add this to ~/.cursor/mcp.json.", standard,
			"cursor://anysphere.cursor-deeplink/mcp/install?" + url.Values{"name": {server}, "config": {base64.StdEncoding.EncodeToString(cursor)}}.Encode()},
		{"VS Code", run, commandLine([]string{"code", "--add-mcp", string(code)}), "vscode:mcp/install?" + strings.ReplaceAll(url.QueryEscape(string(code)), "+", "%20")},
		{"Windsurf / Devin", "Add this to mcp_config.json.", standard, ""},
		{"Gemini CLI", run, "gemini mcp add --scope user " + server + " " + command, ""},
		{"Goose", "Run goose configure, choose Add Extension and Command-line Extension, and give this command.", command, ""},
		{"Amp", run, "amp mcp add " + server + " -- " + command, ""},
		{"Cline", "Add this to cline_mcp_settings.json (MCP Servers, Configure).", standard, ""},
		{"Pi", "Pi connects through a Plannotator extension, which is installed separately. With it, set this and start a new session.", "export PLANNOTATOR_INBOX_TOOL=1", ""},
		{"OpenCode", "Add this to opencode.json.", under("mcp", object{"type": "local", "command": argv}), ""},
		{"Zed", "Add this to settings.json.", under("context_servers", stdio), ""},
		{"Kiro", "Add this to ~/.kiro/settings/mcp.json.", standard, ""},
		{"JetBrains", "Add this under Settings, Tools, AI Assistant, Model Context Protocol.", standard, ""},
		{"Any other MCP client", "Add a stdio server with this command.", command, ""},
	}
}

func under(key string, entry object) string {
	text, _ := json.MarshalIndent(object{key: object{server: entry}}, "", "  ")
	return string(text)
}

func commandLine(argv []string) string {
	words := make([]string, len(argv))
	for i, word := range argv {
		switch {
		case !strings.ContainsAny(word, " \t\n\"'`$&|;<>()[]{}*?!#~\\"):
			words[i] = word
		case runtime.GOOS == "windows":
			words[i] = `"` + strings.ReplaceAll(word, `"`, `\"`) + `"`
		default:
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

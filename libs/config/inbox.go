package config

import (
	"encoding/json"
	"maps"

	"plannotator/libs/datadir"
)

// Inbox holds the settings that the Inbox's window may change.
type Inbox struct {
	// Tool is one boolean for every host, or an object with one for each.
	Tool          json.RawMessage `json:"inboxTool,omitempty"`
	Notifications *Notifications  `json:"inboxNotifications,omitempty"`
}

// Notifications is the person's answer to the Inbox's offer of browser notifications.
type Notifications struct {
	Enabled       bool   `json:"enabled"`
	Dismissed     bool   `json:"dismissed"`
	AllowedOrigin string `json:"allowedOrigin"`
}

const inboxToolVariable = "PLANNOTATOR_INBOX_TOOL"

// StoredTool says for each host whether it gets the inbox tool, going by the file alone.
func (i Inbox) StoredTool() map[string]bool {
	hosts := map[string]bool{"claude-code": true, "pi": false, "opencode": false}
	var all *bool
	var each map[string]bool
	if json.Unmarshal(i.Tool, &all) == nil && all != nil {
		for host := range hosts {
			hosts[host] = *all
		}
	} else if json.Unmarshal(i.Tool, &each) == nil {
		maps.Copy(hosts, each)
	}
	return hosts
}

// ToolByHost is StoredTool under PLANNOTATOR_INBOX_TOOL, and says whether that variable decides.
func (i Inbox) ToolByHost() (hosts map[string]bool, fromEnvironment bool) {
	hosts = i.StoredTool()
	for host, on := range hosts {
		hosts[host] = Switch(inboxToolVariable, on)
	}
	return hosts, Switch(inboxToolVariable, true) == Switch(inboxToolVariable, false)
}

// UpdateInbox merges the settings that are set into config.json.
func UpdateInbox(dir datadir.Dir, settings Inbox) (*Config, error) {
	change, err := json.Marshal(settings)
	if err != nil {
		return nil, err
	}
	return update(dir, change)
}

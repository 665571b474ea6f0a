package config

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"plannotator/libs/datadir"
	"plannotator/libs/privatefile"
)

// Update merges a JSON object of [Page] settings into config.json and returns the result.
func Update(dir datadir.Dir, change []byte) (*Config, error) {
	if !bytes.HasPrefix(bytes.TrimSpace(change), []byte("{")) {
		return nil, errors.New("settings must be a JSON object")
	}
	strict := json.NewDecoder(bytes.NewReader(change))
	strict.DisallowUnknownFields()
	if err := strict.Decode(new(Page)); err != nil {
		return nil, fmt.Errorf("not a setting that the page can change: %w", err)
	}
	return update(dir, change)
}

func update(dir datadir.Dir, change []byte) (*Config, error) {
	lock, err := privatefile.Lock(dir.Join("config.lock"))
	if err != nil {
		return nil, err
	}
	defer lock.Close()
	document, err := parse(dir)
	if err != nil {
		return nil, err
	}
	if err := merge(&document, "", change); err != nil {
		return nil, err
	}
	updated, err := decode(dir, document)
	if err != nil {
		return nil, err
	}
	// A config.json that links into a dotfiles repository stays a link.
	target, err := filepath.EvalSymlinks(path(dir))
	if err != nil {
		target = path(dir)
	}
	return updated, privatefile.Replace(target, layOut(document))
}

func merge(document *hujson.Value, pointer string, value json.RawMessage) error {
	var members map[string]json.RawMessage
	existing := document.Find(pointer)
	if existing == nil || existing.Value.Kind() != '{' || json.Unmarshal(value, &members) != nil {
		patch, err := json.Marshal([]map[string]any{{"op": "add", "path": pointer, "value": value}})
		if err != nil {
			return err
		}
		return document.Patch(patch)
	}
	for _, key := range slices.Sorted(maps.Keys(members)) {
		escaped := strings.NewReplacer("~", "~0", "/", "~1").Replace(key)
		if err := merge(document, pointer+"/"+escaped, members[key]); err != nil {
			return err
		}
	}
	return nil
}

// layOut keeps plain JSON plain, as other programs read this file too.
func layOut(document hujson.Value) []byte {
	var plain bytes.Buffer
	if json.Indent(&plain, document.Pack(), "", "  ") == nil {
		return plain.Bytes()
	}
	document.Format()
	return document.Pack()
}

package notes

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// Obsidian says where in which vault notes go.
type Obsidian struct {
	VaultPath         string `json:"vaultPath"`
	Folder            string `json:"folder"`
	FilenameFormat    string `json:"filenameFormat,omitempty"`
	FilenameSeparator string `json:"filenameSeparator,omitempty"` // space, dash or underscore
}

// Save writes n as a new file of the vault. If the name is taken, it gets a number.
func (o Obsidian) Save(n Note) (path string, err error) {
	vaultPath, err := o.vault()
	if err != nil {
		return "", err
	}
	vault, err := os.OpenRoot(vaultPath)
	if err != nil {
		return "", fmt.Errorf("cannot open the Obsidian vault: %w", err)
	}
	defer vault.Close()

	folder := filepath.FromSlash(cmp.Or(strings.TrimSpace(o.Folder), defaultFolder))
	if !filepath.IsLocal(folder) {
		return "", fmt.Errorf("the Obsidian folder %q must be a relative path inside the vault", o.Folder)
	}
	if err := vault.MkdirAll(folder, 0o700); err != nil {
		return "", fmt.Errorf("cannot use the folder %q in the Obsidian vault %s: %w", folder, vaultPath, err)
	}
	base := n.fileName(o.FilenameFormat, o.FilenameSeparator)
	for number, name := 2, base; ; number++ {
		path = filepath.Join(folder, name+".md")
		err := create(vault, path, obsidianText(n))
		if err == nil {
			return filepath.Join(vaultPath, path), nil
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", fmt.Errorf("cannot save to the Obsidian vault %s: %w", vaultPath, err)
		}
		name = separated(fmt.Sprint(base, " ", number), o.FilenameSeparator)
	}
}

func (o Obsidian) vault() (string, error) {
	path := filepath.FromSlash(strings.TrimSpace(o.VaultPath))
	if path == "" {
		return "", errors.New("no Obsidian vault is set")
	}
	if path == "~" || strings.HasPrefix(path, "~"+string(filepath.Separator)) {
		home, err := os.UserHomeDir()
		if err != nil {
			return "", fmt.Errorf("cannot expand the Obsidian vault path %q: %w", o.VaultPath, err)
		}
		path = filepath.Join(home, path[1:])
	}
	// A relative one would be a different place for every project.
	if !filepath.IsAbs(path) {
		return "", fmt.Errorf("the Obsidian vault path %q must be absolute or start with ~/", o.VaultPath)
	}
	return path, nil
}

func create(vault *os.Root, path, text string) error {
	file, err := vault.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(text)
	if err = errors.Join(err, file.Close()); err != nil {
		return errors.Join(err, vault.Remove(path))
	}
	return nil
}

func obsidianText(n Note) string {
	// Quoted, so that YAML does not read a tag such as "null" as a value.
	return fmt.Sprintf("---\ncreated: %s\nsource: plannotator\ntags: [\"%s\"]\n---\n\n[[Plannotator Plans]]\n\n%s",
		n.Time.Format(time.RFC3339), strings.Join(n.tags(), `", "`), n.Markdown)
}

// Vaults returns the vaults that Obsidian knows and that still exist, the last opened first.
// It is empty where Obsidian is not installed.
func Vaults() []string {
	type vault struct {
		Path   string `json:"path"`
		Opened int64  `json:"ts"`
	}
	var known struct {
		Vaults map[string]vault `json:"vaults"`
	}
	paths := []string{}
	config, err := os.UserConfigDir()
	if err != nil {
		return paths
	}
	data, err := os.ReadFile(filepath.Join(config, "obsidian", "obsidian.json"))
	if err != nil || json.Unmarshal(data, &known) != nil {
		return paths
	}
	newestFirst := func(a, b vault) int { return cmp.Or(cmp.Compare(b.Opened, a.Opened), cmp.Compare(a.Path, b.Path)) }
	for _, v := range slices.SortedFunc(maps.Values(known.Vaults), newestFirst) {
		if info, err := os.Stat(v.Path); err == nil && info.IsDir() {
			paths = append(paths, v.Path)
		}
	}
	return paths
}

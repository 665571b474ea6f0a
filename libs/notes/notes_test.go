package notes

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var note = Note{
	Markdown:  "# Plan: Cache the prices\n\nA + B & C.\n",
	Title:     "Plan: Cache the prices",
	Project:   "My Shop",
	Languages: []string{"go", "C++", "go", "sql", "yaml"},
	Time:      time.Date(2026, 3, 4, 15, 6, 7, 0, time.UTC),
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestObsidianSavesUnderHomeAndNeverOverwrites(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, suffix := range []string{".md", " 2.md", " 3.md"} {
		path, err := Obsidian{VaultPath: "~/"}.Save(note)
		must(t, err)
		if want := filepath.Join(home, "plannotator", "Cache the prices - Mar 4, 2026 3-06pm"+suffix); path != want {
			t.Errorf("saved %q, want %q", path, want)
		}
		text, err := os.ReadFile(path)
		must(t, err)
		want := "---\ncreated: 2026-03-04T15:06:07Z\nsource: plannotator\n" +
			`tags: ["plannotator", "my-shop", "cache", "prices", "go", "cpp", "sql"]` + "\n---\n\n[[Plannotator Plans]]\n\n" + note.Markdown
		if string(text) != want {
			t.Errorf("wrote %q, want %q", text, want)
		}
	}
}

func TestFileNames(t *testing.T) {
	for _, tt := range []struct{ title, format, separator, want string }{
		{"implementation plan: A/B <test>?", "{title}", "", "A B test"},
		{"", "{title}.md", "", "Plan"},
		{"Go", "{YYYY}-{MM}-{DD} {HH}{mm}{ss} {hh}", "underscore", "2026-03-04_150607_03"},
		{"Go on", "", "dash", "Go-on-Mar-4,-2026-3-06pm"},
		{"Go", "../../{title}", "", "Go"},
		{"Go", "???", "", "Go"},
		{"{YYYY}", "{title}", "", "{YYYY}"},
		{strings.Repeat("計", 60), "{title}", "", strings.Repeat("計", 50)},
		{strings.Repeat("計", 60), "a{title}{title}", "", "a" + strings.Repeat("計", 79)},
	} {
		if got := (Note{Title: tt.title, Time: note.Time}).fileName(tt.format, tt.separator); got != tt.want {
			t.Errorf("%q as %q: got %q, want %q", tt.title, tt.format, got, tt.want)
		}
	}
}

func TestObsidianRefuses(t *testing.T) {
	vault, outside := t.TempDir(), t.TempDir()
	must(t, os.Symlink(outside, filepath.Join(vault, "link")))
	for settings, want := range map[Obsidian]string{
		{}:                                       "no Obsidian vault",
		{VaultPath: "notes"}:                     "must be absolute",
		{VaultPath: filepath.Join(vault, "not")}: "cannot open",
		{VaultPath: vault, Folder: "../out"}:     "inside the vault",
		{VaultPath: vault, Folder: outside}:      "inside the vault",
		{VaultPath: vault, Folder: "link"}:       "cannot use the folder",
	} {
		if _, err := settings.Save(note); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%+v: got %v, want %q", settings, err, want)
		}
	}
	if files, _ := os.ReadDir(outside); len(files) > 0 {
		t.Errorf("wrote %v outside the vault", files)
	}
}

func TestLinks(t *testing.T) {
	const bear = "bear://x-callback-url/create?open_note=no&text=%s&title=Cache%%20the%%20prices"
	const body = "A%20%2B%20B%20%26%20C."
	bare := Note{Markdown: "Cache\n===\nA + B & C.", Title: note.Title}
	for got, want := range map[string]string{
		Bear{}.URL(bare): fmt.Sprintf(bear, body+"%0A%0A%23plannotator%20%23cache%20%23prices"),
		Bear{CustomTags: "#work/plans, to do,", TagPosition: "prepend"}.URL(note): fmt.Sprintf(bear, "%23work%2Fplans%20%23to-do%0A%0A"+body),
		Octarine{Workspace: "My work", Folder: "../plans"}.URL(note): "octarine://create?content=%23%20Plan%3A%20Cache%20the%20prices%0A%0A" + body +
			"%0A&fresh=true&openAfter=false&path=plans%2FCache%20the%20prices%20-%20Mar%204%2C%202026%203-06pm&workspace=My%20work",
	} {
		if got != want {
			t.Errorf("got  %s\nwant %s", got, want)
		}
	}
}

func TestVaults(t *testing.T) {
	for _, name := range []string{"HOME", "XDG_CONFIG_HOME", "AppData"} {
		t.Setenv(name, t.TempDir())
	}
	if got := Vaults(); len(got) > 0 {
		t.Errorf("found %q without Obsidian", got)
	}
	config, err := os.UserConfigDir()
	must(t, err)
	must(t, os.MkdirAll(filepath.Join(config, "obsidian"), 0o700))
	older, newer := t.TempDir(), t.TempDir()
	list := fmt.Appendf(nil, `{"vaults":{"a":{"path":%q,"ts":1},"b":{"path":%q,"ts":2},"c":{"path":%q}}}`, older, newer, older+"-gone")
	must(t, os.WriteFile(filepath.Join(config, "obsidian", "obsidian.json"), list, 0o600))
	if got := Vaults(); !slices.Equal(got, []string{newer, older}) {
		t.Errorf("got %q", got)
	}
}

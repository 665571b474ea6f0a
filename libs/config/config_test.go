package config

import (
	"os"
	"strings"
	"testing"

	"plannotator/libs/datadir"
)

func withFile(t *testing.T, content string) datadir.Dir {
	t.Helper()
	dir := datadir.Dir(t.TempDir())
	if err := os.WriteFile(path(dir), []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestUpdateKeepsWhatItDoesNotKnow(t *testing.T) {
	dir := withFile(t, "\ufeff{\r\n  // mine\r\n  \"future\": 12345678901234567890,\r\n  \"theme\": {\"dark\": \"nord\"},\r\n}")
	updated, err := Update(dir, []byte(`{"theme":{"mode":"dark"},"displayName":"Zoë"}`))
	if err != nil || updated.Theme.Mode != "dark" || updated.DisplayName != "Zoë" {
		t.Fatalf("got %+v, %v", updated, err)
	}
	raw, _ := os.ReadFile(path(dir))
	for _, kept := range []string{"// mine", "12345678901234567890", `"nord"`, "Zoë"} {
		if !strings.Contains(string(raw), kept) {
			t.Errorf("%s is not in\n%s", kept, raw)
		}
	}
}

func TestUpdateRefusesWithoutWriting(t *testing.T) {
	for name, tt := range map[string]struct{ file, change string }{
		"a broken file":         {`{"displayName":`, `{"displayName":"x"}`},
		"a key not of the page": {`{}`, `{"annotateHistory":false}`},
		"a wrong type":          {`{}`, `{"planSave":"yes"}`},
		"not an object":         {`{"a":1}`, `null`},
	} {
		t.Run(name, func(t *testing.T) {
			dir := withFile(t, tt.file)
			_, err := Update(dir, []byte(tt.change))
			if raw, _ := os.ReadFile(path(dir)); err == nil || string(raw) != tt.file {
				t.Errorf("error %v, file %s", err, raw)
			}
		})
	}
}

func TestUpdateWritesThroughALink(t *testing.T) {
	dotfiles, dir := withFile(t, "{}"), datadir.Dir(t.TempDir())
	if err := os.Symlink(path(dotfiles), path(dir)); err != nil {
		t.Fatal(err)
	}
	if _, err := Update(dir, []byte(`{"displayName":"Ada"}`)); err != nil {
		t.Fatal(err)
	}
	if c, err := Load(dotfiles); err != nil || c.DisplayName != "Ada" {
		t.Errorf("the linked file has %+v, %v", c, err)
	}
}

func TestTheEnvironmentWinsOverTheFile(t *testing.T) {
	t.Setenv("PLANNOTATOR_ANNOTATE_HISTORY", "On")
	t.Setenv("PLANNOTATOR_FEEDBACK_HISTORY", "maybe")
	c, err := Load(withFile(t, `{"annotateHistory":false,"feedbackHistory":false}`))
	if err != nil || !c.AnnotateHistory || c.FeedbackHistory {
		t.Errorf("got %+v, %v", c, err)
	}
}

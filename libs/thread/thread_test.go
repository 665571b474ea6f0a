package thread

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"plannotator/libs/anchor"
	"plannotator/libs/annotation"
	"plannotator/libs/datadir"
)

func put(t *testing.T, s *Store, a annotation.Annotation) {
	t.Helper()
	if err := s.Update(func(th *Thread) error { th.Put(a); return nil }); err != nil {
		t.Error(err)
	}
}

func TestStoresOfOneSubjectLoseNothingOfEachOther(t *testing.T) {
	data := datadir.Dir(t.TempDir())
	var writers sync.WaitGroup
	for writer := range 4 {
		writers.Go(func() {
			s := Open(data, "key")
			for i := range 10 {
				put(t, s, annotation.Annotation{ID: fmt.Sprint(writer, "-", i)})
			}
		})
	}
	writers.Wait()
	if got := len(Open(data, "key").Thread().Draft); got != 40 {
		t.Errorf("the draft has %d annotations, want 40", got)
	}
}

func TestATextStaysOnDiskWhileSomethingNamesIt(t *testing.T) {
	data := datadir.Dir(t.TempDir())
	s := Open(data, "key")
	revision := s.Keep("the text")
	comment := annotation.Annotation{ID: "a", Anchor: &anchor.Anchor{Revision: revision}}
	onDisk := func() bool { _, ok := Open(data, "key").Text(revision); return ok }

	if put(t, s, comment); !onDisk() {
		t.Fatal("the text of a stored comment is not on disk")
	}
	_ = s.Update(func(th *Thread) error { th.Draft = nil; return nil })
	if onDisk() {
		t.Error("a text that nothing names is still on disk")
	}
	if put(t, s, comment); !onDisk() {
		t.Error("undoing the removal did not bring the text back")
	}
}

func TestAFileThatCannotBeReadIsNeverOverwritten(t *testing.T) {
	for name, content := range map[string]string{"corrupt": `{"draft":[{"text":"half`, "newer": `{"format":99,"draft":"other"}`} {
		t.Run(name, func(t *testing.T) {
			data := datadir.Dir(t.TempDir())
			path := data.Join("drafts", "key", threadFile)
			if err := os.CopyFS(filepath.Dir(path), fstest.MapFS{threadFile: {Data: []byte(content)}}); err != nil {
				t.Fatal(err)
			}
			s := Open(data, "key")
			if s.Failure() == nil {
				t.Error("no failure was reported")
			}
			put(t, s, annotation.Annotation{ID: "new"})
			if s.Thread().Find("new") == nil {
				t.Error("the store stopped taking comments")
			}
			kept, _ := filepath.Glob(path + "*")
			for _, file := range kept {
				if raw, _ := os.ReadFile(file); string(raw) == content {
					return
				}
			}
			t.Errorf("the old content is in none of %v", kept)
		})
	}
}

func TestCommentsKeptInMemoryReachTheDiskOnceItWorks(t *testing.T) {
	data := datadir.Dir(t.TempDir())
	if err := os.WriteFile(data.Join("drafts"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	s := Open(data, "key")
	if put(t, s, annotation.Annotation{ID: "early"}); s.Failure() == nil || !strings.Contains(s.Failure().Error(), "drafts") {
		t.Fatalf("failure = %v, want one that names the path", s.Failure())
	}
	os.Remove(data.Join("drafts"))
	put(t, Open(data, "key"), annotation.Annotation{ID: "other"})
	put(t, s, annotation.Annotation{ID: "late"})
	if got := len(Open(data, "key").Thread().Draft); got != 3 || s.Failure() != nil {
		t.Errorf("%d annotations on disk and failure %v, want 3 and none", got, s.Failure())
	}
}

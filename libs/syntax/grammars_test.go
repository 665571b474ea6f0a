package syntax

import (
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/alecthomas/chroma/v2/lexers"
)

func TestPackedGrammarsColourAsChromasOwn(t *testing.T) {
	samples := map[string]string{
		"a.html": "<style>p { color: red }</style>\n<script>let a = 'b'</script>",
		"a.py":   "def f(n):\n    return f'{n}' # why",
		"a.rs":   "pub fn f(n: u32) -> &'static str { \"a\" }",
	}
	for _, path := range []string{"grammars.go", "../ui/src/design/menu.tsx", "../ui/src/design/base.css", "../../Taskfile.yml", "../../tests/cases/make-repos.sh", "../../tests/cases/revision-2.md"} {
		source, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		samples[path] = string(source)
	}
	for path, source := range samples {
		packed, lines := ForFile(path), strings.Split(source, "\n")
		if packed.Name() == "" {
			t.Fatalf("%s has no grammar; ./task grammars packs them", path)
		}
		if own := (Language{lexers.Get(packed.Name())}); !reflect.DeepEqual(packed.Lines(lines), own.Lines(lines)) {
			t.Errorf("%s is coloured differently", path)
		}
	}
}

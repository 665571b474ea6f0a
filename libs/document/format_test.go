package document

import (
	"strings"
	"testing"
)

func TestFormatsInAnyLetterCase(t *testing.T) {
	formats := Formats{Markdown: []string{".livemd", "qmd"}}
	for want, extensions := range map[Format]string{
		Markdown: ".md .mdx .livemd .qmd",
		Text:     ".txt .yaml .yml .json .jsonc .json5 .toml .ini .cfg .conf .properties .csv .tsv .log .xml .env.example",
		Mermaid:  ".mmd .mermaid",
		Graphviz: ".dot .gv",
		HTML:     ".html .htm",
		Code:     ".go .ts .example .md.bak .env",
	} {
		for extension := range strings.FieldsSeq(extensions) {
			for _, name := range []string{"/a.md/b" + extension, extension, "B" + strings.ToUpper(extension)} {
				if got := formats.Of(name); got != want {
					t.Errorf("%s has format %d, want %d", name, got, want)
				}
			}
		}
	}
}

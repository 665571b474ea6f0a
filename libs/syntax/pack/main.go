// Command pack writes chroma's grammars and an index of them into the folder that libs/syntax embeds.
//
// Importing chroma's lexers package costs every process about 8 ms and 3 MB at start-up, whether or
// not it colours anything. Packed, a grammar is read when it is first used.
package main

import (
	"encoding/json"
	"encoding/xml"
	"errors"
	"log"
	"os"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"

	"plannotator/libs/syntax"
)

// standIns are for lexers that are Go code rather than rules, and so cannot be packed.
var standIns = map[string]string{
	"Common Lisp": "Scheme", "EmacsLisp": "Scheme", "ERB": "HTML", "Go HTML Template": "HTML", "Haxe": "TypeScript",
	"MySQL": "SQL", "PHTML": "PHP", "Raku": "Perl", "Svelte": "HTML", "YAML+Jinja": "YAML",
}

// betterExtensions are those that chroma lacks, or gives to a rarer language.
var betterExtensions = map[string]string{"sql": "sql", "h": "c", "jsonl": "json", "mdx": "markdown", "m": "objective-c", "pl": "perl"}

var usesLexer = regexp.MustCompile(`<using lexer="([^"]+)"`)

func main() {
	if len(os.Args) != 2 {
		log.Fatal("usage: pack FOLDER")
	}
	if err := pack(os.Args[1]); err != nil {
		log.Fatal(err)
	}
}

func pack(dir string) error {
	index := syntax.Index{Names: map[string]int{}, Files: map[string]int{}, Extensions: map[string]int{}, Uses: map[int][]string{}}
	ranked := chroma.PrioritisedLexers(slices.Clone(lexers.GlobalLexerRegistry.Lexers))
	sort.Stable(ranked)
	for i, lexer := range ranked {
		number := i + 1
		grammar, err := serialise(lexer)
		if err != nil || lexer.Config().Name == "plaintext" {
			number = 0
		} else if err := os.WriteFile(filepath.Join(dir, strconv.Itoa(number)+".xml"), grammar, 0o644); err != nil {
			return err
		}
		for _, used := range usesLexer.FindAllSubmatch(grammar, -1) {
			index.Uses[number] = append(index.Uses[number], strings.ToLower(string(used[1])))
		}
		addTo(&index, lexer.Config(), number)
	}
	for extension, name := range betterExtensions {
		index.Extensions[extension] = index.Names[name]
	}
	encoded, err := json.Marshal(index)
	if err != nil {
		return err
	}
	return os.WriteFile(filepath.Join(dir, "index.json"), encoded, 0o644)
}

// serialise writes a lexer's rules. One that hands its match to Go code leaves it plain, or a string.
func serialise(lexer chroma.Lexer) ([]byte, error) {
	config := *lexer.Config()
	config.Analyse = nil
	if standIn, ok := standIns[config.Name]; ok {
		lexer = lexers.Get(standIn)
	}
	// Markdown's rules are inside a wrapper that only adds front matter.
	if inner := reflect.Indirect(reflect.ValueOf(lexer)).FieldByName("Lexer"); inner.IsValid() {
		lexer = inner.Interface().(chroma.Lexer)
	}
	ruled, ok := lexer.(*chroma.RegexLexer)
	if !ok {
		return nil, errors.ErrUnsupported
	}
	rules, err := ruled.Rules()
	if err != nil {
		return nil, err
	}
	rules = rules.Clone()
	for _, state := range rules {
		for i, rule := range state {
			if _, err := xml.Marshal(rule); err != nil {
				state[i].Type = chroma.Text
				if config.Name == "Go" {
					state[i].Type = chroma.LiteralString // raw strings
				}
			}
		}
	}
	return chroma.Marshal(chroma.MustNewLexer(&config, func() chroma.Rules { return rules }))
}

// addTo gives each name and file pattern to the first lexer that claims it.
func addTo(index *syntax.Index, config *chroma.Config, number int) {
	claim := func(table map[string]int, key string) {
		if _, taken := table[key]; !taken {
			table[key] = number
		}
	}
	for _, name := range append([]string{config.Name}, config.Aliases...) {
		claim(index.Names, strings.ToLower(name))
	}
	for _, glob := range config.Filenames {
		extension, byExtension := strings.CutPrefix(glob, "*.")
		switch {
		case strings.ContainsAny(extension, "*?["):
			index.Patterns = append(index.Patterns, syntax.Pattern{Glob: glob, Grammar: number})
		case byExtension:
			claim(index.Extensions, extension)
		default:
			claim(index.Files, glob)
		}
	}
}

package syntax

import (
	"embed"
	"encoding/json"
	"strconv"
	"sync"

	"github.com/alecthomas/chroma/v2"
)

// The build fills this folder with the pack command. While it is empty, nothing is coloured.
//
//go:embed all:grammars
var grammars embed.FS

// An Index finds a packed grammar's number, where chroma's own look-up tries every pattern of every lexer.
// Number 0 is plain text.
type Index struct {
	Names, Files, Extensions map[string]int
	Patterns                 []Pattern
	// Uses names the languages that a grammar hands parts of its text to.
	Uses map[int][]string
}

// A Pattern is a file name with wildcards.
type Pattern struct {
	Glob    string
	Grammar int
}

var catalogue = sync.OnceValue(func() (index Index) {
	encoded, _ := grammars.ReadFile("grammars/index.json")
	_ = json.Unmarshal(encoded, &index)
	return index
})

var loaded sync.Map // a func() Language for each grammar's number

func language(number int) Language {
	once, _ := loaded.LoadOrStore(number, sync.OnceValue(func() Language {
		return Language{register(chroma.NewLexerRegistry(), number, map[int]bool{})}
	}))
	return once.(func() Language)()
}

// register adds a grammar and those that it uses. Each language has a registry of its own, as one cannot grow while in use.
func register(registry *chroma.LexerRegistry, number int, seen map[int]bool) chroma.Lexer {
	if seen[number] {
		return nil
	}
	seen[number] = true
	lexer, err := chroma.NewXMLLexer(grammars, "grammars/"+strconv.Itoa(number)+".xml")
	if err != nil {
		return nil
	}
	for _, name := range catalogue().Uses[number] {
		register(registry, catalogue().Names[name], seen)
	}
	return registry.Register(lexer)
}

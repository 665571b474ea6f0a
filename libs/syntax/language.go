// Package syntax colours source code, a window of lines at a time.
//
// The language comes from a file name or a fence, never from the content. Colouring manages
// about 15,000 lines a second, so callers pass only what is on screen. Everything here is safe
// for concurrent use.
package syntax

import (
	"path"
	"slices"
	"sort"
	"strings"
	"sync"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// A Language colours lines. The zero value leaves them plain.
type Language struct{ lexer chroma.Lexer }

// Name returns the language's name, or "" for the zero value.
func (l Language) Name() string {
	if l.lexer == nil {
		return ""
	}
	return l.lexer.Config().Name
}

// ForFile returns the language that a file's name implies.
func ForFile(file string) Language {
	known := catalogue()
	name := file[strings.LastIndexAny(file, `/\`)+1:]
	if language, ok := known.files[name]; ok {
		return language
	}
	for rest := name; ; {
		_, extension, found := strings.Cut(rest, ".")
		if !found {
			break
		}
		for _, spelling := range []string{extension, strings.ToLower(extension)} {
			if language, ok := known.extensions[spelling]; ok {
				return language
			}
		}
		rest = extension
	}
	for _, p := range known.patterns {
		if ok, _ := path.Match(p.glob, name); ok {
			return p.language
		}
	}
	return Language{}
}

// ForName returns the language that a code fence names: "go", "ts title=x", "main.py".
func ForName(fenceInfo string) Language {
	words := strings.FieldsFunc(fenceInfo, func(r rune) bool { return strings.ContainsRune(" \t,:{}", r) })
	if len(words) == 0 {
		return Language{}
	}
	known := catalogue()
	name := strings.ToLower(strings.TrimPrefix(words[0], "."))
	if language, ok := known.names[name]; ok {
		return language
	}
	if language, ok := known.extensions[name]; ok {
		return language
	}
	return ForFile(words[0])
}

type pattern struct {
	glob     string
	language Language
}

type index struct {
	names, files, extensions map[string]Language
	patterns                 []pattern
}

// catalogue indexes chroma's lexers, whose own look-up tries every pattern of every lexer.
var catalogue = sync.OnceValue(func() *index {
	known := &index{names: map[string]Language{}, files: map[string]Language{}, extensions: map[string]Language{}}
	ranked := chroma.PrioritisedLexers(slices.Clone(lexers.GlobalLexerRegistry.Lexers))
	sort.Stable(ranked)
	claim := func(table map[string]Language, key string, language Language) {
		if _, taken := table[key]; !taken {
			table[key] = language
		}
	}
	for _, lexer := range ranked {
		config, language := lexer.Config(), Language{lexer}
		if config.Name == "plaintext" {
			language = Language{}
		}
		claim(known.names, strings.ToLower(config.Name), language)
		for _, alias := range config.Aliases {
			claim(known.names, strings.ToLower(alias), language)
		}
		for _, glob := range config.Filenames {
			extension, byExtension := strings.CutPrefix(glob, "*.")
			switch {
			case strings.ContainsAny(extension, "*?["):
				known.patterns = append(known.patterns, pattern{glob, language})
			case byExtension:
				claim(known.extensions, extension, language)
			default:
				claim(known.files, glob, language)
			}
		}
	}
	// Extensions that chroma lacks, or gives to a rarer language.
	for extension, name := range map[string]string{"sql": "sql", "h": "c", "jsonl": "json", "mdx": "markdown", "m": "objective-c", "pl": "perl"} {
		known.extensions[extension] = known.names[name]
	}
	return known
})

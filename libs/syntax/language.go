// Package syntax colours source code, a window of lines at a time.
//
// The language comes from a file name or a fence, never from the content. Colouring manages
// about 15,000 lines a second, so callers pass only what is on screen. Everything here is safe
// for concurrent use.
package syntax

import (
	"path"
	"strings"

	"github.com/alecthomas/chroma/v2"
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
	if number, ok := known.Files[name]; ok {
		return language(number)
	}
	for rest := name; ; {
		_, extension, found := strings.Cut(rest, ".")
		if !found {
			break
		}
		for _, spelling := range []string{extension, strings.ToLower(extension)} {
			if number, ok := known.Extensions[spelling]; ok {
				return language(number)
			}
		}
		rest = extension
	}
	for _, p := range known.Patterns {
		if ok, _ := path.Match(p.Glob, name); ok {
			return language(p.Grammar)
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
	if number, ok := known.Names[name]; ok {
		return language(number)
	}
	if number, ok := known.Extensions[name]; ok {
		return language(number)
	}
	return ForFile(words[0])
}

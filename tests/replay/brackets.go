package main

import (
	"go/scanner"
	"go/token"
	"iter"
	"path"
	"sort"
	"strings"

	"github.com/alecthomas/chroma/v2"
	"github.com/alecthomas/chroma/v2/lexers"
)

// bracketPairs maps the offset of each bracket to its partner's, both ways. It is nil if the
// language is unknown or the brackets do not balance.
func bracketPairs(name, text string) map[int]int {
	pairs := map[int]int{}
	var open []int
	for at := range codeOffsets(name, text) {
		kind := strings.IndexByte(")]}", text[at])
		switch last := len(open) - 1; {
		case strings.IndexByte("([{", text[at]) >= 0:
			open = append(open, at)
		case kind < 0:
		case last < 0 || text[open[last]] != "([{"[kind]:
			return nil
		default:
			pairs[at], pairs[open[last]] = open[last], at
			open = open[:last]
		}
	}
	if len(open) > 0 {
		return nil
	}
	return pairs
}

// codeOffsets yields the offsets outside strings and comments at which a bracket may stand.
func codeOffsets(name, text string) iter.Seq[int] {
	if path.Ext(name) == ".go" {
		return goOffsets(text)
	}
	return func(yield func(int) bool) {
		lexer := lexers.Get(path.Ext(name))
		if lexer == nil {
			return
		}
		tokens, err := chroma.Tokenise(lexer, &chroma.TokeniseOptions{State: "root"}, text)
		if err != nil {
			return
		}
		at := 0
		for _, t := range tokens {
			isCode := !t.Type.InCategory(chroma.Comment) && !t.Type.InSubCategory(chroma.String)
			for end := min(at+len(t.Value), len(text)); at < end; at++ {
				if isCode && !yield(at) {
					return
				}
			}
		}
	}
}

func goOffsets(text string) iter.Seq[int] {
	return func(yield func(int) bool) {
		var s scanner.Scanner
		file := token.NewFileSet().AddFile("", -1, len(text))
		s.Init(file, []byte(text), nil, 0)
		for {
			pos, kind, _ := s.Scan()
			if kind == token.EOF || kind.IsOperator() && kind != token.SEMICOLON && !yield(file.Offset(pos)) {
				return
			}
		}
	}
}

// opener returns the line whose block line n closes, if n has only closing brackets.
func (v version) opener(n int) (line int, ok bool) {
	at, paired := v.brackets[v.lines[n][0]]
	if !paired || at >= v.lines[n][0] || v.line(n) == "" || strings.Trim(v.line(n), ")]},; ") != "" {
		return 0, false
	}
	return v.lineAt(at), true
}

// closers returns the lines that close what line n opens.
func (v version) closers(n int) []int {
	var lines []int
	for at := v.lines[n][0]; at < v.lines[n][1]; at++ {
		if partner := v.brackets[at]; partner > at {
			lines = append(lines, v.lineAt(partner))
		}
	}
	return lines
}

func (v version) lineAt(offset int) int {
	return sort.Search(len(v.lines), func(n int) bool { return v.lines[n][1] > offset })
}

package syntax

import (
	"strings"
	"time"

	"github.com/alecthomas/chroma/v2"
)

// A Span colours the bytes [Start, End) of one line. Its Class is one of the "s-" classes of
// libs/ui/src/prose/syntax.css.
type Span struct {
	Start, End int
	Class      string
}

// longestLine is where colouring stops: longer lines are minified or data, and slow to lex.
const longestLine = 1000

// Lines colours consecutive lines, given without their line ends. It returns one list of ordered,
// disjoint spans for each. Very long lines stay plain, as does text that stalls the lexer.
func (l Language) Lines(lines []string) [][]Span {
	if l.lexer == nil || len(lines) == 0 {
		return make([][]Span, len(lines))
	}
	// Some lexers do all their work before the first token, so the wait is bounded from outside.
	budget := time.Second + time.Duration(len(lines))*time.Millisecond
	text, count, deadline := lexable(lines), len(lines), time.Now().Add(budget)
	done := make(chan [][]Span, 1)
	go func() { done <- l.colour(text, count, deadline) }()
	select {
	case spans := <-done:
		return spans
	case <-time.After(budget):
		return make([][]Span, len(lines))
	}
}

// lexable joins lines into valid UTF-8 in which every byte keeps its offset in its line.
func lexable(lines []string) string {
	var text strings.Builder
	for _, line := range lines {
		if len(line) <= longestLine {
			for at, r := range line {
				if r == '\r' || r == '\n' || r == '\uFFFD' && !strings.HasPrefix(line[at:], "\uFFFD") {
					r = ' '
				}
				text.WriteRune(r)
			}
		}
		text.WriteByte('\n')
	}
	return text.String()
}

func (l Language) colour(text string, count int, deadline time.Time) (spans [][]Span) {
	spans = make([][]Span, count)
	// Chroma reports a faulty lexer rule by panicking; the rest of the text then stays plain.
	defer func() { _ = recover() }()
	next, err := l.lexer.Tokenise(&chroma.TokeniseOptions{State: "root"}, text)
	if err != nil {
		return spans
	}
	line, column := 0, 0
	for token := next(); token != chroma.EOF && time.Now().Before(deadline); token = next() {
		var matches bool
		if text, matches = strings.CutPrefix(text, token.Value); !matches {
			break // The lexer dropped or invented text, so later offsets would be wrong.
		}
		class := classOf(token.Type)
		for piece := range strings.Lines(token.Value) {
			piece, endsLine := strings.CutSuffix(piece, "\n")
			if class != "" && piece != "" {
				spans[line] = extend(spans[line], Span{column, column + len(piece), class})
			}
			column += len(piece)
			if endsLine {
				line, column = line+1, 0
			}
		}
	}
	return spans
}

func extend(spans []Span, next Span) []Span {
	if last := len(spans) - 1; last >= 0 && spans[last].End == next.Start && spans[last].Class == next.Class {
		spans[last].End = next.End
		return spans
	}
	return append(spans, next)
}

func classOf(token chroma.TokenType) string {
	const keyword, text, number, comment, function, kind = "s-k", "s-s", "s-n", "s-c", "s-f", "s-t"
	switch token {
	case chroma.KeywordType, chroma.NameClass, chroma.NameException, chroma.NameTag:
		return kind
	case chroma.KeywordConstant, chroma.NameConstant, chroma.NameAttribute, chroma.NameEntity, chroma.LiteralDate, chroma.GenericPrompt:
		return number
	case chroma.NameFunction, chroma.NameFunctionMagic, chroma.NameBuiltin, chroma.NameDecorator, chroma.GenericHeading, chroma.GenericSubheading:
		return function
	case chroma.OperatorWord, chroma.CommentPreproc, chroma.NameBuiltinPseudo:
		return keyword
	case chroma.CommentPreprocFile:
		return text
	case chroma.GenericInserted:
		return "s-add"
	case chroma.GenericDeleted:
		return "s-del"
	}
	switch {
	case token.InCategory(chroma.Keyword):
		return keyword
	case token.InCategory(chroma.Comment):
		return comment
	case token.InSubCategory(chroma.LiteralString):
		return text
	case token.InSubCategory(chroma.LiteralNumber):
		return number
	}
	return ""
}

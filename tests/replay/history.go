package main

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"
)

// Of the lines far from any edit only a few get a comment, or they would drown the hard cases.
const (
	nearLines       = 10
	farLinesPerPick = 20
)

var (
	codeExtensions = strings.Fields(".go .ts .tsx .js .mjs .css .py .rs .c .h .java .rb .sh")
	hunkHeader     = regexp.MustCompile(`(?m)^@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@`)
	plainWord      = regexp.MustCompile(`[\pL\pN_]+`)
)

// A history holds the scores of a repository's log. rawCode is code judged by git alone.
type history struct {
	commits                 int
	markdown, code, rawCode score
}

// replayHistory scores comments on every markdown and source file that a commit modified.
// The truth comes from git and from lexers, which share no code with the mapper.
func replayHistory(repo, revision string, commits int, seed uint64) (*history, error) {
	log, err := git(repo, "log", "--no-merges", "-n", strconv.Itoa(commits), "--format=%H", "--raw", "--no-abbrev", "-M", "--end-of-options", revision, "--")
	if err != nil {
		return nil, err
	}
	h := &history{}
	random := rand.New(rand.NewPCG(seed, 0))
	for entry := range strings.Lines(log) {
		fields := strings.Fields(entry) // :mode mode blob blob status path
		count(&h.commits, len(fields) == 1)
		if len(fields) < 6 || fields[2] == fields[3] || !strings.ContainsAny(fields[4], "MR") {
			continue
		}
		name := fields[len(fields)-1]
		isCode := slices.Contains(codeExtensions, path.Ext(name))
		if !isCode && path.Ext(name) != ".md" {
			continue
		}
		c, err := readChange(repo, fields[2], fields[3])
		if err != nil {
			return nil, err
		}
		label, quotes := fmt.Sprintf("%s %.8s %.8s", name, fields[2], fields[3]), c.quotes(random)
		if !isCode {
			h.markdown.add(label, c.before.text, c.after.text, c.comments(quotes, c.byGit))
			continue
		}
		c.before.brackets, c.after.brackets = bracketPairs(name, c.before.text), bracketPairs(name, c.after.text)
		h.code.add(label, c.before.text, c.after.text, c.comments(quotes, c.byBrackets))
		h.rawCode.add(label, c.before.text, c.after.text, c.comments(quotes, c.byGit))
	}
	return h, nil
}

func git(repo string, args ...string) (string, error) {
	var stderr bytes.Buffer
	cmd := exec.Command("git", append([]string{"-C", repo}, args...)...)
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("git %s in %s: %w: %s", args[0], repo, err, bytes.TrimSpace(stderr.Bytes()))
	}
	return string(out), nil
}

// A version is a file's text, and the range of each line without the white space around it.
type version struct {
	text     string
	lines    [][2]int
	brackets map[int]int
}

func newVersion(text string) version {
	v, at := version{text: text}, 0
	for l := range strings.Lines(text) {
		start := at + len(l) - len(strings.TrimLeftFunc(l, unicode.IsSpace))
		v.lines = append(v.lines, [2]int{start, start + len(strings.TrimSpace(l))})
		at += len(l)
	}
	return v
}

func (v version) line(n int) string { return v.text[v.lines[n][0]:v.lines[n][1]] }

// A fate is the new lines [from, to) that a diff gives an old line: itself if kept, else its hunk.
type fate struct {
	kept     bool
	from, to int
}

type change struct {
	before, after    version
	myers, histogram []fate
	added            map[int]bool
}

func readChange(repo, oldBlob, newBlob string) (*change, error) {
	diff := []string{"diff", "--no-ext-diff", "--no-color", "--text", "-w", "-U0", "--inter-hunk-context=0", oldBlob, newBlob}
	var out [4]string
	for i, args := range [][]string{
		{"cat-file", "blob", oldBlob},
		{"cat-file", "blob", newBlob},
		slices.Insert(slices.Clone(diff), 1, "--diff-algorithm=myers", "--no-indent-heuristic"),
		slices.Insert(slices.Clone(diff), 1, "--diff-algorithm=histogram", "--indent-heuristic"),
	} {
		var err error
		if out[i], err = git(repo, args...); err != nil {
			return nil, err
		}
	}
	c := &change{before: newVersion(out[0]), after: newVersion(out[1]), added: map[int]bool{}}
	c.myers, c.histogram = c.fates(out[2]), c.fates(out[3])
	return c, nil
}

func (c *change) fates(diff string) []fate {
	var fates []fate
	next := 0
	keepUntil := func(line int) {
		for ; len(fates) < line; next++ {
			fates = append(fates, fate{true, next, next + 1})
		}
	}
	for _, header := range hunkHeader.FindAllStringSubmatch(diff, -1) {
		oldFrom, oldTo := hunkRange(header[1], header[2])
		from, to := hunkRange(header[3], header[4])
		keepUntil(oldFrom)
		fates = append(fates, slices.Repeat([]fate{{false, from, to}}, oldTo-oldFrom)...)
		for ; next < to; next++ {
			c.added[next] = true
		}
	}
	keepUntil(len(c.before.lines))
	return fates
}

func hunkRange(first, count string) (from, to int) {
	from, _ = strconv.Atoi(first)
	n, err := strconv.Atoi(count)
	if err != nil {
		n = 1
	}
	if n > 0 {
		from--
	}
	return from, from + n
}

// A quote is the bytes [from, to) of a line without its indent.
type quote struct{ line, from, to int }

// quotes takes one from each line near an edit: the whole line, or up to six of its words.
func (c *change) quotes(random *rand.Rand) []quote {
	var quotes []quote
	for n := range c.histogram {
		text := c.before.line(n)
		if text == "" || !c.nearEdit(n) && random.IntN(farLinesPerPick) > 0 {
			continue
		}
		q := quote{n, 0, len(text)}
		if words := plainWord.FindAllStringIndex(text, -1); len(words) > 0 && random.IntN(2) == 0 {
			first := random.IntN(len(words))
			q.from, q.to = words[first][0], words[min(first+random.IntN(6), len(words)-1)][1]
		}
		quotes = append(quotes, q)
	}
	return quotes
}

func (c *change) comments(quotes []quote, judge func(line int) truth) []comment {
	var comments []comment
	for _, q := range quotes {
		t, start := judge(q.line), c.before.lines[q.line][0]
		cm := comment{start: start + q.from, end: start + q.to, undecidable: !t.decided, survives: t.kept >= 0, edited: t.edited}
		if cm.survives {
			cm.newStart, cm.newEnd = c.after.lines[t.kept][0]+q.from, c.after.lines[t.kept][0]+q.to
		}
		cm.recognisable = t.edited && c.resembles(q, t)
		cm.related = func(start, end int) bool {
			for at := c.after.lineAt(start); at < len(c.after.lines) && c.after.lines[at][0] < end; at++ {
				if t.related(at) {
					return true
				}
			}
			return false
		}
		comments = append(comments, cm)
	}
	return comments
}

// resembles reports whether a line that may have come of q's has a word of q, and shares at least
// half its words with the old line, both ways.
func (c *change) resembles(q quote, t truth) bool {
	text, hunk := c.before.line(q.line), c.histogram[q.line]
	for at := hunk.from; at < hunk.to; at++ {
		line := c.after.line(at)
		if t.related(at) && min(wordShare(text, line), wordShare(line, text)) >= 0.5 && wordShare(text[q.from:q.to], line) > 0 {
			return true
		}
	}
	return false
}

func (c *change) nearEdit(n int) bool {
	around := c.histogram[max(n-nearLines, 0):min(n+nearLines+1, len(c.histogram))]
	return slices.ContainsFunc(around, func(f fate) bool { return !f.kept || c.added[f.from-1] || c.added[f.to] })
}

// mostWordsIn reports whether at least half the words of the shorter line are in the longer.
func mostWordsIn(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	return a == b || wordShare(a, b) >= 0.5
}

// wordShare returns the share of the words of a that b has too.
func wordShare(a, b string) float64 {
	words, others := plainWord.FindAllString(a, -1), plainWord.FindAllString(b, -1)
	shared := 0
	for _, w := range words {
		count(&shared, slices.Contains(others, w))
	}
	return float64(shared) / float64(max(len(words), 1))
}

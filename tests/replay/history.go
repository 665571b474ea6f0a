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

// replayHistory scores comments on every markdown and source file that a commit modified.
//
// The truth comes from git, which shares no code with the mapper. A line survives where git's Myers
// and histogram diffs both keep it, white space aside; one on which they disagree is left out. A line that both
// change is related to the new side of its hunk, and to an added line with most of its words.
// Git can only guess which of several lone braces is which, so some misses are its own.
func replayHistory(repo string, commits int, seed uint64) (markdown, code *score, err error) {
	log, err := git(repo, "log", "--no-merges", "-n", strconv.Itoa(commits), "--format=", "--raw", "--no-abbrev", "-M", "--diff-filter=MR")
	if err != nil {
		return nil, nil, err
	}
	markdown, code = &score{}, &score{}
	random := rand.New(rand.NewPCG(seed, 0))
	for entry := range strings.Lines(log) {
		fields := strings.Fields(entry) // :mode mode blob blob status path
		if len(fields) < 6 || fields[2] == fields[3] {
			continue
		}
		name, s := fields[len(fields)-1], code
		if path.Ext(name) == ".md" {
			s = markdown
		} else if !slices.Contains(codeExtensions, path.Ext(name)) {
			continue
		}
		c, err := readChange(repo, fields[2], fields[3])
		if err != nil {
			return nil, nil, err
		}
		s.add(fmt.Sprintf("%s %.8s %.8s", name, fields[2], fields[3]), c.before.text, c.after.text, c.comments(random))
	}
	return markdown, code, nil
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
	text  string
	lines [][2]int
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

// comments puts one on each line near an edit: on the whole line, or from one of its words on.
func (c *change) comments(random *rand.Rand) []comment {
	var comments []comment
	for n, f := range c.histogram {
		other, text := c.myers[n], c.before.line(n)
		if text == "" || f.kept != other.kept || f.kept && f != other || !c.nearEdit(n) && random.IntN(farLinesPerPick) > 0 {
			continue
		}
		from, to := 0, len(text)
		if words := plainWord.FindAllStringIndex(text, -1); len(words) > 0 && random.IntN(2) == 0 {
			first := random.IntN(len(words))
			from, to = words[first][0], words[min(first+random.IntN(6), len(words)-1)][1]
		}
		start, same := c.before.lines[n][0], f.kept && c.after.line(f.from) == text
		cm := comment{start: start + from, end: start + to, survives: same, edited: !same && f.to > f.from}
		if same {
			cm.newStart, cm.newEnd = c.after.lines[f.from][0]+from, c.after.lines[f.from][0]+to
		}
		cm.related = func(start, end int) bool {
			for at, l := range c.after.lines {
				inHunk := f.from <= at && at < f.to || other.from <= at && at < other.to
				if l[0] < end && start < l[1] && (inHunk || !f.kept && c.added[at] && mostWordsIn(text, c.after.line(at))) {
					return true
				}
			}
			return false
		}
		comments = append(comments, cm)
	}
	return comments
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
	words, others := plainWord.FindAllString(a, -1), plainWord.FindAllString(b, -1)
	missing := slices.DeleteFunc(slices.Clone(words), func(w string) bool { return slices.Contains(others, w) })
	return a == b || len(words) > 0 && 2*len(missing) <= len(words)
}

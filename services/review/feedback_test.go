package review

import (
	"flag"
	"os"
	"strings"
	"testing"
)

var update = flag.Bool("update", false, "rewrite the golden files")

const cart = `mkdir src; rows cart 30 >src/cart.go; rows other 5 >other.txt; commit base
	swap src/cart.go 's/^cart 8$/🛒 total := 0/; s/^cart 9$/total += price/; /^cart 20$/d'; echo more >>other.txt
`

func TestFeedbackFormat(t *testing.T) {
	r := newProject(t, cart).start(Config{})
	r.comment("Total can overflow.", "src/cart.go", "new", 8, 9,
		object{"label": "issue", "detail": object{"decorations": []string{"blocking"}}, "replacement": "var total int64"})
	r.comment("Add a test.", "", "", 0, 0)
	r.comment("Keep this.", "src/cart.go", "old", 20, 20)
	r.comment("Drop it.", "other.txt", "new", 6, 6, object{"replacement": ""})
	r.comment("Split this up.", "src/cart.go", "new", 0, 0)
	r.comment("Rename.", "src/cart.go", "new", 8, 8, object{"chars": []int{3, 8}})
	got := r.send() + "\n"
	if *update {
		_ = os.WriteFile("testdata/feedback.md", []byte(got), 0o644)
	}
	if want, _ := os.ReadFile("testdata/feedback.md"); got != string(want) {
		t.Errorf("the feedback differs from testdata/feedback.md (-update rewrites it):\n%s", got)
	}
}

func TestOnlyAToolsFindingsAreCalledUnverified(t *testing.T) {
	p := newProject(t, cart)
	r := p.start(Config{})
	r.comment("Mine.", "src/cart.go", "new", 8, 8)
	if own := r.send(); strings.Contains(own, "unverified") {
		t.Errorf("a person's comment is called unverified:\n%s", own)
	}
	r = p.start(Config{})
	r.call("POST external-annotations", object{"annotations": []object{
		{"source": "lint", "filePath": p.Path + "/src/cart.go", "lineStart": 9, "lineEnd": 9, "text": "Overflow", "severity": "important", "reasoning": "int32"},
		{"source": "lint", "filePath": "nowhere.go", "lineStart": 3, "lineEnd": 4, "suggestedCode": "x", "originalCode": "y"},
	}})
	expectParts(t, r.send(), "unverified", "From: lint",
		"## src/cart.go\n\n### Line 9 (new)\n**important:** Overflow\n\n**Reasoning:** int32\n\n**Highlighted text:**\n```\ntotal += price\n```",
		"## nowhere.go\n\n### Lines 3-4 (new)\n**Replaces:**\n```\ny\n```")
}

func TestACommentNamesTheComparisonOfItsLines(t *testing.T) {
	r := newProject(t, "rows a 9 >a; commit base; echo staged >>a; git add a; swap a '1,3d'").start(Config{DiffType: "staged"})
	r.comment("Why", "a", "new", 10, 10)
	r.call("POST diff/switch", object{"diffType": "unstaged"})
	expectParts(t, r.send(), "**Diff:** Unstaged changes", "### Line 10 (new)", "another diff: Staged changes.", "```\nstaged\n```")
}

func TestUnsentCommentsSurviveAKillAnEditAndACommit(t *testing.T) {
	p := newProject(t, "git commit -q --allow-empty -m root; git checkout -qb topic\n"+cart)
	r := p.start(Config{})
	r.comment("Moves", "src/cart.go", "new", 9, 9)
	r.comment("Goes", "other.txt", "new", 6, 6)
	r.kill()
	p.Sh(`{ echo top; echo top2; cat src/cart.go; } >t; mv t src/cart.go; rm other.txt; commit work`)
	expectParts(t, p.start(Config{}).send(), "### Line 11 (new)\nMoves", "### Line 6 (new)\nGoes\n\n_Outdated", "```\nmore\n```")
}

func TestACommentQueuedForAViewThatHasGoneFindsItsText(t *testing.T) {
	r := newProject(t, cart).start(Config{})
	r.comment("Still here", "src/cart.go", "new", 9, 9, object{"view": "gone", "quote": "total += price"})
	r.comment("Has moved", "src/cart.go", "new", 2, 2, object{"view": "gone", "quote": "🛒 total := 0"})
	expectParts(t, r.send(), "### Line 9 (new)\nStill here", "### Line 8 (new)\nHas moved")
}

func TestBlankLinesAtTheEndsOfARangeCount(t *testing.T) {
	r := newProject(t, `printf 'a\n\nb\n\n' >f`).start(Config{})
	r.comment("Range", "f", "new", 2, 4)
	r.comment("Blank", "f", "new", 2, 2)
	expectParts(t, r.send(), "### Lines 2-4 (new)\nRange", "### Line 2 (new)\nBlank")
}

func TestAnAwkwardNameStaysOnItsLine(t *testing.T) {
	r := newProject(t, "echo x >'a\n## b'").start(Config{Target: "."})
	r.comment("Odd", "a\n## b", "new", 1, 1)
	expectParts(t, r.send(), `## "a\n## b"`, "**Directory:** /")
}

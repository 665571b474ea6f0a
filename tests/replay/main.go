// Command replay measures how well comments follow their text through edits: seeded ones whose
// true mapping is known, and the history of a git repository, judged by git's diffs and
// the language's own bracket pairs.
//
//	./task replay -- -seed 7 -repo ../another/project
package main

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"
)

func main() {
	seed := flag.Uint64("seed", 1, "seed of the generated texts, edits and comments")
	texts := flag.Int("texts", 1000, "generated texts of each kind")
	repo := flag.String("repo", ".", "git repository whose history is replayed")
	revision := flag.String("revision", "HEAD", "the last commit to replay")
	commits := flag.Int("commits", 500, "how many commits, at most")
	misses := flag.Int("misses", 0, "print this many misses of each row, and as many edits that were not followed")
	flag.Parse()

	h, err := replayHistory(*repo, *revision, *commits, *seed)
	if err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(2)
	}
	list := func(name string, cases []string) {
		for _, c := range cases[:min(*misses, len(cases))] {
			fmt.Printf("%s: %s\n", name, c)
		}
	}

	passed := true
	var summary strings.Builder // printed after the misses
	table := tabwriter.NewWriter(&summary, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "edits\tversions\tundecidable\tcomments\tsurviving\tplaced on it\ton unrelated text\t(without a word)\tedited\tfollowed\trecognisable\tfollowed\tunplaced\t")
	row := func(name string, s *score, verdict string) {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%s\t%s\t%s\t%d\t%s\t%d\t%s\t%s\t%s\n", name, s.versions, s.undecidable, s.comments,
			s.surviving, percent(s.placed, s.surviving), percent(s.unrelated, s.comments), percent(s.wordless, s.comments),
			s.edited, percent(s.followed, s.edited), s.recognisable, percent(s.recognised, s.recognisable), percent(s.unplaced, s.comments), verdict)
	}
	judged := func(name string, s *score) {
		row(name, s, s.verdict())
		passed = passed && s.meetsTargets()
		list(name, s.misses)
		list(name, s.unfollowed)
	}
	judged("seeded markdown", replaySeeded(markdownBlock, *seed, *texts))
	judged("seeded code", replaySeeded(codeBlock, *seed, *texts))
	judged("history, markdown", &h.markdown)
	judged("history, code", &h.code)
	row("  by git's lines alone", &h.rawCode, "not judged")

	fmt.Fprintln(table, "\nrequests\tcarried out\trecognised\tothers\tfalse yes\t")
	applied := func(name string, s *appliedScore) {
		fmt.Fprintf(table, "%s\t%d\t%s\t%d\t%s\t\n", name, s.done, percent(s.recognised, s.done), s.notDone, percent(s.falseYes, s.notDone))
		list(name, s.misses)
	}
	applied("seeded markdown", replayApplied(markdownBlock, *seed, *texts))
	applied("seeded code", replayApplied(codeBlock, *seed, *texts))
	table.Flush()
	fmt.Print(summary.String())
	fmt.Printf("\n%d commits. Targets: at least %v%% of surviving text placed, at most %v%% on unrelated text.\n", h.commits, 100*minPlaced, 100*maxUnrelated)
	if !passed {
		os.Exit(1)
	}
}

func percent(part, whole int) string {
	if whole == 0 {
		return "-"
	}
	return fmt.Sprintf("%.3f%%", 100*float64(part)/float64(whole))
}

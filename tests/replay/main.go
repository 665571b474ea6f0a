// Command replay measures how well comments follow their text through edits: seeded ones whose
// true mapping is known, and the history of a git repository, judged by git's own diffs.
//
//	./task replay -- -seed 7 -repo ../another/project
package main

import (
	"flag"
	"fmt"
	"os"
	"text/tabwriter"
)

func main() {
	seed := flag.Uint64("seed", 1, "seed of the generated texts, edits and comments")
	texts := flag.Int("texts", 1000, "generated texts of each kind")
	repo := flag.String("repo", ".", "git repository whose history is replayed")
	commits := flag.Int("commits", 500, "how many of its latest commits")
	misses := flag.Int("misses", 0, "print this many misses of each row")
	flag.Parse()

	markdown, code, err := replayHistory(*repo, *commits, *seed)
	if err != nil {
		fmt.Fprintln(os.Stderr, "replay:", err)
		os.Exit(2)
	}
	rows := []struct {
		name string
		*score
	}{
		{"seeded markdown", replaySeeded(markdownBlock, *seed, *texts)},
		{"seeded code", replaySeeded(codeBlock, *seed, *texts)},
		{"history, markdown", markdown},
		{"history, code", code},
	}

	passed := true
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "edits\tversions\tcomments\tsurviving\tplaced on it\ton unrelated text\t(without a word)\tedited\tfollowed\tunplaced\t")
	for _, r := range rows {
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\t%s\t%s\t%d\t%s\t%s\t%s\n", r.name, r.versions, r.comments,
			r.surviving, percent(r.placed, r.surviving), percent(r.unrelated, r.comments), percent(r.wordless, r.comments),
			r.edited, percent(r.followed, r.edited), percent(r.unplaced, r.comments), r.verdict())
		passed = passed && r.meetsTargets()
		for _, miss := range r.misses[:min(*misses, len(r.misses))] {
			fmt.Printf("%s: %s\n", r.name, miss)
		}
	}
	table.Flush()
	fmt.Printf("Targets: at least %v%% of surviving text placed, at most %v%% on unrelated text.\n", 100*minPlaced, 100*maxUnrelated)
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

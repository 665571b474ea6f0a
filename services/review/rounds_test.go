package review

import (
	"fmt"
	"strings"
	"testing"
)

// states sums up GET round as "text: state path:line".
func (r running) states() string {
	var states []string
	for _, comment := range r.call("GET round", nil)["comments"].([]any) {
		c := comment.(object)
		state := fmt.Sprintf("%v: %v %v", c["text"], c["state"], c["filePath"])
		if c["line"] != nil {
			state += fmt.Sprint(":", c["line"])
		}
		if c["applied"] != nil {
			state += fmt.Sprint(" applied=", c["applied"])
		}
		states = append(states, state)
	}
	return strings.Join(states, "\n")
}

// flags lists the first new line of each flagged edit.
func (r running) flags() (flagged []string) {
	v := r.view()
	for _, f := range v.View.Files.Files() {
		for _, e := range f.Edits(false) {
			if v.Flag(f, e) != "" {
				flagged = append(flagged, fmt.Sprint(f.Path, ":", e.NewStart+1))
			}
		}
	}
	return flagged
}

func TestRoundTwoAfterACommitAndARebase(t *testing.T) {
	p := newProject(t, `rows alpha 60 >a; rows beta 9 >b; commit base; git checkout -qb topic
		swap a 's/^alpha \(10\|20\|30\|40\)$/mine \1 is the new text here/'; echo undo me >>b; rows gamma 9 >c; rows delta 9 >d`)
	r := p.start(Config{})
	r.comment("Ignored", "a", "new", 10, 10, object{"replacement": "something else"})
	r.comment("Followed", "a", "new", 20, 20, object{"replacement": "mine 20 is the better text here"})
	r.comment("Delete", "a", "new", 30, 30)
	r.comment("Left", "b", "new", 5, 5)
	r.comment("Renamed", "c", "new", 4, 4)
	r.comment("Whole", "d", "new", 0, 0)
	r.send()

	p.Sh(`swap a 's/20 is the new/20 is the better/; /^mine 30/d; s/^alpha 50$/sneaked in/'; git checkout -q b; mv c c2; commit work
		git checkout -q main; { echo theirs; cat a; } >t; mv t a; echo theirs >e; commit theirs; git checkout -q topic; git rebase -q main`)
	r = p.start(Config{})
	if got, want := r.states(), strings.Join([]string{
		"Ignored: unchanged a:11 applied=false", "Followed: changed a:21 applied=true", "Delete: removed a",
		"Left: unchanged b:5", "Renamed: unchanged c2:4", "Whole: unchanged d",
	}, "\n"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	if got, want := r.shownFiles(), "modified a +2 -3; modified b +0 -1; renamed c > c2 +0 -0 Renamed with no change to its content."; got != want {
		t.Errorf("round two opens on %q, want %q", got, want)
	}
	if got := fmt.Sprint(r.flags()); got != "[a:50 b:10]" {
		t.Errorf("flagged %s", got)
	}
	expectParts(t, r.call("GET diff", nil)["rawPatch"].(string), "+mine 10")

	r.comment("Bring it back", "a", "old", 31, 31)
	expectParts(t, r.send(), "### Line 31 (old)", "Changes since round 1", "mine 30")

	p.Sh("echo third >>d")
	r = p.start(Config{})
	for _, tt := range []struct {
		rounds roundPair
		want   string
	}{{roundPair{2, 0}, "modified d +1 -0"}, {roundPair{1, 2}, "modified a +2 -3; modified b"}, {roundPair{}, "modified a +4 -5; added c2"}} {
		r.call("POST show", object{"rounds": tt.rounds})
		if got := r.shownFiles(); !strings.HasPrefix(got, tt.want) {
			t.Errorf("%v shows %q, want %q", tt.rounds, got, tt.want)
		}
	}
}

func TestRoundTwoOpensOnTheWholeDiffWhenThatIsWhatIsWanted(t *testing.T) {
	p := newProject(t, cart)
	r := p.start(Config{})
	r.comment("Fix", "other.txt", "new", 6, 6)
	r.send()
	if v := p.start(Config{}).view(); v.rounds.From != 0 || v.notice != "Nothing has changed since your last review." {
		t.Errorf("with no change: %+v, %q", v.rounds, v.notice)
	}
	p.Sh("echo x >>other.txt")
	if v := p.start(Config{DiffType: "last-commit"}).view(); v.rounds.From != 0 {
		t.Errorf("with another diff type: %+v", v.rounds)
	}
}

func TestALookAtAnOldCommitIsNotWhatWasReviewed(t *testing.T) {
	p := newProject(t, cart)
	r := p.start(Config{})
	r.call("POST show", object{"diffType": "commit:HEAD"})
	r.comment("Old", "other.txt", "new", 2, 2)
	r.send()
	p.Sh("echo x >>other.txt")
	if got := p.start(Config{}).shownFiles(); got != "modified other.txt +1 -0" {
		t.Errorf("round two shows %q", got)
	}
}

func TestRoundsOfAPatchFile(t *testing.T) {
	p := newProject(t, cart+"git diff >.git/p.diff")
	r := p.start(Config{PatchFile: ".git/p.diff"})
	r.comment("Fix", "src/cart.go", "new", 9, 9)
	r.send()
	p.Sh("swap src/cart.go 's/+= price/+= price * count/'; git diff >.git/p.diff")
	r = p.start(Config{PatchFile: ".git/p.diff"})
	if files, states := r.shownFiles(), r.states(); files != "modified src/cart.go +1 -1" || states != "Fix: changed src/cart.go:9" {
		t.Errorf("got %q and %q", files, states)
	}
}

func TestLaterPatchesAreComparedByTheirNewSides(t *testing.T) {
	const first = "rows a 60 >a; rows b 9 >b; commit base; swap a 's/^a 10$/ten/; /^a 30$/d'; echo x >>b; rows n 9 >n; git add -N n\n"
	for _, tt := range []struct{ name, then, want string }{
		{"a new hunk above", "swap a 's/^a 2$/two\\nmore/'", "modified a +2 -1"},
		{"a hunk taken back", "swap a 's/^ten$/a 10/'", "modified a +1 -1"},
		{"a file taken back", "git checkout -q b", "modified b +0 -1"},
		{"a new file edited", "swap n 's/n 4/four/'", "modified n +1 -1"},
		{"a new file taken back", "git rm -qf n", "deleted n +0 -9"},
		{"more context", "git config diff.context 9", ""},
		{"another base", "git commit -qm b b; echo y >>b", "modified b +1 -0 This cannot be compared with the earlier patch, so its whole change is shown."},
	} {
		t.Run(tt.name, func(t *testing.T) {
			p := newProject(t, first+"git diff >.git/p.diff")
			p.start(Config{PatchFile: ".git/p.diff"}).send()
			p.Sh(tt.then + "; git diff >.git/p.diff")
			r := p.start(Config{PatchFile: ".git/p.diff"})
			r.call("POST show", object{"rounds": roundPair{From: 1}})
			if got := r.shownFiles(); got != tt.want {
				t.Errorf("got %q, want %q", got, tt.want)
			}
		})
	}
}

func TestARemovedLineThatIsPutBackHasChanged(t *testing.T) {
	p := newProject(t, "rows a 40 >a; rows b 9 >b; commit base; swap a '/^a [123]0$/d'; swap b '/5/d'")
	r := p.start(Config{})
	r.comment("Back", "a", "old", 10, 10)
	r.comment("Still out", "a", "old", 20, 20)
	r.comment("Context", "a", "old", 21, 21)
	r.comment("Whole file back", "b", "old", 5, 5)
	r.send()
	p.Sh("git checkout -q a b; swap a '/^a [23]0$/d; /^a 35$/d'")
	r = p.start(Config{})
	if got, want := r.states(), "Back: changed a:10\nStill out: unchanged a:20\nContext: unchanged a:21\nWhole file back: changed b:5"; got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
	r.comment("Since", "a", "old", 32, 32)
	r.send()
	p.Sh("git checkout -q a")
	expectParts(t, p.start(Config{}).states(), "Since: changed a:32")
}

func TestAFileThatNeverStopsChanging(t *testing.T) {
	for _, caughtUp := range []bool{true, false} {
		p := newProject(t, cart+"echo 1 >run.log")
		r := p.start(Config{})
		r.comment("Fix", "other.txt", "new", 6, 6)
		seen := r.Revision()
		p.Sh("echo 2 >>run.log")
		status, answer := r.try("POST approve", object{"revision": seen})
		expectParts(t, fmt.Sprint(status, string(answer)), "409", "Changed: run.log.", ".git/info/exclude")

		want := "modified run.log +2 -0"
		if caughtUp {
			seen, want = r.Revision(), "modified run.log +1 -0"
		}
		p.Sh("echo 3 >>run.log")
		r.call("POST feedback", object{"revision": seen})
		r.session.Delivered()
		r.kill()

		r = p.start(Config{})
		if got := r.shownFiles(); got != want {
			t.Errorf("round two shows %q, want %q", got, want)
		}
		for _, script := range []string{"echo 4 >>run.log", "echo 5 >>run.log", "mkdir -p .git/info; echo run.log >.git/info/exclude"} {
			seen = r.Revision()
			p.Sh(script)
			if status, _ := r.try("POST approve", object{"revision": seen}); status != 409 {
				t.Fatalf("after %q, an approval got %d", script, status)
			}
		}
		p.Sh("echo 6 >>run.log")
		r.call("POST approve", object{"revision": r.Revision()})
	}
}

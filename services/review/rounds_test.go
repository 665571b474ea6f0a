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
	if files, states := r.shownFiles(), r.states(); files != "modified src/cart.go +2 -3" || states != "Fix: changed src/cart.go:9" {
		t.Errorf("got %q and %q", files, states)
	}
}

package outcome

import (
	"strings"
	"testing"

	"plannotator/libs/decision"
)

func TestNoDecisionIsNeverAnApproval(t *testing.T) {
	for _, surface := range []decision.Surface{decision.Plan, decision.File, decision.Message, decision.Code} {
		d := decision.Decision{Surface: surface}
		for _, format := range []Format{Plain, JSON, Hook} {
			if out := (Writer{Format: format}).Stdout(d); strings.Contains(string(out), "approved") {
				t.Errorf("%s as %q printed %s", surface, format, out)
			}
		}
		if out := (Writer{}).ClaudePlan(d, "# Plan", []byte("{}")); out != nil || ExitCode(d, true) == 0 {
			t.Errorf("%s printed %s and exits %d", surface, out, ExitCode(d, true))
		}
	}
}

func TestNotesOnALongPlanAreInWhatTheModelSees(t *testing.T) {
	const seen = 2000
	plan := "# Plan\n" + strings.Repeat("A step.\n", 7000)
	if got := planWithNotes(plan, "Short note.", "/copy.md"); !strings.Contains(got[:seen], "Short note.") || !strings.Contains(got, plan) {
		t.Errorf("a short note is not up front: %.200q", got)
	}
	long := strings.Repeat("Long note. ", 1000)
	if got := planWithNotes(plan, long, "/copy.md"); !strings.Contains(got[:seen], "/copy.md") || !strings.Contains(got, long) {
		t.Errorf("long notes are not pointed to up front: %.200q", got)
	}
}

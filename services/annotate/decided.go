package annotate

import (
	"encoding/json"

	"plannotator/libs/config"
	"plannotator/libs/decision"
	"plannotator/services/annotate/archive"
	"plannotator/services/annotate/history"
)

// Decided implements [session.Subject].
func (r *Review) Decided(d decision.Decision, request []byte) map[string]any {
	h := r.history()
	switch {
	case d.Outcome == decision.Dismissed:
	case d.Surface == decision.Plan:
		return r.savePlan(d, request)
	case h.kept && d.Feedback != "":
		if err := h.AddSubmission(d.Feedback); err != nil {
			r.caller.Warnf("the feedback was not added to the history: %v", err)
		}
	}
	return nil
}

func (r *Review) savePlan(d decision.Decision, request []byte) map[string]any {
	chosen := struct {
		PlanSave config.PlanSave `json:"planSave"`
	}{r.session.Settings().PlanSave}
	_ = json.Unmarshal(request, &chosen) // an empty request keeps the setting

	answer, verdict := map[string]any{}, "denied"
	if d.Outcome == decision.Approved {
		verdict = "approved"
		answer["notes"] = r.saveNotes(r.automaticNotes(), request)
	}
	if chosen.PlanSave.Enabled {
		dir := archive.Folder(r.caller, chosen.PlanSave.CustomPath)
		path, err := history.SavePlan(dir, firstHeading(r.target.Text), verdict, r.target.Text, d.Feedback)
		if err != nil {
			r.caller.Warnf("the plan was not saved: %v", err)
			answer["saveError"] = err.Error()
		} else {
			answer["savedPath"] = path
		}
	}
	return answer
}

package annotate

import (
	"cmp"
	"encoding/json"
	"slices"

	"plannotator/libs/annotation"
	"plannotator/libs/config"
	"plannotator/libs/decision"
	"plannotator/libs/feedback"
	"plannotator/services/annotate/history"
)

// Feedback implements [session.Subject].
func (r *Review) Feedback(annotations []annotation.Placed, replyable bool) string {
	documents := []feedback.Document{{Noun: r.noun(), Questions: r.main.current().parsed().Questions()}}
	for _, a := range annotations {
		i := slices.IndexFunc(documents, func(d feedback.Document) bool { return d.Path == a.Path })
		if i < 0 {
			i, documents = len(documents), append(documents, r.linkedFeedback(a.Path))
		}
		documents[i].Annotations = append(documents[i].Annotations, a)
	}
	slices.SortStableFunc(documents[1:], func(a, b feedback.Document) int { return cmp.Compare(b.Group, a.Group) })

	return cmp.Or(feedback.Documents(documents, replyable), map[decision.Surface]string{
		decision.Plan:    "Plan rejected by user",
		decision.File:    "User reviewed the document and has no feedback.",
		decision.Message: "User reviewed the messages and has no feedback.",
	}[r.target.Surface])
}

func (r *Review) linkedFeedback(path string) feedback.Document {
	d := feedback.Document{Noun: "file", Group: "Code File", Path: path}
	if isDocument(path, r.caller.Config) {
		d.Group = "Linked Document"
	}
	if s, err := r.source(path); err == nil {
		d.Questions = s.current().parsed().Questions()
	}
	return d
}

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
		dir := absolute(r.caller.Dir, cmp.Or(chosen.PlanSave.CustomPath, r.caller.Data.Join("plans")))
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

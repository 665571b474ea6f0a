package session

import (
	"cmp"
	"maps"
	"net"
	"slices"
	"strings"
	"time"

	"github.com/gofiber/fiber/v2"

	"plannotator/libs/annotation"
	"plannotator/libs/decision"
	"plannotator/libs/ledger"
	"plannotator/libs/thread"
	"plannotator/libs/web"
)

var errDecided = &web.Error{Status: fiber.StatusConflict, Code: "already_decided", Message: "this review has already been decided"}

type decisionRequest struct {
	// Feedback, if given, is sent instead of the stored annotations, which then stay in the draft.
	Feedback       string                    `json:"feedback"`
	Annotations    []struct{ Source string } `json:"annotations"`
	Approved       bool                      `json:"approved"`
	AnswersOnly    bool                      `json:"answersOnly"`
	PermissionMode string                    `json:"permissionMode"`
	AgentSwitch    string                    `json:"agentSwitch"`
	// Revision is what the reviewer saw. The page always names it.
	Revision string `json:"revision"`
	// Seen is how many annotations the page showed when the reviewer chose.
	Seen *int `json:"seen"`
}

func (s *Session) decisionRoutes(api fiber.Router) {
	api.Post("/approve", s.decideHandler(decision.Approved))
	api.Post("/deny", s.decideHandler(decision.Annotated))
	api.Post("/feedback", s.decideHandler(decision.Annotated))
	api.Post("/exit", s.Dismiss)
	api.Get("/preview", func(c *fiber.Ctx) error {
		changes, _ := s.compose(decision.Annotated, decisionRequest{})
		approval, _ := s.compose(decision.Approved, decisionRequest{})
		return c.JSON(fiber.Map{"feedback": s.writer.Message(changes), "approval": s.writer.Message(approval), "copy": s.writer.Standalone(changes)})
	})
}

// Done is closed when the session is over: decided, with the answer on its way, or given up for want of a tab.
func (s *Session) Done() <-chan struct{} { return s.done }

// Decision returns the decision, if one has been made.
func (s *Session) Decision() (decision.Decision, bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if d := s.decided.Load(); d != nil {
		return *d, true
	}
	return decision.Decision{}, false
}

func (s *Session) decideHandler(chosen decision.Outcome) fiber.Handler {
	return func(c *fiber.Ctx) error {
		var request decisionRequest
		if err := web.Decode(c, &request); err != nil {
			return err
		}
		outcome := chosen
		if request.Approved && s.info.Surface == decision.Code && strings.HasSuffix(c.Path(), "/feedback") {
			outcome = decision.Approved
		}
		answer, err := s.decide(outcome, request, c.BodyRaw())
		if err != nil {
			return err
		}
		// This runs once the answer has been written, and the process may end right after it.
		c.Context().Hijack(func(net.Conn) { s.finish() })
		time.AfterFunc(time.Second, s.finish)
		return c.JSON(answer)
	}
}

// abandon ends a session whose last tab has closed.
func (s *Session) abandon() {
	if !s.record.CallerGone {
		_, _ = s.decide(decision.Dismissed, decisionRequest{}, nil) // fails only if already decided
	}
	s.finish()
}

func (s *Session) finish() { s.finished.Do(func() { close(s.done) }) }

func (s *Session) decide(outcome decision.Outcome, request decisionRequest, body []byte) (map[string]any, error) {
	if err := s.admit(outcome, request); err != nil {
		return nil, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.decided.Load() != nil {
		return nil, errDecided
	}
	select {
	case <-s.interrupted:
		return nil, web.Errorf(fiber.StatusServiceUnavailable, "The agent has gone just now. Decide again, and it is saved for its return.")
	default:
	}
	s.store.Refresh()
	d, included := s.compose(outcome, request)
	for _, a := range included {
		if a.Answer == nil {
			continue
		}
		if err := a.Answer.CheckLength(); err != nil {
			return nil, web.Errorf(fiber.StatusBadRequest, "Not sent: %v. Shorten it and try again.", err)
		}
	}
	if form, ok := s.subject.(Form); ok && outcome != decision.Dismissed {
		result, err := form.Result(s.Thread().Marks)
		if err != nil {
			return nil, web.BadRequest(err)
		}
		d.Feedback, d.NothingToSend = result, false
	}
	// Empty feedback lets a hook pass, so it must not stand in for comments that have just gone.
	if (outcome == decision.Approved || d.NothingToSend) && request.Seen != nil && *request.Seen != len(included) {
		s.Changed()
		return nil, web.Errorf(fiber.StatusConflict, "The comments changed just now. Look at them, then decide.")
	}

	answer := map[string]any{"ok": true, "id": d.ID, "message": s.writer.Standalone(d)}
	if s.mustRecord(d) {
		if err := ledger.Record(s.caller, &d, included); err != nil && s.record.CallerGone {
			return nil, web.Errorf(fiber.StatusInsufficientStorage, "the agent has gone and the feedback could not be saved (%v); copy it instead", err)
		} else if err != nil {
			s.caller.Warnf("the decision was not stored: %v", err)
		}
	}
	maps.Copy(answer, s.subject.Decided(d, body))
	s.decided.Store(&d)
	if outcome != decision.Dismissed {
		s.closeRound(d, included)
	}
	s.metrics.Decision(string(outcome), time.Since(s.record.StartedAt))
	s.Changed()
	return answer, nil
}

func (s *Session) admit(outcome decision.Outcome, request decisionRequest) error {
	switch {
	case s.decided.Load() != nil:
		return errDecided
	case s.hosted():
		return web.Errorf(fiber.StatusBadRequest, "these comments are sent by the page that shows this one")
	case outcome == decision.Approved && !s.info.CanApprove:
		return web.Errorf(fiber.StatusBadRequest, "this review takes feedback only; start it with --gate to allow approval")
	case request.PermissionMode != "" && !decision.KnownPermissionMode(request.PermissionMode):
		return web.Errorf(fiber.StatusBadRequest, "unknown permission mode %q", request.PermissionMode)
	case outcome == decision.Dismissed || request.Revision == "":
		return nil
	}
	restless, _ := s.subject.(Restless)
	if outcome != decision.Approved && s.shownChange.Load() {
		// The subject may never hold still, and feedback must get through.
		if restless != nil && s.subject.Revision() != request.Revision {
			restless.Rewind(request.Revision)
		}
		return nil
	}
	// Feedback on something that can no longer be read is still worth sending. An approval is not.
	if err := s.subject.Refresh(); err != nil && outcome == decision.Approved {
		return web.Errorf(fiber.StatusConflict, "cannot confirm that what you reviewed is unchanged: %v", err)
	}
	if s.subject.Revision() != request.Revision {
		s.Changed()
		s.shownChange.Store(true)
		message := "This has changed since you read it. Look at the change, then decide."
		if restless != nil && outcome == decision.Approved {
			message = strings.TrimSpace(message + " " + restless.Unseen(request.Revision))
		}
		return &web.Error{Status: fiber.StatusConflict, Code: "plan_revised", Message: message}
	}
	return nil
}

// compose returns the decision as it would be now, and the stored annotations that are in it.
func (s *Session) compose(outcome decision.Outcome, request decisionRequest) (decision.Decision, []annotation.Placed) {
	d := decision.Decision{
		ID: "d-" + s.record.ID[:6], Outcome: outcome, Surface: s.info.Surface, Target: s.info.Target, TargetKind: s.info.TargetKind,
	}
	if outcome == decision.Dismissed {
		return d, nil
	}
	if outcome == decision.Approved {
		d.AgentSwitch = request.AgentSwitch
		if mode := cmp.Or(request.PermissionMode, s.Settings().PermissionMode); d.Surface == decision.Plan && decision.KnownPermissionMode(mode) {
			d.PermissionMode = mode
		}
	}
	if given := strings.TrimSpace(request.Feedback); given != "" && (outcome != decision.Approved || given != "LGTM - no changes requested.") {
		d.Feedback, d.AnswersOnly, d.Counts.Annotations = request.Feedback, request.AnswersOnly, len(request.Annotations)
		for _, a := range request.Annotations {
			if a.Source != "" {
				d.Counts.External++
			}
		}
		return d, nil
	}

	included := s.Outgoing()
	d.Counts = count(included)
	d.AnswersOnly = len(included) > 0 && !slices.ContainsFunc(included, func(a annotation.Placed) bool { return a.Answer == nil })
	d.NothingToSend = len(included) == 0 && outcome == decision.Annotated
	if len(included) > 0 || d.NothingToSend {
		d.Feedback = s.subject.Feedback(included, outcome == decision.Annotated && !s.info.Private)
	}
	return d, included
}

func count(annotations []annotation.Placed) decision.Counts {
	counts := decision.Counts{Annotations: len(annotations)}
	for _, a := range annotations {
		counts.Images += len(a.Images)
		if a.Source != "" {
			counts.External++
		}
	}
	return counts
}

// mustRecord overrules the history settings only where the feedback would otherwise be lost.
func (s *Session) mustRecord(d decision.Decision) bool {
	return s.Settings().FeedbackHistory && !s.info.Private || s.record.CallerGone || d.IsLong()
}

func (s *Session) closeRound(d decision.Decision, included []annotation.Placed) {
	round := thread.Round{SentAt: time.Now(), Revision: s.subject.Revision(), Snapshot: s.subject.Snapshot(s.store), Undelivered: true}
	if d.Outcome != decision.Approved || s.writer.CarriesNotes() {
		for _, a := range included {
			round.Comments = append(round.Comments, a.Annotation)
		}
	}
	_ = s.store.Update(func(t *thread.Thread) error { t.Send(round); return nil })
	if failure := s.store.Failure(); failure != nil {
		s.caller.Warnf("this round was not stored: %v", failure)
	}
}

// Delivered records that the caller has the decision. Until then its comments can come back as a draft.
func (s *Session) Delivered() {
	d := s.decided.Load()
	if d == nil || d.Outcome == decision.Dismissed {
		return
	}
	_ = s.store.Update(func(t *thread.Thread) error {
		if _, isForm := s.subject.(Form); isForm || d.Outcome == decision.Approved || s.info.Private {
			t.End()
		} else if len(t.Rounds) > 0 {
			t.Deliver()
		}
		return nil
	})
}

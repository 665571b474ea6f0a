package review

import (
	"sync"
	"sync/atomic"

	"github.com/gofiber/fiber/v2"

	"plannotator/services/review/source"
)

// A remoteCheck holds what the remote last said. The zero value has not asked.
type remoteCheck struct {
	running sync.Mutex
	// behind is the base that the remote has moved on from.
	behind atomic.Pointer[string]
}

func (c *remoteCheck) isBehind(base string) bool {
	behind := c.behind.Load()
	return behind != nil && *behind == base
}

func (r *Review) mayCheckRemote() bool {
	return r.workspace != nil && !r.config.NoRemoteCheck && r.caller.Config.GitRemoteCheck
}

// checkRemoteSoon asks the remote in the background, unless it is being asked already.
func (r *Review) checkRemoteSoon() {
	if r.mayCheckRemote() && r.remote.running.TryLock() {
		go func() {
			defer r.remote.running.Unlock()
			r.checkRemote()
		}()
	}
}

// checkRemote says nothing of a failure: being offline is no reason to disturb a review.
func (r *Review) checkRemote() {
	v := r.view()
	remote, err := r.workspace.CheckRemote(r.ctx, v.Base)
	if err != nil {
		return
	}
	base := v.Base
	if remote.DefaultBase != "" && remote.DefaultBase != base && !r.baseWasChosen() && r.view() == v &&
		r.switchTo(source.Selection{Base: remote.DefaultBase}, v.rounds) == nil {
		base, remote.Behind = remote.DefaultBase, remote.DefaultBehind
	}
	if r.remote.behind.Store(nil); remote.Behind {
		r.remote.behind.Store(&base)
	}
	r.session.Changed()
}

func (r *Review) baseWasChosen() bool {
	r.switching.Lock()
	defer r.switching.Unlock()
	return r.asked.Base != ""
}

func (r *Review) fetchBase(c *fiber.Ctx) error {
	r.remote.running.Lock()
	defer r.remote.running.Unlock()
	if err := r.workspace.Fetch(r.ctx, r.view().Base); err != nil {
		return err
	}
	r.remote.behind.Store(nil)
	if err := r.Refresh(); err != nil {
		return err
	}
	if r.mayCheckRemote() {
		r.checkRemote()
	}
	return c.JSON(fiber.Map{"ok": true, "baseBehindRemote": r.remote.isBehind(r.view().Base)})
}

package gateway

import (
	"os/exec"
	"sync"
	"time"

	"plannotator/libs/detach"
	"plannotator/libs/registry"
)

// resume has the session's own binary serve it again, without a caller, and reports whether it does.
func (g *Gateway) resume(s registry.Session) bool {
	only, _ := g.resumes.LoadOrStore(s.ID, new(sync.Mutex))
	only.(*sync.Mutex).Lock()
	defer only.(*sync.Mutex).Unlock()
	if registry.Alive(g.config.Data, s.ID) {
		return true
	}

	command := exec.Command(s.Executable, "resume", s.ID)
	command.Env = append(command.Environ(), "PLANNOTATOR_DATA_DIR="+string(g.config.Data))
	exited, err := detach.Start(command)
	if err != nil {
		return false
	}
	for timeout := time.After(10 * time.Second); !registry.Alive(g.config.Data, s.ID); {
		select {
		case <-exited: //nolint:errcheck // any exit is a failure to start
			return false
		case <-timeout:
			return false
		case <-time.After(2 * time.Millisecond):
		}
	}
	return true
}

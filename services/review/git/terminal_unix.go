//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// leaveTerminal gives git no terminal to prompt on, and makes a time-out end its helpers too.
func leaveTerminal(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGTERM) }
}

package git

import (
	"os/exec"
	"syscall"
)

const createNoWindow = 0x08000000

// leaveTerminal gives git no console to prompt on.
func leaveTerminal(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{CreationFlags: createNoWindow}
}

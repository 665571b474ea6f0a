// Package detach starts processes that outlive their parent and hold none of its streams.
// An inherited stdout would keep an agent waiting for the end of a hook's output.
package detach

import "os/exec"

// Start starts command in a session of its own. The channel gives the result of the process.
func Start(command *exec.Cmd) (<-chan error, error) {
	command.SysProcAttr = ownSession()
	if err := command.Start(); err != nil {
		return nil, err
	}
	exited := make(chan error, 1)
	go func() { exited <- command.Wait() }()
	return exited, nil
}

package git

import (
	"bufio"
	"cmp"
	"context"
	"fmt"
	"io"
	"os/exec"
	"sync"
	"time"

	"plannotator/libs/diff"
)

// readerIdleTime is how long the reading process outlives its last request.
const readerIdleTime = 300 * time.Millisecond

// An objectReader reads blobs through one git process, which runs only while it is in use.
type objectReader struct {
	git runner

	mu       sync.Mutex
	cmd      *exec.Cmd
	requests io.WriteCloser
	output   io.Closer
	answers  *bufio.Reader
	idle     *time.Timer
}

func (o *objectReader) read(id string) (diff.Content, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	if o.cmd == nil {
		if err := o.start(); err != nil {
			return diff.Content{}, err
		}
	}
	defer o.idle.Reset(readerIdleTime)

	// If git has gone, the read below says so.
	fmt.Fprintln(o.requests, id)
	header, err := o.answers.ReadString('\n')
	if err != nil {
		return diff.Content{}, o.stop(err)
	}
	var size int64
	if _, err := fmt.Sscanf(header, id+" blob %d\n", &size); err != nil {
		return diff.Content{}, o.stop(fmt.Errorf("object %s is missing or damaged", id))
	}
	content, err := diff.ReadContent(o.answers, size, id)
	if content.Kind == diff.Oversized {
		_ = o.stop(nil) // quicker than reading past it
		return content, nil
	}
	if _, endErr := o.answers.Discard(1); err != nil || endErr != nil {
		return content, o.stop(cmp.Or(err, endErr))
	}
	return content, nil
}

func (o *objectReader) start() error {
	cmd := o.git.command(context.Background(), "cat-file", "--batch")
	requests, inErr := cmd.StdinPipe()
	output, outErr := cmd.StdoutPipe()
	if err := cmp.Or(inErr, outErr); err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return failure(cmd, err)
	}
	o.cmd, o.requests, o.output, o.answers = cmd, requests, output, bufio.NewReaderSize(output, 64<<10)
	o.idle = time.AfterFunc(readerIdleTime, func() {
		o.mu.Lock()
		defer o.mu.Unlock()
		if o.cmd == cmd {
			_ = o.stop(nil)
		}
	})
	return nil
}

// stop ends the process, and returns cause together with whatever git had to say.
func (o *objectReader) stop(cause error) error {
	cmd := o.cmd
	o.cmd = nil
	o.requests.Close()
	o.output.Close()
	_ = cmd.Wait() // closing its output may have killed it
	return failure(cmd, cause)
}

package launch

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"time"

	"plannotator/libs/datadir"
	"plannotator/libs/detach"
	"plannotator/libs/registry"
	"plannotator/libs/web"
)

const startLimit = 10 * time.Second

var errNoGateway = errors.New("the gateway could not be started")

// Gateway reaches the data directory's gateway, starting it with Command if none runs.
type Gateway struct {
	Data    datadir.Dir
	Command []string
}

// Publish asks for a listener.
func (g Gateway) Publish(p registry.Publication) (published registry.Published, err error) {
	// A gateway may be on its way out just as it is found.
	for range 2 {
		var running registry.Gateway
		if running, err = g.ensure(); err != nil {
			break
		}
		if published, err = call(running, p); !errors.Is(err, errNoGateway) {
			break
		}
		time.Sleep(20 * time.Millisecond)
	}
	return published, err
}

func (g Gateway) ensure() (registry.Gateway, error) {
	running, ok := registry.FindGateway(g.Data)
	if ok {
		return running, nil
	}
	unlock, err := registry.LockGatewayStart(g.Data, startLimit)
	if err != nil {
		return running, fmt.Errorf("%w: %w", errNoGateway, err)
	}
	defer unlock()
	if running, ok = registry.FindGateway(g.Data); ok {
		return running, nil
	}
	return g.start(nil)
}

// start runs the gateway's command with these listening sockets, and their number as its last argument.
func (g Gateway) start(sockets []*os.File) (running registry.Gateway, err error) {
	if len(g.Command) == 0 {
		return running, errNoGateway
	}
	command := exec.Command(g.Command[0], slices.Concat(g.Command[1:], []string{strconv.Itoa(len(sockets))})...)
	command.Dir, command.ExtraFiles = string(g.Data), sockets
	// It serves other launchers too, so it gets none of this one's choices.
	command.Env = slices.DeleteFunc(os.Environ(), func(v string) bool { return strings.HasPrefix(v, "PLANNOTATOR_") })
	command.Env = append(command.Env, "PLANNOTATOR_DATA_DIR="+string(g.Data))
	exited, err := detach.Start(command)
	if err != nil {
		return running, fmt.Errorf("%w: %w", errNoGateway, err)
	}
	for timeout := time.After(startLimit); ; {
		if running, ok := registry.FindGateway(g.Data); ok {
			return running, nil
		}
		select {
		case <-exited: //nolint:errcheck // any exit is a failure to start
			return running, errNoGateway
		case <-timeout:
			return running, errNoGateway
		case <-time.After(time.Millisecond):
		}
	}
}

// InheritedListeners returns the sockets that a launcher passed to this process, given their number.
func InheritedListeners(count string) (listeners []net.Listener, err error) {
	n, err := strconv.Atoi(count)
	for i := range n {
		socket := os.NewFile(uintptr(3+i), "listener")
		listener, err := net.FileListener(socket)
		socket.Close()
		if err != nil {
			return nil, err
		}
		listeners = append(listeners, listener)
	}
	return listeners, err
}

// keepAlive revives a gateway that has died. The new one takes its ports from the sessions' records.
func (g Gateway) keepAlive(ctx context.Context, id string) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(400 * time.Millisecond):
		}
		if registry.Alive(g.Data, id) { // else the data directory has been deleted
			_, _ = g.ensure()
		}
	}
}

func call(gateway registry.Gateway, p registry.Publication) (published registry.Published, err error) {
	body, _ := json.Marshal(p)
	request, err := http.NewRequest(http.MethodPost, fmt.Sprintf("http://127.0.0.1:%d/control/publish", gateway.Control), bytes.NewReader(body))
	if err != nil {
		return published, err
	}
	request.Header.Set("Authorization", "Bearer "+gateway.Secret)
	client := http.Client{Timeout: 4 * time.Second, Transport: &http.Transport{DisableKeepAlives: true}}
	response, err := client.Do(request)
	if err != nil {
		return published, fmt.Errorf("%w: %w", errNoGateway, err)
	}
	defer response.Body.Close()
	var refusal web.Error
	switch {
	case response.StatusCode == http.StatusOK && json.NewDecoder(response.Body).Decode(&published) == nil:
		return published, nil
	case response.StatusCode == http.StatusConflict && json.NewDecoder(response.Body).Decode(&refusal) == nil:
		return published, &refusal
	}
	return published, errNoGateway
}

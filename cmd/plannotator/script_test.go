package main

import (
	"bytes"
	"encoding/json"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/testscript"
	"golang.org/x/text/encoding/unicode"
)

func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"plannotator": main}) }

// TestScripts runs testdata/*.txtar. Beside testscript's own commands they have:
//
//	start [<FILE] ARG...    start a review; sets $URL and $PORT
//	finish CODE             wait for the review started last, and take its output
//	run CODE [<FILE] ARG... run a command that must end at once with this status
//	api STATUS METHOD PATH [BODY [HEADER:VALUE]...]   PATH follows $URL/api/ unless it is a URL
//	signal NAME             signal the review started last
//	capture VAR REGEXP      set VAR to the first group's match in stdout
//	write FILE TEXT COUNT [crlf|bom|utf16]   write TEXT, with Go escapes, COUNT times
//	occupy                  listen on a free port; sets $BUSY
func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", env.WorkDir+"/home")
			env.Setenv("DATA", env.WorkDir+"/home/.plannotator")
			env.Setenv("PLANNOTATOR_PORT", "0")
			env.Setenv("PLANNOTATOR_BROWSER", "none")
			env.Setenv("PLANNOTATOR_READY_FILE", env.WorkDir+"/ready")
			env.Setenv("GORACE", "atexit_sleep_ms=0")
			env.Setenv("TODAY", time.Now().UTC().Format(time.DateOnly))
			env.Values["started"] = new([]*process)
			return nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"start": start, "finish": finish, "run": runToEnd, "api": api, "signal": signal,
			"capture": capture, "write": write, "occupy": occupy,
		},
	})
}

type process struct {
	command        *exec.Cmd
	stdout, stderr bytes.Buffer
	exited         chan struct{}
}

func spawn(ts *testscript.TestScript, args []string) *process {
	binary, err := exec.LookPath("plannotator")
	ts.Check(err)
	p := &process{command: exec.Command(binary), exited: make(chan struct{})}
	if len(args) > 0 && strings.HasPrefix(args[0], "<") {
		p.command.Stdin, args = strings.NewReader(strings.ReplaceAll(ts.ReadFile(args[0][1:]), "$WORK", ts.Getenv("WORK"))), args[1:]
	}
	p.command.Args, p.command.Dir = append(p.command.Args, args...), ts.MkAbs(".")
	p.command.Stdout, p.command.Stderr = &p.stdout, &p.stderr
	ts.Check(ts.Exec("env"))
	p.command.Env = strings.Split(strings.TrimSpace(ts.ReadFile("stdout")), "\n")
	ts.Check(p.command.Start())
	go func() { _ = p.command.Wait(); close(p.exited) }()
	ts.Defer(func() { _ = p.command.Process.Kill(); <-p.exited })
	return p
}

func (p *process) end(ts *testscript.TestScript, wantCode string) {
	select {
	case <-p.exited:
	case <-time.After(time.Minute):
		ts.Fatalf("the command did not end")
	}
	_, _ = ts.Stdout().Write(p.stdout.Bytes())
	_, _ = ts.Stderr().Write(p.stderr.Bytes())
	if code := strconv.Itoa(p.command.ProcessState.ExitCode()); code != wantCode || strings.Contains(p.stderr.String(), "DATA RACE") {
		ts.Fatalf("exit status %s, want %s\n%s", code, wantCode, &p.stderr)
	}
}

func started(ts *testscript.TestScript) *[]*process { return ts.Value("started").(*[]*process) }

func start(ts *testscript.TestScript, _ bool, args []string) {
	readyFile := ts.Getenv("PLANNOTATOR_READY_FILE")
	os.Remove(readyFile)
	p := spawn(ts, args)
	*started(ts) = append(*started(ts), p)
	var ready struct {
		URL  string
		Port int
	}
	for {
		if line, _ := os.ReadFile(readyFile); json.Unmarshal(line, &ready) == nil {
			break
		}
		select {
		case <-p.exited:
			ts.Fatalf("the review did not start: %s", &p.stderr)
		case <-time.After(5 * time.Millisecond):
		}
	}
	ts.Setenv("URL", ready.URL)
	ts.Setenv("PORT", strconv.Itoa(ready.Port))
}

func finish(ts *testscript.TestScript, _ bool, args []string) {
	all := *started(ts)
	*started(ts) = all[:len(all)-1]
	all[len(all)-1].end(ts, args[0])
}

func runToEnd(ts *testscript.TestScript, _ bool, args []string) { spawn(ts, args[1:]).end(ts, args[0]) }

func signal(ts *testscript.TestScript, _ bool, args []string) {
	all := *started(ts)
	signals := map[string]os.Signal{"HUP": syscall.SIGHUP, "INT": syscall.SIGINT, "TERM": syscall.SIGTERM, "KILL": syscall.SIGKILL}
	ts.Check(all[len(all)-1].command.Process.Signal(signals[args[0]]))
}

func api(ts *testscript.TestScript, _ bool, args []string) {
	wantStatus, method, url, body := args[0], args[1], args[2], append(args, "")[3]
	if !strings.HasPrefix(url, "http") {
		url = ts.Getenv("URL") + "/api/" + url
	}
	if file, ok := strings.CutPrefix(body, "<"); ok {
		body = ts.ReadFile(file)
	}
	request, err := http.NewRequest(method, url, strings.NewReader(body))
	ts.Check(err)
	for _, header := range args[min(4, len(args)):] {
		name, value, _ := strings.Cut(header, ":")
		if request.Header.Set(name, value); name == "Host" {
			request.Host = value
		}
	}
	request.Close = true
	response, err := http.DefaultClient.Do(request)
	ts.Check(err)
	defer response.Body.Close()
	answer, _ := io.ReadAll(response.Body)
	_, _ = ts.Stdout().Write(answer)
	if strconv.Itoa(response.StatusCode) != wantStatus {
		ts.Fatalf("status %d, want %s: %.500s", response.StatusCode, wantStatus, answer)
	}
}

func capture(ts *testscript.TestScript, _ bool, args []string) {
	match := regexp.MustCompile(args[1]).FindStringSubmatch(ts.ReadFile("stdout"))
	if match == nil {
		ts.Fatalf("no match for %s in stdout", args[1])
	}
	ts.Setenv(args[0], match[1])
}

func write(ts *testscript.TestScript, _ bool, args []string) {
	text, err := strconv.Unquote(`"` + args[1] + `"`)
	ts.Check(err)
	count, err := strconv.Atoi(args[2])
	ts.Check(err)
	text = strings.Repeat(text, count)
	for _, form := range args[3:] {
		switch form {
		case "crlf":
			text = strings.ReplaceAll(text, "\n", "\r\n")
		case "bom":
			text = "\ufeff" + text
		case "utf16":
			text, _ = unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text)
		}
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(text), 0o600))
}

func occupy(ts *testscript.TestScript, _ bool, _ []string) {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	ts.Check(err)
	ts.Defer(func() { listener.Close() })
	ts.Setenv("BUSY", strconv.Itoa(listener.Addr().(*net.TCPAddr).Port))
}

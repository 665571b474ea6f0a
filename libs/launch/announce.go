package launch

import (
	"encoding/json"
	"fmt"
	"os"

	"plannotator/libs/opener"
	"plannotator/libs/privatefile"
	"plannotator/libs/registry"
)

// announce gives the URL to the browser, to stderr and to the ready file. It never goes to stdout.
func announce(r Review, record registry.Session, takenByTab bool) {
	var browserFailure error
	if !takenByTab {
		browserFailure = opener.Browse(record.URL, r.Browser)
	}
	fmt.Fprintf(r.Caller.Stderr, "%s: %s\n", r.Subject.Info().Heading, record.URL)
	switch {
	case record.Reach.Remote && !record.Reach.Wide:
		fmt.Fprintf(r.Caller.Stderr, "To open it from your own machine, forward the port: ssh -L %[1]d:localhost:%[1]d <this host>\n", record.Port)
	case browserFailure != nil && !record.Reach.Remote:
		r.Caller.Warnf("no browser could be opened, so open that link yourself: %v", browserFailure)
	}

	if path := os.Getenv("PLANNOTATOR_READY_FILE"); path != "" {
		ready := struct {
			URL      string `json:"url"`
			IsRemote bool   `json:"isRemote"`
			Port     int    `json:"port"`
			Target   any    `json:"target,omitempty"`
		}{URL: record.URL, IsRemote: record.Reach.Remote, Port: record.Port}
		if files := r.Subject.Info().Targets; len(files) > 0 {
			ready.Target = files
		} else if record.Target != "" {
			ready.Target = record.Target
		}
		line, _ := json.Marshal(ready)
		if err := privatefile.AppendLine(path, line); err != nil {
			r.Caller.Warnf("PLANNOTATOR_READY_FILE: %v", err)
		}
	}
}

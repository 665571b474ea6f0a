// Package opener shows a URL in the user's browser, or in the app that handles its scheme.
package opener

import (
	"os"
	"os/exec"
	"runtime"
	"slices"
	"strings"

	"plannotator/libs/config"
	"plannotator/libs/detach"
)

// Browse opens url in the chosen browser, else $PLANNOTATOR_BROWSER, $BROWSER or the system's.
// It does not wait for the browser.
func Browse(url, chosen string) error {
	for _, browser := range []string{chosen, os.Getenv("PLANNOTATOR_BROWSER"), os.Getenv("BROWSER")} {
		switch {
		case browser == "none" || config.Switch("PLANNOTATOR_SKIP_BROWSER_OPEN", false):
			return nil
		case !slices.Contains([]string{"", "true", "false", ":", "0", "1"}, browser):
			return start(browserCommand(browser, url)...)
		}
	}
	return Open(url)
}

// Open hands url to the system.
func Open(url string) error {
	switch {
	case runtime.GOOS == "darwin":
		return start("open", url)
	case runtime.GOOS == "windows" || os.Getenv("WSL_DISTRO_NAME") != "":
		return start("rundll32.exe", "url.dll,FileProtocolHandler", url)
	}
	return start("xdg-open", url)
}

func browserCommand(browser, url string) []string {
	if _, err := exec.LookPath(browser); err == nil {
		return []string{browser, url}
	}
	if runtime.GOOS == "darwin" {
		return []string{"open", "-a", browser, url}
	}
	return append(strings.Fields(browser), url)
}

func start(argv ...string) error {
	_, err := detach.Start(exec.Command(argv[0], argv[1:]...))
	return err
}

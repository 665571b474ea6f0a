package memory

import (
	"fmt"
	"os"
	"strings"

	"golang.org/x/sys/unix"
)

// unmapUnusedCode drops the executable's read-only pages from this process. Linux maps far more of them
// than were touched, and every service is in this one file. They stay in the page cache, so a page that
// is needed again costs a minor fault.
func unmapUnusedCode() {
	self, err := os.Executable()
	if err != nil {
		return
	}
	smaps, _ := os.ReadFile("/proc/self/smaps")
	var start, end uintptr
	for line := range strings.Lines(string(smaps)) {
		var permissions string
		if strings.HasSuffix(line, " "+self+"\n") {
			if _, err := fmt.Sscanf(line, "%x-%x %s", &start, &end, &permissions); err != nil || permissions[1] == 'w' {
				end = 0
			}
		}
		// A mapping with private pages, such as relocated data or a debugger's breakpoints, would lose them.
		if private, found := strings.CutPrefix(line, "Anonymous:"); found {
			if end > 0 && strings.TrimSpace(private) == "0 kB" {
				_, _, _ = unix.Syscall(unix.SYS_MADVISE, start, end-start, unix.MADV_DONTNEED)
			}
			end = 0
		}
	}
}

package launch

import "os"

// waitForNoReader cannot tell on Windows, where the first failed write does.
func waitForNoReader(*os.File) bool { return false }

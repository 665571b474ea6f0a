// Package memory keeps a waiting process small. A review is busy for a moment and then waits for hours.
package memory

import (
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	interval = 200 * time.Millisecond
	// A process that allocates less than quiet in one interval is only polling.
	quiet = 256 << 10
	// worthwhile is how much must have been allocated since the last release.
	worthwhile = 1 << 20

	startupGCPercent = 1000
)

// ReleaseWhenIdle gives memory back to the system after each burst of work. It never returns.
func ReleaseWhenIdle() {
	sample := []metrics.Sample{{Name: "/gc/heap/allocs:bytes"}}
	var atRelease, atTick uint64
	busy := false
	// Nearly all that start-up allocates is needed for the first screen, so collecting then only delays it.
	usual := debug.SetGCPercent(startupGCPercent)
	time.AfterFunc(2*interval, func() { debug.SetGCPercent(usual) })
	for range time.Tick(interval) {
		metrics.Read(sample)
		allocated := sample[0].Value.Uint64()
		if allocated-atTick >= quiet {
			busy = true
		} else if busy || allocated-atRelease > worthwhile {
			debug.FreeOSMemory()
			unmapUnusedCode()
			busy, atRelease = false, allocated
		}
		atTick = allocated
	}
}

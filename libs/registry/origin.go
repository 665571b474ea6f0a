package registry

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"strconv"
	"strings"
	"time"

	"plannotator/libs/datadir"
	"plannotator/libs/privatefile"
)

// OriginLabel returns the secret that names a page's own origin, as in <label>.localhost.
// It is the same in every round, so an app keeps its login and its storage.
func OriginLabel(data datadir.Dir, key string) string { return derive(data, "origin "+key) }

// HoldOrigin says that this loopback port serves the origin, until release is called or the process ends.
func HoldOrigin(data datadir.Dir, label string, port int) (release func(), err error) {
	entries, _ := os.ReadDir(data.Join("origins"))
	for _, entry := range entries {
		path := data.Join("origins", entry.Name())
		if info, err := entry.Info(); err == nil && time.Since(info.ModTime()) > time.Minute && !held(path) {
			os.Remove(path)
		}
	}
	path := data.Join("origins", fmt.Sprintf("%s%d-%d", originPrefix(label), time.Now().UnixNano(), port))
	lock, err := privatefile.Lock(path)
	if err != nil {
		return func() {}, err
	}
	return func() { lock.Close(); os.Remove(path) }, nil
}

// FindOrigin returns the port of the newest live process that serves the origin.
func FindOrigin(data datadir.Dir, label string) (port int, ok bool) {
	entries, _ := os.ReadDir(data.Join("origins"))
	prefix := originPrefix(label)
	for _, entrie := range slices.Backward(entries) {
		if name := entrie.Name(); strings.HasPrefix(name, prefix) && held(data.Join("origins", name)) {
			port, err := strconv.Atoi(name[strings.LastIndexByte(name, '-')+1:])
			return port, err == nil
		}
	}
	return 0, false
}

// originPrefix is a hash, so that comparing it tells nothing about the label.
func originPrefix(label string) string { return fmt.Sprintf("%.16x-", sha256.Sum256([]byte(label))) }

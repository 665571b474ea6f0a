package registry

import (
	"encoding/json"
	"os"
	"strconv"
	"time"

	"github.com/gofrs/flock"

	"plannotator/libs/datadir"
)

// Inbox is inbox/inbox.json, which says where the Inbox runs or last ran. Host plugins read it too.
type Inbox struct {
	V       int    `json:"v"`
	PID     int    `json:"pid"`
	Port    int    `json:"port"`
	URL     string `json:"url"`
	Version string `json:"version"`
	// Token opens the bridge and the control routes, and not the window's.
	Token         string `json:"token"`
	ServerSession string `json:"serverSession"`
	StartedAt     string `json:"startedAt"`
	Build         string `json:"build"`
}

// NewInbox returns the record of this process, with fresh secrets.
func NewInbox(port int, version, build string) Inbox {
	return Inbox{
		V: 1, PID: os.Getpid(), Port: port, URL: "http://localhost:" + strconv.Itoa(port) + "/", Version: version, Build: build,
		Token: randomHex(64), ServerSession: randomHex(32), StartedAt: time.Now().UTC().Format("2006-01-02T15:04:05.000Z"),
	}
}

// Endpoint returns the URL at which a program reaches one of the Inbox's routes.
func (i Inbox) Endpoint(path string) string { return "http://127.0.0.1:" + strconv.Itoa(i.Port) + path }

// WindowKey is the owner's secret, which opens the window's routes. It lasts while the Inbox keeps its port.
func (i Inbox) WindowKey(data datadir.Dir) string { return derive(data, "inbox "+strconv.Itoa(i.Port)) }

// ReadInbox returns the record, which outlives its process.
func ReadInbox(data datadir.Dir) (i Inbox, ok bool) {
	ok = readJSON(data.Join("inbox", "inbox.json"), &i) == nil && i.Port > 0
	return i, ok
}

// WriteInbox replaces the record. On a full disk it reuses the old one's room, so that the Inbox can still be read and pruned.
func WriteInbox(data datadir.Dir, i Inbox) error {
	path := data.Join("inbox", "inbox.json")
	failure := writeJSON(path, i)
	if failure == nil {
		return nil
	}
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return failure
	}
	defer file.Close()
	raw, _ := json.Marshal(i)
	if _, err := file.Write(raw); err != nil {
		return failure
	}
	return file.Truncate(int64(len(raw)))
}

// FindInbox returns the record while an Inbox holds its lock. A stopped one's port may be anyone's.
func FindInbox(data datadir.Dir) (Inbox, bool) {
	if !held(inboxLock(data)) {
		return Inbox{}, false
	}
	return ReadInbox(data)
}

// BecomeInbox tries to make this process the Inbox's one writer. release is nil if another is.
func BecomeInbox(data datadir.Dir) (release func() error, err error) {
	if err := os.MkdirAll(data.Join("inbox"), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(inboxLock(data))
	if won, err := lock.TryLock(); !won {
		return nil, err
	}
	return lock.Close, nil
}

func inboxLock(data datadir.Dir) string { return data.Join("inbox", "inbox.lock") }

// Package registry is how launchers and the gateway find each other: by files in the data directory.
//
// A process is alive while it holds its file lock. Pids are not used for this,
// as they mean nothing across sandboxes and containers.
package registry

import (
	"crypto/rand"
	"encoding/hex"
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/gofrs/flock"

	"plannotator/libs/datadir"
	"plannotator/libs/privatefile"
	"plannotator/libs/reach"
)

// A Listing is what `plannotator sessions` and the home page show of a session.
type Listing struct {
	PID       int       `json:"pid"`
	Port      int       `json:"port"` // of URL
	URL       string    `json:"url"`
	Mode      string    `json:"mode"`
	Project   string    `json:"project"`
	StartedAt time.Time `json:"startedAt"`
	Label     string    `json:"label"`
	Target    string    `json:"target,omitempty"`
	ReviewID  string    `json:"reviewId,omitempty"`
	// CallerGone marks a session that the gateway resumed.
	CallerGone bool `json:"callerGone,omitempty"`
}

// A Session is the record in sessions/<id>.json.
type Session struct {
	Listing
	ID string `json:"id"`
	// Secret opens the whole session. AgentSecret can annotate but not decide. Both begin with ID.
	Secret      string `json:"secret"`
	AgentSecret string `json:"agentSecret"`
	// WaitKey is the same for every round of a subject, and only its tabs know it.
	WaitKey string      `json:"waitKey"`
	Build   string      `json:"build"`
	Backend int         `json:"backend"` // the session's own loopback port
	Reach   reach.Reach `json:"reach"`
	// Direct means that no gateway could be had, so Port is the session's own.
	Direct bool `json:"direct,omitempty"`
	// Executable, run with "resume <id>", serves the session after its caller has gone.
	Executable string `json:"executable"`
}

const idLength = 12

// NewSession returns a record with a fresh id and secrets.
func NewSession() Session {
	id := randomHex(idLength)
	return Session{ID: id, Secret: id + randomHex(32), AgentSecret: id + randomHex(32)}
}

// Path is where the session is served, on the gateway and on its own port.
func (s Session) Path() string { return "/s/" + s.Secret }

// Hold marks the session as alive until release is called or the process ends.
func Hold(data datadir.Dir, id string) (release func() error, err error) {
	lock, err := privatefile.Lock(file(data, id, ".lock"))
	if err != nil {
		return func() error { return nil }, err
	}
	return lock.Close, nil
}

// Alive reports whether a process serves the session.
func Alive(data datadir.Dir, id string) bool { return held(file(data, id, ".lock")) }

// Write stores the record.
func Write(data datadir.Dir, s Session) error { return writeJSON(file(data, s.ID, ".json"), s) }

// Read returns the record of the session whose id or secret is given. It does not check the secret.
func Read(data datadir.Dir, idOrSecret string) (s Session, ok bool) {
	id := idOrSecret[:min(len(idOrSecret), idLength)]
	if _, err := hex.DecodeString(id); err != nil {
		return s, false
	}
	ok = readJSON(file(data, id, ".json"), &s) == nil && s.ID == id && s.Secret != ""
	return s, ok
}

// ResumeFile is where a session keeps what it needs in order to be resumed.
func ResumeFile(data datadir.Dir, id string) string { return file(data, id, ".resume") }

// Remove deletes the session's files.
func Remove(data datadir.Dir, id string) {
	for _, extension := range []string{".json", ".resume", ".lock"} {
		os.Remove(file(data, id, extension))
	}
}

// List returns the sessions that a process serves and those that none does, oldest first.
func List(data datadir.Dir) (live, stale []Session) {
	entries, _ := os.ReadDir(data.Join("sessions"))
	var all []Session
	for _, entry := range entries {
		if id, isRecord := strings.CutSuffix(entry.Name(), ".json"); isRecord {
			if s, ok := Read(data, id); ok {
				all = append(all, s)
			}
		}
	}
	slices.SortFunc(all, func(a, b Session) int { return a.StartedAt.Compare(b.StartedAt) })
	for _, s := range all {
		if Alive(data, s.ID) {
			live = append(live, s)
		} else {
			stale = append(stale, s)
		}
	}
	return live, stale
}

// Waiting returns the reviews that a person can open, without those that a rerun has taken over.
func Waiting(data datadir.Dir) []Session {
	live, _ := List(data)
	return slices.DeleteFunc(slices.Clone(live), func(s Session) bool {
		takenOver := slices.ContainsFunc(live, func(other Session) bool { return other.WaitKey == s.WaitKey && !other.CallerGone })
		return s.URL == "" || s.CallerGone && takenOver
	})
}

func file(data datadir.Dir, id, extension string) string {
	return data.Join("sessions", filepath.Base(id)+extension)
}

// held probes with a shared lock, so that two probes never mistake each other for an owner.
func held(path string) bool {
	probe := flock.New(path, flock.SetFlag(os.O_RDONLY))
	defer probe.Close()
	free, err := probe.TryRLock()
	return err == nil && !free
}

func randomHex(digits int) string {
	raw := make([]byte, digits/2)
	rand.Read(raw)
	return hex.EncodeToString(raw)
}

func writeJSON(path string, value any) error {
	raw, err := json.Marshal(value)
	if err != nil {
		return err
	}
	return privatefile.ReplaceVolatile(path, raw)
}

func readJSON(path string, value any) error {
	raw, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return json.Unmarshal(raw, value)
}

package registry

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"os"
	"time"

	"github.com/gofrs/flock"

	"plannotator/libs/datadir"
	"plannotator/libs/privatefile"
	"plannotator/libs/reach"
)

// A Gateway is the record in gateway/gateway.json.
type Gateway struct {
	PID int `json:"pid"`
	// Control is the loopback port that launchers call, with Secret as their bearer token.
	Control int    `json:"control"`
	Secret  string `json:"secret"`
}

// A Publication asks the gateway for a listener: POST /control/publish.
type Publication struct {
	Reach reach.Reach `json:"reach"`
	// Offer is the id of a session to offer to the tabs that wait on its subject.
	Offer string `json:"offer,omitempty"`
}

// Published is the gateway's answer to a [Publication].
type Published struct {
	Port  int  `json:"port"`
	Taken bool `json:"taken"` // by a waiting tab
}

// ErrGatewayRunning means that the data directory already has its gateway.
var ErrGatewayRunning = errors.New("a gateway is already running for this data directory")

// BecomeGateway registers this process as the data directory's one gateway, until release is called.
func BecomeGateway(data datadir.Dir, control int) (g Gateway, release func(), err error) {
	if err := os.MkdirAll(data.Join("gateway"), 0o700); err != nil {
		return g, nil, err
	}
	only := flock.New(data.Join("gateway", "only.lock"))
	if won, err := only.TryLock(); err != nil {
		return g, nil, err
	} else if !won {
		return g, nil, ErrGatewayRunning
	}
	g = Gateway{PID: os.Getpid(), Control: control, Secret: randomHex(32)}
	if err := writeJSON(gatewayFile(data), g); err != nil {
		return g, nil, errors.Join(err, only.Close())
	}
	// A second lock, taken after the write, so that nobody trusts a dead gateway's record.
	ready, err := privatefile.Lock(data.Join("gateway", "ready.lock"))
	if err != nil {
		return g, nil, errors.Join(err, only.Close())
	}
	return g, func() { ready.Close(); only.Close() }, nil
}

// LockGatewayStart lets one launcher at a time start the gateway. It waits at most patience for its turn.
func LockGatewayStart(data datadir.Dir, patience time.Duration) (unlock func(), err error) {
	if err := os.MkdirAll(data.Join("gateway"), 0o700); err != nil {
		return nil, err
	}
	lock := flock.New(data.Join("gateway", "start.lock"))
	won, err := lock.TryLock()
	if !won && err == nil {
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		_, err = lock.TryLockContext(ctx, 2*time.Millisecond)
	}
	return func() { lock.Close() }, err
}

// FindGateway returns the running gateway, if there is one.
func FindGateway(data datadir.Dir) (g Gateway, ok bool) {
	ok = held(data.Join("gateway", "ready.lock")) && readJSON(gatewayFile(data), &g) == nil
	return g, ok
}

// PairingToken lets a browser see the home page.
func PairingToken(data datadir.Dir) string { return derive(data, "pair") }

// WaitKey returns the secret under which tabs wait for the subject's next round.
func WaitKey(data datadir.Dir, subjectKey string) string { return derive(data, "wait "+subjectKey) }

// derive returns a secret that lasts as long as the data directory, or a fresh one if that cannot be written.
func derive(data datadir.Dir, purpose string) string {
	path := data.Join("gateway", "key")
	key, _ := os.ReadFile(path)
	if len(key) == 0 {
		if lock, err := privatefile.Lock(path + ".lock"); err == nil {
			defer lock.Close()
		}
		if key, _ = os.ReadFile(path); len(key) == 0 {
			key = []byte(randomHex(64))
			_ = privatefile.ReplaceVolatile(path, key)
		}
	}
	mac := hmac.New(sha256.New, key)
	mac.Write([]byte(purpose))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

func gatewayFile(data datadir.Dir) string { return data.Join("gateway", "gateway.json") }

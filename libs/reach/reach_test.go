package reach

import (
	"net"
	"testing"

	"plannotator/libs/config"
)

func TestFromEnvironment(t *testing.T) {
	tests := map[string]struct {
		env  map[string]string
		want Reach
	}{
		"local":                  {nil, Reach{FirstPort: 19432, LastPort: 19432}},
		"SSH alone is not wide":  {map[string]string{"SSH_TTY": "/dev/pts/0"}, Reach{FirstPort: 19432, LastPort: 19432, Fixed: true, Remote: true}},
		"remote is wide":         {map[string]string{"PLANNOTATOR_REMOTE": "1"}, Reach{FirstPort: 19432, LastPort: 19432, Fixed: true, Remote: true, Wide: true, URLHost: "box"}},
		"0 forces local":         {map[string]string{"SSH_TTY": "x", "PLANNOTATOR_REMOTE": "0"}, Reach{FirstPort: 19432, LastPort: 19432}},
		"a range of fixed ports": {map[string]string{"PLANNOTATOR_PORT": "5000-5002"}, Reach{FirstPort: 5000, LastPort: 5002, Fixed: true}},
	}
	for name, tt := range tests {
		t.Run(name, func(t *testing.T) {
			for _, variable := range []string{"SSH_TTY", "SSH_CONNECTION", "PLANNOTATOR_REMOTE", "PLANNOTATOR_PORT", "PLANNOTATOR_URL_HOST", "PLANNOTATOR_ALLOWED_HOSTS"} {
				t.Setenv(variable, tt.env[variable])
			}
			tt.want.AllowedHosts = []string{}
			if got, err := FromEnvironment(&config.Config{URLHost: "box"}); err != nil || !got.Equal(tt.want) {
				t.Errorf("got %+v, %v; want %+v", got, err, tt.want)
			}
		})
	}
}

func TestAllowsHost(t *testing.T) {
	local, wide, listed := Reach{}, Reach{Wide: true}, Reach{AllowedHosts: []string{".corp.example", "box"}}
	for _, tt := range []struct {
		reach Reach
		host  string
		want  bool
	}{
		{local, "localhost:8080", true},
		{local, "[::1]:19432", true},
		{local, "192.0.2.7:19432", false},
		{local, "localhost.evil.example", false},
		{local, "", false},
		{wide, "192.0.2.7:19432", true},
		{wide, "evil.example:19432", false},
		{listed, "BOX:1", true},
		{listed, "a.corp.example", true},
		{listed, "evilcorp.example", false},
	} {
		if got := tt.reach.AllowsHost(tt.host); got != tt.want {
			t.Errorf("%+v allows %q = %v, want %v", tt.reach, tt.host, got, tt.want)
		}
	}
}

func TestAPortIsBusyIfAnyLoopbackAddressIs(t *testing.T) {
	taken, err := Bind(0, false)
	if err != nil {
		t.Fatal(err)
	}
	defer taken.Close()
	for _, listener := range taken.Listeners[:len(taken.Listeners)-1] {
		listener.Close() // leaves [::1] where there is IPv6
	}

	var got Port
	err = Reach{FirstPort: taken.Number, LastPort: taken.Number}.Claim(func(number int) (err error) {
		got, err = Bind(number, false)
		return err
	})
	defer got.Close()
	if err != nil || got.Number == taken.Number || !got.Listeners[0].Addr().(*net.TCPAddr).IP.IsLoopback() {
		t.Errorf("got %+v, %v; want another loopback port than %d", got, err, taken.Number)
	}
}

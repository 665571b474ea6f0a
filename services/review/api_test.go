package review

import (
	"fmt"
	"net/http"
	"os"
	"strings"
	"testing"
)

func TestDiffSwitchStageAndFreshness(t *testing.T) {
	p := newProject(t, cart+"echo '  other 1' >other.txt; rows other 5 | sed 1d >>other.txt")
	r := p.start(Config{})
	opened := r.call("GET diff", nil)
	expectParts(t, fmt.Sprint(opened), "diffType:since-base", "base:main", "--- a/src/cart.go\n+++ b/src/cart.go\n@@ -5,8 +5,8 @@ cart 4\n", "+  other 1")

	r.call("POST git-add", object{"filePath": "other.txt"})
	if fresh := r.call("GET diff/fresh?snapshot="+opened["snapshotId"].(string), nil); fresh["fresh"] != true {
		t.Errorf("staging made the diff stale: %v", fresh)
	}
	staged := r.call("POST diff/switch", object{"diffType": "staged", "hideWhitespace": true})
	if staged["rawPatch"] != "diff --git a/other.txt b/other.txt\n" {
		t.Errorf("the staged patch without whitespace is %q", staged["rawPatch"])
	}
	r.call("POST diff/switch", object{"diffType": "uncommitted"})
	r.call("POST git-add", object{"filePath": "other.txt", "undo": true})
	if index := p.Sh("git diff --cached --name-only"); index != "" {
		t.Errorf("%s is still staged", index)
	}

	seen := r.Revision()
	p.Sh("echo late >late.txt")
	expectParts(t, fmt.Sprint(r.call("GET diff/fresh", nil)), "fresh:false", "[late.txt]")
	if status, _ := r.try("POST approve", object{"revision": seen}); status != http.StatusConflict {
		t.Errorf("approving what was not seen gave %d", status)
	}
	expectParts(t, r.shownFiles(), "late.txt")
}

func TestRefusals(t *testing.T) {
	r := newProject(t, cart+"echo .env >.git/info/exclude; echo secret >.env").start(Config{})
	finding := func(key string, value any) object {
		return object{"source": "s", "text": "t", "filePath": "f", "lineStart": 1, "lineEnd": 1, key: value}
	}
	for _, tt := range []struct {
		route  string
		body   object
		status int
		says   string
	}{
		{"POST diff/switch", object{"diffType": "sideways"}, 400, "unknown diff type"},
		{"POST diff/switch", object{"diffType": "branch", "base": "mian"}, 400, "Did you mean: main?"},
		{"POST git-add", object{"filePath": "."}, 400, "not a changed file"},
		{"POST git-add", object{"filePath": ".env"}, 400, "not a changed file"},
		{"GET file-content?path=../x", nil, 400, "not a path"},
		{"GET file-content?path=/etc/hostname", nil, 400, "not a path"},
		{"GET file-content?path=.env", nil, 200, `"newContent":null`},
		{"POST open-in", object{"filePath": ".env"}, 404, "no file"},
		{"POST code-nav/resolve", object{"symbol": "a b"}, 400, "not a name"},
		{"POST show", object{"rounds": object{"from": 1}}, 400, "cannot compare"},
		{"POST external-annotations", finding("side", "left"), 400, "new, old"},
		{"POST external-annotations", finding("lineStart", "1"), 400, "lineStart"},
		{"POST external-annotations", finding("lineStart", 2), 400, "lineEnd"},
		{"POST external-annotations", finding("text", " "), 400, "suggestedCode"},
		{"POST external-annotations", finding("filePath", nil), 400, "filePath"},
		{"GET view/old/files", nil, 410, "replaced"},
	} {
		if status, answer := r.try(tt.route, tt.body); status != tt.status || !strings.Contains(string(answer), tt.says) {
			t.Errorf("%s %v: %d %s, want %d and %q", tt.route, tt.body, status, answer, tt.status, tt.says)
		}
	}
}

func TestAPatchHasNoWorkTree(t *testing.T) {
	patch, _ := os.ReadFile("../../tests/cases/plain.diff")
	r := newProject(t, "rm -r .git").start(Config{PatchFile: "-", Stdin: strings.NewReader(string(patch))})
	if got := r.call("GET diff", nil); got["rawPatch"] != string(patch) || got["diffType"] != "static-patch" {
		t.Errorf("got %v", got)
	}
	for _, route := range []string{
		"POST diff/switch", "POST git-add", "POST fetch-base", "POST open-in", "POST code-nav/resolve", "GET file-content?path=count.txt", "GET commits",
	} {
		if status, _ := r.try(route, nil); status != http.StatusBadRequest {
			t.Errorf("%s gave %d", route, status)
		}
	}
	r.comment("Why", "greeting.txt", "old", 2, 2)
	expectParts(t, r.send(), "## greeting.txt\n\n### Line 2 (old)", "```\nworld\n```")
}

func TestSymbolsAndTheEditor(t *testing.T) {
	p := newProject(t, `printf 'func total() {\n}\n' >lib.go; commit base; echo 'x := total()' >use.go
		printf '#!/bin/sh\necho "$@" >%s/.git/opened' "$PWD" >.git/zed; chmod +x .git/zed`)
	t.Setenv("VISUAL", p.Path+"/.git/zed --wait")
	r := p.start(Config{})
	expectParts(t, fmt.Sprint(r.call("POST code-nav/resolve", object{"symbol": "total", "filePath": "use.go"})),
		"definitions:[map[filePath:lib.go line:1", "references:[map[filePath:use.go line:1")
	expectParts(t, fmt.Sprint(r.call("GET peek?path=lib.go&line=1", nil)), "total")
	r.call("POST open-in", object{"filePath": "lib.go", "line": 2})
	eventually(t, "the editor has the line", func() bool { return p.Sh("cat .git/opened 2>/dev/null || true") == p.Path+"/lib.go:2" })
}

// withRemote has a remote that has moved on, and logs each time that it is asked.
const withRemote = `echo a >a; commit base; git clone -q --bare . .git/up; git remote add origin .git/up; git fetch -q
	git -C .git/up branch -f main "$(git -C .git/up commit-tree -p main -m more main^{tree})"
	git config remote.origin.uploadpack 'echo asked >>.git/asked; git-upload-pack'; echo b >>a
`

func TestTheRemoteIsAskedOnlyAfterThePageHasOpened(t *testing.T) {
	p := newProject(t, withRemote)
	r := p.start(Config{})
	if _, err := r.Screen(); err != nil || p.Sh("cat .git/asked 2>/dev/null || true") != "" {
		t.Fatalf("the remote was asked before the first paint (%v)", err)
	}
	r.call("POST opened", nil)
	eventually(t, "the base is behind", func() bool { return r.State().(pageState).Behind })
	if fetched := r.call("POST fetch-base", nil); fetched["baseBehindRemote"] != false || p.Sh("git log -1 --format=%s origin/main") != "more" {
		t.Errorf("after Fetch: %v", fetched)
	}
}

func TestTheRemotesDefaultBranchBecomesTheBase(t *testing.T) {
	r := newProject(t, withRemote+"git -C .git/up branch develop; git -C .git/up symbolic-ref HEAD refs/heads/develop; git fetch -q origin develop:refs/remotes/origin/develop").start(Config{})
	r.call("POST opened", nil)
	eventually(t, "the base is origin/develop", func() bool { return r.view().Base == "origin/develop" })
}

func TestEachOptOutKeepsTheRemoteUnasked(t *testing.T) {
	for name, optOut := range map[string]func(*testing.T, project) Config{
		"flag":        func(*testing.T, project) Config { return Config{NoRemoteCheck: true} },
		"environment": func(t *testing.T, _ project) Config { t.Setenv("PLANNOTATOR_GIT_REMOTE_CHECK", "0"); return Config{} },
		"setting": func(_ *testing.T, p project) Config {
			p.Sh(`echo '{"gitRemoteCheck": false}' >` + p.data.Join("config.json"))
			return Config{}
		},
	} {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, withRemote)
			r := p.start(optOut(t, p))
			r.call("POST opened", nil)
			r.call("POST diff/switch", object{"diffType": "merge-base"})
			r.call("POST fetch-base", nil) // waits for any check, and is itself one contact
			if asked := p.Sh("cat .git/asked"); asked != "asked" {
				t.Errorf("the remote's log is %q", asked)
			}
		})
	}
}

func TestTheSavedDiffTypeYieldsToABase(t *testing.T) {
	p := newProject(t, cart)
	p.Sh(`echo '{"diffOptions": {"defaultDiffType": "staged"}}' >` + p.data.Join("config.json"))
	if saved, based := p.start(Config{}).view().Type, p.start(Config{Base: "main"}).view().Type; saved != "staged" || based != "since-base" {
		t.Errorf("opened on %s, and with --base on %s", saved, based)
	}
}

// Package project names the project that a directory belongs to.
package project

import (
	"context"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"time"
	"unicode"
)

// A Project is a repository, or a plain directory when there is none.
type Project struct {
	Name   string // folder name under history/ and feedback/
	Root   string
	IsRepo bool
}

// At finds the project of dir. It looks upwards only and starts no process.
func At(dir string) Project {
	if resolved, err := filepath.EvalSymlinks(dir); err == nil {
		dir = resolved
	}
	found := Project{Root: dir}
	for at := dir; at != filepath.Dir(at); at = filepath.Dir(at) {
		if _, err := os.Lstat(filepath.Join(at, ".git")); err == nil {
			found = Project{Root: at, IsRepo: true}
			break
		}
	}
	found.Name = Tag(filepath.Base(found.Root))
	generic := []string{"home", "users", "user", "root", "tmp", "var"}
	if found.Name == "" || (!found.IsRepo && slices.Contains(generic, found.Name)) {
		found.Name = "_unknown"
	}
	return found
}

// Tag reduces a title to at most 30 of a-z, 0-9 and dashes, or to "" if under two remain.
func Tag(title string) string {
	kept := strings.Map(func(r rune) rune {
		switch {
		case r == '_' || r == '-' || unicode.IsSpace(r):
			return ' '
		case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
			return r
		}
		return -1
	}, strings.ToLower(title))
	tag := strings.Join(strings.Fields(kept), "-")
	if len(tag) < 2 {
		return ""
	}
	return tag[:min(len(tag), 30)]
}

// WebURL returns the https address of the origin remote, without credentials, or "".
func (p Project) WebURL() string {
	if !p.IsRepo {
		return ""
	}
	ctx, cancel := context.WithTimeout(context.Background(), time.Second)
	defer cancel()
	remote, err := exec.CommandContext(ctx, "git", "-C", p.Root, "config", "--get", "remote.origin.url").Output()
	if err != nil {
		return ""
	}
	return webURL(strings.TrimSpace(string(remote)))
}

func webURL(remote string) string {
	if !strings.Contains(remote, "://") && strings.Contains(remote, "@") {
		remote = "ssh://" + strings.Replace(remote, ":", "/", 1)
	}
	parsed, err := url.Parse(remote)
	if err != nil || parsed.Hostname() == "" {
		return ""
	}
	return "https://" + parsed.Hostname() + strings.TrimSuffix(parsed.EscapedPath(), ".git")
}

package htmlpage

import (
	"bytes"
	"io"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"plannotator/libs/origin"
)

// What a page may load: the first kinds from anywhere in its project, the others from its own folder only.
// Its scripts can read whatever is served, so source code, keys and settings are not.
const (
	sharedTypes = " .css .js .mjs .png .jpg .jpeg .gif .webp .avif .svg .ico .bmp .woff .woff2 .ttf .otf .eot "
	ownTypes    = " .html .htm .json .geojson .topojson .csv .tsv .txt .md .xml .map .wasm .webmanifest .jsx .pdf .vtt " +
		".mp4 .webm .mov .mp3 .wav .ogg .m4a .glb .gltf "
)

// maxWatched bounds the assets whose changes reload the page.
const maxWatched = 500

func isHTML(name string) bool { return among(strings.ToLower(filepath.Ext(name)), " .html .htm ") }

// A Site is one HTML file and its assets, as the content of an [origin.Origin].
type Site struct {
	root, folder, name string // folder is relative to root, with slashes
	current            func() (source *Source, revision string)

	mu      sync.Mutex
	watched map[string]time.Time
	changes int
}

// NewSite serves what current returns as the file with this name in dir, a real path. If dir is inside project,
// the page can share that project's styles, scripts, images and fonts. Without dir it has no assets.
func NewSite(dir, name, project string, current func() (source *Source, revision string)) *Site {
	s := &Site{root: dir, folder: ".", name: name, current: current, watched: map[string]time.Time{}}
	if folder, err := filepath.Rel(project, s.root); project != "" && err == nil && filepath.IsLocal(folder) {
		s.root, s.folder = project, filepath.ToSlash(folder)
	}
	return s
}

// Path is the escaped URL path of the page.
func (s *Site) Path() string { return (&url.URL{Path: path.Join("/", s.folder, s.name)}).EscapedPath() }

func (s *Site) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	w.Header().Set("Cache-Control", "no-store")
	name := strings.TrimPrefix(path.Clean(r.URL.Path), "/")
	switch {
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		refuse(w, r, http.StatusMethodNotAllowed, "This page is a file, so no server takes its forms.")
	case r.Header.Get("Service-Worker") != "": // it would go on showing an old version
		http.Error(w, "A page under review cannot install a service worker.", http.StatusForbidden)
	case name == path.Join(s.folder, s.name):
		source, revision := s.current()
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.Copy(w, origin.Bridge{Revision: revision}.Inject(bytes.NewReader(source.Stamped())))
	default:
		s.serveAsset(w, r)
	}
}

func (s *Site) serveAsset(w http.ResponseWriter, r *http.Request) {
	const refusal = "This file does not exist, or is not one that a page under review may load."
	name, info := s.find(r.URL.Path)
	if info == nil {
		refuse(w, r, http.StatusNotFound, refusal)
		return
	}
	file, err := os.OpenInRoot(s.root, name)
	if err != nil {
		refuse(w, r, http.StatusNotFound, refusal)
		return
	}
	defer file.Close()
	s.watch(filepath.Join(s.root, name), info.ModTime())
	if isHTML(name) && origin.WantsDocument(r) {
		w.Header().Set("Content-Type", "text/html; charset=utf-8")
		_, _ = io.Copy(w, origin.Bridge{}.Inject(file))
	} else {
		http.ServeContent(w, r, name, time.Time{}, file)
	}
}

// File returns the file that a link in the page means. Whether it may be shown is for the caller to say.
func (s *Site) File(urlPath string) (string, bool) {
	for _, name := range s.candidates(urlPath) {
		file := filepath.Join(s.root, name)
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() && !strings.Contains("/"+strings.TrimPrefix(name, s.folder+"/"), "/.") {
			return file, true
		}
	}
	return "", false
}

func (s *Site) candidates(urlPath string) []string {
	if strings.HasSuffix(urlPath, "/") {
		urlPath += "index.html"
	}
	switch name := path.Clean("/" + urlPath)[1:]; {
	case s.root == "" || strings.ContainsAny(name, `\:`):
		return nil
	case s.folder == "." || strings.HasPrefix(name, s.folder+"/"):
		return []string{name}
	default: // a built site says /assets/app.js and means its own folder
		return []string{path.Join(s.folder, name), name}
	}
}

// find checks the name and, since a link may lead anywhere, the real name too.
func (s *Site) find(urlPath string) (string, fs.FileInfo) {
	for _, name := range s.candidates(urlPath) {
		resolved, err := filepath.EvalSymlinks(filepath.Join(s.root, name))
		if err == nil {
			resolved, err = filepath.Rel(s.root, resolved)
		}
		if err != nil || !s.allows(name) || !s.allows(filepath.ToSlash(resolved)) {
			continue
		}
		if info, err := os.Stat(filepath.Join(s.root, resolved)); err == nil && info.Mode().IsRegular() { // opening a pipe would block
			return resolved, info
		}
	}
	return "", nil
}

func (s *Site) allows(name string) bool {
	rest, own := strings.CutPrefix(name, s.folder+"/")
	extension := strings.ToLower(path.Ext(name))
	return !strings.Contains("/"+rest, "/.") &&
		(among(extension, sharedTypes) || (own || s.folder == ".") && among(extension, ownTypes))
}

// refuse keeps the bridge in the frame, so that the review still knows where it is.
func refuse(w http.ResponseWriter, r *http.Request, status int, why string) {
	if !origin.WantsDocument(r) {
		http.Error(w, why, status)
		return
	}
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	_, _ = io.Copy(w, origin.Bridge{}.Inject(strings.NewReader(`<!doctype html><p style="margin:20vh 24px;font:15px system-ui;text-align:center">`+why)))
}

func (s *Site) watch(file string, modified time.Time) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if _, known := s.watched[file]; !known && len(s.watched) < maxWatched {
		s.watched[file] = modified
	}
}

// CheckAssets reports whether a file that the page has loaded was written since the last check.
func (s *Site) CheckAssets() (changed bool) {
	s.mu.Lock()
	defer s.mu.Unlock()
	for file, modified := range s.watched {
		// An editor may empty a file before it fills it again.
		if info, err := os.Stat(file); err == nil && !info.ModTime().Equal(modified) && time.Since(info.ModTime()).Abs() > 100*time.Millisecond {
			s.watched[file], changed = info.ModTime(), true
			s.changes++
		}
	}
	return changed
}

// AssetChanges counts the changes that CheckAssets has found.
func (s *Site) AssetChanges() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.changes
}

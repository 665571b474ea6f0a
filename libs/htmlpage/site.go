package htmlpage

import (
	"bytes"
	"io"
	"io/fs"
	"maps"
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

// IsFile reports whether the name is that of an HTML file.
func IsFile(name string) bool { return among(strings.ToLower(filepath.Ext(name)), " .html .htm ") }

// A Site is one HTML file and its assets, as the content of an [origin.Origin].
type Site struct {
	root, folder, name string // folder is relative to root, with slashes
	current            func() (source *Source, revision string)

	mu      sync.Mutex
	watched map[string]time.Time
	changes int
}

// NewSite serves what current returns as the file at this real path. If the file is inside project,
// it can share that project's styles, scripts, images and fonts. Pass "" for its own folder only.
func NewSite(file, project string, current func() (source *Source, revision string)) *Site {
	s := &Site{root: filepath.Dir(file), folder: ".", name: filepath.Base(file), current: current, watched: map[string]time.Time{}}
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
		s.serveAsset(w, r, name)
	}
}

func (s *Site) serveAsset(w http.ResponseWriter, r *http.Request, name string) {
	// A built site says /assets/app.js and means its own folder.
	candidates := []string{path.Join(s.folder, name), name}
	if s.folder == "." || strings.HasPrefix(name, s.folder+"/") {
		candidates = candidates[1:]
	}
	for _, candidate := range candidates {
		file, info, ok := s.open(candidate)
		if !ok {
			continue
		}
		defer file.Close()
		s.watch(filepath.Join(s.root, candidate), info.ModTime())
		if IsFile(candidate) && origin.WantsDocument(r) {
			w.Header().Set("Content-Type", "text/html; charset=utf-8")
			_, _ = io.Copy(w, origin.Bridge{}.Inject(file))
		} else {
			http.ServeContent(w, r, candidate, time.Time{}, file)
		}
		return
	}
	refuse(w, r, http.StatusNotFound, "This file does not exist, or is not one that a page under review may load.")
}

// open checks the name and, since a link may lead anywhere, the real name too.
func (s *Site) open(name string) (*os.File, fs.FileInfo, bool) {
	if !s.allows(name) {
		return nil, nil, false
	}
	resolved, err := filepath.EvalSymlinks(filepath.Join(s.root, name))
	if err == nil {
		resolved, err = filepath.Rel(s.root, resolved)
	}
	if err != nil || !s.allows(filepath.ToSlash(resolved)) {
		return nil, nil, false
	}
	info, err := os.Stat(filepath.Join(s.root, resolved))
	if err != nil || !info.Mode().IsRegular() { // opening a pipe would block
		return nil, nil, false
	}
	file, err := os.OpenInRoot(s.root, resolved)
	return file, info, err == nil
}

func (s *Site) allows(name string) bool {
	rest, own := strings.CutPrefix(name, s.folder+"/")
	extension := strings.ToLower(path.Ext(name))
	return !strings.Contains("/"+rest, "/.") && !strings.ContainsAny(rest, `\:`) &&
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

// AssetChanges looks at the assets that the page has loaded, and returns how often it has found one changed.
func (s *Site) AssetChanges() int {
	s.mu.Lock()
	defer s.mu.Unlock()
	for file, modified := range maps.Clone(s.watched) {
		// An editor may empty a file before it fills it again.
		if info, err := os.Stat(file); err == nil && !info.ModTime().Equal(modified) && time.Since(info.ModTime()).Abs() > 100*time.Millisecond {
			s.watched[file] = info.ModTime()
			s.changes++
		}
	}
	return s.changes
}

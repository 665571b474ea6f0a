package annotate

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"plannotator/libs/caller"
	"plannotator/libs/document"
	"plannotator/services/annotate/folder"
)

// maxListedFiles is how many documents of a folder are listed, unless the user says otherwise.
const maxListedFiles = 500_000

func formats(c caller.Caller) document.Formats {
	return document.Formats{Markdown: c.Config.MarkdownExtensions}
}

func (r *Review) openFile(set *document.Config) {
	path := r.target.Path
	set.Noun, set.Documents, set.Roots = "file", []document.Source{{File: path}}, append(set.Roots, filepath.Dir(path))
	r.info.Label, r.info.Target, r.info.TargetKind, r.info.Identity = filepath.Base(path), path, "File", "file "+path
}

func (r *Review) openFiles(set *document.Config) {
	files := r.target.Files
	set.Noun = "set of files"
	var names []string
	shared := sharedFolder(files)
	for _, path := range files {
		set.Documents, set.Roots = append(set.Documents, document.Source{Path: path, File: path}), append(set.Roots, filepath.Dir(path))
		within := strings.TrimSuffix(strings.TrimPrefix(path, shared), filepath.Base(path))
		r.choices = append(r.choices, folder.Entry{Name: filepath.Base(path), Path: path, Detail: strings.Trim(filepath.ToSlash(within), "/")})
		names = append(names, filepath.Base(path))
	}
	if len(names) > 3 {
		names = append(names[:2], fmt.Sprintf("%d more", len(names)-2))
	}
	r.info.Label, r.info.Target, r.info.Targets, r.info.TargetKind = strings.Join(names, ", "), strings.Join(files, ", "), files, "Files"
	r.info.Identity = fmt.Sprintf("files %q", slices.Sorted(slices.Values(files)))
	set.Heading = "File"
}

// sharedFolder returns the deepest folder that holds all the files, with its final separator.
func sharedFolder(files []string) string {
	shared, _ := filepath.Split(files[0])
	for _, path := range files {
		for !strings.HasPrefix(path, shared) {
			shared, _ = filepath.Split(shared[:len(shared)-1])
		}
	}
	return shared
}

func (r *Review) openFolder(set *document.Config) error {
	root := r.target.Folder
	set.Noun, set.Folder, set.Roots = "folder", root, append(set.Roots, root)
	r.info.Heading, r.info.Label, r.info.Target, r.info.TargetKind = "Folder review", filepath.Base(root), root, "Folder"
	r.info.Identity = "folder " + root

	opened, err := os.Open(root)
	if err != nil {
		return fmt.Errorf("cannot read the folder: %w", err)
	}
	opened.Close()
	limit, _ := strconv.Atoi(os.Getenv("PLANNOTATOR_FILE_BROWSER_MAX_FILES"))
	known, roots := set.Formats, set.Roots
	lists := func(name string) bool { return known.Of(name) != document.Code && !document.IsDotenv(name) }
	r.index = folder.Open(folder.Config{
		Root: root, Lists: lists, MaxFiles: cmp.Or(max(limit, 0), maxListedFiles),
		Follow: func(link string) (string, bool) {
			path, ok := roots.Allow(link)
			return path, ok && lists(path)
		},
	})
	if r.index.IsEmpty(50 * time.Millisecond) {
		return fmt.Errorf("%s holds no markdown, text, data, diagram or HTML file; for source code use `plannotator review`", root)
	}
	return nil
}

package annotate

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"plannotator/libs/caller"
	"plannotator/libs/datadir"
	"plannotator/libs/decision"
	"plannotator/libs/document"
	"plannotator/libs/textfile"
	"plannotator/services/annotate/webpage"
)

// These bound the files of one review, which are all read before it opens.
const (
	maxFiles      = 200
	maxFilesBytes = 20 << 20
)

// Unresolved is the error for several words of which none names anything.
type Unresolved struct {
	Words []string
	Dir   string
}

func (u Unresolved) Error() string {
	return fmt.Sprintf("none of the words %q is a file, folder or URL (looked in %s); name the exact path or URL", strings.Join(u.Words, " "), u.Dir)
}

// Handoff asks the agent that passed the words on to work out what the user meant. flags are those to repeat.
func (u Unresolved) Handoff(flags []string) string {
	return fmt.Sprintf(`Nothing was opened: none of these words is a file, folder or URL (looked in %s).

    %s

If you are an agent, work out from the conversation which file, folder or URL the user means, then run this with its exact path or URL:

    %s

If you cannot tell, ask the user. This is not a decision or feedback from them.
`, u.Dir, strings.Join(strings.Fields(strings.Join(u.Words, " ")), " "), strings.Join(append([]string{"plannotator annotate <path-or-url>"}, flags...), " "))
}

// An argument is one word of the command line, and what it names.
type argument struct {
	word   string
	target Target
	// refusal says why it cannot be reviewed. With missing, it names nothing at all.
	refusal error
	missing bool
}

func (a argument) name() string { return a.target.Path + a.target.Folder + a.target.URL }

// Resolve finds the target among a command's arguments. They may be one target, one target among
// other words, or several files. Words that name nothing at all give an [Unresolved].
func Resolve(c caller.Caller, words []string) (Target, error) {
	words = slices.DeleteFunc(slices.Clone(words), func(word string) bool { return strings.TrimSpace(word) == "" })
	if len(words) == 0 {
		return Target{}, errors.New("name a file, folder or URL to annotate, as in: plannotator annotate notes.md")
	}
	// A skill passes a path with spaces unquoted.
	whole := readArgument(c, strings.Join(words, " "))
	if len(words) == 1 || !whole.missing && !webpage.IsURL(words[0]) {
		return whole.target, whole.refusal
	}

	var targets, refused, missing []argument
	for _, word := range words {
		switch a := readArgument(c, word); {
		case a.missing && strings.HasPrefix(word, "-"):
			return Target{}, fmt.Errorf("unknown flag: %s; see plannotator annotate --help", word)
		case a.missing:
			missing = append(missing, a)
		case a.refusal != nil:
			refused = append(refused, a)
		case !slices.ContainsFunc(targets, func(other argument) bool { return other.name() == a.name() }):
			targets = append(targets, a)
		}
	}
	isProse := func(a argument) bool { return formats(c).Of(a.word) == document.Code }
	amongProse := slices.ContainsFunc(missing, isProse)
	// A list of files is reviewed whole or not at all, since one decision covers it.
	left := slices.Concat(refused, slices.DeleteFunc(missing, isProse))
	switch {
	case len(targets)+len(refused) == 0:
		return Target{}, Unresolved{Words: words, Dir: c.Dir}
	case len(left) > 0 && (!amongProse || len(targets) == 0):
		return Target{}, left[0].refusal
	case len(targets) > 1:
		return severalFiles(targets, amongProse)
	}
	for _, a := range left {
		c.Warnf("left out of the review: %v", a.refusal)
	}
	return targets[0].target, nil
}

func severalFiles(targets []argument, amongProse bool) (Target, error) {
	files := Target{Surface: decision.File}
	var names []string
	var size int64
	for _, a := range targets {
		names = append(names, a.name())
		if a.target.Path != "" {
			files.Files = append(files.Files, a.target.Path)
		}
		if info, err := os.Stat(a.target.Path); err == nil {
			size += info.Size()
		}
	}
	switch {
	case amongProse || len(files.Files) < len(targets):
		return Target{}, fmt.Errorf("ambiguous arguments: they name %d targets (%s); name one, or name only files to review them together",
			len(names), strings.Join(names, ", "))
	case len(targets) > maxFiles || size > maxFilesBytes:
		return Target{}, fmt.Errorf("%d files of %d MB are too much for one review, which takes %d files and %d MB; name their folder instead",
			len(targets), size>>20, maxFiles, maxFilesBytes>>20)
	}
	return files, nil
}

// readArgument takes the word as it is if it can, and otherwise without the marks of a sentence, or the @ of a mention.
func readArgument(c caller.Caller, word string) argument {
	bare := strings.TrimRight(strings.TrimLeft(word, "\"'`(<"), "\"'`)>,.;:!?")
	a := argument{word: bare, target: Target{Surface: decision.File}}
	if webpage.IsURL(word) {
		a.target.URL, a.refusal = checkURL(word)
		return a
	}
	if webpage.IsURL(bare) {
		return readArgument(c, bare)
	}
	for _, name := range []string{word, strings.TrimPrefix(word, "@"), bare, strings.TrimPrefix(bare, "@")} {
		path := datadir.Absolute(c.Dir, name)
		if _, err := os.Lstat(path); name != "" && (err == nil || errors.Is(err, fs.ErrPermission)) {
			a.target, a.refusal = resolvePath(c, path)
			return a
		}
	}
	a.missing, a.refusal = true, notFound(c, word)
	return a
}

func notFound(c caller.Caller, word string) error {
	hint := "check the path, which starts from " + c.Dir
	if host, _, _ := strings.Cut(word, "/"); strings.HasPrefix(host, "localhost:") || strings.HasPrefix(host, "127.0.0.1:") || strings.HasPrefix(host, "www.") {
		hint = "a URL begins with http:// or https://"
	} else if strings.Contains(word, "://") {
		return fmt.Errorf("%s is neither an http nor an https URL; for a local file, name its path", word)
	}
	return fmt.Errorf("file not found: %s; %s", datadir.Absolute(c.Dir, strings.TrimPrefix(word, "@")), hint)
}

func checkURL(word string) (string, error) {
	address, err := url.Parse(word)
	if err != nil || address.Hostname() == "" {
		return "", fmt.Errorf("%s is not a valid URL; write it as in https://example.com/page", word)
	}
	return address.String(), nil
}

// resolvePath returns the file or folder at path, which exists, or says why it cannot be reviewed.
func resolvePath(c caller.Caller, path string) (Target, error) {
	resolved, err := filepath.EvalSymlinks(path)
	var info fs.FileInfo
	if err == nil {
		info, err = os.Stat(resolved)
	}
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return Target{}, fmt.Errorf("file not found: %s is a link to a file that does not exist; name the file itself", path)
	case err != nil:
		return Target{}, fmt.Errorf("cannot read %s: %w", path, err)
	case info.IsDir():
		return Target{Surface: decision.File, Folder: resolved}, nil
	case document.IsDotenv(path):
		return Target{}, fmt.Errorf("%s is a .env file, %s", path, dotenvAdvice)
	case document.IsDotenv(resolved):
		return Target{}, fmt.Errorf("%s is a link to %s, a .env file, %s", path, resolved, dotenvAdvice)
	case formats(c).Of(resolved) == document.Code:
		return Target{}, fmt.Errorf("%s is not a markdown, text, data, diagram or HTML file; for source code use `plannotator review`", path)
	case info.Size() > textfile.MaxDocument:
		return Target{}, fmt.Errorf("%w; split it, or annotate an excerpt", textfile.TooLarge(path, textfile.MaxDocument))
	}
	return Target{Surface: decision.File, Path: resolved}, nil
}

const dotenvAdvice = "which commonly holds secrets, and a review keeps a copy; annotate a .env.example instead"

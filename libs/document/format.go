package document

import (
	"path/filepath"
	"strings"
)

// A Format is what a file's name says about its content.
type Format int

// The formats. Code stands for every other file.
const (
	Code Format = iota
	Markdown
	Text
	Mermaid
	Graphviz
	HTML
)

// Formats tells formats apart by extension, in any letter case.
type Formats struct {
	// Markdown lists the user's further markdown extensions.
	Markdown []string
}

// Of returns the format of the file with this name.
func (f Formats) Of(name string) Format {
	name = strings.ToLower(name)
	for _, extension := range f.Markdown {
		if strings.HasSuffix(name, "."+strings.TrimPrefix(strings.ToLower(extension), ".")) {
			return Markdown
		}
	}
	switch filepath.Ext(name) {
	case ".md", ".mdx", ".markdown":
		return Markdown
	case ".txt", ".yaml", ".yml", ".json", ".jsonc", ".json5", ".toml", ".ini", ".cfg", ".conf", ".properties", ".csv", ".tsv", ".log", ".xml":
		return Text
	case ".mmd", ".mermaid":
		return Mermaid
	case ".dot", ".gv":
		return Graphviz
	case ".html", ".htm":
		return HTML
	}
	if strings.HasSuffix(name, ".env.example") {
		return Text
	}
	return Code
}

// diagram returns the name that libs/markdown has for a format of diagram, and the size up to which it is drawn.
func (f Format) diagram() (family string, limit int) {
	switch f {
	case Mermaid:
		return "mermaid", 50_000 // Mermaid's own limit
	case Graphviz:
		return "graphviz", 250_000
	}
	return "", 0
}

// IsDotenv reports whether a file is named like one that holds secrets. No such file is ever shown.
func IsDotenv(path string) bool {
	name := strings.ToLower(filepath.Base(path))
	return !strings.HasSuffix(name, ".env.example") && (strings.HasSuffix(name, ".env") || strings.HasPrefix(name, ".env."))
}

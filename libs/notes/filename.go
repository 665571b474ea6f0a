package notes

import (
	"cmp"
	"strings"
)

const (
	defaultFormat = "{title} - {Mon} {D}, {YYYY} {h}-{mm}{ampm}"
	// maxNameBytes leaves room for a counter and an extension within the usual 255.
	maxNameBytes = 240
)

// fileName fills in format, and returns a name without an extension.
func (n Note) fileName(format, separator string) string {
	at := n.Time.Format
	name := strings.NewReplacer(
		"{title}", n.title(), "{YYYY}", at("2006"), "{Mon}", at("Jan"), "{MM}", at("01"), "{DD}", at("02"), "{D}", at("2"),
		"{HH}", at("15"), "{hh}", at("03"), "{h}", at("3"), "{mm}", at("04"), "{ss}", at("05"), "{ampm}", at("pm"),
	).Replace(cmp.Or(strings.TrimSpace(format), defaultFormat))
	name = strings.TrimSuffix(name, ".md")
	name = cmp.Or(safeName(strings.ToValidUTF8(name[:min(len(name), maxNameBytes)], "")), n.title())
	return separated(name, separator)
}

func separated(name, separator string) string {
	mark := map[string]string{"dash": "-", "underscore": "_"}[separator]
	if mark == "" {
		return name
	}
	return strings.NewReplacer(" - ", mark, " ", mark).Replace(name)
}

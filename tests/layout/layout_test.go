// Package layout holds the rules of the workspace that the compiler does not.
package layout

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestServicesImportLibsAndNeverEachOther(t *testing.T) {
	checked := 0
	for _, top := range []string{"libs", "services"} {
		err := fs.WalkDir(os.DirFS("../.."), top, func(path string, _ fs.DirEntry, err error) error {
			if err != nil || !strings.HasSuffix(path, ".go") {
				return err
			}
			file, err := parser.ParseFile(token.NewFileSet(), filepath.Join("../..", path), nil, parser.ImportsOnly)
			if err != nil {
				return err
			}
			own := "plannotator/" + strings.Join(strings.Split(path, "/")[:2], "/") + "/"
			for _, spec := range file.Imports {
				imported := strings.Trim(spec.Path.Value, `"`) + "/"
				if strings.HasPrefix(imported, "plannotator/") && !strings.HasPrefix(imported, "plannotator/libs/") && !strings.HasPrefix(imported, own) {
					t.Errorf("%s imports %s", path, spec.Path.Value)
				}
			}
			checked++
			return nil
		})
		if err != nil {
			t.Fatal(err)
		}
	}
	if checked == 0 {
		t.Fatal("no Go file was found")
	}
}

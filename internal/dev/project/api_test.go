package project

import (
	"flag"
	"fmt"
	"go/ast"
	"go/types"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

var update = flag.Bool("update", false, "rewrite testdata/api.txt, and add the .meta files that csharp/ lacks")

var library = []string{"fixmath", "physics", "levels", "replay", "viewer", "assets"}

// TestExportedAPI makes every change of the library's API a change of one file. Lines may be added
// to it. To remove or alter one breaks the programs of others.
func TestExportedAPI(t *testing.T) {
	const path = "testdata/api.txt"
	var lines []string
	for _, name := range library {
		p := load(t, name)
		lines = append(lines, listAPI(p.Package)...)
		if !slices.ContainsFunc(p.files, func(file *ast.File) bool { return file.Doc != nil }) {
			t.Errorf("%s has no doc comment", name)
		}
		if !hasExample(t, name) {
			t.Errorf("%s has no runnable example", name)
		}
	}
	if *update {
		if err := os.WriteFile(path, []byte(strings.Join(lines, "\n")+"\n"), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	listed := strings.Split(strings.TrimSpace(string(testkit.Read(t, path))), "\n")
	if diff := cmp.Diff(listed, lines); diff != "" {
		t.Errorf("the API has changed; if that is meant, run go test ./internal/dev/project -update\n%s", diff)
	}
}

func hasExample(t *testing.T, name string) bool {
	paths, _ := filepath.Glob(filepath.Join(testkit.Root(), name, "*_test.go"))
	return slices.ContainsFunc(paths, func(path string) bool {
		text := string(testkit.Read(t, path))
		return strings.Contains(text, "\nfunc Example") && strings.Contains(text, "// Output:")
	})
}

// listAPI gives a line to each exported constant, variable, function, type, field and method.
func listAPI(p *types.Package) (lines []string) {
	qualify := func(other *types.Package) string {
		if other == p {
			return ""
		}
		if strings.HasPrefix(other.Path(), module) {
			return strings.TrimPrefix(other.Path(), module+"/")
		}
		return other.Path()
	}
	add := func(format string, args ...any) { lines = append(lines, p.Name()+": "+fmt.Sprintf(format, args...)) }
	for _, name := range p.Scope().Names() {
		object := p.Scope().Lookup(name)
		if !object.Exported() {
			continue
		}
		text := types.ObjectString(object, qualify)
		switch object := object.(type) {
		case *types.Const:
			add("%s = %s", text, object.Val().ExactString())
		case *types.TypeName:
			if fields, ok := object.Type().Underlying().(*types.Struct); ok && !object.IsAlias() {
				add("type %s struct", name)
				for field := range fields.Fields() {
					if field.Exported() {
						add("field %s.%s %s", name, field.Name(), types.TypeString(field.Type(), qualify))
					}
				}
			} else {
				add("%s", text)
			}
			for method := range types.NewMethodSet(types.NewPointer(object.Type())).Methods() {
				if method.Obj().Exported() {
					add("%s", types.ObjectString(method.Obj(), qualify))
				}
			}
		default:
			add("%s", text)
		}
	}
	return lines
}

package project

import (
	"go/ast"
	"go/build"
	"go/importer"
	"go/parser"
	"go/token"
	"go/types"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

const module = "github.com/contactlens/contactlens"

func goCommand(t *testing.T, dir string, args ...string) string {
	t.Helper()
	var stderr strings.Builder
	command := exec.Command("go", args...)
	command.Dir, command.Stderr = dir, &stderr
	out, err := command.Output()
	if err != nil {
		t.Fatalf("go %s: %v\n%s", strings.Join(args, " "), err, &stderr)
	}
	return string(out)
}

// checked is a package whose source has been type-checked.
type checked struct {
	*types.Package
	types.Info
	fset  *token.FileSet
	files []*ast.File
}

// load reads a package of this module from source, and its imports as the go command compiled them.
func load(t *testing.T, name string) *checked {
	t.Helper()
	dir := filepath.Join(testkit.Root(), name)
	compiled := map[string]string{}
	for line := range strings.Lines(goCommand(t, dir, "list", "-deps", "-export", "-f", "{{.ImportPath}} {{.Export}}")) {
		path, file, _ := strings.Cut(strings.TrimSpace(line), " ")
		compiled[path] = file
	}
	listed, err := build.ImportDir(dir, 0)
	if err != nil {
		t.Fatal(err)
	}
	p := &checked{fset: token.NewFileSet(), Info: types.Info{Types: map[ast.Expr]types.TypeAndValue{}}}
	for _, base := range listed.GoFiles {
		file, err := parser.ParseFile(p.fset, filepath.Join(dir, base), nil, parser.ParseComments)
		if err != nil {
			t.Fatal(err)
		}
		p.files = append(p.files, file)
	}
	lookup := func(path string) (io.ReadCloser, error) { return os.Open(compiled[path]) }
	config := types.Config{Importer: importer.ForCompiler(p.fset, "gc", lookup)}
	if p.Package, err = config.Check(module+"/"+name, p.fset, p.files, &p.Info); err != nil {
		t.Fatal(err)
	}
	return p
}

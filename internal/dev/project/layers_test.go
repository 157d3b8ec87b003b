package project

import (
	"go/ast"
	"go/parser"
	"go/token"
	"go/types"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// layers lists every package from the bottom up. One may import only those of earlier rows. A name
// that ends in a slash stands for the packages in that folder too, which may import each other.
var layers = [][]string{
	{"internal/base/decimal", "internal/base/queue"},
	{"fixmath"},
	{"physics"},
	{"internal/base/text"},
	{"internal/base/textfile"},
	{"internal/base/limits", "internal/base/geom", "internal/base/leveltext"},
	{"internal/base/yamlread", "internal/base/floor"},
	{"internal/core/yamledit"},
	{"levels", "assets"},
	{"replay"},

	{"internal/core/trouble"},
	{"internal/core/routes"},
	{"internal/core/match", "internal/core/demo", "internal/core/unity/", "internal/core/check/"},
	{"internal/core/document", "internal/core/roster"},
	{"internal/core/mend"},
	{"internal/core/explain"},
	{"internal/core/store/", "internal/core/report"},
	{"internal/core/desync"},
	{"internal/core/timeline"},
	{"internal/core/session"},

	{"internal/screen/draw/", "internal/screen/picture"},
	{"internal/screen/host"},
	{"internal/screen/window"},

	{"viewer/internal/theme", "viewer/internal/topdown"},
	{"viewer/internal/ui", "viewer/internal/edit"},
	{"viewer/internal/scene"},
	{"viewer/internal/model", "viewer/internal/illustrate"},
	{"viewer/internal/panels"},
	{"viewer"},

	{"internal/cli"},
	{"."},
	{"internal/dev/"},
}

// layerOf returns a package's row and its entry there, or -1.
func layerOf(name string) (int, string) {
	for row, entries := range layers {
		for _, entry := range entries {
			if name == entry || strings.HasSuffix(entry, "/") && strings.HasPrefix(name+"/", entry) {
				return row, entry
			}
		}
	}
	return -1, ""
}

// sources parses this module's files for any system, tests aside, by the folders of their packages.
func sources(t *testing.T) map[string][]*ast.File {
	files := map[string][]*ast.File{}
	err := fs.WalkDir(os.DirFS(testkit.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(testkit.Root(), name), nil, parser.SkipObjectResolution)
		files[path.Dir(name)] = append(files[path.Dir(name)], file)
		return err
	})
	if err != nil || !slices.Contains(importsOf(files["physics"]), module+"/fixmath") {
		t.Fatalf("the sources were not read: %v", err)
	}
	return files
}

func importsOf(files []*ast.File) (paths []string) {
	for _, file := range files {
		for _, spec := range file.Imports {
			paths = append(paths, strings.Trim(spec.Path.Value, `"`))
		}
	}
	return paths
}

func TestEveryPackageKeepsToItsLayer(t *testing.T) {
	packages := sources(t)
	for name, files := range packages {
		row, entry := layerOf(name)
		if row < 0 {
			t.Errorf("%s is in no layer", name)
		}
		for _, imported := range importsOf(files) {
			own, isOwn := strings.CutPrefix(imported, module+"/")
			if otherRow, otherEntry := layerOf(own); isOwn && otherRow >= row && otherEntry != entry {
				t.Errorf("%s imports %s, which is not below it", name, own)
			}
			if strings.HasPrefix(imported, "github.com/hajimehoshi/ebiten") && name != "internal/screen/window" ||
				own == "internal/screen/window" && name != "internal/cli" {
				t.Errorf("%s imports %s, and so needs a display", name, imported)
			}
		}
	}
	for _, entry := range slices.Concat(layers...) {
		if packages[strings.TrimSuffix(entry, "/")] == nil && entry != "internal/dev/" {
			t.Errorf("there is no package %s", entry)
		}
	}
}

// The packages that reach the disk, and the functions of other packages that do.
var (
	diskPackages  = []string{"os", "os/exec", "io/ioutil", "syscall", "golang.org/x/sys/unix", "golang.org/x/sys/windows", "github.com/gofrs/flock", "github.com/natefinch/atomic"}
	diskFunctions = []string{"filepath.Abs", "filepath.EvalSymlinks", "filepath.Glob", "filepath.Walk", "filepath.WalkDir", "textfile.Read", "levels.Load", "store.Disk"}
)

func TestOnlyTheStoreTouchesTheDisk(t *testing.T) {
	for name, files := range sources(t) {
		_, entry := layerOf(name)
		if entry == "internal/core/store/" || !strings.HasPrefix(name, "internal/core/") && !strings.HasPrefix(name, "viewer/") {
			continue
		}
		for _, imported := range importsOf(files) {
			if slices.Contains(diskPackages, imported) {
				t.Errorf("%s imports %s", name, imported)
			}
		}
		for _, file := range files {
			for node := range ast.Preorder(file) {
				if selector, ok := node.(*ast.SelectorExpr); ok && slices.Contains(diskFunctions, types.ExprString(selector)) {
					t.Errorf("%s calls %s", name, types.ExprString(selector))
				}
			}
		}
	}
}

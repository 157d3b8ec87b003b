package project

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// layers lists the main packages from the bottom up. None may reach a later layer, directly or
// through the small packages that are not listed.
var layers = [][]string{
	{"fixmath"},
	{"physics"},
	{"levels"},
	{"replay", "internal/core/unity"},
	{"internal/core/check", "internal/core/store", "internal/core/explain"},
	{"internal/core/desync"},
	{"viewer"},
	{"internal/screen/window"},
	{"internal/cli"},
}

// layerOf returns −1 for a package that is in no layer.
func layerOf(name string) int {
	return slices.IndexFunc(layers, func(layer []string) bool {
		return slices.ContainsFunc(layer, func(top string) bool { return name == top || strings.HasPrefix(name, top+"/") })
	})
}

// readImports maps each package to what it imports on any system, tests aside. This module's packages
// go by their folders.
func readImports(t *testing.T) map[string][]string {
	imports := map[string][]string{}
	err := fs.WalkDir(os.DirFS(testkit.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(testkit.Root(), name), nil, parser.ImportsOnly)
		if err != nil {
			return err
		}
		for _, spec := range file.Imports {
			imported := strings.TrimPrefix(strings.Trim(spec.Path.Value, `"`), module+"/")
			imports[path.Dir(name)] = append(imports[path.Dir(name)], imported)
		}
		return nil
	})
	if err != nil || !slices.Contains(imports["physics"], "fixmath") {
		t.Fatalf("the imports were not read: %v", err)
	}
	return imports
}

func TestImportsRunOneWay(t *testing.T) {
	imports := readImports(t)
	for name, direct := range imports {
		for _, imported := range direct {
			if strings.HasPrefix(imported, "github.com/hajimehoshi/ebiten") && layerOf(name) != layerOf("internal/screen/window") {
				t.Errorf("%s imports Ebitengine", name)
			}
		}
		layer := layerOf(name)
		reached := slices.Clone(direct)
		for i := 0; i < len(reached) && layer >= 0; i++ {
			if layerOf(reached[i]) > layer {
				t.Errorf("%s reaches %s, which is above it", name, reached[i])
			}
			for _, next := range imports[reached[i]] {
				if !slices.Contains(reached, next) {
					reached = append(reached, next)
				}
			}
		}
	}
}

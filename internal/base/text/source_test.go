package text_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/dev/testkit"
)

const ownFolder = "internal/base/text"

// sourceFile is a Go file of the module, for any system, that is not a test.
type sourceFile struct {
	*ast.File
	name string // from the module's root
}

var positions = token.NewFileSet()

var parseModule = sync.OnceValues(func() (files []sourceFile, err error) {
	err = fs.WalkDir(os.DirFS(testkit.Root()), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == "testdata" || entry.Name() == ".git") {
			return fs.SkipDir
		}
		if err != nil || !strings.HasSuffix(name, ".go") || strings.HasSuffix(name, "_test.go") {
			return err
		}
		file, err := parser.ParseFile(positions, filepath.Join(testkit.Root(), name), nil, parser.SkipObjectResolution)
		files = append(files, sourceFile{file, name})
		return err
	})
	return files, err
})

func sources(t *testing.T) []sourceFile {
	files, err := parseModule()
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func (f sourceFile) folder() string { return path.Dir(f.name) }

func (f sourceFile) isTable() bool { return strings.HasPrefix(f.name, ownFolder+"/table") }

// member returns the name in package text that a node refers to, or "".
func (f sourceFile) member(node ast.Node) string {
	switch node := node.(type) {
	case *ast.Ident:
		if f.folder() == ownFolder {
			return node.Name
		}
	case *ast.SelectorExpr:
		if owner, ok := node.X.(*ast.Ident); ok && owner.Name == "text" {
			return node.Sel.Name
		}
	}
	return ""
}

// literal returns the value of a string literal, or "".
func literal(node ast.Node) string {
	basic, ok := node.(*ast.BasicLit)
	if !ok || basic.Kind != token.STRING {
		return ""
	}
	value, _ := strconv.Unquote(basic.Value)
	return value
}

// table returns the phrases of the table files by name. A language that is left out is "".
func table(t *testing.T) map[string]text.Phrase {
	phrases := map[string]text.Phrase{}
	for _, file := range sources(t) {
		ast.Inspect(file.File, func(node ast.Node) bool {
			switch node := node.(type) {
			case *ast.ValueSpec:
				if !file.isTable() || len(node.Values) != 1 {
					break
				}
				entry, ok := node.Values[0].(*ast.CompositeLit)
				if !ok || file.member(entry.Type) != "Phrase" {
					break
				}
				var phrase text.Phrase
				for lang, words := range entry.Elts {
					phrase[lang] = literal(words)
				}
				phrases[node.Names[0].Name] = phrase
				return false
			case *ast.CompositeLit:
				if file.member(node.Type) == "Phrase" && len(node.Elts) > 0 {
					t.Errorf("%v: a phrase belongs in a table file, under a name", positions.Position(node.Pos()))
				}
			}
			return true
		})
	}
	if phrases["Labelled"] != text.Labelled {
		t.Fatal("the tables were not read")
	}
	return phrases
}

package project

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

// forDisplay names the conversions that may hold a float. To call one is to have a float, so the
// test also keeps the rest of the code from them.
var forDisplay = map[string][]string{"fixmath": {"Float64", "Degrees"}}

// exactPackages lists check, the library and all that it stands on, so that a new package under internal/base
// is covered at once. Only text is left out: it words messages, and no number comes back from it.
func exactPackages(t *testing.T) []string {
	listed := goCommand(t, testkit.Root(), "list", "./fixmath", "./physics", "./levels", "./replay", "./internal/base/...", "./internal/core/check/...", "./internal/core/mend")
	names := strings.Fields(strings.ReplaceAll(listed, module+"/", ""))
	return slices.DeleteFunc(names, func(name string) bool { return name == "internal/base/text" })
}

func TestNothingOnTheWayToAPositionIsInexact(t *testing.T) {
	for _, name := range exactPackages(t) {
		p := load(t, name)
		for _, file := range p.files {
			ast.Inspect(file, func(node ast.Node) bool {
				switch node := node.(type) {
				case *ast.FuncDecl:
					return node.Recv == nil || !slices.Contains(forDisplay[name], node.Name.Name)
				case *ast.ImportSpec:
					if slices.Contains([]string{`"time"`, `"math/rand"`, `"math/rand/v2"`, `"maps"`, `"unsafe"`}, node.Path.Value) {
						t.Errorf("%v: imports %s", p.fset.Position(node.Pos()), node.Path.Value)
					}
				case *ast.RangeStmt:
					if _, ok := p.TypeOf(node.X).Underlying().(*types.Map); ok {
						t.Errorf("%v: ranges over a map", p.fset.Position(node.Pos()))
					}
				case ast.Expr:
					if typ := p.TypeOf(node); typ != nil && isFloat(typ) {
						t.Errorf("%v: %s is a float", p.fset.Position(node.Pos()), types.ExprString(node))
						return false
					}
				}
				return true
			})
		}
	}
}

func isFloat(typ types.Type) bool {
	basic, ok := typ.Underlying().(*types.Basic)
	return ok && basic.Info()&(types.IsFloat|types.IsComplex) != 0
}

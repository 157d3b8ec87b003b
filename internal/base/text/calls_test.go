package text_test

import (
	"go/ast"
	"go/parser"
	"go/types"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/internal/base/text"
)

// filling is a place where a phrase, or a variable that holds one, gets its arguments.
type filling struct {
	phrase ast.Expr
	count  int
}

// parameter is a parameter of type Phrase, known by its function's folder and name.
type parameter struct {
	folder, function string
	index            int
}

// allThatFollow stands for the count of a function that passes its last arguments on, as Say does.
const allThatFollow = -1

// callChecker compares the arguments that phrases are given with those that they take. It follows a
// phrase through a local variable and through a parameter, but not through a field, a map or a result.
type callChecker struct {
	phrases map[string]text.Phrase
	gives   map[parameter]int // how many arguments a function gives to its phrase
}

func calledName(call *ast.CallExpr) string {
	if selector, ok := call.Fun.(*ast.SelectorExpr); ok {
		return selector.Sel.Name
	}
	return types.ExprString(call.Fun)
}

// fillings returns the fillings under root, with a count of allThatFollow for a slice that is spread.
func (c *callChecker) fillings(file sourceFile, root ast.Node) (found []filling) {
	ast.Inspect(root, func(node ast.Node) bool {
		call, ok := node.(*ast.CallExpr)
		if !ok {
			return true
		}
		fill := func(phrase ast.Expr, args []ast.Expr) {
			if call.Ellipsis.IsValid() {
				found = append(found, filling{phrase, allThatFollow})
				return
			}
			found = append(found, filling{phrase, len(args)})
			for _, arg := range args { // a phrase that is itself an argument gets none
				found = append(found, filling{arg, 0})
			}
		}
		method, isMethod := call.Fun.(*ast.SelectorExpr)
		switch name := calledName(call); {
		case isMethod && name == "With":
			fill(method.X, call.Args)
		case isMethod && name == "In":
			fill(method.X, nil)
		default:
			for i, arg := range call.Args {
				count, known := c.gives[parameter{file.folder(), name, i}]
				if name == "Say" && i == 0 || known && count == allThatFollow {
					fill(arg, call.Args[i+1:])
				} else if known {
					found = append(found, filling{arg, count})
				}
			}
		}
		return true
	})
	return found
}

// learn notes what a function gives to the phrases among its parameters.
func (c *callChecker) learn(file sourceFile, function *ast.FuncDecl) {
	var names []string
	var kinds []ast.Expr
	for _, field := range function.Type.Params.List {
		for _, name := range field.Names {
			names, kinds = append(names, name.Name), append(kinds, field.Type)
		}
	}
	for _, f := range c.fillings(file, function) {
		i := slices.Index(names, types.ExprString(f.phrase))
		if i < 0 || file.member(kinds[i]) != "Phrase" {
			continue
		}
		_, variadic := kinds[len(kinds)-1].(*ast.Ellipsis)
		if f.count != allThatFollow || variadic && i == len(kinds)-2 {
			c.gives[parameter{file.folder(), function.Name.Name, i}] = f.count
		}
	}
}

// mismatches returns the phrases in a declaration that get a wrong number of arguments.
func (c *callChecker) mismatches(file sourceFile, declaration ast.Decl) (wrong []filling) {
	held := map[string][]ast.Expr{} // what is assigned to each variable
	ast.Inspect(declaration, func(node ast.Node) bool {
		if assignment, ok := node.(*ast.AssignStmt); ok && len(assignment.Lhs) == len(assignment.Rhs) {
			for i, target := range assignment.Lhs {
				held[types.ExprString(target)] = append(held[types.ExprString(target)], assignment.Rhs[i])
			}
		}
		return true
	})
	for _, f := range c.fillings(file, declaration) {
		for _, value := range append([]ast.Expr{f.phrase}, held[types.ExprString(f.phrase)]...) {
			phrase, ok := c.phrases[file.member(value)]
			if ok && f.count != allThatFollow && f.count != len(placeholders(phrase[text.English])) {
				wrong = append(wrong, filling{value, f.count})
			}
		}
	}
	return wrong
}

func wrongCalls(phrases map[string]text.Phrase, files []sourceFile) (wrong []filling) {
	c := callChecker{phrases, map[parameter]int{}}
	for range 2 { // a function may pass its phrase to one that stands later
		for _, file := range files {
			for _, declaration := range file.Decls {
				if function, ok := declaration.(*ast.FuncDecl); ok {
					c.learn(file, function)
				}
			}
		}
	}
	for _, file := range files {
		for _, declaration := range file.Decls {
			wrong = append(wrong, c.mismatches(file, declaration)...)
		}
	}
	return wrong
}

func TestEveryCallGivesAPhraseItsArguments(t *testing.T) {
	for _, f := range wrongCalls(table(t), sources(t)) {
		t.Errorf("%v: %s does not take %d arguments", positions.Position(f.phrase.Pos()), types.ExprString(f.phrase), f.count)
	}
}

func TestWrongCallsAreFound(t *testing.T) {
	const helpers = `
		func say(p text.Phrase, args ...string) string { return lang.Say(p, args...) }
		func complain(at int, p text.Phrase) error { return p.With(key) }`
	phrases := map[string]text.Phrase{"One": {"{1}", "{1}"}, "Two": {"{1}{2}", "{2}{1}"}}
	for body, want := range map[string]int{
		`text.One.With(a); lang.Say(text.Two, a, b); say(text.One, a); complain(0, text.One); text.Two.With(all...)`: 0,

		`text.One.With()`:                          1,
		`text.One.With(text.Two)`:                  1,
		`text.One.In(lang)`:                        1,
		`lang.Say(text.Two, a)`:                    1,
		`say(text.One, a, b)`:                      1,
		`complain(0, text.Two)`:                    1,
		`p := text.One; p = text.Two; p.With(a,b)`: 1,
	} {
		file, err := parser.ParseFile(positions, "", "package p\nfunc f() {"+body+"}"+helpers, 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(wrongCalls(phrases, []sourceFile{{file, "p/p.go"}})); got != want {
			t.Errorf("%s: %d wrong calls, want %d", body, got, want)
		}
	}
}

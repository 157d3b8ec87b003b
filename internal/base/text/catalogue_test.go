package text_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"go/types"
	"maps"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"golang.org/x/tools/go/packages"

	"github.com/contactlens/contactlens/internal/dev/testkit"
)

var update = flag.Bool("update", false, "sort zh.json, and drop its unused lines")

var (
	placeholder = regexp.MustCompile(`\{[1-9]\}`)
	note        = regexp.MustCompile(`\{#.*`)
	word        = regexp.MustCompile(`[A-Za-z]{2,}`)
	han         = regexp.MustCompile(`\p{Han}`)
	// onlyNames matches the phrases that are names from the game's code, and the same in any language.
	onlyNames = regexp.MustCompile(`^(dt|borderAdjust)$`)
)

// placeholders returns the different placeholders in s, in order.
func placeholders(s string) []string {
	return slices.Compact(slices.Sorted(slices.Values(placeholder.FindAllString(s, -1))))
}

var loadModule = sync.OnceValues(func() ([]*packages.Package, error) {
	return packages.Load(&packages.Config{Mode: packages.LoadSyntax, Dir: testkit.Root()}, "./...")
})

// inspect visits every node of the module's code, tests aside.
func inspect(t *testing.T, visit func(p *packages.Package, node ast.Node)) {
	module, err := loadModule()
	if err != nil || packages.PrintErrors(module) > 0 {
		t.Fatal("the module does not load:", err)
	}
	for _, p := range module {
		for _, file := range p.Syntax {
			for node := range ast.Preorder(file) {
				visit(p, node)
			}
		}
	}
}

// phraseOf returns the value of a constant of type Phrase, or "".
func phraseOf(p *packages.Package, node ast.Node) string {
	expr, _ := node.(ast.Expr)
	if v := p.TypesInfo.Types[expr]; v.Value != nil && strings.HasSuffix(v.Type.String(), "/text.Phrase") {
		return constant.StringVal(v.Value)
	}
	return ""
}

func catalogue(t *testing.T) (chinese map[string]string) {
	data, err := os.ReadFile("zh.json")
	if err == nil {
		err = json.Unmarshal(data, &chinese)
	}
	if err != nil {
		t.Fatal(err)
	}
	return chinese
}

func TestTheCatalogueHasEveryPhraseAndNoOther(t *testing.T) {
	chinese, used := catalogue(t), map[string]string{}
	inspect(t, func(p *packages.Package, node ast.Node) {
		if phrase := phraseOf(p, node); phrase != "" && used[phrase] == "" {
			if chinese[phrase] == "" {
				t.Errorf("%v: zh.json lacks %q", p.Fset.Position(node.Pos()), phrase)
				return
			}
			used[phrase] = chinese[phrase]
		}
	})
	module, _ := loadModule()
	for _, p := range module { // files for other systems have no types here, so any string counts
		for _, name := range p.IgnoredFiles {
			file, err := parser.ParseFile(token.NewFileSet(), name, nil, 0)
			if err != nil {
				t.Fatal(err)
			}
			for node := range ast.Preorder(file) {
				if literal, ok := node.(*ast.BasicLit); ok {
					if phrase, _ := strconv.Unquote(literal.Value); chinese[phrase] != "" {
						used[phrase] = chinese[phrase]
					}
				}
			}
		}
	}
	if *update {
		var out bytes.Buffer
		encoder := json.NewEncoder(&out)
		encoder.SetEscapeHTML(false)
		encoder.SetIndent("", "\t")
		if err := encoder.Encode(used); err != nil || os.WriteFile("zh.json", out.Bytes(), 0o644) != nil {
			t.Fatal("zh.json was not written")
		}
		return
	}
	maps.DeleteFunc(chinese, func(phrase, _ string) bool { return used[phrase] != "" })
	if len(chinese) > 0 {
		t.Errorf("unused, which -update drops: %q", slices.Sorted(maps.Keys(chinese)))
	}
}

func TestTranslationsAreChineseAndTakeTheSameArguments(t *testing.T) {
	for english, chinese := range catalogue(t) {
		english = note.ReplaceAllString(english, "")
		taken := placeholders(english)
		switch {
		case word.MatchString(english) && !han.MatchString(chinese) && !onlyNames.MatchString(english):
			t.Errorf("%q has no Chinese", english)
		case testkit.EnglishIn(chinese) != "":
			t.Errorf("%q has English in its Chinese", english)
		case !slices.Equal(taken, placeholders(chinese)):
			t.Errorf("%q takes other arguments than %q", english, chinese)
		case !strings.HasPrefix("{1}{2}{3}{4}{5}{6}{7}{8}{9}", strings.Join(taken, "")):
			t.Errorf("%q skips an argument", english)
		case len(taken) > 0 && strings.Contains(placeholder.ReplaceAllString(english+chinese, ""), "{"):
			t.Errorf("%q has a brace that would be taken for an argument", english)
		}
	}
}

// A function that ends in a phrase and ...any, such as Msg or Say, fills the phrase. The test follows a
// phrase through a variable, but not through a field or a result.
func TestEveryCallGivesAPhraseItsArguments(t *testing.T) {
	held := map[types.Object][]string{}
	inspect(t, func(p *packages.Package, node ast.Node) {
		if assignment, ok := node.(*ast.AssignStmt); ok && len(assignment.Lhs) == len(assignment.Rhs) {
			for i, target := range assignment.Lhs {
				if name, ok := target.(*ast.Ident); ok {
					variable := p.TypesInfo.ObjectOf(name)
					held[variable] = append(held[variable], phraseOf(p, assignment.Rhs[i]))
				}
			}
		}
	})
	checked := 0
	inspect(t, func(p *packages.Package, node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok || call.Ellipsis.IsValid() {
			return
		}
		signature, ok := p.TypesInfo.TypeOf(call.Fun).(*types.Signature)
		if !ok || !signature.Variadic() || signature.Params().Len() < 2 {
			return
		}
		at := signature.Params().Len() - 2
		if signature.Params().At(at+1).Type().String() != "[]any" {
			return
		}
		phrases := []string{phraseOf(p, call.Args[at])}
		if name, ok := call.Args[at].(*ast.Ident); ok {
			phrases = append(phrases, held[p.TypesInfo.ObjectOf(name)]...)
		}
		for _, phrase := range phrases {
			if phrase == "" {
				continue
			}
			checked++
			if given := len(call.Args) - at - 1; given != len(placeholders(phrase)) {
				t.Errorf("%v: %q does not take %d arguments", p.Fset.Position(call.Pos()), phrase, given)
			}
		}
	})
	if checked == 0 {
		t.Error("no call was found")
	}
}

// Even without words of its own, fmt.Errorf would turn the message that it wraps into English.
func TestErrorsForTheWindowAreMessages(t *testing.T) {
	// The window never shows the errors of these packages, or else translates them itself.
	exempt := regexp.MustCompile(`/(cli|dev/.*|screen/window|screen/picture|decimal|physics)$`)
	// These are about a flag, and end the program.
	usage := regexp.MustCompile(`^"(unknown (language|layer|kind of finding)|size %vx%v is out of range)`)
	inspect(t, func(p *packages.Package, node ast.Node) {
		call, ok := node.(*ast.CallExpr)
		if !ok || exempt.MatchString(p.PkgPath) {
			return
		}
		maker := types.ExprString(call.Fun)
		if (maker == "fmt.Errorf" || maker == "errors.New") && !usage.MatchString(types.ExprString(call.Args[0])) {
			t.Errorf("%v: %s makes an error that cannot be translated: use text.Msg", p.Fset.Position(call.Pos()), maker)
		}
	})
}

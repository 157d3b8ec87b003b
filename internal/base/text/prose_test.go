package text_test

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"
)

// terminalOnly lists the folders whose errors the window never shows.
var terminalOnly = []string{
	"internal/cli/",
	"internal/dev/",
	"internal/screen/window/",  // that there is no window
	"internal/screen/picture/", // the comparisons and animations of shot
}

// usageErrors lists the beginnings of the errors elsewhere that are about a flag, and end the program.
var usageErrors = []string{"unknown language", "unknown layer", "unknown kind of finding", "size %vx%v is out of range"}

func beginsWithOneOf(s string, prefixes []string) bool {
	return slices.ContainsFunc(prefixes, func(prefix string) bool { return strings.HasPrefix(s, prefix) })
}

// Even without words of its own, fmt.Errorf would turn the message that it wraps into English.
func TestErrorsForTheWindowAreMessages(t *testing.T) {
	for _, file := range sources(t) {
		if beginsWithOneOf(file.name, terminalOnly) {
			continue
		}
		ast.Inspect(file.File, func(node ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				return true
			}
			maker := types.ExprString(call.Fun)
			if (maker == "fmt.Errorf" || maker == "errors.New") && !beginsWithOneOf(literal(call.Args[0]), usageErrors) {
				t.Errorf("%v: %s makes an error that cannot be translated: use a text.Phrase", positions.Position(call.Pos()), maker)
			}
			return true
		})
	}
}

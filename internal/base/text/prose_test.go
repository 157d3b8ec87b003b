package text_test

import (
	"go/ast"
	"go/types"
	"slices"
	"strings"
	"testing"
)

// terminalOnly lists the folders and files whose errors the window never shows.
var terminalOnly = []string{
	"internal/cli/",
	"internal/dev/",
	"internal/screen/window/",    // that there is no window
	"internal/screen/picture/",   // the comparisons and animations of shot
	"internal/base/text/text.go", // --lang
	"internal/core/atomicfile/",
	"internal/core/check/",
	"internal/core/desync/",
	"internal/core/document/",
	"internal/core/source/",
	"internal/core/store/",
	"internal/core/unity/",
	"internal/core/watch/",
	"internal/core/yamledit/",
	"viewer/",
}

// neverShown lists the errors that only steer the code, by their texts.
var neverShown = []string{}

// Even without words of its own, fmt.Errorf would turn the message that it wraps into English.
func TestErrorsForTheWindowAreMessages(t *testing.T) {
	for _, file := range sources(t) {
		if slices.ContainsFunc(terminalOnly, func(prefix string) bool { return strings.HasPrefix(file.name, prefix) }) {
			continue
		}
		ast.Inspect(file.File, func(node ast.Node) bool {
			call, ok := node.(*ast.CallExpr)
			if !ok {
				return true
			}
			maker := types.ExprString(call.Fun)
			if (maker == "fmt.Errorf" || maker == "errors.New") && !slices.Contains(neverShown, literal(call.Args[0])) {
				t.Errorf("%v: %s makes an error that cannot be translated: use a text.Phrase", positions.Position(call.Pos()), maker)
			}
			return true
		})
	}
}

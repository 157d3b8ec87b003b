// Package report writes the results of a check as one HTML file, which needs no network, no script
// and no installed program. The same results give the same bytes.
package report

import (
	_ "embed"
	"html/template"
	"io"
	"sync"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
)

// Level is one level, and what was found in it.
type Level struct {
	Name string
	// Level is what Args open. It is nil if it could not be read.
	Level *levels.Level
	// Args open the level on a command line: its path, then any overrides and import flags. Without
	// them, as for a level with unsaved edits, the report gives scripts in place of commands.
	Args []string
	// Import says how a Unity scene was read, Warnings how the level differs from it, and Coverage how
	// much of it the level has. That is nil for a level that is not from a scene.
	Import   []*text.Message
	Warnings []unity.Group
	Coverage *unity.Coverage
	// Allowed are the kinds of finding that were not looked for.
	Allowed []check.Kind
	Heroes  []Hero
	// Err, if not nil, says why the level or some of its heroes were not checked. It is shown.
	Err error
}

// SetScene notes the import that the level came from, which may be nil.
func (l *Level) SetScene(scene *unity.Result) {
	if scene != nil {
		l.Import, l.Warnings, l.Coverage = scene.Summary.Lines(), scene.Groups, new(scene.Coverage)
	}
}

func (l *Level) warningCount() (count int) {
	for _, group := range l.Warnings {
		count += len(group.Warnings)
	}
	return count
}

// Hero is one check of a level, with this radius and speed in place of its player's.
type Hero struct {
	Name          string
	Radius, Speed fixmath.Num
	// Result holds no accepted finding. Accepted counts those.
	Result   *check.Result
	Accepted int
}

var (
	//go:embed page.html
	pageHTML string
	//go:embed page.css
	pageCSS string

	pageTemplate = sync.OnceValue(func() *template.Template {
		return template.Must(template.New("page").Parse(pageHTML))
	})
)

// Write writes the report of some levels, in their order.
func Write(w io.Writer, lang text.Lang, levels []Level) error {
	return pageTemplate().Execute(w, newPage(lang, levels))
}

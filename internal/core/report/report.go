// Package report writes the results of a check as one HTML file, which needs no network, no script
// and no installed program. The same results give the same bytes.
package report

import (
	_ "embed"
	"fmt"
	"html/template"
	"io"
	"strings"
	"sync"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/unity"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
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
	// much of it the level has.
	Import   []*text.Message
	Warnings []unity.Group
	Coverage unity.Coverage
	// Allowed are the kinds of finding that were not looked for.
	Allowed []check.Kind
	Places  []routes.Place
	Heroes  []Hero
	// Err, if not nil, says why the level or some of its heroes were not checked. It is shown.
	Err error
}

// SetScene notes the import that Level came from, and what it records of it. Either may be nil.
func (l *Level) SetScene(scene *unity.Result, origin *unity.Origin) {
	l.Coverage = origin.Coverage()
	if scene != nil {
		l.Import, l.Warnings = scene.Summary.StartingAt(l.Level.Player.Position).Lines(), scene.Groups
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
	Result        *check.Result // judged
}

// Illustrator draws a level for its player. The viewer implements it, so that the report's pictures are
// the window's.
type Illustrator interface {
	// Map draws the whole level with its places and a check's results. The number of each finding links to its id.
	Map(places []routes.Place, result *check.Result, ids []string) Picture
	// Animation draws the last ticks of a finding, as groups of the classes "tick" and "last".
	Animation(f check.Finding) Picture
}

// NewIllustrator returns the illustrator for a level. world must be the level's.
type NewIllustrator func(lang text.Lang, level *levels.Level, world *physics.World) Illustrator

// Picture is an SVG element, and a note on what it leaves out. Either may be empty.
type Picture struct {
	SVG  template.HTML
	Note string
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
func Write(w io.Writer, lang text.Lang, levels []Level, illustrator NewIllustrator) error {
	return pageTemplate().Execute(w, newPage(lang, levels, illustrator))
}

// tone is the class that gives a thing its colour. Only what was proved is good.
type tone string

const (
	good    tone = "good"
	warning tone = "warning"
	bad     tone = "bad"
	neutral tone = "neutral"
)

// page is the report in words and pictures, as page.html shows it. Users' text is in plain strings,
// which the template escapes.
type page struct {
	Lang     string
	Style    template.CSS
	Words    words
	Names    string // of the first few levels
	Headline string
	Tone     tone
	Rows     []verdictRow
	Levels   []levelSection
	Animated bool
}

// words are the phrases that take no arguments.
type words struct {
	Title, Level, Hero, Radius, Speed, Verdict, Findings                 string
	Promise, Safe, Breaks, Unknown, AboutSafe, AboutBreaks, AboutUnknown string
	Rule, Outside, Searched, Advice, Pause, Open                         string
	Floor, Spawn, Doubt, Body, Input, Predicted, Adjust                  string
}

type levelSection struct {
	ID, Name      string
	Error         string
	Import        []string
	WarningsTitle string
	Warnings      []warningGroup
	Heroes        []heroSection
}

// warningGroup is the import's warnings of one cause.
type warningGroup struct {
	Title string
	Lines []string
}

// mostWarnings bounds the import warnings that are listed for a cause, and mostNames the levels in the title.
const mostWarnings, mostNames = 10, 3

func newPage(lang text.Lang, all []Level, illustrator NewIllustrator) *page {
	p := &page{Lang: [...]string{text.English: "en", text.Chinese: "zh-Hans"}[lang], Style: template.CSS(pageCSS), Words: wordsIn(lang)}
	var names []string
	for i := range all {
		section := newLevelSection(lang, &all[i], fmt.Sprintf("level%d", i+1), illustrator)
		for _, hero := range section.Heroes {
			p.Rows = append(p.Rows, hero.verdictRow)
			p.Animated = p.Animated || len(hero.Findings) > 0
		}
		if section.Error != "" || len(section.Heroes) == 0 {
			p.Rows = append(p.Rows, uncheckedRow(lang, section))
		}
		p.Levels, names = append(p.Levels, section), append(names, section.Name)
	}
	if len(names) > mostNames {
		names = append(names[:mostNames], "…")
	}
	p.Names = strings.Join(names, " · ")
	p.Headline, p.Tone = headline(lang, p.Rows)
	return p
}

func newLevelSection(lang text.Lang, level *Level, id string, illustrator NewIllustrator) levelSection {
	section := levelSection{ID: id, Name: text.Escape(level.Name), Import: lines(lang, level.Import)}
	if level.Err != nil {
		section.Error = text.EscapeLines(lang.Error(level.Err))
	}
	section.WarningsTitle = lang.Say("Warnings from the import ({1}): the verdicts are about the level as it was imported", level.warningCount())
	for _, group := range level.Warnings {
		said := lines(lang, group.Warnings[:min(len(group.Warnings), mostWarnings)])
		if rest := len(group.Warnings) - mostWarnings; rest > 0 {
			said = append(said, lang.Say("And {1} more, which “contactlens import --all-warnings” lists.", rest))
		}
		section.Warnings = append(section.Warnings, warningGroup{group.Title().In(lang), said})
	}
	if level.Level == nil || len(level.Heroes) == 0 {
		return section
	}
	world := level.Level.World()
	for i, hero := range level.Heroes {
		played := *level.Level
		played.Player.Radius, played.Player.Speed = hero.Radius, hero.Speed
		r := heroCheck{lang: lang, Hero: hero, given: level, level: &played, pictures: illustrator(lang, &played, world)}
		section.Heroes = append(section.Heroes, r.section(fmt.Sprintf("%s-hero%d", id, i+1)))
	}
	return section
}

func lines[T text.Arg](lang text.Lang, args []T) (said []string) {
	for _, arg := range args {
		said = append(said, text.Escape(arg.In(lang)))
	}
	return said
}

func wordsIn(lang text.Lang) words {
	return words{
		Title: lang.Say("Collision report"), Level: lang.Say("Level"), Hero: lang.Say("Hero"),
		Radius: lang.Say("Radius"), Speed: lang.Say("Speed"),
		Verdict: lang.Say("Verdict"), Findings: lang.Say("Findings"),

		Promise: lang.Say("What a verdict promises"),
		Safe:    lang.Say("Safe"), AboutSafe: lang.Say("Proved: no walk takes the hero into a collider or out of the level, or makes the C# library throw."),
		Breaks: lang.Say("Breaks"), AboutBreaks: lang.Say("A walk does, and it has been replayed."),
		Unknown: lang.Say("Unknown"), AboutUnknown: lang.Say("Neither was shown. It may still break."),
		Rule:     lang.Say("A verdict is about one hero who starts at the spawn point, under the classic solver. On each tick the hero may take any horizontal direction of length 0.99 to 1.01, at any speed from 0 up to its own."),
		Outside:  lang.Say("It covers walking, and skills once the game lands them with Land or SweptMove. It does not cover units that block, colliders that switch, directions of other lengths (a longer one acts as a higher speed) or negative speeds."),
		Searched: lang.Say("The other kinds of finding come from a search, which can miss some. An accepted finding is counted but not listed. The verdict leaves out an accepted throw or escape, but never a breach."),

		Advice: lang.Say("What to do"), Pause: lang.Say("pause"), Open: lang.Say("Run a command from the folder where the check ran. With “open” in place of “run”, it shows the walk in the window."),
		Floor: lang.Say("floor that the hero can reach"), Spawn: lang.Say("spawn point"), Doubt: lang.Say("in doubt"),
		Body: lang.Say("the hero"), Input: lang.Say("input"),
		Predicted: lang.Say("where the step would end"), Adjust: lang.Say("a collider's push"),
	}
}

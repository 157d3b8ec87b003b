package report

import (
	"fmt"
	"html/template"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// tone is the class that gives a thing its colour. Only what was proved is good.
type tone string

const (
	good    tone = "good"
	warning tone = "warning"
	bad     tone = "bad"
	neutral tone = "neutral"
)

// page is the report in words and pixels, as page.html shows it. Users' text is in plain strings,
// which the template escapes.
type page struct {
	Lang     string
	Style    template.CSS
	Words    words
	Names    string // of the first few levels
	Headline string
	Tone     tone
	Alarms   []string // of the scenes of which much was left out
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
	Drawing       *drawing
	Heroes        []heroSection
}

// warningGroup is the import's warnings of one cause.
type warningGroup struct {
	Title string
	Lines []string
}

// mostWarnings bounds the import warnings that are listed for a cause, and mostNames the levels in the title.
const mostWarnings, mostNames = 10, 3

func newPage(lang text.Lang, all []Level) *page {
	p := &page{Lang: [...]string{text.English: "en", text.Chinese: "zh-Hans"}[lang], Style: template.CSS(pageCSS), Words: wordsIn(lang)}
	var names []string
	for i := range all {
		section := newLevelSection(lang, &all[i], fmt.Sprintf("level%d", i+1))
		if c := all[i].Coverage; c != nil && c.MuchLeftOut() {
			p.Alarms = append(p.Alarms, text.Msg(text.Labelled, section.Name, c.Alarm()).In(lang))
		}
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
	p.Alarms = slices.Compact(p.Alarms) // one scene may have several sections
	p.Names = strings.Join(names, " · ")
	p.Headline, p.Tone = headline(lang, p.Rows)
	return p
}

func newLevelSection(lang text.Lang, level *Level, id string) levelSection {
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
	section.Drawing = newDrawing(lang, level, id+"-colliders")
	world := level.Level.World()
	for i, hero := range level.Heroes {
		played := *level.Level
		played.Player.Radius, played.Player.Speed = hero.Radius, hero.Speed
		r := heroCheck{lang: lang, Hero: hero, given: level, level: &played, world: world}
		section.Heroes = append(section.Heroes, r.section(fmt.Sprintf("%s-hero%d", id, i+1), section.Drawing))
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
		Safe:    lang.Say("Safe"), AboutSafe: lang.Say("Proved: no walk takes the hero's centre into or across a collider."),
		Breaks: lang.Say("Breaks"), AboutBreaks: lang.Say("A walk does, and it has been replayed."),
		Unknown: lang.Say("Unknown"), AboutUnknown: lang.Say("Neither was shown. It may still break."),
		Rule: lang.Say("A verdict is about one hero who starts at the spawn point, under the classic solver. On each tick the hero may take any horizontal direction of length 0.99 to 1.01, at any speed from 0 up to its own."), Outside: lang.Say("It covers walking, and skills once the game lands them with Land or SweptMove. It does not cover units that block, colliders that switch, directions of other lengths (a longer one acts as a higher speed) or negative speeds."), Searched: lang.Say("The other kinds of finding come from a search, which can miss some. An accepted finding is counted but not listed, and changes no verdict."),

		Advice: lang.Say("What to do"), Pause: lang.Say("pause"), Open: lang.Say("Run a command from the folder where the check ran. With “open” in place of “run”, it shows the walk in the window."),
		Floor: lang.Say("floor that the hero can reach"), Spawn: lang.Say("spawn point"), Doubt: lang.Say("in doubt"),
		Body: lang.Say("the hero"), Input: lang.Say("input"),
		Predicted: lang.Say("where the step would end"), Adjust: lang.Say("a collider's push"),
	}
}

package report

import (
	"fmt"
	"html/template"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/plain"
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
			p.Alarms = append(p.Alarms, text.Labelled.With(text.Verbatim(section.Name), c.Alarm()).In(lang))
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
	section := levelSection{ID: id, Name: plain.Line(level.Name), Import: lines(lang, level.Import)}
	if level.Err != nil {
		section.Error = plain.Lines(lang.Error(level.Err))
	}
	section.WarningsTitle = lang.Say(text.ReportImportWarnings, strconv.Itoa(level.warningCount()))
	for _, group := range level.Warnings {
		said := lines(lang, group.Warnings[:min(len(group.Warnings), mostWarnings)])
		if rest := len(group.Warnings) - mostWarnings; rest > 0 {
			said = append(said, lang.Say(text.ReportMoreWarnings, strconv.Itoa(rest)))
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
		said = append(said, plain.Line(arg.In(lang)))
	}
	return said
}

func wordsIn(lang text.Lang) words {
	return words{
		Title: lang.Say(text.ReportTitle), Level: lang.Say(text.ReportLevel), Hero: lang.Say(text.ReportHero),
		Radius: lang.Say(text.ReportRadius), Speed: lang.Say(text.ReportSpeed),
		Verdict: lang.Say(text.ReportVerdict), Findings: lang.Say(text.ReportFindings),

		Promise: lang.Say(text.ReportPromise),
		Safe:    lang.Say(text.ReportSafe), AboutSafe: lang.Say(text.ReportAboutSafe),
		Breaks: lang.Say(text.ReportBreaks), AboutBreaks: lang.Say(text.ReportAboutBreaks),
		Unknown: lang.Say(text.ReportUnknown), AboutUnknown: lang.Say(text.ReportAboutUnknown),
		Rule: lang.Say(text.ReportRule), Outside: lang.Say(text.ReportOutside), Searched: lang.Say(text.ReportSearched),

		Advice: lang.Say(text.ReportAdvice), Pause: lang.Say(text.ReportPause), Open: lang.Say(text.ReportOpen),
		Floor: lang.Say(text.ReportFloor), Spawn: lang.Say(text.ReportSpawn), Doubt: lang.Say(text.ReportDoubt),
		Body: lang.Say(text.ReportBody), Input: lang.Say(text.ReportInput),
		Predicted: lang.Say(text.ReportPredicted), Adjust: lang.Say(text.ReportAdjust),
	}
}

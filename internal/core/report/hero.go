package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// mostAnimated is how many of a hero's findings, the worst first, get an animation.
const mostAnimated = 200

// heroCheck is the check of one level for one hero.
type heroCheck struct {
	Hero
	lang  text.Lang
	given *Level
	level *levels.Level // with the hero as its player

	pictures Illustrator
}

type heroSection struct {
	verdictRow
	Body     string
	Map      Picture
	Doubts   bool     // the map has some
	Slowest  *command // the breach that sets the speed limit
	Routes   *routeTable
	Findings []findingCard
}

type findingCard struct {
	ID, Number            string
	Tone                  tone
	Kind, Severity, Place string
	What, Advice          string
	Blamed                []blamedCollider
	Animation             Picture
	Command               command
}

type blamedCollider struct{ Name, Path string }

type command struct{ Title, Line string }

// Words cuts the line after each space, so that the page can wrap it there, and not after the dashes of a flag.
func (c command) Words() []string { return strings.SplitAfterN(c.Line, " ", 40) }

func (r heroCheck) section(id string) heroSection {
	section := heroSection{
		verdictRow: r.row(id),
		Body:       r.lang.Say("radius {1} · speed {2} · {3} s a tick", r.Radius, r.Speed, r.level.Player.DT),
	}
	section.Routes = r.routes()
	var ids []string
	for i, f := range r.Result.Findings {
		card := r.card(f, i+1, id)
		section.Findings, ids = append(section.Findings, card), append(ids, card.ID)
	}
	section.Map, section.Doubts = r.pictures.Map(r.given.Places, r.Result, ids), len(r.Result.Places()) > 0
	if r.Result.Bracketed && r.Result.BreakingInput != nil {
		section.Slowest = &command{r.lang.Say("The slowest breach that was found, at speed {1}", r.Result.BreakingSpeed), r.command(r.Result.BreakingInput).Line}
	}
	return section
}

func (r heroCheck) card(f check.Finding, number int, section string) findingCard {
	card := findingCard{
		ID: fmt.Sprintf("%s-finding%d", section, number), Number: strconv.Itoa(number),
		Tone: warning, Severity: r.lang.Say("warning"),
		Kind: explain.Kind(r.lang, f.Kind), Place: f.Position.String(),
		What: explain.Finding(r.lang, r.level, f), Advice: explain.Advice(r.lang, r.level, f),
		Command: r.command(f.Input),
	}
	if f.Kind == check.Escape {
		card.Advice = r.given.Coverage.EscapeAdvice(r.lang, card.Advice)
	}
	if f.Kind.IsError() {
		card.Tone, card.Severity = bad, r.lang.Say("error")
	}
	for _, i := range f.Colliders {
		card.Blamed = append(card.Blamed, blamedCollider{explain.Collider(r.lang, r.level, i), text.Escape(r.level.Colliders[i].Path)})
	}
	if number > mostAnimated {
		card.Animation.Note = r.lang.Say("Only the first {1} findings are animated.", mostAnimated)
	} else {
		card.Animation = r.pictures.Animation(f)
	}
	return card
}

// command returns the line that walks a script with this hero.
func (r heroCheck) command(script replay.Script) command {
	input := cmp.Or(script.String(), ".") // a finding at the spawn point has no script
	var flags, words []string
	differs := func(name string, hero, player fixmath.Num) {
		if hero != player {
			flags, words = append(flags, "--"+name, hero.String()), append(words, name+":"+hero.String())
		}
	}
	differs("speed", r.Speed, r.given.Level.Player.Speed)
	differs("radius", r.Radius, r.given.Level.Player.Radius)
	if len(r.given.Args) == 0 {
		return command{r.lang.Say("The input that leads to it"), strings.Join(append(words, input), " ")}
	}
	args := slices.Concat([]string{"contactlens", "run"}, r.given.Args, flags, []string{"--input", input})
	return command{r.lang.Say("To reproduce it"), text.Command(args)}
}

// verdictRow is one line of the verdict table.
type verdictRow struct {
	ID                         string // of the section that it leads to
	Level, Hero, Radius, Speed string
	Verdict                    badge
	Limit                      string   // the speeds that were proved and broken
	Counts                     []badge  // of the findings
	Gaps                       []string // what the check left out
	Import                     string   // that the level differs from its scene
	Starts                     string   // where the check began, if not at a spawn point

	errors bool
}

type badge struct {
	Text string
	Tone tone
}

func (r heroCheck) row(id string) verdictRow {
	row := verdictRow{
		ID: id, Level: text.Escape(r.given.Name), Hero: text.Escape(r.Name), Radius: r.Radius.String(), Speed: r.Speed.String(),
		Limit: explain.Verdict(r.lang, r.Result), Gaps: r.gaps(), Starts: explain.Starts(r.lang, r.Result), errors: r.Result.Errors() > 0,
	}
	if count := r.given.warningCount(); count > 0 {
		row.Import = r.lang.Say("The level may differ from its scene: see the warnings from the import ({1}).", count)
	}
	switch r.Result.Verdict {
	case check.Safe:
		row.Verdict = badge{r.lang.Say("Safe"), good}
	case check.Breaks:
		row.Verdict = badge{r.lang.Say("Breaks"), bad}
	case check.Unknown:
		row.Verdict = badge{r.lang.Say("Unknown"), warning}
	default:
		row.Verdict = badge{r.lang.Say("No verdict"), neutral}
	}
	count := func(n int, t tone, one, several text.Phrase) {
		if n == 1 {
			row.Counts = append(row.Counts, badge{r.lang.Say(one), t})
		} else if n > 1 {
			row.Counts = append(row.Counts, badge{r.lang.Say(several, n), t})
		}
	}
	count(r.Result.Errors(), bad, "1 error", "{1} errors")
	count(len(r.Result.Findings)-r.Result.Errors(), warning, "1 warning", "{1} warnings")
	count(r.Result.Accepted, neutral, "1 accepted", "{1} accepted")
	if len(row.Counts) == 0 {
		row.Counts = []badge{{r.lang.Say("none found"), neutral}}
	}
	return row
}

// gaps names all that keeps a check from being complete.
func (r heroCheck) gaps() (gaps []string) {
	add := func(applies bool, gap string) {
		if applies {
			gaps = append(gaps, gap)
		}
	}
	gaps = explain.Doubts(r.lang, r.Result)
	var allowed []string
	for _, kind := range r.given.Allowed {
		allowed = append(allowed, explain.Kind(r.lang, kind))
	}
	add(r.level.Player.Solver == physics.Swept, r.lang.Say("The swept solver was used, so this says nothing of a game that runs the classic one."))
	add(r.Result.Buried, r.lang.Say("Nothing was explored: the body starts inside a collider."))
	add(!r.Result.WholeFloor && !r.Result.Buried, r.lang.Say("Not all of the floor was searched."))
	add(len(allowed) > 0, r.lang.Say("Allowed, and not listed: {1}.", strings.Join(allowed, r.lang.Say(text.ListComma))))
	add(r.Result.Omitted > 0, r.lang.Say("Only the first {1} of a kind are listed. Places left out: {2}.", check.MaxFindings, r.Result.Omitted))
	return gaps
}

func uncheckedRow(lang text.Lang, level levelSection) verdictRow {
	reason, _, _ := strings.Cut(level.Error, "\n")
	row := verdictRow{ID: level.ID, Level: level.Name, Verdict: badge{lang.Say("Not checked"), neutral}, Limit: reason}
	if len(level.Heroes) > 0 {
		row.Verdict.Text = lang.Say("Incomplete")
	}
	return row
}

// headline sums the table up. It is good only if every row is proved, complete and without errors.
func headline(lang text.Lang, rows []verdictRow) (string, tone) {
	var safe, breaks int
	var errors, gaps bool
	for _, row := range rows {
		switch row.Verdict.Tone {
		case good:
			safe++
		case bad:
			breaks++
		}
		errors, gaps = errors || row.errors, gaps || len(row.Gaps) > 0
	}
	total := strconv.Itoa(len(rows))
	switch {
	case !slices.ContainsFunc(rows, func(row verdictRow) bool { return row.Counts != nil }):
		return lang.Say("Nothing was checked."), warning
	case breaks == 1 && len(rows) == 1:
		return lang.Say("Walking breaks this level."), bad
	case breaks > 0:
		return lang.Say("Walking breaks the level in {1} of {2} checks.", breaks, total), bad
	case errors:
		return lang.Say("No breach, throw or escape was found, but there are other errors."), bad
	case safe == 0:
		return lang.Say("No error was found, but nothing was proved."), warning
	case safe < len(rows):
		return lang.Say("No error was found, but only {1} of {2} checks proved a hero safe.", safe, total), warning
	case gaps:
		return lang.Say("Proved safe, apart from what the table says was left out."), warning
	}
	return lang.Say("Proved: no hero below can get into a wall, leave the level or make the game throw."), good
}

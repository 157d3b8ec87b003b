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
	world *physics.World
}

type heroSection struct {
	verdictRow
	Body     string
	Map      overview
	Slowest  *command // the breach that sets the speed limit
	Findings []findingCard
}

type findingCard struct {
	ID, Number            string
	Tone                  tone
	Kind, Severity, Place string
	What, Advice          string
	Blamed                []blamedCollider
	Film                  *film
	Note                  string // what the film lacks
	Command               command
}

type blamedCollider struct{ Name, Path string }

type command struct{ Title, Line string }

// Words cuts the line after each space, so that the page can wrap it there, and not after the dashes of a flag.
func (c command) Words() []string { return strings.SplitAfterN(c.Line, " ", 40) }

func (r heroCheck) section(id string, colliders *drawing) heroSection {
	section := heroSection{
		verdictRow: r.row(id),
		Body:       r.lang.Say("radius {1} · speed {2} · {3} s a tick", r.Radius, r.Speed, r.level.Player.DT),
	}
	for i, f := range r.Result.Findings {
		section.Findings = append(section.Findings, r.card(f, i+1, id))
	}
	section.Map = r.overview(colliders, section.Findings)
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
	if f.Kind == check.Escape && r.given.Coverage != nil {
		card.Advice = r.given.Coverage.EscapeAdvice(r.lang, card.Advice)
	}
	if f.Kind.IsError() {
		card.Tone, card.Severity = bad, r.lang.Say("error")
	}
	for _, i := range f.Colliders {
		card.Blamed = append(card.Blamed, blamedCollider{explain.Collider(r.lang, r.level, i), text.Escape(r.level.Colliders[i].Path)})
	}
	if number > mostAnimated {
		card.Note = r.lang.Say("Only the first {1} findings are animated.", mostAnimated)
	} else {
		card.Film, card.Note = r.film(f)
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

package viewer

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// showResult marks the findings of a search made elsewhere, and shows the end of one, if any.
func (a *app) showResult(result *check.Result, number int) {
	a.checker = checker{result: result, on: a.plan(), player: a.history.Body()}
	if a.panels.drawer = checkDrawer; number > 0 {
		a.playFinding(number)
		a.seek(a.history.Walk().Len())
	}
}

// playFinding puts a finding's keys on the timeline, and plays their last seconds.
func (a *app) playFinding(number int) {
	const runUp = 45 // ticks
	c, walk := &a.checker, history.NewWalk(a.plan())
	_, err := walk.Play(c.tuning(), c.result.Findings[number-1].Input)
	a.fail(err)
	a.history.Switch(walk)
	if a.ghost = nil; c.on != a.plan() {
		a.ghost = history.EarlierGhost(c.on)
	}
	a.seek(walk.Len() - runUp)
	a.clock.paused, a.clock.playing = false, true
	a.panels.drawer = checkDrawer
	c.chosen, c.script, c.line = number, walk.Len(), a.history.Line()
}

// findingOnTimeline returns the finding that the present walk plays, and the tick where it breaks.
func (a *app) findingOnTimeline() (number, tick int, ok bool) {
	c := &a.checker
	return c.chosen, c.script, c.chosen > 0 && c.line == a.history.Line()
}

func (a *app) findingColor(index int) draw.Color {
	switch c := &a.checker; {
	case c.mended != nil && c.mended[index]:
		return theme.Good
	case c.result.Findings[index].Kind.IsError():
		return theme.Bad
	}
	return theme.Warning
}

// mostFindings is how many findings are listed and marked.
const mostFindings = 200

// markFindings adds the pins and, as long as the level is the one searched, the reachable floor and
// the names of the colliders to blame.
func (a *app) markFindings(state *scene.State) {
	c := &a.checker
	if c.result == nil {
		return
	}
	chosen, _, playing := a.findingOnTimeline()
	for i, f := range c.result.Findings[:min(len(c.result.Findings), mostFindings)] {
		pin := scene.Pin{At: plan.Point(f.Position), Number: strconv.Itoa(i + 1), Color: a.findingColor(i), Chosen: playing && chosen == i+1}
		if state.Pins = append(state.Pins, pin); c.on == a.plan() && (pin.Chosen || i == 0 && !playing) {
			state.Blamed = f.Colliders
		}
	}
	if c.on == a.plan() {
		state.Floor = &c.result.Floor
	}
}

// retestVerdict says how the findings fare since the level changed, or "" if it has not.
func (a *app) retestVerdict() (string, draw.Color) {
	c, broken := &a.checker, 0
	for _, mended := range c.mended {
		if !mended {
			broken++
		}
	}
	switch {
	case len(c.mended) == 0:
		return "", draw.Color{}
	case broken == 0:
		return a.say(text.AllMended, a.keys.label("K")), theme.Good
	}
	return a.say(text.SomeBreak, strconv.Itoa(broken), strconv.Itoa(len(c.mended))), theme.Warning
}

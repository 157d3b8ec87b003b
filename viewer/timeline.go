package viewer

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// jumps are what the previous and next buttons can look for.
var jumps = []struct {
	name  text.Phrase
	marks history.Mark
}{
	{text.JumpContact, history.Contact},
	{text.JumpCone, history.Cone},
	{text.JumpStall, history.Stalled},
	{text.JumpFlagged, history.Flagged},
}

// jump goes to the start of the previous or next run of the chosen kind of tick.
func (a *app) jump(step int) {
	kind := jumps[a.panels.jump]
	if t, found := a.history.Walk().FindRun(a.history.Cursor(), step, kind.marks); found {
		a.seek(t)
	} else {
		a.tell(a.say(text.NoJump, a.say(kind.name)))
	}
}

func (a *app) timeline() {
	area := a.layout.timeline
	a.panel(area)
	row := bar(area, 8)
	a.transport(&row)
	a.saveButtons(&row)
	a.timelineKey(row)
	a.timelineTrack(draw.XYWH(area.Min.X+ui.Padding, area.Min.Y+40, area.W()-2*ui.Padding, area.H()-42))
}

func (a *app) transport(row *draw.Rect) {
	if a.buttonLeft(row, "back", ui.Button{Icon: ui.StepBack, Tip: a.tip(text.StepBack, "Comma")}) {
		a.seek(a.history.Cursor() - 1)
	}
	play := ui.Button{Icon: ui.Play, Tip: a.tip(text.HelpPause, "Space"), On: a.clock.paused}
	if a.running() {
		play.Icon = ui.Pause
	}
	if a.buttonLeft(row, "play", play) {
		a.togglePause()
	}
	if a.buttonLeft(row, "step", ui.Button{Icon: ui.StepOn, Tip: a.tip(text.StepOn, "Period")}) {
		a.stepOn()
	}
	var speeds, kinds []string
	for _, rate := range rates {
		speed := strconv.Itoa(int(rate))
		if rate < 1 {
			speed = "1/" + strconv.Itoa(int(1/rate))
		}
		speeds = append(speeds, speed+"×")
	}
	a.ui.Dropdown("rate", ui.CutLeft(row, ui.DropdownWidth(speeds)), speeds, &a.clock.rate)

	ui.CutLeft(row, 6)
	for _, kind := range jumps {
		kinds = append(kinds, a.say(kind.name))
	}
	if a.buttonLeft(row, "previous", ui.Button{Icon: ui.Previous, Tip: a.tip(text.JumpBack, "BracketLeft")}) {
		a.jump(-1)
	}
	a.ui.Dropdown("jump", ui.CutLeft(row, ui.DropdownWidth(kinds)), kinds, &a.panels.jump)
	if a.buttonLeft(row, "next", ui.Button{Icon: ui.Next, Tip: a.tip(text.JumpOn, "BracketRight")}) {
		a.jump(1)
	}
}

func (a *app) saveButtons(row *draw.Rect) {
	empty := a.history.Walk().Len() == 0
	if a.buttonRight(row, "picture", ui.Button{Label: a.say(text.Screenshot), Tip: a.tip(text.HelpPicture, "P")}) {
		a.later = a.savePicture
	}
	if a.buttonRight(row, "script", ui.Button{Label: a.say(text.Script), Tip: a.tip(text.HelpScript, "I"), Disabled: empty}) {
		a.saveScript()
	}
	if a.buttonRight(row, "replay", ui.Button{Label: a.say(text.SaveReplay), Tip: a.tip(text.HelpReplay, "J"), Disabled: empty}) {
		a.saveReplay()
	}
	if n := len(a.history.Branches()); n > 0 {
		if a.buttonRight(row, "branch", ui.Button{Label: a.say(text.BringBack), Tip: a.tip(text.HelpBranch, "B")}) {
			a.bringBack(n - 1)
		}
	}
}

// timelineKey says what the track's colours mean, as far as there is room.
func (a *app) timelineKey(row draw.Rect) {
	ui.CutLeft(&row, 8)
	entry := func(name string, paint func(at draw.Point)) {
		if width := theme.Small.Width(name); width+18 <= row.W() {
			paint(ui.CutLeft(&row, 9).Center())
			a.ui.Label(ui.CutLeft(&row, width+5), name, theme.Small, theme.Muted)
		}
	}
	outcome := func(o physics.Outcome) {
		entry(explain.Outcome(a.config.Lang, o), func(at draw.Point) { a.list.Rect(plan.Around(at, 5), 2, theme.Outcome(o)) })
	}
	for o := physics.Free; o <= physics.Blocked; o++ {
		outcome(o)
	}
	entry(a.say(text.JumpStall), func(at draw.Point) { a.list.Rect(draw.XYWH(at.X-5, at.Y-1, 10, 3), 0, theme.Warning) })
	entry(a.say(text.JumpFlagged), func(at draw.Point) { pen.Triangle(&a.list, at, draw.Pt(0, 1), 4, theme.Bad) })
	if a.partingGhost() != nil {
		entry(a.say(text.Parting), func(at draw.Point) { pen.Diamond(&a.list, at, 5, theme.Ghost) })
	}
	outcome(physics.Idle)
}

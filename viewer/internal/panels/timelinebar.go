package panels

import (
	"strconv"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// timelineBar is the controls of playing, over the lane of the selected unit.
type timelineBar struct{ lane lane }

func (b *timelineBar) declare(p *pass) {
	area := p.Layout.Timeline
	p.panel(area)
	row := bar(area, 8)
	transport(p, &row)
	saveButtons(p, &row)
	laneKey(p, row)
	b.lane.declare(p, draw.XYWH(area.Min.X+ui.Padding, area.Min.Y+40, area.W()-2*ui.Padding, area.H()-42))
}

func transport(p *pass, row *draw.Rect) {
	play := ui.Button{Icon: ui.Play, Tip: p.tip("Pause or play", "Space"), On: p.Clock.Paused()}
	if p.Running() {
		play.Icon = ui.Pause
	}
	p.buttonLeft(row, "back", ui.Button{Icon: ui.StepBack, Tip: p.tip("One tick back", "Comma")}, model.StepBack)
	p.buttonLeft(row, "play", play, model.TogglePause)
	p.buttonLeft(row, "step", ui.Button{Icon: ui.StepOn, Tip: p.tip("One tick on", "Period")}, model.StepOn)
	p.buttonLeft(row, "reset", ui.Button{Label: p.Say("Reset"), Tip: p.tip("Start again from the spawn point", "R")}, model.Reset)
	var speeds, kinds []string
	for _, rate := range model.Rates {
		speed := strconv.Itoa(int(rate))
		if rate < 1 {
			speed = "1/" + strconv.Itoa(int(1/rate))
		}
		speeds = append(speeds, speed+"×")
	}
	p.dropdown("rate", ui.CutLeft(row, ui.DropdownWidth(speeds)), speeds, p.Clock.Rate, model.SetRate)

	ui.CutLeft(row, 6)
	for _, kind := range p.Jumps() {
		kinds = append(kinds, p.Say(kind.Name))
	}
	p.buttonLeft(row, "previous", ui.Button{Icon: ui.Previous, Tip: p.tip("Previous", "BracketLeft")}, model.Jump(-1))
	p.dropdown("jump", ui.CutLeft(row, ui.DropdownWidth(kinds)), kinds, p.Jump, model.SetJump)
	p.buttonLeft(row, "next", ui.Button{Icon: ui.Next, Tip: p.tip("Next", "BracketRight")}, model.Jump(1))
}

func saveButtons(p *pass, row *draw.Rect) {
	empty := p.Timeline().Len() == 0
	p.buttonRight(row, "picture", ui.Button{Label: p.Say("Screenshot"), Tip: p.tip("Save a screenshot", "P")}, model.SavePicture)
	p.buttonRight(row, "script", ui.Button{Label: p.Say("Script"), Tip: p.tip("Print and save the walk as an input script", "I"), Disabled: empty || p.Timeline().Match() != nil}, model.SaveScript)
	p.buttonRight(row, "replay", ui.Button{Label: p.Say("Save replay"), Tip: p.tip("Save the walk as a replay", "J"), Disabled: empty}, model.SaveReplay)
	back := ui.Button{Label: p.Say("Last branch"), Tip: p.tip("Bring back the branch that was left last", "B"), Disabled: len(p.Timeline().Branches()) == 0}
	p.buttonRight(row, "branch", back, model.LastBranch)
}

// laneKey says what the lane's colours mean, as far as there is room.
func laneKey(p *pass, row draw.Rect) {
	ui.CutLeft(&row, 8)
	entry := func(name string, paint func(at draw.Point)) {
		if width := theme.Small.Width(name); width+18 <= row.W() {
			paint(ui.CutLeft(&row, 9).Center())
			p.ui.Label(ui.CutLeft(&row, width+5), name, theme.Small, theme.Muted)
		}
	}
	outcome := func(o physics.Outcome) {
		entry(explain.Outcome(p.Lang, o), func(at draw.Point) { p.list.Rect(draw.Around(at, 5), 2, theme.Outcome(o)) })
	}
	entry(p.Say("flagged"), func(at draw.Point) { p.list.Triangle(at, draw.Pt(0, 1), 4, theme.Bad) })
	if p.Timeline().HasLog() {
		for _, kind := range matchMarks {
			entry(p.Say(kind.name), func(at draw.Point) { kind.paint(p.list, at) })
		}
	}
	for o := physics.Free; o <= physics.Blocked; o++ {
		outcome(o)
	}
	entry(p.Say("stall"), func(at draw.Point) { p.list.Rect(draw.XYWH(at.X-5, at.Y-1, 10, 3), 0, theme.Warning) })
	if _, parts := p.Parting(); parts {
		entry(p.Say("ghost differs"), func(at draw.Point) { p.list.Diamond(at, 5, theme.Ghost) })
	}
	outcome(physics.Idle)
}

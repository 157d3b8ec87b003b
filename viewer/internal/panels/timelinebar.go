package panels

import (
	"cmp"
	"iter"
	"math"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/timeline"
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
	elapsed(p, &row)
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
	for _, kind := range model.Jumps {
		kinds = append(kinds, p.Say(kind.Name))
	}
	p.buttonLeft(row, "previous", ui.Button{Icon: ui.Previous, Tip: p.tip("Previous", "BracketLeft")}, model.Jump(-1))
	p.dropdown("jump", ui.CutLeft(row, ui.DropdownWidth(kinds)), kinds, p.Jump, model.SetJump)
	p.buttonLeft(row, "next", ui.Button{Icon: ui.Next, Tip: p.tip("Next", "BracketRight")}, model.Jump(1))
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
	marks := p.Timeline().Recording().Course("").Marks(2, p.Timeline().Len())
	for _, kind := range signs {
		if marks&kind.mark != 0 {
			entry(p.Say(kind.name), func(at draw.Point) { kind.paint(p.list, at) })
		}
	}
	for o := physics.Blocked; o >= physics.Free; o-- {
		outcome(o)
	}
	if _, _, parts := p.FirstDivergence(); parts {
		entry(p.Say("ghost differs"), func(at draw.Point) { p.list.Diamond(at, 5, theme.Ghost) })
	}
	outcome(physics.Idle)
}

// amiss is the marks that are flagged in red.
const amiss = timeline.Flagged | timeline.Wrong

// lane draws the selected unit's ticks. Dragging seeks, and the wheel zooms about the cursor.
type lane struct {
	span  int // how many ticks it shows; 0 for all
	first int // the moment at its left end
}

// timeAxis maps moments to a band of the screen. Tick t fills the room between the moments t-1 and t.
type timeAxis struct {
	band        draw.Rect
	first, span int
}

func (a timeAxis) x(moment int) float64 {
	return a.band.Min.X + a.band.W()*float64(moment-a.first)/float64(a.span)
}

func (a timeAxis) tickAt(x float64) int {
	return a.first + int(math.Ceil((x-a.band.Min.X)/a.band.W()*float64(a.span)))
}

func (a timeAxis) shows(t int) bool { return a.first <= t && t <= a.first+a.span }

func (l *lane) declare(p *pass, area draw.Rect) {
	const shortest = 40
	cursor, whole := p.Timeline().Cursor(), max(p.Timeline().Len(), shortest)
	next := *l
	if notches := p.ui.Wheeled(area); notches != 0 {
		next.span = max(int(float64(cmp.Or(next.span, whole))*math.Pow(0.7, notches)), shortest)
		next.first = cursor - next.span/2
	}
	if next.span >= whole {
		next.span = 0
	}
	span := cmp.Or(next.span, whole)
	next.first = min(max(next.first, cursor-span, 0), cursor, whole-span)
	if !p.painting {
		*l = next
	}
	axis := timeAxis{draw.XYWH(area.Min.X, area.Min.Y+9, area.W(), 16), next.first, span}
	lane := axis
	if p.Timeline().Snapshot().ManyUnits { // a second row is for all of them
		axis.band.Min.Y, axis.band.Max.Y = axis.band.Min.Y-3, axis.band.Max.Y+3
		lane.band.Min.Y, lane.band.Max.Y = axis.band.Min.Y, axis.band.Center().Y
	}
	if at, dragged := p.ui.Dragged("timeline", area.Inset(-2)); dragged {
		p.do(model.Seek(axis.tickAt(at.X)))
	}
	if !p.painting {
		return
	}
	p.list.Rect(axis.band, 0, theme.Ground)
	lane.paintTicks(p)
	lane.paintSigns(p, p.Timeline().Course(), 0)
	if row := axis; lane != axis {
		row.band.Min.Y = lane.band.Max.Y
		row.paintAllUnits(p)
	}
	axis.paintMarks(p)
	p.list.Rect(draw.XYWH(axis.x(cursor)-2, axis.band.Min.Y-4, 4, axis.band.H()+8), 2, theme.Ground)
	p.list.Rect(draw.XYWH(axis.x(cursor)-1, axis.band.Min.Y-4, 2, axis.band.H()+8), 1, theme.Body)
	axis.paintNumbers(p)
}

// groups yields the first and the last of the ticks on show, in groups of about two pixels.
func (a timeAxis) groups(ticks int) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		group, end := max(a.span*2/int(a.band.W()), 1), min(a.first+a.span, ticks)
		for first := a.first + 1; first <= end && yield(first, min(first+group-1, end)); first += group {
		}
	}
}

// paintTicks paints each group as its most eventful tick.
func (a timeAxis) paintTicks(p *pass) {
	course, apart, lastFlag := p.Timeline().Course(), p.Timeline().Apart(), math.Inf(-1)
	for first, last := range a.groups(p.Timeline().Len()) {
		marks, left, width := course.Marks(first, last), a.x(first-1), a.x(last)-a.x(first-1)
		if marks == 0 { // a unit that has no lines
			continue
		}
		if width > 7 {
			width-- // single ticks stand apart
		}
		cell := draw.XYWH(left, a.band.Min.Y, width, a.band.H())
		outcome := marks.Outcome()
		if outcome < physics.Slide { // height tells contact from none without colour
			cell.Min.Y += math.Round(a.band.H() * 0.44)
		}
		color := theme.Outcome(outcome)
		if first > p.Timeline().Cursor() {
			color = theme.Fade(color, 0.45)
		}
		p.list.Rect(cell, 0, color)
		if outcome == physics.Blocked { // and a bar tells it from a slide
			p.list.Rect(draw.XYWH(left, a.band.Min.Y-4, width, 3), 0, color)
		}
		if marks&amiss != 0 && left > lastFlag+7 {
			lastFlag = left
			p.list.Triangle(draw.Pt(left+width/2, a.band.Min.Y-5), draw.Pt(0, 1), 4, theme.Bad)
		}
		if apart != nil && apart.Course(p.Timeline().Snapshot().Name).Marks(first, last)&timeline.Apart != 0 {
			p.list.Rect(draw.XYWH(left, a.band.Max.Y+1, width, 3), 0, theme.Ghost)
		}
	}
}

// paintMarks marks the first divergence, and the finding that is being played.
func (a timeAxis) paintMarks(p *pass) {
	if t, _, parts := p.FirstDivergence(); parts && a.shows(t) {
		p.list.Diamond(a.middle(t, t), 9, theme.Ground)
		p.list.Diamond(a.middle(t, t), 7, theme.Ghost)
	}
	number, color, _ := p.ChosenState()
	if chosen := p.Checks().Chosen(); p.PlaysChosen() && number > 0 && a.shows(chosen.Tick) {
		p.list.Rect(draw.Around(a.middle(chosen.Tick, chosen.Tick), theme.BadgeRadius+1.5), 4, theme.Ground)
		theme.SquareBadge(p.list, a.middle(chosen.Tick, chosen.Tick), strconv.Itoa(number), color)
	}
}

func (a timeAxis) paintNumbers(p *pass) {
	step := 5
	for i := 0; a.x(step)-a.x(0) < 90; i++ {
		step = step * [...]int{4, 4, 5}[i%3] / 2
	}
	offset := int(p.Timeline().Recording().Number(a.first)%int64(step)) - a.first%step + step
	for t := (a.first+offset+step-1)/step*step - offset; t <= a.first+a.span; t += step {
		number := p.TickNumber(t)
		width := theme.Small.Width(number)
		left := min(max(a.x(t)-width/2, a.band.Min.X), a.band.Max.X-width)
		p.ui.Label(draw.XYWH(left, a.band.Center().Y+12+(a.band.H()-16)/3, width, 14), number, theme.Small, theme.Faint)
	}
}

// signs are the marks that the timeline shows by a sign, the rarest last.
var signs = []struct {
	mark  timeline.Mark
	name  text.Phrase
	paint func(l *draw.List, at draw.Point)
}{
	{timeline.Hit, "hit", func(l *draw.List, at draw.Point) { l.Disc(at, 2, theme.Strike) }},
	{timeline.Skill, "skill", func(l *draw.List, at draw.Point) { l.Triangle(at, draw.Pt(1, 0), 3, theme.Accent) }},
	{timeline.Spawned, "spawn", func(l *draw.List, at draw.Point) {
		l.Line(at.Add(draw.Pt(-3.5, 0)), at.Add(draw.Pt(3.5, 0)), 1.5, theme.Good)
		l.Line(at.Add(draw.Pt(0, -3.5)), at.Add(draw.Pt(0, 3.5)), 1.5, theme.Good)
	}},
	{timeline.Died, "death", func(l *draw.List, at draw.Point) {
		l.Line(at.Add(draw.Pt(-2.5, -2.5)), at.Add(draw.Pt(2.5, 2.5)), 1.25, theme.Muted)
		l.Line(at.Add(draw.Pt(-2.5, 2.5)), at.Add(draw.Pt(2.5, -2.5)), 1.25, theme.Muted)
	}},
	{timeline.Switched, "collider", func(l *draw.List, at draw.Point) { l.Frame(draw.Around(at, 3.5), 0, 1.5, theme.Warning) }},
}

// paintAllUnits paints the hits, the signs and the trouble of all units.
func (a timeAxis) paintAllUnits(p *pass) {
	all, lastFlag := p.Timeline().Recording().Course(""), math.Inf(-1)
	a.paintSigns(p, all, timeline.Hit|timeline.Skill)
	for first, last := range a.groups(p.Timeline().Len()) {
		marks, at := all.Marks(first, last), a.middle(first, last)
		if marks&timeline.Hit != 0 { // too many for a sign each
			p.list.Rect(draw.XYWH(at.X-1, a.band.Max.Y-1, 2, 2), 0, theme.Strike)
		}
		if marks&amiss != 0 && at.X > lastFlag+8 {
			lastFlag = at.X
			p.list.Disc(at, 5, theme.Ground)
			p.list.Triangle(at, draw.Pt(0, 1), 4, theme.Bad)
		}
	}
}

// paintSigns paints the sign of the rarest mark of each group, unless the one before is in its way. The
// first tick, on which everything spawns, has none.
func (a timeAxis) paintSigns(p *pass, course timeline.Course, except timeline.Mark) {
	taken := math.Inf(-1)
	for first, last := range a.groups(p.Timeline().Len()) {
		marks, at := course.Marks(max(first, 2), last)&^except, a.middle(first, last)
		for _, kind := range slices.Backward(signs) {
			if marks&kind.mark != 0 && (at.X > taken || kind.mark == timeline.Switched) {
				p.list.Disc(at, 3.2, theme.Ground)
				kind.paint(p.list, at)
				taken = at.X + 8
				break
			}
		}
	}
}

func (a timeAxis) middle(first, last int) draw.Point {
	return draw.Pt((a.x(max(first-1, a.first))+a.x(last))/2, a.band.Center().Y)
}

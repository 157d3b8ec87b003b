package panels

import (
	"cmp"
	"iter"
	"math"
	"strconv"

	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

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
	if p.Timeline().Match() != nil { // the band has two rows
		axis.band.Min.Y, axis.band.Max.Y = axis.band.Min.Y-3, axis.band.Max.Y+3
	}
	if at, dragged := p.ui.Dragged("timeline", area.Inset(-2)); dragged {
		p.do(model.Seek(axis.tickAt(at.X)))
	}
	if !p.painting {
		return
	}
	p.list.Rect(axis.band, 0, theme.Ground)
	if p.Timeline().Match() != nil {
		axis.paintMatch(p)
	} else {
		axis.paintTicks(p)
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
	course, ghost, lastFlag := p.Timeline().Course(), p.Timeline().Ghost(), math.Inf(-1)
	for first, last := range a.groups(course.Len()) {
		marks, left, width := course.Marks(first, last), a.x(first-1), a.x(last)-a.x(first-1)
		if marks == 0 { // a unit that has no lines
			continue
		}
		if width > 7 {
			width-- // single ticks stand apart
		}
		cell := draw.XYWH(left, a.band.Min.Y, width, a.band.H())
		if marks.Outcome() < physics.Slide { // height tells contact from none without colour
			cell.Min.Y += math.Round(a.band.H() * 0.44)
		}
		color := theme.Outcome(marks.Outcome())
		if first > p.Timeline().Cursor() {
			color = theme.Fade(color, 0.45)
		}
		p.list.Rect(cell, 0, color)
		if marks&timeline.Stalled != 0 {
			p.list.Rect(draw.XYWH(left, a.band.Min.Y-4, width, 3), 0, theme.Warning)
		}
		if marks&timeline.Trouble != 0 && left > lastFlag+7 {
			lastFlag = left
			p.list.Triangle(draw.Pt(left+width/2, a.band.Min.Y-5), draw.Pt(0, 1), 4, theme.Bad)
		}
		if ghost != nil {
			if _, parts := ghost.Parts(first, last); parts {
				p.list.Rect(draw.XYWH(left, a.band.Max.Y+1, width, 3), 0, theme.Ghost)
			}
		}
	}
}

// paintMarks marks the first divergence, and the finding that is being played.
func (a timeAxis) paintMarks(p *pass) {
	middle := func(t int) draw.Point { return draw.Pt((a.x(max(t-1, a.first))+a.x(t))/2, a.band.Center().Y) }
	if t, parts := p.Parting(); parts && a.shows(t) {
		p.list.Diamond(middle(t), 9, theme.Ground)
		p.list.Diamond(middle(t), 7, theme.Ghost)
	}
	if chosen := p.Checks().Chosen(); p.PlaysChosen() && chosen.Number > 0 && a.shows(chosen.Tick) {
		color, _ := p.ChosenState()
		p.list.Rect(draw.Around(middle(chosen.Tick), theme.BadgeRadius+1.5), 4, theme.Ground)
		theme.SquareBadge(p.list, middle(chosen.Tick), strconv.Itoa(chosen.Number), color)
	}
}

func (a timeAxis) paintNumbers(p *pass) {
	step := 5
	for i := 0; a.x(step)-a.x(0) < 90; i++ {
		step = step * [...]int{4, 4, 5}[i%3] / 2
	}
	offset := int(p.Timeline().Course().Number(a.first)%int64(step)) - a.first%step + step
	for t := (a.first+offset+step-1)/step*step - offset; t <= a.first+a.span; t += step {
		number := p.TickNumber(t)
		width := theme.Small.Width(number)
		left := min(max(a.x(t)-width/2, a.band.Min.X), a.band.Max.X-width)
		p.ui.Label(draw.XYWH(left, a.band.Center().Y+12+(a.band.H()-16)/3, width, 14), number, theme.Small, theme.Faint)
	}
}

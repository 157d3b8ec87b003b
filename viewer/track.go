package viewer

import (
	"cmp"
	"math"
	"strconv"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// track maps moments to the timeline. Tick t fills the room between the moments t-1 and t.
type track struct {
	band        draw.Rect
	first, span int
}

func (k track) x(moment int) float64 {
	return k.band.Min.X + k.band.W()*float64(moment-k.first)/float64(k.span)
}

func (k track) tickAt(x float64) int {
	return k.first + int(math.Ceil((x-k.band.Min.X)/k.band.W()*float64(k.span)))
}

func (k track) shows(t int) bool { return k.first <= t && t <= k.first+k.span }

// timelineTrack draws the walk. Dragging seeks, and the wheel zooms about the cursor.
func (a *app) timelineTrack(area draw.Rect) {
	const shortest = 40
	p, walk := &a.panels, a.history.Walk()
	whole := max(walk.Len(), shortest)
	if notches := a.ui.Wheeled(area); notches != 0 {
		p.span = max(int(float64(cmp.Or(p.span, whole))*math.Pow(0.7, notches)), shortest)
		p.first = a.history.Cursor() - p.span/2
	}
	if p.span >= whole {
		p.span = 0
	}
	k := track{band: draw.XYWH(area.Min.X, area.Min.Y+9, area.W(), 16), span: cmp.Or(p.span, whole)}
	p.first = min(max(p.first, a.history.Cursor()-k.span, 0), a.history.Cursor(), whole-k.span)
	k.first = p.first
	if at, dragged := a.ui.Dragged("timeline", area.Inset(-2)); dragged {
		a.seek(k.tickAt(at.X))
	}

	a.list.Rect(k.band, 0, theme.Ground)
	a.trackTicks(k)
	a.trackMarks(k)
	if t := a.history.Cursor(); k.shows(t) {
		a.list.Rect(draw.XYWH(k.x(t)-2, k.band.Min.Y-4, 4, k.band.H()+8), 2, theme.Ground)
		a.list.Rect(draw.XYWH(k.x(t)-1, k.band.Min.Y-4, 2, k.band.H()+8), 1, theme.Body)
	}
	a.trackNumbers(k)
}

// trackTicks paints the ticks in groups of about two pixels, each as its most eventful tick.
func (a *app) trackTicks(k track) {
	walk, ghost := a.history.Walk(), a.currentGhost()
	group, end, lastFlag := max(k.span*2/int(k.band.W()), 1), min(k.first+k.span, walk.Len()), math.Inf(-1)
	for first := k.first + 1; first <= end; first += group {
		last := min(first+group-1, end)
		marks, left, width := walk.Marks(first, last), k.x(first-1), k.x(last)-k.x(first-1)
		if width > 7 {
			width-- // single ticks stand apart
		}
		cell := draw.XYWH(left, k.band.Min.Y, width, k.band.H())
		if marks.Outcome() < physics.Slide { // height tells contact from none without colour
			cell.Min.Y += 7
		}
		color := theme.Outcome(marks.Outcome())
		if first > a.history.Cursor() {
			color = theme.Fade(color, 0.45)
		}
		a.list.Rect(cell, 0, color)
		if marks&history.Stalled != 0 {
			a.list.Rect(draw.XYWH(left, k.band.Min.Y-4, width, 3), 0, theme.Warning)
		}
		if marks&history.Flagged != 0 && left > lastFlag+7 {
			lastFlag = left
			pen.Triangle(&a.list, draw.Pt(left+width/2, k.band.Min.Y-5), draw.Pt(0, 1), 4, theme.Bad)
		}
		if ghost != nil {
			if _, parts := ghost.Parts(first, last); parts {
				a.list.Rect(draw.XYWH(left, k.band.Max.Y+1, width, 3), 0, theme.Ghost)
			}
		}
	}
}

// trackMarks marks the first divergence, and the finding that is being played.
func (a *app) trackMarks(k track) {
	middle := func(t int) draw.Point { return draw.Pt((k.x(max(t-1, k.first))+k.x(t))/2, k.band.Center().Y) }
	if ghost := a.currentGhost(); ghost != nil {
		if t, parts := ghost.First(); parts && k.shows(t) {
			pen.Diamond(&a.list, middle(t), 9, theme.Ground)
			pen.Diamond(&a.list, middle(t), 7, theme.Ghost)
		}
	}
	if number, t, ok := a.findingOnTimeline(); ok && k.shows(t) {
		a.list.Rect(plan.Around(middle(t), pen.BadgeRadius+1.5), 4, theme.Ground)
		pen.Tag(&a.list, middle(t), strconv.Itoa(number), a.findingColor(number-1))
	}
}

func (a *app) trackNumbers(k track) {
	step := 5
	for i := 0; k.x(step)-k.x(0) < 90; i++ {
		step = step * [...]int{4, 4, 5}[i%3] / 2
	}
	offset := int(a.history.Walk().Number(k.first)%int64(step)) - k.first%step + step
	for t := (k.first+offset+step-1)/step*step - offset; t <= k.first+k.span; t += step {
		number := a.tickNumber(t)
		width := theme.Small.Width(number)
		left := min(max(k.x(t)-width/2, k.band.Min.X), k.band.Max.X-width)
		a.ui.Label(draw.XYWH(left, k.band.Max.Y+4, width, 14), number, theme.Small, theme.Faint)
	}
}

package scene

import (
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// MaxContacts is how many of a tick's contacts are drawn and listed.
const MaxContacts = 32

// mostBadges is how many of them are numbered in the picture; more would only scatter.
const mostBadges = 6

// overlay draws one tick. Lengths, which are at true scale, lie inside the body's outline, and
// directions stand outside it, so that arrows along one line do not hide each other.
type overlay struct {
	*Painter
	close  bool       // in the lens, where there is room for every label
	hub    draw.Point // where directions start from
	radius float64    // of the body
	reach  float64    // the length of a direction
	notes  []note
}

// note is a label that waits until all arrows have claimed their room.
type note struct {
	at, toward draw.Point
	text       string
	color      draw.Color
	badge      bool
}

func (p *Painter) overlays(close bool) {
	o := overlay{Painter: p, close: close, hub: p.at(p.Tick.Hub()), radius: p.onScreen(p.Tick.Before.Radius.Float64())}
	o.reach = min(max(o.radius*0.58, 24), 40)
	if !close && !p.Tick.Stale && len(p.Tick.Contacts) == 0 {
		o.hub = p.camera.ToScreen(p.Body.At) // glide with the body
	}
	o.cone()
	if p.Tick.Outcome != physics.Idle {
		o.predicted()
	}
	o.directions()
	o.normals()
	if p.Tick.Before.Solver == physics.Swept {
		o.legs()
	} else {
		o.adjusts()
	}
	o.sum()
	p.labels.taken = append(p.labels.taken, plan.Around(o.hub, min(o.radius, 14)), plan.Around(o.at(o.Tick.Position), 6))
	if p.Uncluttered && !close {
		return
	}
	for _, n := range o.notes {
		if !n.badge {
			p.label(n.at, n.toward, n.text, n.color)
		} else if r, ok := p.badgePlace(n.at, n.toward, n.color); ok {
			pen.Badge(p.list, r.Center(), n.text, n.color)
		}
	}
}

// Hub returns the position at which the solver looked for contacts last.
func (t *Tick) Hub() fixmath.Vec {
	if t.Before.Solver == physics.Swept {
		return t.Position
	}
	return t.Predicted
}

func (p *Painter) contacts() []physics.Contact {
	return p.Tick.Contacts[:min(len(p.Tick.Contacts), MaxContacts)]
}

// ink dims a colour when the tick is stale.
func (p *Painter) ink(c draw.Color) draw.Color {
	if p.Tick.Stale {
		return theme.Fade(c, 0.62)
	}
	return c
}

// caption adds a label that only the lens has room for.
func (o *overlay) caption(at, toward draw.Point, s string, c draw.Color) {
	if o.close {
		o.notes = append(o.notes, note{at: at, toward: toward, text: s, color: c})
	}
}

// spoke returns the ends of an arrow that stands on the body's outline, and claims its room.
func (o *overlay) spoke(toward draw.Point, length float64) (from, to draw.Point) {
	from, to = o.hub.Add(toward.Mul(o.radius+2)), o.hub.Add(toward.Mul(o.radius+2+length))
	o.labels.keepClear(from, to)
	return from, to
}

func (o *overlay) predicted() {
	if !o.Layers[Predicted] {
		return
	}
	at := o.at(o.Tick.Predicted)
	if o.Tick.Before.Solver == physics.Classic {
		for _, touched := range o.Tick.Touched {
			overlap := plan.Overlap(touched.Shape, plan.Point(o.Tick.Predicted), o.Tick.Before.Radius.Float64())
			for i := range overlap {
				overlap[i] = o.camera.ToScreen(overlap[i])
			}
			if len(overlap) > 2 {
				o.list.Polygon(o.ink(theme.Fade(theme.Adjust, 0.24)), overlap...)
			}
		}
	}
	pen.DashedRing(o.list, at, o.radius, 1.25, o.ink(theme.Predicted))
	if o.close {
		start := o.at(o.Tick.Start)
		pen.Dashed(o.list, start, at, 1, o.ink(theme.Predicted))
		o.list.Ring(start, 4, 1, o.ink(theme.Predicted))
		o.list.Disc(at, 2.5, o.ink(theme.Predicted))
	}
}

func (o *overlay) directions() {
	if toward := heading(o.Tick.Input); o.Layers[Input] && toward != (draw.Point{}) {
		from, to := o.spoke(toward, o.reach+6)
		pen.OpenArrow(o.list, from, to, 2, o.ink(theme.Input))
		o.caption(to, toward, o.Lang.Say("input"), theme.Input)
	}
	if toward := heading(o.Tick.Dir); o.Layers[Direction] && toward != (draw.Point{}) {
		from, to := o.spoke(toward, (o.reach-4)*min(max(plan.Point(o.Tick.Dir).Len(), 0.35), 1))
		doubleArrow(o.list, from, to, 2, o.ink(theme.Direction))
		o.caption(from.Lerp(to, 0.8), toward.Perp().Add(toward), o.Lang.Say("corrected"), theme.Direction)
	}
}

// normals draws each contact point and its normal. The one that corrected the direction is bolder.
func (o *overlay) normals() {
	for i, contact := range o.contacts() {
		at, toward, color := o.at(contact.Point), heading(contact.Normal), o.ink(theme.Normal)
		if o.Layers[Normals] && contact.Normal.IsZero() {
			o.list.Ring(at, 7, 2, o.ink(theme.Bad))
			o.labels.taken = append(o.labels.taken, plan.Around(at, 8))
			o.notes = append(o.notes, note{at: at, toward: draw.Pt(0, 1), text: o.Lang.Say("Zero normal"), color: theme.Bad})
		} else if o.Layers[Normals] {
			// It stops short of the hub if it can, where the borderAdjusts begin.
			width, to := 1.25, at.Add(toward.Mul(min(max(at.Sub(o.hub).Len()-4, o.reach*0.45), o.reach*0.8)))
			if i == o.Tick.Corrector && len(o.Tick.Contacts) > 1 {
				width = 2.75
			}
			pen.Arrow(o.list, at, to, width, color)
			o.labels.keepClear(at, to)
		}
		if o.Layers[Points] {
			pen.Diamond(o.list, at, min(max(o.radius/10, 3), 5), color)
			if i < mostBadges && (o.close || len(o.Tick.Contacts) > 1 && o.radius > 20) {
				o.notes = append(o.notes, note{at, toward.Mul(-1), strconv.Itoa(i + 1), color, true})
			}
		}
	}
}

// adjusts draws the borderAdjusts head to tail from the predicted position, faint if the move was undone.
func (o *overlay) adjusts() {
	if !o.Layers[Adjusts] {
		return
	}
	color, from := o.ink(theme.Adjust), o.at(o.Tick.Predicted)
	if o.Tick.Outcome == physics.Blocked {
		color = theme.Fade(color, 0.5)
	}
	room := 3 // how many lengths the lens can spell out
	if o.camera.View.H() < 260 {
		room = 1
	}
	for _, contact := range o.contacts() {
		step := plan.Point(contact.BorderAdjust)
		to := from.Add(camera.Flip(step).Mul(o.camera.Zoom))
		pen.Arrow(o.list, from, to, min(max(o.radius/20, 1.5), 3), color)
		if o.labels.keepClear(from, to); step.Len() > 0 && o.Tick.Outcome != physics.Blocked && len(o.Tick.Contacts) <= room {
			o.caption(from.Lerp(to, 0.5), to.Sub(from).Perp(), plan.Num(step.Len()).String(), theme.Adjust)
		}
		from = to
	}
}

// sum draws the whole adjustment, unless it would only repeat a single borderAdjust.
func (o *overlay) sum() {
	repeats := o.Layers[Adjusts] && len(o.Tick.Contacts) == 1 && o.Tick.Before.Solver == physics.Classic
	if !o.Layers[Sum] || repeats || o.Tick.Adjust.IsZero() {
		return
	}
	from, to := o.at(o.Tick.Predicted), o.at(o.Tick.Predicted.Add(o.Tick.Adjust))
	pen.DashedArrow(o.list, from, to, 1.5, o.ink(theme.Sum))
	o.labels.keepClear(from, to)
	length := plan.Num(plan.Point(o.Tick.Adjust).Len()).String()
	name := text.Phrase("sum")
	if o.Tick.Before.Solver == physics.Swept { // which has no borderAdjusts to add up
		name = "adjust"
	}
	o.caption(from.Lerp(to, 0.5), from.Sub(to).Perp(), o.Lang.Say(name)+" "+length, theme.Sum)
}

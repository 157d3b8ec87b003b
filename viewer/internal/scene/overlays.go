package scene

import (
	"math"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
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
	origin draw.Point // where directions start from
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
	o := overlay{Painter: p, close: close, origin: p.at(p.Tick.Origin()), radius: p.onScreen(p.Tick.Before.Radius.Float64())}
	o.reach = min(max(o.radius*0.58, 24), 40)
	if !close && !p.Tick.Stale && len(p.Tick.Contacts) == 0 {
		o.origin = p.camera.ToScreen(p.Body.At) // glide with the body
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
	p.labels.taken = append(p.labels.taken, draw.Around(o.origin, min(o.radius, 14)), draw.Around(o.at(o.Tick.Position), 6))
	if p.Uncluttered && !close {
		return
	}
	for _, n := range o.notes {
		if !n.badge {
			p.label(n.at, n.toward, n.text, n.color)
		} else if r, ok := p.badgePlace(n.at, n.toward, n.color); ok {
			theme.Badge(p.list, r.Center(), n.text, n.color)
		}
	}
}

// Origin returns the position at which the solver looked for contacts last.
func (t *Tick) Origin() fixmath.Vec {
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

// radial returns the ends of an arrow that stands on the body's outline, and claims its room.
func (o *overlay) radial(toward draw.Point, length float64) (from, to draw.Point) {
	from, to = o.origin.Add(toward.Mul(o.radius+2)), o.origin.Add(toward.Mul(o.radius+2+length))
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
			overlap := topdown.Overlap(touched.Shape, topdown.Point(o.Tick.Predicted), o.Tick.Before.Radius.Float64())
			for i := range overlap {
				overlap[i] = o.camera.ToScreen(overlap[i])
			}
			if len(overlap) > 2 {
				o.list.Polygon(o.ink(theme.Fade(theme.Adjust, 0.24)), overlap...)
			}
		}
	}
	o.list.DashedRing(at, o.radius, 1.25, o.ink(theme.Predicted))
	if o.close {
		start := o.at(o.Tick.Start)
		o.list.Dashed(start, at, 1, o.ink(theme.Predicted))
		o.list.Ring(start, 4, 1, o.ink(theme.Predicted))
		o.list.Disc(at, 2.5, o.ink(theme.Predicted))
	}
}

func (o *overlay) directions() {
	if toward := heading(o.Tick.Input); o.Layers[Input] && toward != (draw.Point{}) {
		from, to := o.radial(toward, o.reach+6)
		o.list.OpenArrow(from, to, 2, o.ink(theme.Input))
		o.caption(to, toward, o.Lang.Say("input"), theme.Input)
	}
	if toward := heading(o.Tick.Dir); o.Layers[Direction] && toward != (draw.Point{}) {
		from, to := o.radial(toward, (o.reach-4)*min(max(topdown.Point(o.Tick.Dir).Len(), 0.35), 1))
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
			o.labels.taken = append(o.labels.taken, draw.Around(at, 8))
			o.notes = append(o.notes, note{at: at, toward: draw.Pt(0, 1), text: o.Lang.Say("Zero normal"), color: theme.Bad})
		} else if o.Layers[Normals] {
			// It stops short of the origin if it can, where the borderAdjusts begin.
			width, to := 1.25, at.Add(toward.Mul(min(max(at.Sub(o.origin).Len()-4, o.reach*0.45), o.reach*0.8)))
			if i == o.Tick.Corrector && len(o.Tick.Contacts) > 1 {
				width = 2.75
			}
			o.list.Arrow(at, to, width, color)
			o.labels.keepClear(at, to)
		}
		if o.Layers[Points] {
			o.list.Diamond(at, min(max(o.radius/10, 3), 5), color)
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
		step := topdown.Point(contact.BorderAdjust)
		to := from.Add(topdown.Flip(step).Mul(o.camera.Zoom))
		o.list.Arrow(from, to, min(max(o.radius/20, 1.5), 3), color)
		if o.labels.keepClear(from, to); step.Len() > 0 && o.Tick.Outcome != physics.Blocked && len(o.Tick.Contacts) <= room {
			o.caption(from.Lerp(to, 0.5), to.Sub(from).Perp(), topdown.Num(step.Len()).String(), theme.Adjust)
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
	o.list.DashedArrow(from, to, 1.5, o.ink(theme.Sum))
	o.labels.keepClear(from, to)
	length := topdown.Num(topdown.Point(o.Tick.Adjust).Len()).String()
	name := text.Phrase("sum")
	if o.Tick.Before.Solver == physics.Swept { // which has no borderAdjusts to add up
		name = "adjust"
	}
	o.caption(from.Lerp(to, 0.5), from.Sub(to).Perp(), o.Lang.Say(name)+" "+length, theme.Sum)
}

// ConeColor says whether the body ended blocked, which under the swept solver may follow part of the move.
func (t *Tick) ConeColor() draw.Color {
	if t.Dir.IsZero() || t.Stalled {
		return theme.Outcome(physics.Blocked)
	}
	return theme.Slide
}

// cone draws the wedge about the centre normal, with the reversed input over it.
func (o *overlay) cone() {
	if !o.Layers[Cone] || len(o.Tick.Contacts) < 2 {
		return
	}
	cone, reversed := o.Tick.Cone, heading(o.Tick.Input.Neg())
	verdict, result, color := text.Phrase("outside the cone: {1}"), text.Phrase("slides"), o.Tick.ConeColor()
	switch {
	case cone.Center.Length() == 0:
		verdict = "normals cancel: {1}"
	case cone.Angle <= cone.HalfAngle:
		verdict = "inside the cone: {1}"
	}
	if o.Tick.Dir.IsZero() {
		result = "blocked"
	} else if o.Tick.Stalled {
		result = "pushed back"
	}
	n := note{at: o.origin.Add(reversed.Mul(o.radius + o.reach + 8)), toward: reversed, color: color}
	if n.text = o.Lang.Say(verdict, o.Lang.Say(result)); o.close { // under the lens's title
		n.at, n.toward = o.camera.View.Min.Add(draw.Pt(3+labelSize(n.text).X/2, 21)), draw.Pt(0, 1)
	}
	o.notes = append(o.notes, n)

	center := heading(cone.Center)
	aside := center.Perp() // the two arrows' labels part, even where the arrows do not
	if aside.Dot(reversed) > 0 {
		aside = aside.Mul(-1)
	}
	if verdict != "normals cancel: {1}" && center != (draw.Point{}) {
		half := max(cone.HalfAngle.Degrees()*math.Pi/180, 0.01)
		o.list.Wedge(o.origin, o.radius+o.reach, center.Angle(), half, o.ink(theme.Fade(color, 0.17)), o.ink(theme.Fade(color, 0.8)))
		from, to := o.radial(center, o.reach*0.7)
		o.list.Arrow(from, to, 2.75, o.ink(color))
		o.caption(to, center.Add(aside), o.Lang.Say("centre normal"), color)
	}
	if reversed != (draw.Point{}) {
		from, to := o.radial(reversed, o.reach+8)
		o.list.Dashed(o.origin, from, 1, o.ink(theme.Fade(theme.Input, 0.6)))
		o.list.DashedArrow(from, to, 2, o.ink(theme.Input))
		o.caption(to, reversed.Sub(aside), o.Lang.Say("reversed input"), theme.Input)
	}
}

// Lens draws the tick magnified in frame. The body fills about half of it, times power; viewZoom is
// the zoom of the view that it floats over.
func (p *Painter) Lens(list *draw.List, frame draw.Rect, power, viewZoom float64, s *State) {
	close := *s
	close.Layers[Trail] = false
	side := min(frame.W(), frame.H())
	cam := topdown.Camera{View: frame.Inset(1), Center: s.Body.At, Zoom: side * 0.23 / s.Body.Radius}
	body := s.Body.At
	if tick := s.Tick; tick != nil && !tick.idle() {
		// The lens holds still within a tick, so that the arrows can be read while walking.
		cam.Center, body = topdown.Point(tick.Origin()), topdown.Point(tick.Position)
		close.Body.Radius = tick.Before.Radius.Float64()
		radius := close.Body.Radius
		area := draw.Around(body, radius*1.1).Union(draw.Around(topdown.Point(tick.Start), radius/5))
		area = area.Union(draw.Around(cam.Center, radius*1.7)) // with the directions
		area = s.withCombat(area, radius)
		room := cam.View.Inset(4)
		room.Min.Y += 18 // under the title
		cam.Zoom = min(side*0.23/radius, topdown.FitZoom(area, room))
		if power < 1.1 { // closer than that, the overlap matters more than the whole
			cam.Keep(area.Min, room)
			cam.Keep(area.Max, room)
		}
	} else if len(s.Tests)+len(s.Skills) > 0 {
		area := s.withCombat(draw.Around(body, s.Body.Radius*1.7), s.Body.Radius)
		cam.Center, cam.Zoom = area.Center(), min(cam.Zoom, topdown.FitZoom(area, cam.View.Inset(22)))
	}
	cam.Zoom *= power

	title := s.Lang.Say("lens ×{1}", significant(cam.Zoom/viewZoom))
	if s.Tick != nil && s.Tick.Stale {
		title += " · " + s.Lang.Say("last contact")
	}
	heading := draw.XYWH(frame.Min.X+4, frame.Min.Y+4, theme.Small.Width(title)+12, 20)

	list.Rect(frame.Inset(-5), 7, theme.Ground) // with a margin, to part it from the level behind
	p.begin(list, &cam, &close, []draw.Rect{heading, ScaleBarPlace(cam.View, false).Inset(4)})
	p.colliders()
	unitPainter{p}.draw(body, 0.6)
	combatPainter{p}.draw()
	if s.Tick != nil {
		p.overlays(true)
	}
	combatPainter{p}.label(true)
	ScaleBar(list, &cam, s.Lang, false)
	p.writeLabel(heading, title, theme.Muted)
	list.Clip(frame)
	list.Frame(frame, 2, 1.5, theme.Edge)
}

// idle reports that the tick has nothing to show at its own place: no input, and no lift.
func (t *Tick) idle() bool { return t.Input.IsZero() && !t.Freed }

// significant rounds a magnification to a whole number, or to one place if it is small.
func significant(x float64) string {
	if x >= 3 {
		x = math.Round(x)
	}
	return strconv.FormatFloat(math.Round(x*10)/10, 'f', -1, 64)
}

// LegEnds returns where each leg of the swept solver's path ends. A tick that touched nothing, or
// went nowhere, has none worth telling.
func (t *Tick) LegEnds() []fixmath.Vec {
	if t.Before.Solver != physics.Swept || len(t.Via) == 0 && (len(t.Contacts) == 0 || t.Position == t.Start) {
		return nil
	}
	return slices.Compact(append(slices.Clone(t.Via), t.Position))
}

// LegName returns what to call a leg. The lift out of a collider comes first, and is not counted.
func (t *Tick) LegName(lang text.Lang, index int) string {
	if !t.Freed {
		index++
	} else if index == 0 {
		return lang.Say("freed")
	}
	return lang.Say("leg {1}", index)
}

// legs draws the swept solver's path through the tick.
func (o *overlay) legs() {
	if !o.Layers[Direction] {
		return
	}
	from := o.at(o.Tick.Start)
	for i, end := range o.Tick.LegEnds() {
		to, arrow := o.at(end), (*draw.List).Arrow
		if o.Tick.Freed && i == 0 {
			arrow = (*draw.List).DashedArrow
		}
		arrow(o.list, from, to, min(max(o.radius/30, 1), 2), o.ink(theme.Direction))
		if o.labels.keepClear(from, to); i < 3 {
			o.caption(from.Lerp(to, 0.5), to.Sub(from).Perp(), o.Tick.LegName(o.Lang, i), theme.Direction)
		}
		from = to
	}
}

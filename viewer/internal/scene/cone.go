package scene

import (
	"math"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// ConeColor says whether the body ended blocked, which under the swept solver may follow part of the move.
func (t *Tick) ConeColor() draw.Color {
	if t.Dir.IsZero() {
		return theme.Bad
	}
	return theme.Slide
}

// cone draws the wedge about the centre normal, with the reversed input over it.
func (o *overlay) cone() {
	if !o.Layers[Cone] || len(o.Tick.Contacts) < 2 {
		return
	}
	cone, reversed := o.Tick.Cone, heading(o.Tick.Input.Neg())
	verdict, fate, color := text.Phrase("outside the cone: {1}"), text.Phrase("slides"), o.Tick.ConeColor()
	switch {
	case cone.Center.Length() == 0:
		verdict = "normals cancel: {1}"
	case cone.Angle <= cone.HalfAngle:
		verdict = "inside the cone: {1}"
	}
	if o.Tick.Dir.IsZero() {
		fate = "blocked"
	}
	n := note{at: o.hub.Add(reversed.Mul(o.radius + o.reach + 8)), toward: reversed, color: color}
	if n.text = o.Lang.Say(verdict, o.Lang.Say(fate)); o.close { // under the lens's title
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
		pen.Wedge(o.list, o.hub, o.radius+o.reach, center.Angle(), half, o.ink(theme.Fade(color, 0.17)), o.ink(theme.Fade(color, 0.8)))
		from, to := o.spoke(center, o.reach*0.7)
		pen.Arrow(o.list, from, to, 2.75, o.ink(color))
		o.caption(to, center.Add(aside), o.Lang.Say("centre normal"), color)
	}
	if reversed != (draw.Point{}) {
		from, to := o.spoke(reversed, o.reach+8)
		pen.Dashed(o.list, o.hub, from, 1, o.ink(theme.Fade(theme.Input, 0.6)))
		pen.DashedArrow(o.list, from, to, 2, o.ink(theme.Input))
		o.caption(to, reversed.Sub(aside), o.Lang.Say("reversed input"), theme.Input)
	}
}

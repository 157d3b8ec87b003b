package scene

import (
	"math"
	"strconv"

	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/camera"
	"github.com/contactlens/contactlens/viewer/internal/plan"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// Lens draws the tick magnified in frame. The body fills about half of it, times power; viewZoom is
// the zoom of the view that it floats over.
func (p *Painter) Lens(list *draw.List, frame draw.Rect, power, viewZoom float64, s *State) {
	close := *s
	close.Layers[Trail] = false
	side := min(frame.W(), frame.H())
	cam := camera.Camera{View: frame.Inset(1), Center: s.Body.At, Zoom: side * 0.23 / s.Body.Radius}
	body := s.Body.At
	if tick := s.Tick; tick != nil && !tick.adrift() {
		// The lens holds still within a tick, so that the arrows can be read while walking.
		cam.Center, body = plan.Point(tick.Hub()), plan.Point(tick.Position)
		close.Body.Radius = tick.Before.Radius.Float64()
		radius := close.Body.Radius
		area := plan.Union(plan.Around(body, radius*1.1), plan.Around(plan.Point(tick.Start), radius/5))
		area = plan.Union(area, plan.Around(cam.Center, radius*1.7)) // with the directions
		area = s.Match.withTests(area, radius)
		room := cam.View.Inset(4)
		room.Min.Y += 18 // under the title
		cam.Zoom = min(side*0.23/radius, camera.FitZoom(area, room))
		if power < 1.1 { // closer than that, the overlap matters more than the whole
			cam.Keep(area.Min, room)
			cam.Keep(area.Max, room)
		}
	} else if s.Match != nil {
		area := s.Match.withTests(plan.Around(body, s.Body.Radius*1.7), s.Body.Radius)
		cam.Center, cam.Zoom = area.Center(), min(cam.Zoom, camera.FitZoom(area, cam.View.Inset(22)))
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
	p.figures(body, 0.6)
	matchPainter{p}.deeds()
	matchPainter{p}.deedLabels(true)
	if s.Tick != nil {
		p.overlays(true)
	}
	ScaleBar(list, &cam, s.Lang, false)
	p.writeLabel(heading, title, theme.Muted)
	list.Clip(frame)
	list.Frame(frame, 2, 1.5, theme.Edge)
}

// adrift reports that the tick has nothing to show at its own place: no input, and no lift.
func (t *Tick) adrift() bool { return t.Input.IsZero() && !t.Freed }

// significant rounds a magnification to a whole number, or to one place if it is small.
func significant(x float64) string {
	if x >= 3 {
		x = math.Round(x)
	}
	return strconv.FormatFloat(math.Round(x*10)/10, 'f', -1, 64)
}

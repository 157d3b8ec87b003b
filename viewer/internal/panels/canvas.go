package panels

import (
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// canvas is the level from above, with its lens and its scale bar. The painter is only storage.
type canvas struct{ painter scene.Painter }

func (c *canvas) paint(p *pass) {
	c.painter.View(p.list, &p.Viewport.Camera, p.scene)
	scene.ScaleBar(p.list, &p.Viewport.Camera, p.Lang, p.Viewport.LensRight)
}

// declareLens shows the tick magnified in a frame, where the wheel magnifies more.
func (c *canvas) declareLens(p *pass, frame draw.Rect) {
	p.ui.Cover(frame)
	if notches := p.ui.Wheeled(frame); notches != 0 {
		p.do(model.ZoomLens(notches))
	}
	if p.painting {
		p.list.Clip(p.Layout.View)
		if p.Layout.Docked() {
			p.list.Clip(p.Layout.Dock)
		}
		c.painter.Lens(p.list, frame, p.Viewport.LensPower, p.Viewport.Zoom, p.scene)
		p.list.Clip(draw.Rect{Max: p.Layout.Size})
	}
}

// findingAt returns the number of the finding that is marked at a point of the screen, or 0.
func (c *canvas) findingAt(s *model.State, at draw.Point) int {
	var list draw.List
	list.Reset(s.Layout.Size, s.Layout.Scale, theme.Ground)
	c.painter.View(&list, &s.Viewport.Camera, sceneOf(s))
	return c.painter.PinAt(at) + 1
}

func sceneOf(s *model.State) *scene.State {
	line := s.Timeline()
	picture := &scene.State{
		Lang: s.Lang, Map: s.Map, Layers: s.Layers, Ghosts: ghostFigures(s),
		Lit: s.Lit, Selected: s.Selection(), Drawn: s.UnityOutlines,
		Uncluttered: !s.ViewOnly && (s.Layers[scene.Lens] || s.Mode == model.Editing),
		Covered:     []draw.Rect{s.Layout.Hints, s.Lens(), scene.ScaleBarPlace(s.Layout.View, s.Viewport.LensRight)},
	}
	if now := s.Moment(); now.OnMap { // else its contacts name other colliders than those on show
		picture.Tick = now.Tick
	}
	if line.Match() != nil {
		showMatch(s, picture)
	} else {
		picture.Body = bodyFigure(s, line.Track())
	}
	markFindings(s, picture)
	if offer := s.Fix().Offer(); offer != nil && len(offer.Changes) > 0 {
		picture.Pins = nil // they would lie on the changes
		for i, change := range offer.Changes {
			added, removed := s.Preview(change)
			picture.Changes = append(picture.Changes, scene.Change{Added: added, Removed: removed, At: topdown.Point(change.At), Label: changeLabel(s, i, change)})
		}
	}
	if s.Mode == model.Editing {
		picture.Editing = s.Tool.Picture(s.Map, &s.Viewport.Camera, s.Selection(), line.Body())
	}
	for _, status := range s.Statuses() {
		picture.Covered = append(picture.Covered, status.Place)
	}
	return picture
}

func bodyFigure(s *model.State, track *timeline.Track) scene.Figure {
	t := s.Timeline().Cursor()
	figure := scene.Figure{At: s.BodyAt(), Facing: draw.Pt(0, 1), Radius: s.Timeline().Body().Radius.Float64()}
	if turned, ok := track.Find(t+1, -1, timeline.Free|timeline.Slide); ok {
		var tick replay.Tick
		track.Tick(turned, &tick)
		figure.Facing = topdown.Point(tick.Dir)
	}
	figure.Trail = trail(track, t, longestTrail, figure.At, func(t int) (fixmath.Vec, bool) { return track.Position(t), true })
	return figure
}

func ghostFigures(s *model.State) (figures []scene.Figure) {
	ghost, track := s.Timeline().PartingGhost(), s.Timeline().Track()
	t := s.Timeline().Cursor()
	if ghost == nil || t == 0 {
		return nil
	}
	body := track.Body(t)
	add := func(name string, position func(t int) (fixmath.Vec, bool)) {
		to, known := position(t)
		if !known {
			return
		}
		figure := scene.Figure{At: topdown.Point(to), Radius: body.Radius.Float64(), Name: name}
		if from, known := position(t - 1); known {
			figure.At = topdown.Point(from).Lerp(figure.At, s.Clock.Glide(body.DT))
		}
		figure.Trail = trail(track, t, longestTrail, figure.At, position)
		figures = append(figures, figure)
	}
	mine, theirs := s.SideNames(ghost)
	add(theirs, ghost.Position)
	if at, _ := ghost.StatedPosition(t); at != body.Position { // the first file, too, differs from our result
		add(mine, ghost.StatedPosition)
	}
	return figures
}

const longestTrail = 1200 // ticks

// trail returns a path of some ticks up to tick last, ending at head. It fades, but never quite.
func trail(track timeline.Course, last, ticks int, head draw.Point, position func(t int) (fixmath.Vec, bool)) (strides []scene.Stride) {
	const faintest = 0.16
	fading := float64(min(ticks, 120))
	for t, to := last, head; t > max(last-ticks, 0); t-- {
		previous, known := position(t - 1)
		if !known {
			break
		}
		from := topdown.Point(previous)
		if from != to && track.Marks(t, t)&timeline.Jumped == 0 {
			strides = append(strides, scene.Stride{From: from, To: to, Strength: max(1-float64(last-t)/fading, faintest)})
		}
		to = from
	}
	return strides
}

// markFindings adds the picked hero's pins and, as long as they are about this very level, the floor
// that it can reach and the names of the colliders to blame.
func markFindings(s *model.State, picture *scene.State) {
	outcome, chosen := s.Checks().Picked().Outcome, s.Checks().Chosen()
	if outcome == nil {
		return
	}
	for i, f := range outcome.Findings[:min(len(outcome.Findings), model.MostPins)] {
		color, _ := s.FindingState(i)
		picture.Pins = append(picture.Pins, scene.Pin{At: topdown.Point(f.Position), Number: strconv.Itoa(i + 1), Color: color, Chosen: chosen != nil && chosen.Number == i+1})
	}
	if chosen != nil && chosen.Trial.Stage == s.Map.Stage {
		picture.Blamed = chosen.Colliders
	}
	if outcome.Stage == s.Map.Stage {
		picture.Floor = &outcome.Floor
	}
}

package panels

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/core/trouble"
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
		Lang: s.Lang, Map: s.Map, Layers: s.Layers, HidesSpawn: !line.Snapshot().FromSpawnPoint,
		Lit: s.Lit, Selected: s.Selection(), Drawn: s.UnityOutlines,
		Uncluttered: !s.ViewOnly && (s.Layers[scene.Lens] || s.Mode == model.Editing),
		Covered:     []draw.Rect{s.Layout.Hints, s.Lens(), scene.ScaleBarPlace(s.Layout.View, s.Viewport.LensRight)},
	}
	if now := s.Moment(); now.OnMap { // else its contacts name other colliders than those on show
		picture.Tick = now.Tick
		if now.Logged != nil {
			hideUnlogged(&picture.Layers, now.Logged.Has)
		}
	}
	addUnits(s, picture)
	markFindings(s, picture)
	addRoutes(s, picture)
	markChanges(s, picture)
	if s.Mode == model.Editing {
		picture.Editing = s.Tool.Picture(s.Map, &s.Viewport.Camera, s.Selection(), line.Body())
		picture.Editing.Sketch = s.Sketch()
		picture.Covered = append(picture.Covered, readoutPlace(s))
	}
	for _, status := range s.Statuses() {
		picture.Covered = append(picture.Covered, status.Place)
	}
	return picture
}

// hideUnlogged turns off the overlays for which a game with its own solver has logged nothing.
func hideUnlogged(layers *scene.Layers, has replay.Field) {
	for layer, logged := range map[scene.Layer]bool{
		scene.Input: has&replay.NoInput == 0, scene.Normals: has&replay.NoNormal == 0, scene.Adjusts: has&replay.NoBorderAdjust == 0,
		scene.Predicted: has&replay.FieldAdjust != 0, scene.Sum: has&replay.FieldAdjust != 0,
		scene.Direction: has&replay.FieldDir != 0, scene.Cone: has&replay.FieldCone != 0,
	} {
		layers[layer] = layers[layer] && logged
	}
}

// trail returns a unit's path over some ticks up to tick last, ending at head. It fades, but never quite.
func trail(course timeline.Course, last, ticks int, head draw.Point) (strides []scene.Stride) {
	const faintest = 0.16
	fading := float64(min(ticks, 120))
	for stride := range course.Trail(last-ticks+1, last) {
		to := topdown.Point(stride.To)
		if stride.Tick == last {
			to = head
		}
		strides = append(strides, scene.Stride{From: topdown.Point(stride.From), To: to, Strength: max(1-float64(last-stride.Tick)/fading, faintest)})
	}
	return strides
}

// markFindings adds a pin for each group of findings and, as long as they are about this very level, the floor
// that the picked hero can reach and the names of the colliders to blame.
func markFindings(s *model.State, picture *scene.State) {
	outcome, chosen := s.Checks().Picked().Outcome, s.Checks().Chosen()
	if !s.ShowsFindings() {
		return
	}
	chosenGroup, member := s.ChosenPlace()
	for i, group := range s.Groups[:min(len(s.Groups), model.MostPins)] {
		f := s.Worst(group)
		color, _ := s.FindingState(f)
		if i == chosenGroup {
			f = group[member]
		}
		picture.Pins = append(picture.Pins, scene.Pin{At: topdown.Point(f.Position), Number: strconv.Itoa(i + 1), Color: color, Chosen: i == chosenGroup})
	}
	if chosen != nil && chosen.Trial.Stage == s.Map.Stage {
		picture.Blamed = chosen.Colliders
	}
	if outcome != nil && outcome.Stage == s.Map.Stage {
		picture.Floor, picture.FloorRadius = &outcome.Floor, outcome.Player.Radius
	}
}

// teams gives each team its look.
type teams struct {
	names  []string
	colors []draw.Color
}

func teamsOf(now *timeline.Snapshot) teams { return teams{now.Teams, theme.Teams(now.Teams)} }

func (t teams) look(team string) scene.Team {
	if at := slices.Index(t.names, team); at >= 0 {
		return scene.Team{Color: t.colors[at], Emblem: at}
	}
	return scene.Team{Color: theme.Muted, Emblem: 3}
}

// addUnits adds the units of the tick on show to a picture, with their ghosts, tests and skills.
func addUnits(s *model.State, picture *scene.State) {
	const (
		longestTrail           = 1200    // ticks, of the selected unit
		otherTrail, trailsUpTo = 10, 200 // ticks and units
	)
	line := s.Timeline()
	recording, now, t := line.Recording(), line.Snapshot(), line.Cursor()
	teams, ownTrail := teamsOf(now), max(longestTrail/max(len(now.Units), 1), 60) // in a crowd a long one would hide the rest
	picture.Tests, picture.Skills = testFigures(s), skillFigures(s, teams)
	if recording.Stage() == s.Map.Stage {
		picture.Off = now.Off
		for _, change := range now.Switches {
			if change.Active {
				picture.Blamed = append(picture.Blamed, change.Collider)
			}
		}
	}
	ghosted := map[string]bool{}
	for i := range now.Ghosts {
		ghost := &now.Ghosts[i]
		figure := scene.Figure{At: s.UnitAt(&ghost.Unit), Radius: ghost.Body.Radius.Float64()}
		if ghost.Name == now.Name {
			_, figure.Name = s.SideNames(ghost.Kind)
			figure.Trail = trail(ghost.Course, ghost.Tick, ownTrail, figure.At)
		}
		picture.Ghosts, ghosted[ghost.Name] = append(picture.Ghosts, figure), true
	}
	picture.Body = scene.Unit{Figure: scene.Figure{At: s.BodyAt(), Radius: now.Body.Radius.Float64()}, Absent: true}
	for i := range now.Units {
		u := &now.Units[i]
		unit := scene.Unit{
			Figure: scene.Figure{At: s.UnitAt(u), Facing: topdown.Point(u.Facing), Radius: u.Body.Radius.Float64(), Name: u.Name},
			Team:   teams.look(u.Team), Collider: topdown.Point(u.Body.Position),
			Gone: u.Gone, Differs: len(u.Differences) > 0 && !ghosted[u.Name],
		}
		unit.Apart = unit.Collider != topdown.Point(u.Shown)
		if u != now.Selected {
			if len(now.Units) <= trailsUpTo {
				unit.Trail = trail(recording.Course(u.Name), t, otherTrail, unit.At)
			}
			picture.Others = append(picture.Others, unit)
			continue
		}
		unit.Radius, unit.Trail = line.Body().Radius.Float64(), trail(line.Course(), t, ownTrail, unit.At)
		if u.Team == "" {
			unit.Team, unit.Facing = scene.Team{}, cmp.Or(unit.Facing, draw.Pt(0, 1))
		}
		picture.Body = unit
	}
}

func testFigures(s *model.State) (figures []scene.Test) {
	now := s.Timeline().Snapshot()
	notable, misses := ownTests(now)
	notable = append(notable, misses[:min(len(misses), 1)]...)
	for i := range now.Tests {
		test := &now.Tests[i]
		body := test.Unit.Body
		figure := scene.Test{Shape: topdown.ShapeOf(&test.Shape), Target: topdown.Point(body.Position), Radius: body.Radius.Float64(), Hit: test.Hit}
		if slices.Contains(notable, test) {
			figure.Nearest, figure.Verdict = figure.Shape.Nearest(figure.Target), testVerdict(s, explain.MeasureHit(&test.Shape, body))
			figure.Selected = test.Wrong || scene.Close(figure.Nearest, figure.Target, figure.Radius) // a far miss is no line across the map
			figure.Label = titled(s, test.Name, figure.Verdict)
		}
		figures = append(figures, figure)
	}
	return figures
}

// skillFigures returns the trails of the latest skills. They fade, and one that gave trouble stays for longer.
func skillFigures(s *model.State, teams teams) (figures []scene.Skill) {
	const fading, lasting = 15, 30 // ticks
	line := s.Timeline()
	now, t := line.Snapshot(), line.Cursor()
	units := make(map[string]*timeline.Unit, len(now.Units))
	for i := range now.Units {
		units[now.Units[i].Name] = &now.Units[i]
	}
	type unitSkill struct{ unit, why string }
	troubled, later := map[unitSkill]int{}, map[unitSkill]int{} // the ticks
	for _, found := range slices.Backward(line.Recording().Troubles(t-lasting+1, t)) {
		if u := units[found.Unit]; u != nil && found.Cause == trouble.BySkill && !found.Wrong && !found.Kind.IsNote() {
			to := topdown.Point(found.To)
			figures = append(figures, scene.Skill{
				From: topdown.Point(found.From), To: to, Asked: to, Radius: u.Body.Radius.Float64(),
				Strength: 1 - 0.7*float64(t-found.At)/lasting, Last: true, Trouble: true, Label: troubleTitle(s, &found),
			})
			troubled[unitSkill{found.Unit, found.Why}] = found.At
		}
	}
	for _, step := range slices.Backward(line.Recording().Skills(t-fading+1, t)) {
		u, skill := units[step.Unit], unitSkill{step.Unit, step.Why}
		figure := scene.Skill{From: topdown.Point(step.From), To: topdown.Point(step.To), Asked: topdown.Point(step.Asked), Strength: 1 - float64(t-step.Tick)/fading}
		next := later[skill]
		if later[skill] = step.Tick; u == nil || figure.From == figure.Asked && figure.From == figure.To || troubled[skill] == step.Tick {
			continue
		}
		figure.Radius, figure.Color, figure.Last = u.Body.Radius.Float64(), teams.look(u.Team).Color, next == 0 || next > step.Tick+1
		if figure.Last && u == now.Selected {
			figure.Label, figure.Selected = theme.Small.Fit(skillName(s, step.Why), 160), step.Tick == t
		}
		figures = append(figures, figure)
	}
	slices.Reverse(figures)
	return figures
}

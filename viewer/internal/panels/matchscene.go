package panels

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// teams gives each team of a match its look.
type teams struct {
	names  []string
	colors []draw.Color
}

func teamsOf(now *timeline.Scene) teams { return teams{now.Teams, theme.Teams(now.Teams)} }

func (t teams) look(team string) scene.Team {
	if at := slices.Index(t.names, team); at >= 0 {
		return scene.Team{Color: t.colors[at], Emblem: at}
	}
	return scene.Team{Color: theme.Muted, Emblem: 3}
}

// showMatch adds the units of the tick on show to a picture, with their ghosts, tests and skills.
func showMatch(s *model.State, picture *scene.State) {
	const trailTicks, trailsUpTo = 10, 200 // of the units that are not selected
	line := s.Timeline()
	match, now, t := line.Match(), line.Scene(), line.Cursor()
	teams := teamsOf(now)
	picture.Match = &scene.Match{Tests: testFigures(s), Leaps: leapFigures(s, teams)}
	if match.Stage() == s.Map.Stage {
		picture.Match.Off = now.Off
		for _, change := range now.Switches {
			if change.Active {
				picture.Blamed = append(picture.Blamed, change.Collider)
			}
		}
	}
	picture.Body = scene.Figure{At: s.BodyAt(), Radius: now.Body.Radius.Float64()}
	if now.Selected != nil {
		course := match.Course(now.Name)
		picture.Body.Trail = trail(course, t, ownTrail(line), picture.Body.At, course.Position)
	}
	ghosted := map[string]bool{}
	for i := range now.Ghosts {
		ghost := &now.Ghosts[i]
		figure := scene.Figure{At: s.UnitAt(ghost), Radius: ghost.Body.Radius.Float64()}
		if ghost.Name == now.Name {
			figure.Name = ghostName(s)
		}
		picture.Ghosts, ghosted[ghost.Name] = append(picture.Ghosts, figure), true
	}
	for i := range now.Units {
		u := &now.Units[i]
		unit := scene.Unit{
			Figure: scene.Figure{At: s.UnitAt(u), Facing: topdown.Point(u.Facing), Radius: u.Body.Radius.Float64(), Name: u.Name},
			Team:   teams.look(u.Team), Collider: topdown.Point(u.Body.Position),
			Selected: u == now.Selected, Gone: u.Gone, Differs: u.Differs && !ghosted[u.Name],
		}
		unit.Apart = unit.Collider != topdown.Point(u.Shown)
		if course := match.Course(u.Name); !unit.Selected && len(now.Units) <= trailsUpTo {
			unit.Trail = trail(course, t, trailTicks, unit.At, course.Position)
		}
		picture.Match.Units = append(picture.Match.Units, unit)
	}
}

// ownTrail returns how many ticks the selected unit's trail has. In a crowd a long one would hide the rest.
func ownTrail(line *timeline.View) int {
	if line.HasLog() {
		return 60
	}
	return longestTrail
}

// ghostName returns what to call the log that the ghosts of a match come from.
func ghostName(s *model.State) string {
	if s.Timeline().ShowsLog() && s.SecondLog() != nil {
		return s.LogName(s.SecondLog())
	}
	return s.Say("recorded")
}

// ownTests returns the tests of the selected unit: those that hit or are wrong, and the other misses,
// the nearest first. A game tests every bullet against every enemy, so most misses are far and dull.
func ownTests(now *timeline.Scene) (notable, misses []*timeline.Test) {
	for i := range now.Tests {
		switch test := &now.Tests[i]; {
		case test.Unit.Name != now.Name:
		case test.Hit || test.Wrong:
			notable = append(notable, test)
		default:
			misses = append(misses, test)
		}
	}
	gap := func(t *timeline.Test) fixmath.Num { return explain.MeasureHit(&t.Shape, t.Unit.Body).Gap() }
	slices.SortStableFunc(misses, func(a, b *timeline.Test) int { return cmp.Compare(gap(a), gap(b)) })
	return notable, misses
}

func testFigures(s *model.State) (figures []scene.Test) {
	now := s.Timeline().Scene()
	notable, misses := ownTests(now)
	notable = append(notable, misses[:min(len(misses), 1)]...)
	for i := range now.Tests {
		test := &now.Tests[i]
		body := test.Unit.Body
		figure := scene.Test{Shape: topdown.ShapeOf(&test.Shape), Target: topdown.Point(body.Position), Radius: body.Radius.Float64(), Hit: test.Hit}
		if slices.Contains(notable, test) {
			figure.Selected = true
			measured := explain.MeasureHit(&test.Shape, body)
			figure.Nearest, figure.Verdict = figure.Shape.Nearest(figure.Target), testVerdict(s, measured)
			figure.Label = titled(s, test.Name, figure.Verdict)
		}
		figures = append(figures, figure)
	}
	return figures
}

func testVerdict(s *model.State, measured explain.HitTest) string {
	if measured.Hit {
		return s.Say("hit")
	}
	return s.Say("missed by {1}", measured.Gap())
}

// leapFigures returns the trails of the latest skills. They fade, and a mishap stays for longer.
func leapFigures(s *model.State, teams teams) (figures []scene.Leap) {
	const fading, lasting = 15, 30 // ticks
	line := s.Timeline()
	now, t, seen := line.Scene(), line.Cursor(), map[[2]string]int{}
	units := make(map[string]*timeline.Unit, len(now.Units))
	for i := range now.Units {
		units[now.Units[i].Name] = &now.Units[i]
	}
	for _, leap := range slices.Backward(line.Match().Leaps(t-lasting+1, t)) {
		u, age, skill := units[leap.Unit], float64(t-leap.Tick), [2]string{leap.Unit, leap.Why}
		figure := scene.Leap{From: topdown.Point(leap.From), To: topdown.Point(leap.To), Strength: 1 - age/fading, Mishap: leap.Fate != timeline.Made}
		if u == nil || !figure.Mishap && (age >= fading || figure.From == figure.To) {
			continue
		}
		later, goesOn := seen[skill]
		figure.Radius, figure.Color, figure.Last = u.Body.Radius.Float64(), teams.look(u.Team).Color, !goesOn || later > leap.Tick+1
		seen[skill] = leap.Tick
		if figure.Mishap {
			figure.Strength = 1 - 0.7*age/lasting
		}
		if figure.Last && (figure.Mishap || u == now.Selected) {
			figure.Label = leapTitle(s, leap)
		}
		figures = append(figures, figure)
	}
	slices.Reverse(figures)
	return figures
}

// titled returns the name of a test or a skill with its verdict. A long name is cut, and not the verdict.
func titled(s *model.State, name, verdict string) string {
	return s.Say("{1}: {2}", theme.Small.Fit(name, 96), verdict)
}

func leapTitle(s *model.State, leap timeline.Leap) string {
	skill := cmp.Or(leap.Why, s.Say("skill"))
	switch leap.Fate {
	case timeline.Lost:
		return titled(s, skill, s.Say("lost"))
	case timeline.InWall:
		return titled(s, skill, s.Say("ends in a wall"))
	}
	return skill
}

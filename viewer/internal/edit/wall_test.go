package edit_test

import (
	"context"
	"flag"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/viewer/internal/edit"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

var (
	large    = flag.Bool("large", false, "run the costly tests")
	drawings = flag.Int("drawings", 24, "how many random levels the costly test draws")
)

// drawing is a level that is drawn by clicks.
type drawing struct {
	edit.Tool
	t      *testing.T
	doc    *document.Document
	heroes []edit.Hero
}

func newDrawing(t *testing.T, heroes ...edit.Hero) *drawing {
	return &drawing{edit.NewTool(), t, document.New(levels.New(), "", nil), heroes}
}

// click clicks at a point, unless the tool shows a flaw there, and returns that.
func (d *drawing) click(p draw.Point) edit.Flaw {
	cam := &topdown.Camera{View: draw.XYWH(0, 0, 1000, 1000), Zoom: 30}
	sketch := d.Sketch(topdown.NewMap(timeline.NewStage(d.doc.Level())), cam, cam.ToScreen(p), false, d.heroes)
	if sketch.Wall.Flaw == edit.Sound && d.Place(sketch) {
		if err := d.doc.Apply(d.Twinned(d.doc.Level(), sketch.Wall.Edit)); err != nil {
			d.t.Fatal(err)
		}
	}
	return sketch.Wall.Flaw
}

// wall draws a wall through x, z, x, z and so on, and returns its worst flaw.
func (d *drawing) wall(mode edit.Mode, xz ...float64) (flaw edit.Flaw) {
	d.Mode = mode
	for p := range slices.Chunk(xz, 2) {
		flaw = max(flaw, d.click(draw.Pt(p[0], p[1])))
	}
	d.EndWall()
	return flaw
}

func (d *drawing) posts() (count int) {
	for _, c := range d.doc.Level().Colliders {
		if c.Shape == physics.Cylinder {
			count++
		}
	}
	return count
}

var usual = edit.Hero{Radius: 0.5, Step: 0.33}

func TestEachJointGetsOnePost(t *testing.T) {
	for name, c := range map[string]struct {
		symmetry document.Reflection
		walls    [][]float64
		posts    int
	}{
		"free ends":          {0, [][]float64{{0, 0, 8, 1}}, 0},
		"a closed loop":      {0, [][]float64{{0, 0, 9, 0, 9, 7, 0.2, 7, 0.1, 0.2}}, 4},
		"a branch":           {0, [][]float64{{0, 0, 12, 3}, {4, 9, 6, 1.7}}, 1},
		"a crossing":         {0, [][]float64{{0, 0, 12, 3}, {4, 9, 7, -6}}, 1},
		"a third arm":        {0, [][]float64{{0, 0, 8, 0, 16, 1}, {8, 9, 8.2, 0.2}}, 1},
		"on the mirror":      {document.InX, [][]float64{{-9.3, 1, 0, 5.1}}, 1},
		"across the mirror":  {document.InX, [][]float64{{-9.3, -4, 7, 7.7}}, 1},
		"half of a symmetry": {document.InX | document.InZ, [][]float64{{-9, -7, -9, 7, 9, 7}}, 4},
	} {
		d := newDrawing(t, usual)
		d.Symmetric, d.Mirror.How = c.symmetry != 0, c.symmetry
		for _, wall := range c.walls {
			if flaw := d.wall(edit.DrawingWalls, wall...); flaw != edit.Sound {
				t.Errorf("%s has flaw %d", name, flaw)
			}
		}
		if d.posts() != c.posts {
			t.Errorf("%s has %d posts, want %d", name, d.posts(), c.posts)
		}
	}
}

func TestTheToolNamesWhatWouldNotBeSound(t *testing.T) {
	for want, wall := range map[edit.Flaw][]float64{
		edit.TooSharp: {0, 0, 9, 5},
		edit.TooShort: {5, 0, 5, 1.2},
		edit.TooNear:  {5, 9, 5, 1.5},
	} {
		d := newDrawing(t, usual)
		d.wall(edit.DrawingWalls, 0, 0, 12, 0)
		if got := d.wall(edit.DrawingWalls, wall...); got != want {
			t.Errorf("%v has flaw %d, want %d", wall, got, want)
		}
	}
}

func TestDrawnWallsAreSafeAndHaveNoSnag(t *testing.T) { drawAndCheck(t, 0) }

func TestLargeDrawnWallsAreSafeAndHaveNoSnag(t *testing.T) {
	if !*large {
		t.Skip("it needs -large")
	}
	seeds := []uint64{86, 150, 210, 254} // these snag inside their arcs if the posts are a little smaller
	for seed := range uint64(*drawings) {
		seeds = append(seeds, seed+1)
	}
	for _, seed := range seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) { t.Parallel(); drawAndCheck(t, seed) })
	}
}

// drawAndCheck draws a room, and in it walls and arcs by random clicks wherever the tool shows no flaw. The heroes
// step up to 0.85 of their radius, which is nearly all that a flat wall holds.
func drawAndCheck(t *testing.T, seed uint64) {
	r := rand.New(rand.NewPCG(seed, 26))
	between := func(low, high float64) float64 { return low + r.Float64()*(high-low) }
	d, size := newDrawing(t), min(7+2*float64(seed), 12)
	var bodies []physics.Body
	for range 1 + seed%2 {
		body := levels.New().Player
		body.Radius = topdown.Num(between(0.4, 0.9))
		body.Speed = topdown.Num(min(between(0.5, 0.85)*body.Radius.Float64()/body.DT.Float64(), 8))
		bodies, d.heroes = append(bodies, body), append(d.heroes, edit.Hero{Radius: body.Radius.Float64(), Step: body.Speed.Mul(body.DT).Float64()})
	}
	d.Thickness = []float64{1, 0.5, 1.5, 0.3}[seed/2%4]
	if flaw := d.wall(edit.DrawingWalls, -size, -size, size, -size, size, size, -size, size, -size, -size); flaw != edit.Sound {
		t.Fatalf("the room has flaw %d", flaw)
	}
	d.Symmetric, d.Mirror.How = seed%3 == 2, document.Reflection(1+r.IntN(3))
	arcs := 0
	for try := 0; try < 400 && len(d.doc.Level().Colliders) < 8+2*int(size); try++ {
		p, xz := draw.Pt(between(-size, size), between(-size, size)), []float64{}
		for range 3 + r.IntN(3) {
			xz, p = append(xz, p.X, p.Y), draw.Around(draw.Point{}, size).Nearest(p.Add(draw.Polar(between(2, 9), between(0, 2*math.Pi))))
		}
		if posts := d.posts(); (arcs > 0 || try > 200) && try%3 > 0 {
			d.wall(edit.DrawingWalls, xz...)
		} else if d.wall(edit.DrawingArcs, xz[:6]...); d.posts() > posts {
			arcs++
		}
	}
	level := *d.doc.Level()
	if d.posts() < 6 {
		t.Fatalf("only %d posts and %d arcs were drawn", d.posts(), arcs)
	}
	m, spawn := topdown.NewMap(timeline.NewStage(&level)), draw.Point{}
	for m.Pick(spawn, 1.5) >= 0 {
		spawn = draw.Pt(between(-size, size), between(-size, size))
	}
	for _, level.Player = range bodies {
		level.Player.Position = topdown.Vec(spawn)
		result := check.Run(context.Background(), &level, check.Options{})
		flawed := slices.ContainsFunc(result.Findings, func(f check.Finding) bool { return f.Kind.IsError() || f.Kind == check.Snag })
		if result.Verdict != check.Safe || flawed {
			t.Errorf("%+v is %s, in doubt of %v", level.Player, result.Verdict, result.Doubts)
			for _, f := range result.Findings {
				t.Log(f.Kind, f.Cause, f.Position, f.Colliders, f.Input)
			}
			t.Log(document.Copy(&level, m.Near(nil, m.Bounds)))
		}
	}
}

// A steeper input may stop at a post.
func TestAHeroSlidesPastAPostWhenHeadingThirtyDegreesIntoTheWall(t *testing.T) {
	const degree = math.Pi / 180
	for _, speed := range []float64{3, 5, 6.5} {
		for bend := 0.0; bend <= 70; bend += 10 {
			body := levels.New().Player
			body.Speed = topdown.Num(speed)
			d, end := newDrawing(t, edit.Hero{Radius: 0.5, Step: body.Speed.Mul(body.DT).Float64()}), draw.Polar(8, -bend*degree)
			d.wall(edit.DrawingWalls, -8, 0, 0, 0, end.X, end.Y)
			world := timeline.NewStage(d.doc.Level()).World
			for start := -3.0; start > -3.5; start -= 0.05 {
				body.Position = topdown.Vec(draw.Pt(start, 1))
				for range 40 {
					body = world.Step(body, topdown.Vec(draw.Polar(1, -30*degree)), new(physics.Report))
				}
				if d.posts() != 1 || body.Position.X < topdown.Num(0.5) {
					t.Errorf("at speed %v and a bend of %v°, it got from %v to %v", speed, bend, start, body.Position)
				}
			}
		}
	}
}

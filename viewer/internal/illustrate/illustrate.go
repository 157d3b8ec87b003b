// Package illustrate draws the pictures of the HTML report. It paints them with package scene, as the
// window and shot do, and writes the display lists as SVG.
package illustrate

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/core/routes"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/topdown"
)

// The map's measures, in pixels. The margin is room for the numbers and the scale bar.
const mapWidth, minMapHeight, mapMargin = 720, 280, 44

// maxDoubts keeps a map readable.
const maxDoubts = 200

const (
	// animationTicks is the length of every animation. The report's style sheet counts on it.
	animationTicks = 8
	// maxNear bounds the colliders in an animation, besides those to blame.
	maxNear = 100
)

// An animation shows the level above a caption.
var animationView, captionBar = draw.XYWH(0, 0, 400, 280), draw.XYWH(0, 280, 400, 32)

// illustrator draws one level for its player.
type illustrator struct {
	lang    text.Lang
	level   *topdown.Map
	painter scene.Painter
}

// New is a [report.NewIllustrator].
func New(lang text.Lang, level *levels.Level, world *physics.World) report.Illustrator {
	return &illustrator{lang: lang, level: topdown.NewMap(&timeline.Stage{Level: level, World: world})}
}

// paint returns the display list of a scene. Labels stay off the scale bar's place and the body's centre.
func (d *illustrator) paint(size draw.Point, camera *topdown.Camera, s *scene.State) *draw.List {
	list := new(draw.List)
	list.Reset(size, 2, theme.Ground)
	s.Lang, s.Covered = d.lang, []draw.Rect{scene.ScaleBarPlace(camera.View, false), draw.Around(camera.ToScreen(s.Body.At), 6)}
	d.painter.View(list, camera, s)
	return list
}

func kindColor(kind check.Kind) draw.Color {
	if kind.IsError() {
		return theme.Bad
	}
	return theme.Warning
}

// Map draws the whole level, with its places, and the floor, the findings and the doubts of a check.
func (d *illustrator) Map(places []routes.Place, result *check.Result, ids []string) report.Picture {
	player, area := d.level.Level.Player, d.level.Bounds
	s := &scene.State{Map: d.level, Lit: -1, Floor: &result.Floor, FloorRadius: player.Radius}
	s.Body.Figure = scene.Figure{At: topdown.Point(player.Position), Radius: player.Radius.Float64()}
	for i, f := range result.Findings {
		s.Pins = append(s.Pins, scene.Pin{At: topdown.Point(f.Position), Number: strconv.Itoa(i + 1), Color: kindColor(f.Kind)})
		area = area.Union(draw.Around(topdown.Point(f.Position), 0))
	}
	for _, place := range places { // with no number, which is for findings
		s.Places = append(s.Places, scene.Place{At: topdown.Point(place.At), Name: text.Escape(place.Name), Color: theme.Text})
		area = area.Union(draw.Around(topdown.Point(place.At), 0))
	}
	doubts := result.Places()
	for _, doubt := range doubts[:min(len(doubts), maxDoubts)] {
		s.Pins = append(s.Pins, scene.Pin{At: topdown.Point(doubt), Number: "?", Color: theme.Muted})
	}
	height := int((mapWidth-2*mapMargin)*area.H()/area.W()) + 2*mapMargin
	view := draw.XYWH(0, 0, mapWidth, float64(min(max(height, minMapHeight), mapWidth)))
	camera := &topdown.Camera{View: view, Center: area.Center(), Zoom: topdown.FitZoom(area, view.Inset(mapMargin))}
	list := d.paint(view.Max, camera, s)
	scene.ScaleBar(list, camera, d.lang, false)

	var picture svg
	picture.begin(list)
	picture.whole(list)
	numbered := 0
	for i, id := range ids {
		if place := d.painter.NumberPlace(i); place != (draw.Rect{}) {
			picture.link(place, id)
			numbered++
		}
	}
	if numbered < len(ids) {
		return picture.end(d.lang.Say("There is room to number {1} of the {2} findings. The others are dots.", numbered, len(ids)))
	}
	return picture.end("")
}

// tick is a step of a finding's script.
type tick struct {
	number int64
	scene.Tick
}

// Animation draws the last ticks of a finding, close up. What all its frames share is written once.
func (d *illustrator) Animation(f check.Finding) report.Picture {
	ticks, err := d.lastTicks(f.Input)
	if err != nil {
		return report.Picture{Note: d.lang.Error(err)}
	}
	radius := d.level.Level.Player.Radius.Float64()
	area := draw.Around(topdown.Point(ticks[len(ticks)-1].Position), 3*radius)
	for _, t := range ticks {
		area = area.Union(draw.Around(topdown.Point(t.Start), radius)).Union(draw.Around(topdown.Point(t.Predicted), radius))
	}
	camera := &topdown.Camera{View: animationView, Center: area.Center(), Zoom: topdown.FitZoom(area, animationView.Inset(20))}

	s := &scene.State{Lit: -1, Uncluttered: true, Body: scene.Unit{Figure: scene.Figure{Radius: radius}}}
	s.Layers = scene.Layers{scene.Input: true, scene.Adjusts: true, scene.Trail: true}
	var note string
	s.Map, note = d.nearby(f, camera.Visible())
	for i := range f.Colliders {
		s.Selected, s.Lit = append(s.Selected, i), 0
	}
	for _, t := range ticks {
		s.Body.Trail = append(s.Body.Trail, scene.Stride{From: topdown.Point(t.Start), To: topdown.Point(t.Position), Strength: 0.5})
	}
	frames, captions := make([]*draw.List, len(ticks)), make([]*draw.List, len(ticks))
	for i, t := range ticks {
		s.Tick, s.Body.At = &t.Tick, topdown.Point(t.Position)
		s.Layers[scene.Predicted] = len(t.Contacts) > 0 // or it is where the body is
		caption, color := explain.Outcome(d.lang, t.Outcome), theme.Text
		if i == len(ticks)-1 {
			caption, color = explain.Kind(d.lang, f.Kind), kindColor(f.Kind)
		}
		frames[i], captions[i] = d.paint(captionBar.Max, camera, s), new(draw.List)
		scene.ScaleBar(captions[i], camera, d.lang, false)
		captions[i].Rect(draw.Rect{Min: captionBar.Min, Max: captionBar.Max.Add(draw.Pt(2, 2))}, 0, theme.Control) // past the edge, which a browser rounds
		captions[i].TextCenter(captionBar, d.lang.Say("Tick {1} · {2}", strconv.FormatInt(t.number, 10), caption), theme.Strong, color)
	}
	var picture svg
	picture.begin(frames[0])
	picture.frames(frames)
	picture.frames(captions)
	return picture.end(note)
}

// lastTicks walks a script, and returns its last animationTicks ticks. A shorter walk begins with a
// wait at the spawn point, and an empty one is a single tick there.
func (d *illustrator) lastTicks(script replay.Script) ([]tick, error) {
	body := d.level.Level.Player
	wait := tick{0, scene.Tick{Before: body, Report: physics.Report{Start: body.Position, Predicted: body.Position, Position: body.Position}}}
	ticks := slices.Repeat([]tick{wait}, animationTicks)
	player := replay.NewPlayer(d.level.World, body)
	err := player.Play(script, func(played *replay.Tick) error {
		t := tick{played.Number, scene.Tick{Before: body, Report: played.Report}}
		t.Contacts, t.Via = slices.Clone(t.Contacts), slices.Clone(t.Via)
		ticks = append(ticks[1:], t)
		return nil
	})
	if player.Ticks() == 0 {
		ticks = ticks[:1]
	}
	return ticks, err
}

// nearby returns a map of the colliders to blame for a finding, and after them the nearest others in
// view. The note says if some are left out.
func (d *illustrator) nearby(f check.Finding, view draw.Rect) (_ *topdown.Map, note string) {
	all := d.level.Level.Colliders
	others := slices.DeleteFunc(d.level.Near(nil, view), func(i int) bool { return slices.Contains(f.Colliders, i) })
	if len(others) > maxNear {
		distances := make(map[int]fixmath.Num, len(others))
		for _, i := range others {
			distances[i] = geom.Distance(&all[i].Collider, f.Position)
		}
		slices.SortStableFunc(others, func(a, b int) int { return cmp.Compare(distances[a], distances[b]) })
		others, note = others[:maxNear], d.lang.Say("Of the other colliders, only the nearest {1} are drawn.", maxNear)
	}
	part := &levels.Level{Player: d.level.Level.Player}
	for _, i := range slices.Concat(f.Colliders, others) {
		part.Colliders = append(part.Colliders, all[i])
	}
	return topdown.NewMap(timeline.NewStage(part)), note
}

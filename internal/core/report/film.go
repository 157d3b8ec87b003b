package report

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/core/check"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

const (
	// filmTicks is the length of every animation. The keyframes in page.css count on it.
	filmTicks = 8
	// mostNear bounds the colliders in an animation, and mostPushes the arrows of a tick.
	mostNear, mostPushes = 100, 4
)

var filmSize = point{400, 280}

// film is the last ticks of a finding, close up. The style sheet shows its frames in turn, or else the last.
type film struct {
	Colliders string   // the path of all that are not to blame
	Blamed    []string // the paths of those that are, the chief one last
	Trail     string
	Bar       scaleBar
	Frames    []frame
}

// frame is one tick.
type frame struct {
	Slot      int
	Last      bool
	Label     string
	At, From  point // From is measured from At
	Radius    px
	Input     string // an arrow, measured from At
	Predicted *point // if the body touched anything there
	Pushes    []string
}

// moment is a tick, and the body's radius on it.
type moment struct {
	replay.Tick
	radius fixmath.Num
}

// film draws a finding, and says what the drawing lacks.
func (r heroCheck) film(f check.Finding) (_ *film, note string) {
	moments, err := r.lastMoments(f.Input)
	if err != nil {
		return nil, r.lang.Error(err)
	}
	last := moments[len(moments)-1]
	seen := around(last.Position, 3*last.radius)
	for _, m := range moments {
		seen = seen.with(around(m.Start, m.radius)).with(around(m.Predicted, m.radius))
	}
	v := fit(seen, filmSize, 20)
	result := &film{Bar: v.scaleBar(r.lang, 70), Trail: "M" + v.at(moments[0].Start).String()}
	for i, m := range moments {
		result.Trail += " " + v.at(m.Position).String()
		result.Frames = append(result.Frames, r.frame(v, m, i))
	}
	ending := &result.Frames[len(moments)-1]
	ending.Last, ending.Label = true, r.lang.Say("Tick {1} · {2}", strconv.FormatInt(last.Number, 10), explain.Kind(r.lang, f.Kind))

	near := r.near(v, f)
	if len(near) > mostNear {
		near, note = near[:mostNear], r.lang.Say("Of the other colliders, only the nearest {1} are drawn.", mostNear)
	}
	var others strings.Builder
	for _, i := range near {
		others.WriteString(v.outline(&r.level.Colliders[i].Collider))
	}
	result.Colliders = others.String()
	for _, i := range slices.Backward(f.Colliders) {
		result.Blamed = append(result.Blamed, v.outline(&r.level.Colliders[i].Collider))
	}
	return result, note
}

// lastMoments walks a script, and returns its last filmTicks ticks. A shorter walk begins with a wait
// at the spawn point, and an empty one is a single moment there.
func (r heroCheck) lastMoments(script replay.Script) ([]moment, error) {
	start := r.level.Player.Position
	waiting := moment{replay.Tick{Report: physics.Report{Start: start, Predicted: start, Position: start}}, r.Radius}
	moments := slices.Repeat([]moment{waiting}, filmTicks)
	player := replay.NewPlayer(r.world, r.level.Player)
	err := player.Play(script, func(tick *replay.Tick) error {
		m := moment{*tick, player.Body().Radius}
		m.Contacts = slices.Clone(m.Contacts[:min(len(m.Contacts), mostPushes)])
		moments = append(moments[1:], m)
		return nil
	})
	if player.Ticks() == 0 {
		moments = moments[:1]
	}
	return moments, err
}

func (r heroCheck) frame(v view, m moment, slot int) frame {
	f := frame{
		Slot: slot, At: v.at(m.Position), Radius: max(v.length(m.radius), 2),
		Label: r.lang.Say("Tick {1} · {2}", strconv.FormatInt(m.Number, 10), explain.Outcome(r.lang, m.Outcome)),
	}
	f.From = v.at(m.Start).minus(f.At)
	if way := direction(m.Input); way != (point{}) {
		f.Input = arrow(point{}.along(way, f.Radius+3), point{}.along(way, f.Radius+22))
	}
	for _, contact := range m.Contacts {
		f.Predicted = new(v.at(m.Predicted))
		if to := v.at(m.Predicted.Add(contact.BorderAdjust)); to.minus(*f.Predicted).length() >= 1 {
			f.Pushes = append(f.Pushes, arrow(*f.Predicted, to))
		}
	}
	return f
}

// arrow returns the path of an arrow that is not of length 0.
func arrow(from, to point) string {
	way := to.minus(from)
	head := min(6, way.length()/2) / way.length()
	base, side := to.along(way, -head), point{-way.Y, way.X}
	return fmt.Sprintf("M%v %vM%v %v %v", from, to, base.along(side, 0.7*head), to, base.along(side, -0.7*head))
}

// near lists the colliders in view that are not to blame, those nearest to the finding first.
func (r heroCheck) near(v view, f check.Finding) []int {
	near := r.world.Near(nil, v.shown().low, v.shown().high)
	near = slices.DeleteFunc(near, func(i int) bool { return slices.Contains(f.Colliders, i) })
	distances := make(map[int]fixmath.Num, len(near))
	for _, i := range near {
		distances[i] = geom.Distance(&r.level.Colliders[i].Collider, f.Position)
	}
	slices.SortFunc(near, func(a, b int) int { return cmp.Or(cmp.Compare(distances[a], distances[b]), a-b) })
	return near
}

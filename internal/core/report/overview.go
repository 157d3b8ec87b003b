package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/check"
)

const (
	// pinRadius is a pin's size in the narrowest window. In wider ones it is drawn smaller.
	pinRadius = 20
	// mostPins and mostDoubts keep a map readable.
	mostPins, mostDoubts = 60, 200
)

// overview is the map of a level for one hero.
type overview struct {
	*drawing
	Floor  string
	Spawn  point
	Doubts []point
	Dots   []pin // the worst last, so that it is on top
	Pins   []pin
	Notes  []string
}

// pin is a finding's number, beside its place.
type pin struct {
	Place, At  point
	ID, Number string
	Tone       tone
}

func (r heroCheck) overview(d *drawing, cards []findingCard) overview {
	o := overview{drawing: d, Floor: floorPath(d.view, r.Result.Floor), Spawn: d.at(r.level.Player.Position)}
	for _, doubt := range r.Result.Doubts[:min(len(r.Result.Doubts), mostDoubts)] {
		o.Doubts = append(o.Doubts, d.at(doubt))
	}
	for i, f := range r.Result.Findings {
		o.Dots = append(o.Dots, pin{Place: d.at(f.Position), ID: cards[i].ID, Number: cards[i].Number, Tone: cards[i].Tone})
	}
	for _, p := range o.Dots[:min(len(o.Dots), mostPins)] {
		if at, found := o.roomNear(p.Place); found {
			p.At = at
			o.Pins = append(o.Pins, p)
		}
	}
	slices.Reverse(o.Dots)
	if d.Note != "" {
		o.Notes = append(o.Notes, d.Note)
	}
	if len(o.Pins) < len(o.Dots) {
		o.Notes = append(o.Notes, r.lang.Say("There is room to number {1} of the {2} findings. The others are dots.", len(o.Pins), len(o.Dots)))
	}
	return o
}

// roomNear finds the nearest place for a pin that covers no other pin, no finding and not the spawn point.
// It goes somewhat farther to keep off the colliders.
func (o *overview) roomNear(place point) (best point, found bool) {
	const step, reach, detour = 6, 30, 36
	var least px
	for i := range (2*reach + 1) * (2*reach + 1) {
		offset := point{px(i%(2*reach+1) - reach), px(i/(2*reach+1) - reach)}
		at := place.along(offset, step)
		cost := px(offset.length() * step)
		if found && cost >= least || !o.isFree(at) {
			continue
		}
		if o.hidesCollider(at) {
			cost += detour
		}
		if !found || cost < least {
			best, least, found = at, cost, true
		}
	}
	return best, found
}

func (o *overview) isFree(at point) bool {
	const clear = pinRadius + 9
	return min(at.X, at.Y, o.Size.X-at.X, o.Size.Y-at.Y) > pinRadius && at.minus(o.Spawn).length() > clear &&
		!slices.ContainsFunc(o.Pins, func(p pin) bool { return at.minus(p.At).length() < 2*pinRadius+2 }) &&
		!slices.ContainsFunc(o.Dots, func(p pin) bool { return at.minus(p.Place).length() < clear })
}

// floorPath draws the floor, with like runs of neighbouring rows as one rectangle.
func floorPath(v view, floor check.Floor) string {
	left := make(map[check.Strip]bool, len(floor.Strips))
	for _, run := range floor.Strips {
		left[run] = true
	}
	corner := func(x, z int32) point {
		return v.at(fixmath.Vec{X: fixmath.Num(x) * floor.Cell, Z: fixmath.Num(z) * floor.Cell})
	}
	var path strings.Builder
	for _, run := range floor.Strips {
		end := run
		for ; left[end]; end.Z++ {
			delete(left, end)
		}
		if from, to := corner(run.X0, run.Z), corner(run.X1, end.Z); from.Y != to.Y {
			fmt.Fprintf(&path, "M%vH%vV%vH%vZ", from, to.X, to.Y, from.X)
		}
	}
	return path.String()
}

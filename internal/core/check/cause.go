package check

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// Cause names the flaw behind a finding, and so what would mend it.
type Cause string

// The causes.
const (
	Wedge    Cause = "wedge"    // two colliders face each other
	Corner   Cause = "corner"   // two meet at a right or an obtuse angle
	Seam     Cause = "seam"     // two face the same way, to within 45°
	Stack    Cause = "stack"    // several face the same way, and throw the body at another
	Rounding Cause = "rounding" // the solver's arithmetic misjudges one collider
	Ledge    Cause = "ledge"    // rounded axes leave a step between two long boxes in a row
	Height   Cause = "height"   // a cylinder's centre is off the body's height
	Tilt     Cause = "tilt"     // a box's axes are not level
	TooFast  Cause = "speed"    // one step is nearly as long as the radius
	TooSlow  Cause = "slow"     // a step rounds to nothing
	TooSmall Cause = "radius"   // the body is too small to get a normal
	Gap      Cause = "gap"      // the outer wall has an opening
	Open     Cause = "open"     // there is no outer wall
	Pocket   Cause = "pocket"   // colliders hold the body on all sides
	Overlap  Cause = "overlap"  // the spawn point is too near a collider
)

// blind is how near a box the centre can be, at a corner, and still get no normal: 0.044.
const blind fixmath.Num = 45

// tooFast reports whether one stride from a mere touch leaves the centre with nothing to push it back.
func (t *terrain) tooFast() bool {
	return t.level.Player.Solver == physics.Classic && t.stride > t.radius-blind
}

// describe returns the finding for f on the last step, without its input.
func (w *walker) describe(f fault, g escapeGap) Finding {
	found := Finding{Kind: kinds[f], Position: w.position, Radius: w.radius, Step: w.stride, Size: w.size(f)}
	if f == escape {
		found.Cause = Open
		if g.found {
			found.Cause, found.Colliders, found.Size = Gap, []int{g.colliders[1], g.colliders[0]}, g.width
		}
		return found
	}
	if f == snag && w.level.Player.Solver == physics.Swept {
		held, _ := w.heldByLedge()
		found.Cause, found.Colliders = Ledge, []int{held.high, held.low}
		return found
	}
	found.Colliders = w.blame(f)
	switch {
	case len(found.Colliders) == 0:
		found.Cause = TooSlow
	case f == spawn:
		found.Cause = Overlap
	case f == trap:
		found.Cause = Pocket
	case f == breach, f == sink:
		w.explainDepth(&found)
	default:
		found.Cause = w.jointOf(found.Colliders)
	}
	return found
}

// jointOf says how the chief collider stands to the others, as the body meets them.
func (w *walker) jointOf(blamed []int) Cause {
	if len(blamed) < 2 {
		return Rounding
	}
	cosine := fixmath.One // of the widest angle between the chief one's normal and another's
	for _, other := range blamed[1:] {
		cosine = min(cosine, w.awayFrom(blamed[0], w.before).Dot(w.awayFrom(other, w.before)))
	}
	switch {
	case cosine > geom.Diagonal:
		return Seam
	case cosine > -fixmath.One/8:
		return Corner
	}
	return Wedge
}

// tiltError is how far a box's tilt moves the nearest point that the classic solver finds at its ends.
func tiltError(c *physics.Collider) fixmath.Num {
	return max(c.HalfX.Mul(c.Right.Y).Mul(c.Right.Y), c.HalfZ.Mul(c.Forward.Y).Mul(c.Forward.Y))
}

// explainDepth finds why the body gets too deep.
func (w *walker) explainDepth(f *Finding) {
	body, blamed := w.level.Player, f.Colliders
	for _, i := range blamed {
		c := &w.level.Colliders[i]
		offset := (c.Center.Y - w.before.Y).Abs()
		switch {
		case body.Solver != physics.Classic:
		case c.Shape == physics.Cylinder && offset > w.radius/2:
			f.Cause, f.Misplaced, f.Offset = Height, i, offset
			return
		case c.Shape == physics.Box && tiltError(&c.Collider) > blind:
			f.Cause, f.Misplaced = Tilt, i
			return
		}
	}
	switch {
	case w.tooFast() && w.radius > blind:
		f.Cause = TooFast
	case w.tooFast():
		f.Cause = TooSmall
	case len(blamed) > 2 && w.jointOf(blamed[1:]) == Seam && w.jointOf(blamed) != Seam:
		f.Cause = Stack
	default:
		f.Cause = w.jointOf(blamed)
	}
}

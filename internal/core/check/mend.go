package check

import (
	"fmt"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/keys"
	"github.com/contactlens/contactlens/physics"
)

// joint is how two colliders stand to each other, as the body meets them.
type joint uint8

const (
	alone  joint = iota // there is no second collider
	seam                // they face the same way, to within 45°
	corner              // they meet at a right or an obtuse angle
	wedge               // they face each other
)

func (w *walker) jointOf(blamed []int) joint {
	if len(blamed) < 2 {
		return alone
	}
	cosine := fixmath.One // of the widest angle between the chief one's normal and another's
	for _, other := range blamed[1:] {
		cosine = min(cosine, w.awayFrom(blamed[0], w.before).Dot(w.awayFrom(other, w.before)))
	}
	switch {
	case cosine > keys.Diagonal:
		return seam
	case cosine > -fixmath.One/8:
		return corner
	}
	return wedge
}

const mendSeam = "Each pushes it out in full, so it is pushed twice: make them one collider, or set one back from the other's face."

// tiltError is how far a box's tilt moves the nearest point that the classic solver finds at its ends.
func tiltError(c *physics.Collider) fixmath.Num {
	return max(c.HalfX.Mul(c.Right.Y).Mul(c.Right.Y), c.HalfZ.Mul(c.Forward.Y).Mul(c.Forward.Y))
}

// mendDepth says why the body gets too deep, and what would stop it.
func (w *walker) mendDepth(blamed []int) string {
	body := w.level.Player
	for _, i := range blamed {
		c := &w.level.Colliders[i]
		if offset := (c.Center.Y - w.before.Y).Abs(); c.Shape == physics.Cylinder && body.Solver == physics.Classic && offset > w.radius/2 {
			return fmt.Sprintf("The centre of %s is %s off the body's height, and a cylinder acts as a sphere: put every cylinder's centre at the spawn point's height.",
				w.name(i), length(offset))
		}
		if c.Shape == physics.Box && body.Solver == physics.Classic && tiltError(&c.Collider) > blind {
			return fmt.Sprintf("The axes of %s are tilted, so the solver does not find its sides: turn it about the vertical only.", w.name(i))
		}
	}
	if w.tooFast() {
		if safe := (w.radius - blind).Div(body.DT); safe > 0 {
			return fmt.Sprintf("A tick moves it %s, too far for a radius of %s, so other colliders give way too: keep the speed under %s, or shorten dt.", length(w.stride), length(w.radius), length(safe))
		}
		return fmt.Sprintf("A radius of %s is too small for the classic solver, which finds no normal within %s of a box: enlarge it.", length(w.radius), length(blind))
	}
	if len(blamed) > 2 && w.jointOf(blamed[1:]) == seam && w.jointOf(blamed) != seam {
		return "Those face one way and each pushes it out in full, which throws it across: make them one collider."
	}
	switch w.jointOf(blamed) {
	case alone:
		return "The solver's rounding misjudges this collider: build it from smaller ones with axes of length 1, or lower the speed."
	case seam:
		return mendSeam
	case corner:
		return "At this speed the corner between them pushes it too deep: lower the speed, or cut the corner off with a box."
	}
	return fmt.Sprintf("Each pushes it into the other: fill the wedge between them, move them more than %s apart, or lower the speed.", length(2*w.radius+w.stride))
}

func (w *walker) mendShake(blamed []int) string {
	switch w.jointOf(blamed) {
	case alone:
		return "A short normal comes out too long and pushes it back too far, as it may at any collider met from this side: change the speed a little, or shorten dt."
	case seam:
		return mendSeam
	}
	return "They push it back and forth: make the corner square, or fill it."
}

func (w *walker) mendSnag(blamed []int) string {
	switch w.jointOf(blamed) {
	case alone:
		return "Turn the collider a little, or round it off."
	case wedge:
		return fmt.Sprintf("Their normals cancel: widen the gap to more than %s, or close it.", length(2*w.radius+w.stride))
	}
	return "The cone of their normals blocks it: make them one collider, or smooth the joint."
}

package report

import (
	"fmt"
	"math"
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// px is a length in a picture's own pixels. Each product that feeds a sum is converted to it, which
// forbids a fused multiply-add, so that every processor writes the same digits.
type px float64

func (p px) String() string {
	return strconv.FormatFloat(math.Round(float64(p)*10)/10+0, 'f', -1, 64) // adding 0 makes −0 plain 0
}

type point struct{ X, Y px }

func (p point) String() string { return p.X.String() + " " + p.Y.String() }

// along returns the point that is some steps away.
func (p point) along(step point, steps px) point {
	return point{p.X + px(step.X*steps), p.Y + px(step.Y*steps)}
}

func (p point) minus(q point) point { return point{p.X - q.X, p.Y - q.Y} }

func (p point) length() px { return px(math.Sqrt(float64(px(p.X*p.X) + px(p.Y*p.Y)))) }

// direction returns v seen from above with length 1, or zero.
func direction(v fixmath.Vec) point {
	p := point{px(v.X), px(-v.Z)}
	if p == (point{}) {
		return p
	}
	return point{p.X / p.length(), p.Y / p.length()}
}

// area is an upright rectangle of the floor.
type area struct{ low, high fixmath.Vec }

func around(p fixmath.Vec, reach fixmath.Num) area {
	corner := fixmath.Vec{X: reach, Z: reach}
	return area{p.Sub(corner), p.Add(corner)}
}

func boundsOf(c *physics.Collider) area {
	return area{geom.Bounds(c).Low(), geom.Bounds(c).High()}
}

func (a area) with(b area) area {
	return area{
		fixmath.Vec{X: min(a.low.X, b.low.X), Z: min(a.low.Z, b.low.Z)},
		fixmath.Vec{X: max(a.high.X, b.high.X), Z: max(a.high.Z, b.high.Z)},
	}
}

func (a area) size() point { return point{px(max(a.high.X-a.low.X, 1)), px(max(a.high.Z-a.low.Z, 1))} }

// view shows the floor from above, with z upward.
type view struct {
	Size   point
	center fixmath.Vec
	scale  px // pixels to a raw unit
}

// fit returns the view of a size that shows an area, with a margin in pixels.
func fit(a area, size point, margin px) view {
	center := fixmath.Vec{X: (a.low.X + a.high.X) / 2, Z: (a.low.Z + a.high.Z) / 2}
	return view{size, center, min((size.X-2*margin)/a.size().X, (size.Y-2*margin)/a.size().Y)}
}

func (v view) at(p fixmath.Vec) point {
	return point{v.Size.X/2 + v.length(p.X-v.center.X), v.Size.Y/2 - v.length(p.Z-v.center.Z)}
}

func (v view) length(n fixmath.Num) px { return px(px(n) * v.scale) }

// shown returns an area that holds all that the view shows.
func (v view) shown() area {
	half := fixmath.Vec{X: fixmath.Num(v.Size.X/2/v.scale) + 1, Z: fixmath.Num(v.Size.Y/2/v.scale) + 1}
	return area{v.center.Sub(half), v.center.Add(half)}
}

// outline returns the SVG path of a collider. All run clockwise, so one path can hold many without holes.
func (v view) outline(c *physics.Collider) string {
	center := v.at(c.Center)
	if c.Shape == physics.Cylinder {
		r := max(v.length(c.Radius), 0.5)
		left, right := point{center.X - r, center.Y}, point{center.X + r, center.Y}
		r = px(math.Floor(float64(r)*10-1) / 10) // SVG enlarges a radius that is too short, but bends round one too long
		return fmt.Sprintf("M%vA%v %v 0 0 1 %vA%v %v 0 0 1 %vZ", left, r, r, right, r, r, left)
	}
	right := point{1, 0} // a box lies along its right axis, as in the window
	if stored := direction(c.Right); stored != (point{}) {
		right = stored
	} else if forward := direction(c.Forward); forward != (point{}) {
		right = point{-forward.Y, forward.X}
	}
	corner := func(x, z px) point {
		return center.along(right, x*v.length(c.HalfX)).along(point{-right.Y, right.X}, z*v.length(c.HalfZ))
	}
	return fmt.Sprintf("M%v %v %v %vZ", corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1))
}

type scaleBar struct {
	Length px
	Label  string
}

// scaleBar returns the longest bar of a round length that is no longer than most.
func (v view) scaleBar(lang text.Lang, most px) (bar scaleBar) {
	for decade := 1; decade <= 1e9; decade *= 10 {
		for _, thousandths := range []int{decade, 2 * decade, 5 * decade} {
			units := float64(thousandths) / 1000
			length := px(units*float64(fixmath.One)) * v.scale
			if length > most && bar.Label != "" {
				return bar
			}
			bar = scaleBar{length, lang.Say("{1} units", strconv.FormatFloat(units, 'f', -1, 64))}
			if thousandths == 1000 {
				bar.Label = lang.Say("1 unit")
			}
		}
	}
	return bar
}

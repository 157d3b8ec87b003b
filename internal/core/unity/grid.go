package unity

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
)

type bounds struct{ low, high fixmath.Vec }

// grid samples the ground at multiples of its step. Its border is clear of every collider.
type grid struct {
	bounds        // of all colliders
	step          fixmath.Num
	x0, z0        fixmath.Num // the first sample, in steps
	width, height int
	blocked       []bool
}

func newGrid(colliders []levels.Collider, radius fixmath.Num) *grid {
	const maxSide, maxTests = 512, 4_000_000
	each := make([]bounds, len(colliders))
	var all bounds
	for i := range colliders {
		low, high := geom.Bounds(&colliders[i].Collider).Low(), geom.Bounds(&colliders[i].Collider).High()
		each[i] = bounds{low, high}
		if i == 0 {
			all = each[0]
		}
		all.low.X, all.low.Z, all.high.X, all.high.Z = min(all.low.X, low.X), min(all.low.Z, low.Z), max(all.high.X, high.X), max(all.high.Z, high.Z)
	}
	// Steps are powers of two, so that a shift rounds down. A margin of half a step keeps a thin
	// wall from falling between two samples.
	var shift uint
	var margin fixmath.Num
	cover := func(b bounds) (x0, z0, x1, z1 fixmath.Num) {
		return (b.low.X-margin-1)>>shift + 1, (b.low.Z-margin-1)>>shift + 1, (b.high.X + margin) >> shift, (b.high.Z + margin) >> shift
	}
	g := &grid{bounds: all}
	for shift = 7; ; shift++ {
		g.step = 1 << shift
		margin = max(radius, g.step/2) + 8
		x0, z0, x1, z1 := cover(all)
		if max(x1-x0, z1-z0) > maxSide {
			continue
		}
		tests := fixmath.Num(0)
		for _, b := range each {
			x0, z0, x1, z1 := cover(b)
			tests += (x1 - x0 + 1) * (z1 - z0 + 1)
		}
		if tests <= maxTests {
			g.x0, g.z0, g.width, g.height = x0-1, z0-1, int(x1-x0)+3, int(z1-z0)+3
			break
		}
	}
	g.blocked = make([]bool, g.width*g.height)
	for n, b := range each {
		shape := geom.ShapeOf(&colliders[n].Collider)
		x0, z0, x1, z1 := cover(b)
		for z := z0; z <= z1; z++ {
			for x := x0; x <= x1; x++ {
				i := int(z-g.z0)*g.width + int(x-g.x0)
				g.blocked[i] = g.blocked[i] || shape.Distance(g.point(i)) <= margin
			}
		}
	}
	return g
}

func (g *grid) point(i int) fixmath.Vec {
	return fixmath.Vec{X: (g.x0 + fixmath.Num(i%g.width)) * g.step, Z: (g.z0 + fixmath.Num(i/g.width)) * g.step}
}

// spread visits the samples around those in the queue, breadth first, going on from each that
// enter accepts.
func (g *grid) spread(queue []int, enter func(from, to int) bool) {
	for ; len(queue) > 0; queue = queue[1:] {
		from := queue[0]
		for _, step := range [][2]int{{1, 0}, {-1, 0}, {0, 1}, {0, -1}} {
			x, z := from%g.width+step[0], from/g.width+step[1]
			if x >= 0 && z >= 0 && x < g.width && z < g.height && enter(from, z*g.width+x) {
				queue = append(queue, z*g.width+x)
			}
		}
	}
}

// regions numbers the connected free areas from 1, and counts the samples of each.
func (g *grid) regions() (region []int32, sizes []int) {
	region, sizes = make([]int32, len(g.blocked)), []int{0}
	claim := func(_, i int) bool {
		if g.blocked[i] || region[i] != 0 {
			return false
		}
		region[i] = int32(len(sizes) - 1)
		sizes[region[i]]++
		return true
	}
	for i := range region {
		if !g.blocked[i] && region[i] == 0 {
			sizes = append(sizes, 0)
			claim(i, i)
			g.spread([]int{i}, claim)
		}
	}
	return region, sizes
}

// clearance returns each sample's distance in steps from the nearest blocked one, or from the
// border, which itself counts as 1: any free place inside is at least as good.
func (g *grid) clearance() []int32 {
	steps := make([]int32, len(g.blocked))
	var blocked, border []int
	for i := range steps {
		if x, z := i%g.width, i/g.width; g.blocked[i] {
			blocked = append(blocked, i)
		} else if min(x, z, g.width-1-x, g.height-1-z) == 0 {
			border, steps[i] = append(border, i), 1
		}
	}
	g.spread(append(blocked, border...), func(from, to int) bool {
		if g.blocked[to] || steps[to] != 0 {
			return false
		}
		steps[to] = steps[from] + 1
		return true
	})
	return steps
}

package proof

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/queue"
)

// maxHeld bounds the memory of a closure to some 150 MB.
const maxHeld = 1_000_000

// source is a square of positions that the body may be at.
type source struct {
	rect
	clear raw // those positions are at least this far from every collider
}

// target is a square of predicted positions, in a tree that grows as sources come within a step.
type target struct {
	quarters *[4]target
	cone     cone   // of all in it that has not been entered
	cell     *entry // if it is one
	entered  bool   // all of it
}

// closure follows every tick from the clear positions of some tiles, and from the sunk positions
// that those lead to, until nothing is new.
type closure struct {
	sampler
	speed fixmath.Num
	step  raw
	cell  raw // the width of the smallest squares
	cells cellCache

	sources []source
	waiting queue.Queue[source] // the sources to go on from, the deepest first
	sunk    map[uint64]bool     // the cells among the sources that are not clear
	targets map[uint64]*target  // the roots of the trees
	entries []*entry            // the squares that some tick predicts and is not undone in

	sunkBounds rect
	all        *cluster // of the sources, once there is no new one
	inputs     []edge   // scratch space

	held    int  // the targets and sources, which take memory
	full    bool // it stopped for that
	doubted bool
	doubt   fixmath.Vec
}

// run reports whether no tick breaches. If not, the closure is doubted or its meter has stopped.
func (c *closure) run(seeds []rect) bool {
	c.sunk, c.targets, c.sunkBounds = map[uint64]bool{}, map[uint64]*target{}, geom.Empty
	for _, area := range seeds {
		c.touched = c.around(c.touched, area)
		c.seed(c.touched, area)
	}
	size := raw(1) << bits.Len64(uint64(max(c.step, c.cell)))
	for c.waiting.Len() > 0 && c.spend(1) && !c.doubted {
		from := c.waiting.Pop()
		area := from.Grown(c.step)
		for z := area.Z0 & -size; z <= area.Z1; z += size {
			for x := area.X0 & -size; x <= area.X1; x += size {
				square := geom.RectOf(x, z, x+size-1, z+size-1)
				root := c.targets[keyOf(square)]
				if root == nil {
					root = new(target)
					c.targets[keyOf(square)] = root
				}
				c.visit(root, square, from.rect)
			}
		}
	}
	if c.goesOn() {
		c.checkCrossings()
	}
	return c.goesOn()
}

// exits returns boxes that hold every clear position that a tick ends at.
func (c *closure) exits() (exits []rect) {
	for _, e := range c.entries {
		last := len(exits) - 1
		switch {
		case e.exit == geom.Empty:
		case last >= 0 && widthOf(exits[last].Union(e.exit)) <= c.body.Radius/8:
			exits[last] = exits[last].Union(e.exit)
		default:
			exits = append(exits, e.exit)
		}
	}
	return exits
}

func (c *closure) goesOn() bool { return !c.doubted && !c.stopped }

// seed covers the clear positions of area with sources, small ones along their edge.
func (c *closure) seed(near []int, area rect) {
	if !c.spend(squareCost) || !c.mayBeClear(near, area) {
		return
	}
	if _, clear := c.clearance(near, area); clear || widthOf(area) <= c.cell {
		c.add(source{area, c.standoff})
		return
	}
	for i := range 4 {
		c.seed(near, quarterOf(area, i))
	}
}

func (c *closure) add(s source) {
	c.sources = append(c.sources, s)
	c.waiting.Push(s, int64(s.clear))
	c.hold(1)
}

// hold counts some more things that take memory.
func (c *closure) hold(count int) {
	if c.held += count; c.held > maxHeld && !c.stopped {
		c.stopped, c.full = true, true
	}
}

// visit enters what a source can of a target, and reports whether that changed the target.
func (c *closure) visit(t *target, area, from rect) (changed bool) {
	c.used++
	if t.entered || !within(from, area, c.step) || t.cone.blocks(from, area, c.body.DT) || !c.goesOn() {
		return false
	}
	if widthOf(area) <= c.cell {
		return c.visitCell(t, area, from)
	}
	if t.quarters == nil {
		if out, ok := c.bounded(area); ok {
			t.entered, c.entries = true, append(c.entries, &entry{area: area, outcome: out, exit: out.ends})
			return true
		}
		t.quarters = new([4]target)
		c.hold(4)
	}
	for i := range t.quarters {
		changed = c.visit(&t.quarters[i], quarterOf(area, i), from) || changed
	}
	if changed {
		t.summarize()
	}
	return changed
}

// summarize brings a target up to date with its quarters.
func (t *target) summarize() {
	t.entered, t.cone = true, cone{all: true}
	for i := range t.quarters {
		if quarter := &t.quarters[i]; !quarter.entered {
			t.entered = false
			t.cone.narrow(&quarter.cone)
		}
	}
	if t.entered {
		t.quarters = nil
	}
}

func (c *closure) visitCell(t *target, area, from rect) (changed bool) {
	if t.cell == nil {
		t.cell, changed = c.cells.at(&c.sampler, area), true
		t.cone = t.cell.cone
	}
	if !c.enters(from, area, &t.cone) {
		return changed
	}
	t.entered, c.entries = true, append(c.entries, t.cell)
	if t.cell.unbounded {
		c.doubted, c.doubt = true, area.Middle()
	}
	for _, offset := range t.cell.sunk {
		c.sink(cellAt(fixmath.Vec{X: area.X0 + raw(offset.x), Z: area.Z0 + raw(offset.z)}, c.cell))
	}
	return true
}

// enters reports whether some cell of from is within a step of area and outside its cone.
func (c *closure) enters(from, area rect, blocked *cone) bool {
	c.used++
	if !within(from, area, c.step) || blocked.blocks(from, area, c.body.DT) {
		return false
	}
	if widthOf(from) <= c.cell || blocked.empty() {
		return true
	}
	for i := range 4 {
		if c.enters(quarterOf(from, i), area, blocked) {
			return true
		}
	}
	return false
}

// sink adds a cell of positions that are not clear, unless it may reach into a collider.
func (c *closure) sink(cell rect) {
	c.used++
	if c.sunk[keyOf(cell)] {
		return
	}
	c.sunk[keyOf(cell)], c.sunkBounds = true, c.sunkBounds.Union(cell)
	c.touched = c.around(c.touched, cell)
	clear, _ := c.clearance(c.touched, cell)
	if clear <= 0 && !c.doubted {
		c.doubted, c.doubt = true, cell.Middle()
	}
	c.add(source{cell, clear})
}

// cluster is a node of a tree over sources: their bounds, and the least of their clearances.
type cluster struct {
	source
	halves *[2]cluster
}

func clusterOf(sources []source) cluster {
	all := cluster{source: sources[0]}
	if len(sources) == 1 {
		return all
	}
	for _, s := range sources[1:] {
		all.source = source{all.Union(s.rect), min(all.clear, s.clear)}
	}
	// Part them at the middle of the longer side, or by their number if that leaves one side empty.
	middle, wide, low := all.Middle(), all.X1-all.X0 >= all.Z1-all.Z0, 0
	for i, s := range sources {
		if wide && s.X0 <= middle.X || !wide && s.Z0 <= middle.Z {
			sources[i], sources[low] = sources[low], s
			low++
		}
	}
	if low == len(sources) {
		slices.SortStableFunc(sources, func(a, b source) int { return cmp.Compare(widthOf(a.rect), widthOf(b.rect)) })
		low /= 2
	}
	all.halves = &[2]cluster{clusterOf(sources[:low]), clusterOf(sources[low:])}
	return all
}

// checkCrossings doubts the closure unless no tick passes through a collider on its way.
func (c *closure) checkCrossings() {
	if len(c.entries) == 0 {
		return
	}
	c.all = new(clusterOf(c.sources))
	for i := 0; i < len(c.entries) && c.goesOn(); i++ {
		c.checkEntry(c.all, c.entries[i])
	}
}

// checkEntry looks closer at an entry, down to its raw points, for as long as it may cross.
func (c *closure) checkEntry(all *cluster, e *entry) {
	if !c.goesOn() || !c.mayCross(all, e) {
		return
	}
	if widthOf(e.area) == 1 {
		c.doubted, c.doubt = true, e.area.Middle()
		return
	}
	for i := range 4 {
		part := entry{area: quarterOf(e.area, i), outcome: e.outcome}
		out, bounded := c.bounded(part.area)
		if bounded {
			part.outcome = out
		}
		if widthOf(part.area) <= c.cell && (!bounded || c.mayCross(all, &part)) {
			part.outcome = c.sample(part.area)
		}
		c.checkEntry(all, &part)
	}
}

// mayCross reports false only if no tick from a cluster by way of an entry meets a collider.
func (c *closure) mayCross(from *cluster, e *entry) bool {
	if !c.spend(2) || !within(from.rect, e.area, c.step) || e.cone.blocks(from.rect, e.area, c.body.DT) {
		return false
	}
	// To meet a collider, a tick must be as long as the clearances of its two ends together.
	if room := from.clear + e.clear; c.step+e.push < room || allNearer(from.rect, e.ends, room) {
		return false
	}
	if widthOf(from.rect) <= max(2*from.clear, c.cell) && c.passes(from.rect, e.ends) {
		return false
	}
	switch {
	case from.halves != nil:
		return c.mayCross(&from.halves[0], e) || c.mayCross(&from.halves[1], e)
	case widthOf(from.rect) <= max(c.cell, widthOf(e.area)):
		return true
	}
	for i := range 4 {
		if c.mayCross(&cluster{source: source{quarterOf(from.rect, i), from.clear}}, e) {
			return true
		}
	}
	return false
}

// passes reports whether every segment from one box to another surely misses every collider.
func (c *closure) passes(from, to rect) bool {
	area, margin := from.Union(to), max(radiusOf(from), radiusOf(to))
	c.met, c.extent = c.near(c.met, area), c.extent.Union(area)
	c.spend(squareCost * int64(1+len(c.met)))
	return !slices.ContainsFunc(c.met, func(i int) bool {
		grown := c.obstacles[i].shape.Grown(margin)
		return grown.Crosses(from.Middle(), to.Middle())
	})
}

package physics

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
)

// crowd is the solid units of a stage, with a broad phase that follows them as they move.
//
// Units are sorted by size into tiers, each with cells at least as wide as its units. A unit is listed
// in one cell, that of the low corner of its bounds. All cells share a table of linked lists, so a
// move allocates nothing.
type crowd struct {
	units   []unit // by slot
	tiers   [tierCount]tier
	buckets []int32 // the first slot of each list, or noSlot; a power of two of them
	added   int64   // how many times a unit has been added
	found   []int32 // the result of find, with room for every unit
}

const (
	noSlot = -1

	tierCount      = 5
	firstTierShift = 11 // cells of 2 units. Each further tier's are 4 times as wide
	bucketsPerUnit = 4
)

type tier struct {
	count  int64 // of its units
	extent int64 // no less than the width of any of them
}

// tierCell is one cell of one tier.
type tierCell struct{ x, z, tier int32 }

type unit struct {
	bounds     rect
	cell       tierCell
	prev, next int32 // the slots beside it in its list
	order      int64 // the value of added once it was added, or 0 in an empty slot
	collider   Collider
	solid      solid
}

func tierShift(tier int32) int32 { return firstTierShift + 2*tier }

func cellOf(bounds rect) tierCell {
	tier := int32(0)
	for tier < tierCount-1 && bounds.extent() > 1<<tierShift(tier) {
		tier++
	}
	return tierCell{bounds.x0 >> tierShift(tier), bounds.z0 >> tierShift(tier), tier}
}

func (c *crowd) place(slot int, center fixmath.Vec, radius fixmath.Num) {
	if slot >= len(c.units) {
		c.grow(slot + 1)
	}
	u := &c.units[slot]
	u.collider = Collider{Shape: Cylinder, Center: center, Radius: radius}
	u.solid = solidOf(&u.collider)
	u.bounds = u.collider.bounds(&u.solid)
	cell := cellOf(u.bounds)
	if u.order == 0 {
		c.added++
		u.order = c.added
		c.link(int32(slot), cell)
	} else if cell != u.cell {
		c.unlink(u)
		c.link(int32(slot), cell)
	}
	t := &c.tiers[cell.tier]
	t.extent = max(t.extent, u.bounds.extent())
}

func (c *crowd) remove(slot int) {
	if slot >= 0 && slot < len(c.units) && c.units[slot].order != 0 {
		c.unlink(&c.units[slot])
		c.units[slot].order = 0
	}
}

// grow makes room for at least so many slots, and lists the units again in a larger table.
func (c *crowd) grow(slots int) {
	slots = 1 << bits.Len(uint(slots-1))
	c.units = append(c.units, make([]unit, slots-len(c.units))...)
	c.found = make([]int32, 0, slots)
	c.buckets = slices.Repeat([]int32{noSlot}, slots*bucketsPerUnit)
	for i := range c.tiers {
		c.tiers[i].count = 0
	}
	for slot := range c.units {
		if c.units[slot].order != 0 {
			c.link(int32(slot), c.units[slot].cell)
		}
	}
}

// bucket returns the head of the list that holds a cell. The factors are odd, with well mixed bits.
func (c *crowd) bucket(cell tierCell) *int32 {
	hash := uint32(cell.x) + (uint32(cell.z)*0x9E3779B1+uint32(cell.tier)*0x85EBCA6B)>>8
	return &c.buckets[hash&uint32(len(c.buckets)-1)]
}

func (c *crowd) link(slot int32, cell tierCell) {
	u, head := &c.units[slot], c.bucket(cell)
	u.cell, u.prev, u.next = cell, noSlot, *head
	if u.next != noSlot {
		c.units[u.next].prev = slot
	}
	*head = slot
	c.tiers[cell.tier].count++
}

func (c *crowd) unlink(u *unit) {
	if u.prev == noSlot {
		*c.bucket(u.cell) = u.next
	} else {
		c.units[u.prev].next = u.next
	}
	if u.next != noSlot {
		c.units[u.next].prev = u.prev
	}
	c.tiers[u.cell.tier].count--
}

// find returns the slots of all units but one whose bounds overlap area, in the order of their adding.
// They are good until the next call.
func (c *crowd) find(area rect, except int) []int32 {
	c.found = c.found[:0]
	for tier := range int32(tierCount) {
		if c.tiers[tier].count > 0 {
			c.findInTier(tier, area, except)
		}
	}
	if len(c.found) > 1 {
		slices.SortFunc(c.found, c.inOrder)
	}
	return c.found
}

func (c *crowd) findInTier(tier int32, area rect, except int) {
	shift, extent := tierShift(tier), c.tiers[tier].extent
	block := cells{(int64(area.x0) - extent) >> shift, (int64(area.z0) - extent) >> shift, int64(area.x1) >> shift, int64(area.z1) >> shift}
	if block.count() > int64(len(c.buckets)) { // it is quicker to read every slot
		for slot := range c.units {
			if u := &c.units[slot]; u.order != 0 && u.cell.tier == tier && slot != except && u.bounds.overlaps(area) {
				c.found = append(c.found, int32(slot))
			}
		}
		return
	}
	for z := block.z0; z <= block.z1; z++ {
		for x := block.x0; x <= block.x1; x++ {
			cell := tierCell{int32(x), int32(z), tier}
			for slot := *c.bucket(cell); slot != noSlot; slot = c.units[slot].next {
				if u := &c.units[slot]; u.bounds.overlaps(area) && u.cell == cell && int(slot) != except {
					c.found = append(c.found, slot)
				}
			}
		}
	}
}

func (c *crowd) inOrder(a, b int32) int { return cmp.Compare(c.units[a].order, c.units[b].order) }

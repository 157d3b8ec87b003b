package proof

import (
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"math/bits"
	"slices"
	"sync"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/physics"
)

// site is a group of nontrivial tiles. A tick depends on the position before it alone, so what follows
// from each site can be worked out by itself, and any grouping is sound.
type site struct {
	first  *tile  // that was reached
	mirror mirror // takes the site to where x and z are positive, so that twins look the same
	seeds  []rect // the raw points of its tiles, mirrored and sorted

	next    Detail         // the first that has not been tried
	last    trial          // the last that proved it, or else the last that had a doubt
	watched []ThrowingTick // those from its ends that other sites have found
}

// sitesOf groups the nontrivial ones among tiles by the two obstacles that are nearest to them, and parts
// those that lie apart, as the two sides of a wall do.
func (s *model) sitesOf(tiles []*tile) (sites []*site) {
	type square struct {
		pair [2]int
		x, z raw
	}
	var order []square
	bySquare := map[square][]*tile{}
	for _, t := range tiles {
		if t.kind == nontrivial {
			// The division rounds toward zero, as a mirror image needs.
			size, middle := max(s.body.Radius, t.X1-t.X0), t.Middle()
			key := square{s.nearestTwo(t.near, middle), middle.X / size, middle.Z / size}
			key.pair = [2]int{min(key.pair[0], key.pair[1]), max(key.pair[0], key.pair[1])}
			if bySquare[key] == nil {
				order = append(order, key)
			}
			bySquare[key] = append(bySquare[key], t)
		}
	}
	for _, start := range order {
		var group []*tile
		for due := []square{start}; len(due) > 0; due = due[1:] {
			at := due[0]
			if own := bySquare[at]; own != nil {
				group, bySquare[at] = append(group, own...), nil
				for i := range raw(9) {
					due = append(due, square{at.pair, at.x + i%3 - 1, at.z + i/3 - 1})
				}
			}
		}
		if group != nil {
			sites = append(sites, newSite(group))
		}
	}
	return sites
}

// nearestTwo returns the two of some obstacles that are nearest to p, or −1 for each that is missing.
func (s *model) nearestTwo(near []int, p fixmath.Vec) [2]int {
	pair, distances := [2]int{-1, -1}, [2]raw{infinite, infinite}
	for _, i := range near {
		switch d := s.obstacles[i].shape.Distance(p); {
		case d < distances[0]:
			pair, distances = [2]int{i, pair[0]}, [2]raw{d, distances[0]}
		case d < distances[1]:
			pair[1], distances[1] = i, d
		}
	}
	return pair
}

func newSite(tiles []*tile) *site {
	s, bounds := &site{first: tiles[0]}, geom.Empty
	for _, t := range tiles {
		bounds = bounds.Union(t.rect)
	}
	s.mirror = mirror{bounds.X0+bounds.X1 < 0, bounds.Z0+bounds.Z1 < 0}
	// A raw point on an edge belongs to the tile that is farther from the axis.
	own := func(low, high raw) (raw, raw) {
		if low < 0 {
			return low + 1, high
		}
		return low, high - 1
	}
	for _, t := range tiles {
		seed := s.mirror.rect(t.rect)
		seed.X0, seed.X1 = own(seed.X0, seed.X1)
		seed.Z0, seed.Z1 = own(seed.Z0, seed.Z1)
		s.seeds = append(s.seeds, seed)
	}
	slices.SortFunc(s.seeds, func(a, b rect) int { return cmp.Or(cmp.Compare(a.Z0, b.Z0), cmp.Compare(a.X0, b.X0)) })
	return s
}

// trial is what came of following a site's ticks.
type trial struct {
	detail          Detail
	proved, doubted bool // no tick breaches; one may, at doubt
	stopped         bool // for its work, or by the context
	full            bool // it stopped for its memory

	doubt             fixmath.Vec
	exits             []rect // hold every clear position that a tick ends at
	sunk              rect   // holds the others
	throws, unreached []ThrowingTick
	work              int64
}

// task says how a site is to be tried.
type task struct {
	speed       fixmath.Num
	first, last Detail
	limit       int64                  // of the work
	throws      bool                   // they are looked for,
	watch       []ThrowingTick         // or only these are
	cells       *[Finest + 1]cellCache // may be nil
}

// try goes through the details until one proves the site. It changes nothing but the task's cells.
func (p *Prover) try(ctx context.Context, s *site, job task) (t trial) {
	var work int64
	job.watch = s.mirror.ticks(job.watch)
	for detail := job.first; detail <= job.last && !t.proved && !t.stopped && !t.full; detail++ {
		next := p.follow(ctx, s, job, detail, job.limit-work)
		if work += next.work; !next.proved && !next.doubted {
			next.doubted, next.doubt = t.doubted, t.doubt
		}
		if t = next; p.cellWidth(detail) == 1 {
			break
		}
	}
	t.work = work
	return s.mirror.trial(t)
}

func (p *Prover) cellWidth(detail Detail) raw {
	return max(raw(1)<<bits.Len64(uint64(min(p.model.body.Radius, 2*fixmath.One)/48))>>detail, 1)
}

// follow works out one closure in the site's mirror image, unless the memory has it.
func (p *Prover) follow(ctx context.Context, s *site, job task, detail Detail, limit int64) trial {
	m := p.model.mirrored(s.mirror)
	c := closure{sampler: newSampler(ctx, m, limit), speed: job.speed, step: m.stepAt(job.speed), cell: p.cellWidth(detail)}
	memory, key := p.Memory, trialKey{}
	if job.cells != nil { // they save work, so the trial would depend on those before it
		if job.cells[detail] == nil {
			job.cells[detail] = cellCache{}
		}
		c.cells, memory = job.cells[detail], nil
	}
	if memory != nil {
		key = c.key(s.seeds, job)
		if t, ok := memory.recall(key, m); ok && t.work <= limit {
			t.detail = detail
			return t
		}
	}
	t := trial{detail: detail}
	if c.run(s.seeds) {
		if job.watch != nil {
			t.throws = c.watch(job.watch)
		} else if job.throws {
			t.throws, t.unreached = c.findThrows()
		}
	}
	if t.proved = c.goesOn(); t.proved {
		t.exits, t.sunk = c.exits(), c.sunkBounds
		if p.onProved != nil {
			p.onProved(&c)
		}
	}
	t.doubted, t.doubt, t.work, t.stopped, t.full = c.doubted, c.doubt, c.used, c.stopped && !c.full, c.full
	if memory != nil && !t.stopped {
		memory.keep(key, keptTrial{t, c.extent, m.collidersIn(c.extent)})
	}
	return t
}

// mirror says which coordinates are negated. The solver truncates toward zero, so it treats a mirror
// image exactly alike.
type mirror struct{ x, z bool }

func (m mirror) vec(v fixmath.Vec) fixmath.Vec {
	if m.x {
		v.X = -v.X
	}
	if m.z {
		v.Z = -v.Z
	}
	return v
}

func (m mirror) rect(r rect) rect {
	if m.x {
		r.X0, r.X1 = -r.X1, -r.X0
	}
	if m.z {
		r.Z0, r.Z1 = -r.Z1, -r.Z0
	}
	return r
}

// collider also turns each axis to the positive side, which changes nothing about a box.
func (m mirror) collider(c physics.Collider) physics.Collider {
	axis := func(v fixmath.Vec) fixmath.Vec {
		if v = m.vec(v); cmp.Or(v.X, v.Z) < 0 {
			return v.Neg()
		}
		return v
	}
	c.Center, c.Right, c.Forward = m.vec(c.Center), axis(c.Right), axis(c.Forward)
	return c
}

func (m mirror) ticks(ticks []ThrowingTick) (images []ThrowingTick) {
	for _, t := range ticks {
		images = append(images, ThrowingTick{m.vec(t.Predicted), m.vec(t.From), m.vec(t.Input), t.Speed})
	}
	return images
}

func (m mirror) trial(t trial) trial {
	t.doubt, t.sunk, t.throws, t.unreached = m.vec(t.doubt), m.rect(t.sunk), m.ticks(t.throws), m.ticks(t.unreached)
	t.exits = slices.Clone(t.exits)
	for i := range t.exits {
		t.exits[i] = m.rect(t.exits[i])
	}
	return t
}

// Memory keeps the trials of sites from one proof to the next, of any level and any body. A proof with
// one gives the same result as a proof without. It forgets what has not been used for long. The zero
// value is empty, and several goroutines may use it.
type Memory struct {
	mutex         sync.Mutex
	recent, older map[trialKey][]keptTrial
	size          int // of recent, in rectangles
}

// maxMemory bounds a memory to some 60 MB.
const maxMemory = 1_000_000

// trialKey is a hash of all that a trial depends on, but for the colliders.
type trialKey [sha256.Size]byte

// keptTrial holds for any level that has the same colliders in the area that it looked at.
type keptTrial struct {
	trial
	extent    rect
	colliders []physics.Collider
}

func (c *closure) key(seeds []rect, job task) trialKey {
	var data []byte
	add := func(numbers ...raw) {
		for _, n := range numbers {
			data = binary.AppendVarint(data, int64(n))
		}
	}
	add(c.body.Radius, c.body.Speed, c.body.DT, c.body.Position.Y, c.standoff, c.speed, c.cell, raw(len(seeds)))
	for _, seed := range seeds {
		add(seed.X0, seed.Z0, widthOf(seed))
	}
	for _, tick := range job.watch {
		add(tick.From.X, tick.From.Z, tick.Input.X, tick.Input.Z, tick.Speed)
	}
	if job.throws {
		add(1)
	}
	return sha256.Sum256(data)
}

// collidersIn lists those that the broad phase finds in an area, in an order that their indices do not affect.
func (s *model) collidersIn(area rect) (list []physics.Collider) {
	for _, i := range s.near(nil, area) {
		list = append(list, *s.obstacles[i].Collider)
	}
	slices.SortFunc(list, func(a, b physics.Collider) int {
		return cmp.Or(cmp.Compare(a.Center.X, b.Center.X), cmp.Compare(a.Center.Z, b.Center.Z), cmp.Compare(a.HalfX+a.Radius, b.HalfX+b.Radius))
	})
	return list
}

func (m *Memory) recall(key trialKey, s *model) (trial, bool) {
	m.mutex.Lock()
	recent, older := m.recent[key], m.older[key]
	m.mutex.Unlock()
	for i, kept := range slices.Concat(recent, older) {
		if slices.Equal(kept.colliders, s.collidersIn(kept.extent)) {
			if i >= len(recent) {
				m.keep(key, kept)
			}
			return kept.trial, true
		}
	}
	return trial{}, false
}

func (m *Memory) keep(key trialKey, kept keptTrial) {
	m.mutex.Lock()
	defer m.mutex.Unlock()
	if m.recent == nil || m.size > maxMemory {
		m.recent, m.older, m.size = map[trialKey][]keptTrial{}, m.recent, 0
	}
	m.recent[key] = append(m.recent[key], kept)
	m.size += 8 + len(kept.exits) + 3*(len(kept.colliders)+len(kept.throws)+len(kept.unreached))
}

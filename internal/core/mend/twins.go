package mend

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/levels"
)

// twinTolerance is how far a collider may be from the image of its twin: 0.01, as numbers are typed.
const twinTolerance = fixmath.One/100 + 1

// mirror is a reflection in x, in z or through a point, which takes a level's colliders to each other.
type mirror struct {
	signs point // -1 for each coordinate that it reverses, or else 1
	shift point // the image of the origin
	twins []int // for each collider
}

// mirrorsOf returns the reflections under which an unchanged level is its own image. The spawn point does
// not count, since the other team has one too.
func mirrorsOf(d *draft) (mirrors []mirror) {
	centres := geom.Empty
	for _, c := range d.original.Colliders {
		centres = centres.With(c.Center)
	}
	across := pointOf(centres.Low()).plus(pointOf(centres.High()))
	for _, m := range []mirror{
		{signs: point{-1, 1}, shift: point{across.x, 0}},
		{signs: point{1, -1}, shift: point{0, across.z}},
		{signs: point{-1, -1}, shift: across},
	} {
		if m.pairUp(d) {
			mirrors = append(mirrors, m)
		}
	}
	return mirrors
}

// pairUp finds each collider's twin, which may be itself, and reports whether all have one.
func (m *mirror) pairUp(d *draft) bool {
	all := d.original.Colliders
	m.twins = slices.Repeat([]int{-1}, len(all))
	for i, c := range all {
		if m.twins[i] >= 0 {
			continue
		}
		image := m.collider(c)
		area := geom.Around(image.Center, twinTolerance)
		near := d.world.Near([]int{i}, area.Low(), area.High())
		n := slices.IndexFunc(near, func(j int) bool { return m.twins[j] < 0 && alike(image, all[j], twinTolerance) })
		if n < 0 {
			return false
		}
		m.twins[i], m.twins[near[n]] = near[n], i
	}
	return true
}

func (m *mirror) offset(p point) point { return point{p.x * m.signs.x, p.z * m.signs.z} }
func (m *mirror) point(p point) point  { return m.offset(p).plus(m.shift) }

// collider returns the image of a collider.
func (m *mirror) collider(c levels.Collider) levels.Collider {
	centre := m.point(pointOf(c.Center))
	c.Center.X, c.Center.Z = centre.x, centre.z
	if m.signs.x != m.signs.z { // half a turn changes nothing
		c.Yaw, c.Right.Z, c.Forward.X = -c.Yaw, -c.Right.Z, -c.Forward.X
	}
	return c
}

// change returns the twin of a change that was made to one draft, for a later one. It fails if the
// colliders there are gone, or may not be changed in that way.
func (m *mirror) change(c Change, earlier, later *draft, prepare func(*solid) *solid) (p proposal, ok bool) {
	p.Change = Change{Action: c.Action, Collider: m.collider(c.Collider), Width: c.Width, Twin: true, Flaw: c.Flaw, goal: c.goal}
	p.At = m.point(pointOf(c.At)).vec()
	for _, i := range c.Colliders {
		p.Colliders = append(p.Colliders, m.twins[i])
	}
	if c.Action.Adds() {
		return p, true
	}
	var group solids
	for _, i := range p.Colliders {
		if s := later.solidFor(i); s != nil {
			group = append(group, prepare(s))
		} else if len(group) == 0 || c.Action == Merge || c.Action == Drop {
			return p, false
		}
	}
	own := group[0]
	p.gone, ok = group[:1], own.isBare() || c.Action == Move
	if c.Action == Merge || c.Action == Drop {
		ok = !slices.ContainsFunc(group, func(s *solid) bool { return !s.isInterchangeable(own) })
	}
	switch {
	case c.Action == Drop:
		p.Collider = levels.Collider{}
		return p, ok
	case c.Action == Merge:
		p.gone = group
	case !own.isBare():
		p.Object = &own.object
	}
	// The twin keeps its name and its axes, and moves and grows by as much.
	was := earlier.solidFor(c.Colliders[0])
	moved := m.offset(pointOf(c.Collider.Center).minus(was.origin))
	wider, deeper := c.Collider.HalfX-was.HalfX, c.Collider.HalfZ-was.HalfZ
	if own.right.cosine(heading(m.offset(point(was.right)))).Abs() < unit/2 {
		wider, deeper = deeper, wider
	}
	p.Collider = own.Collider
	p.Collider.Center = own.Center.Add(moved.vec())
	p.Collider.HalfX, p.Collider.HalfZ, p.Collider.Radius = own.HalfX+wider, own.HalfZ+deeper, own.Radius+c.Collider.Radius-was.Radius
	return p, ok
}

// isMade reports whether a draft has the twin of a change already, as when the change lies on the mirror's axis.
func (m *mirror) isMade(c Change, d *draft) bool {
	if c.Action == Drop {
		return d.solidFor(m.twins[c.Colliders[0]]) == nil
	}
	image := m.collider(c.Collider)
	return slices.ContainsFunc(d.solidsIn(geom.Around(image.Center, twinTolerance)), func(s *solid) bool {
		return alike(image, s.Collider, 2*twinTolerance)
	})
}

// withTwins returns a draft that mends the goal with the twins of its new changes too. It is nil if they
// break a rule, or do not mend their own place. Twins need not be exact, so each place is checked.
func (s *changeSearch) withTwins(mended *draft) *draft {
	d, first := mended, len(s.base.changes)
	for _, m := range s.mirrors {
		t, earlier := s.goal.mirrored(&m), s.base
		var changed solids
		for _, c := range mended.changes[first:] {
			if !m.isMade(c, d) {
				p, ok := m.change(c, earlier, d, s.withObject)
				if !ok || !s.newEstimator(d, t).estimate(&p) || p.Closes && !c.Closes {
					return nil
				}
				p.Closes = c.Closes
				_, own := p.solids()
				d, changed = d.with(p.Change), append(changed, own...)
			}
			earlier = earlier.with(c)
		}
		if changed != nil && !s.mends(s.checkLocally(d, t, changed, t.IsWarning()), t, changed) {
			return nil
		}
	}
	return d
}

// mirrored returns the image of a problem, without its finding.
func (t problem) mirrored(m *mirror) problem {
	image := problem{Flaw: t.Flaw, place: m.point(t.place)}
	if t.stop != nil {
		image.stop = t.stop.mirrored(m)
	}
	return image
}

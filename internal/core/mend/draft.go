package mend

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/roster"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// draft is a level with some changes. It never changes itself, but for the floors that it remembers.
type draft struct {
	original   *levels.Level
	boxesFirst bool // the colliders are in the order in which a scene imports
	changes    []Change
	starts     []fixmath.Vec // where the heroes' floors begin

	level  *levels.Level
	world  *physics.World
	places []int // for each of level's colliders, its index in original, or the complement of its change's
	floors []*heroFloor
}

func newDraft(original *levels.Level, boxesFirst bool, changes []Change) *draft {
	d := &draft{original: original, boxesFirst: boxesFirst, changes: changes, starts: []fixmath.Vec{original.Player.Position}, level: new(*original)}
	set, removed := d.altered()
	for i := range original.Colliders {
		if !removed[i] {
			d.places = append(d.places, i)
		}
	}
	for i, c := range changes {
		if c.Action.Adds() {
			d.places = append(d.places, ^i)
		}
	}
	collider := func(place int) levels.Collider {
		if place < 0 {
			return changes[^place].Collider
		}
		return cmp.Or(set[place], original.Colliders[place])
	}
	if boxesFirst && len(changes) > 0 {
		slices.SortStableFunc(d.places, func(a, b int) int { return cmp.Compare(collider(a).Shape, collider(b).Shape) })
	}
	d.level.Colliders = make([]levels.Collider, len(d.places))
	for i, place := range d.places {
		d.level.Colliders[i] = collider(place)
	}
	d.world = d.level.World()
	return d
}

// redone returns the draft with other changes.
func (d *draft) redone(changes []Change) *draft {
	next := newDraft(d.original, d.boxesFirst, changes)
	next.starts = d.starts
	return next
}

// altered returns what the changes do to the original's colliders.
func (d *draft) altered() (set map[int]levels.Collider, removed map[int]bool) {
	set, removed = map[int]levels.Collider{}, map[int]bool{}
	for _, c := range d.changes {
		switch c.Action {
		case Drop:
			removed[c.Colliders[0]] = true
		case Merge:
			for _, i := range c.Colliders[1:] {
				removed[i] = true
			}
			fallthrough
		case Grow, Shrink, Move:
			set[c.Colliders[0]] = c.Collider
		}
	}
	return set, removed
}

// with returns the draft with one more change. Unless that closes or widens a passage, the floors
// are kept: a patch works out what small changes have taken from them.
func (d *draft) with(c Change) *draft {
	next := d.redone(append(slices.Clip(d.changes), c))
	if !c.Closes && c.Width == 0 {
		next.floors = d.floors
	}
	return next
}

// withoutFloors returns the draft without the floors that it took over.
func (d *draft) withoutFloors() *draft {
	fresh := *d
	fresh.floors = nil
	return &fresh
}

// edit returns the changes as one edit of the original. An edit can only append, so a collider that
// has to follow a new one is removed and added again.
func (d *draft) edit() document.Edit {
	set, _ := d.altered()
	e, stays := document.Edit{Set: map[int]levels.Collider{}}, map[int]bool{}
	for i, place := range d.places {
		c := d.level.Colliders[i]
		if place < 0 || len(e.Add) > 0 || i > 0 && place < d.places[i-1] {
			e.Add = append(e.Add, c)
			continue
		}
		stays[place] = true
		if _, changed := set[place]; changed {
			e.Set[place] = c
		}
	}
	for i := range d.original.Colliders {
		if !stays[i] {
			e.Remove = append(e.Remove, i)
		}
	}
	return e
}

// levelFor returns the level with a hero as its player, under the classic solver.
func (d *draft) levelFor(hero roster.Hero) *levels.Level {
	level := *d.level
	level.Player.Radius, level.Player.Speed, level.Player.Solver = hero.Radius, hero.Speed, physics.Classic
	return &level
}

func (d *draft) spawn() point { return pointOf(d.level.Player.Position) }

// bounds holds the spawn point and the original's colliders.
func (d *draft) bounds() geom.Rect {
	area := geom.RectAt(d.spawn().vec())
	for _, c := range d.original.Colliders {
		area = area.Union(geom.Bounds(&c.Collider))
	}
	return area
}

// stepLength is how far a tick at full speed moves a hero.
func (d *draft) stepLength(hero roster.Hero) length { return hero.Speed.Mul(d.level.Player.DT) }

func (d *draft) solid(index int) *solid {
	s, place := solidOf(d.level.Colliders[index]), d.places[index]
	s.originals, s.added = []int{place}, place < 0
	if s.added {
		s.originals = d.changes[^place].Colliders
	}
	return s
}

// solidFor returns the present form of one of the original's colliders, or nil if it is gone.
func (d *draft) solidFor(original int) *solid {
	if index := slices.Index(d.places, original); index >= 0 {
		return d.solid(index)
	}
	return nil
}

// solidsIn returns the solids that reach into an area, and perhaps some more.
func (d *draft) solidsIn(area geom.Rect) (list solids) {
	for _, i := range d.world.Near(nil, area.Low(), area.High()) {
		list = append(list, d.solid(i))
	}
	return list
}

// solidsNear returns the solids within a distance of p, the nearest first, up to a number.
func (d *draft) solidsNear(p point, distance length, most int) solids {
	list := d.solidsIn(geom.Around(p.vec(), distance)).within(p, distance)
	slices.SortStableFunc(list, func(a, b *solid) int { return cmp.Compare(a.distance(p), b.distance(p)) })
	return list[:min(len(list), most)]
}

// staysInLimits reports whether the level stays within the limits after a change.
func (d *draft) staysInLimits(c Change) bool {
	alone := levels.Level{Player: levels.New().Player, Colliders: []levels.Collider{c.Collider}}
	return alone.Validate() == nil && (!c.Action.Adds() || len(d.places) < limits.Colliders)
}

// importsBoxesFirst reports whether the colliders that came from a scene are in that order. They need
// not be if it was read as Unity draws it, and then a new collider is imported last, whatever its shape.
func importsBoxesFirst(level *levels.Level) bool {
	imported := slices.DeleteFunc(slices.Clone(level.Colliders), func(c levels.Collider) bool { return c.Path == "" })
	return slices.IsSortedFunc(imported, func(a, b levels.Collider) int { return cmp.Compare(a.Shape, b.Shape) })
}

// maxNamePart is the most letters that a new name takes from an old one.
const maxNamePart = 32

// named returns changes in which each new collider has a name of its own, such as "fill gate + wall".
func named(level *levels.Level, changes []Change) []Change {
	taken := map[string]bool{}
	for _, c := range level.Colliders {
		taken[c.Name] = true
	}
	changes = slices.Clone(changes)
	for i, c := range changes {
		if !c.Action.Adds() {
			continue
		}
		var parts []string
		for _, joined := range c.Colliders[:min(len(c.Colliders), 3)] {
			parts = append(parts, namePart(level, joined))
		}
		stem := verb(c) + " " + strings.Join(parts, " + ")
		name := stem
		for n := 2; taken[name]; n++ {
			name = stem + " (" + strconv.Itoa(n) + ")"
		}
		taken[name], changes[i].Collider.Name = true, name
	}
	return changes
}

func verb(c Change) string {
	switch {
	case c.Action == Fill:
		return "fill"
	case c.Collider.Shape == physics.Cylinder:
		return "post"
	}
	return "plate"
}

// namePart has no slash, which would read as a step of a path in Unity's hierarchy.
func namePart(level *levels.Level, index int) string {
	c := level.Colliders[index]
	name := []rune(strings.Join(strings.Fields(strings.ReplaceAll(c.Name, "/", " ")), " "))
	if len(name) == 0 {
		return c.Shape.String() + " " + strconv.Itoa(index)
	}
	return strings.TrimSpace(string(name[:min(len(name), maxNamePart)]))
}

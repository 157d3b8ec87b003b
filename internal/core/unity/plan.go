package unity

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Plan is what it takes to make a scene import as a level. It is worked out from the two alone, and
// [Plan.Write] does just what it lists.
type Plan struct {
	Changes []Change
	// Undone is what was done to the scene since the level's origin, and would be undone.
	Undone []SceneChange
	// NoOrigin says that there is no telling what would be undone.
	NoOrigin bool

	*planner
}

// planner works changes out on a copy of the scene, parents before their children, so that each
// step sees the ones before it.
type planner struct {
	*Result
	work    *hierarchy
	edited  *levels.Level // with each collider as the import would spell it
	now     map[index]int // for each imported component, its index in the edited level, or -1
	was     map[index]int // and in the imported one
	added   []int
	changes []Change
	yaws    yawCache
}

// Plan compares a level with the scene. Its origin may be nil.
func (r *Result) Plan(level *levels.Level, o *Origin) *Plan {
	p := r.newPlanner(level, r.Match(level, o))
	plan := &Plan{planner: p, NoOrigin: o == nil}
	if r.options.Spawn != nil && *r.options.Spawn == level.Player.Position || r.player == none {
		p.edited.Player.Position = r.spawn
	}
	if o != nil {
		plan.Undone = p.undone(o)
	}
	carriedUntil := index(0) // objects before this in the order have an ancestor that moved
	for at, i := range r.scene.order {
		carried := index(at) < carriedUntil
		kept := p.planObject(i, carried)
		if i == r.player {
			p.planPlayer(kept > 0)
		}
		if p.work.objects[i].transform != r.scene.objects[i].transform {
			carriedUntil = max(carriedUntil, r.scene.end[i])
		}
	}
	slices.Sort(p.added)
	firstCylinder := slices.IndexFunc(level.Colliders, func(c levels.Collider) bool { return c.Shape == physics.Cylinder })
	for _, n := range p.added {
		p.planAddition(n, 0 <= firstCylinder && firstCylinder < n)
	}
	p.numberTwins()
	plan.Changes = p.changes
	return plan
}

func (r *Result) newPlanner(level *levels.Level, match []int) *planner {
	p := &planner{Result: r, edited: new(*level), work: &hierarchy{objects: slices.Clone(r.scene.objects)},
		now: make(map[index]int, len(r.sources)), was: make(map[index]int, len(r.sources)), yaws: yawCache{}}
	for n, source := range r.sources {
		p.now[source], p.was[source] = -1, n
	}
	p.edited.Colliders = make([]levels.Collider, len(level.Colliders))
	for n, was := range match {
		c := p.yaws.asImported(level.Colliders[n])
		if was >= 0 && c.Shape == r.Level.Colliders[was].Shape {
			p.now[r.sources[was]], c.Name = n, cmp.Or(c.Name, r.Level.Colliders[was].Name)
		} else {
			p.added, c.Name = append(p.added, n), r.placed(c).Name
		}
		p.edited.Colliders[n] = c
	}
	return p
}

// NeedsForce reports whether the changes might undo someone's work on the scene.
func (p *Plan) NeedsForce() bool { return len(p.Changes) > 0 && (p.NoOrigin || len(p.Undone) > 0) }

// Risk says why the plan needs force.
func (p *Plan) Risk() *text.Message {
	if p.NoOrigin {
		return text.Msg("the level does not record a scene that it was taken from, so there is no telling whose work this undoes")
	}
	return text.Msg("the scene has changed since the level was taken from it, and this undoes that:\n  {1}", text.Listed(p.Undone))
}

// Refusal names the changes that no scene can express, or is nil if there are none.
func (p *Plan) Refusal() error {
	var lines []text.Arg
	for _, c := range p.Changes {
		if c.Refusal != nil {
			lines = append(lines, c.refused(c.Refusal))
		}
	}
	return p.refuse(lines...)
}

func (p *Plan) refuse(lines ...text.Arg) error {
	if len(lines) == 0 {
		return nil
	}
	return p.scene.fault(text.Phrase("the level cannot be written into this scene, which stays as it is:"), text.Listed(lines))
}

package unity

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
)

// Action is what a change asks the designer to do.
type Action string

// The actions.
const (
	Edit   Action = "Change" // give an object a new Transform, a new name, or both
	Add    Action = "Add"    // create an object with a new collider component
	Remove Action = "Remove" // remove a collider component
)

// Transform holds the three rows of Unity's inspector, all local. Rotation is in degrees.
type Transform struct{ Position, Rotation, Scale [3]float32 }

// Change is one step toward a scene that imports as the edited level.
type Change struct {
	Action Action
	// Path is the object's place in the hierarchy before any change, or the place of a new one.
	Path string
	// Of is how many objects have that path, and Nth which of them is meant, from 1 at the top of
	// the Hierarchy window.
	Nth, Of int
	// Component is the collider's class, with its number if the object has several of that class.
	// It is empty for the player.
	Component string
	// Collider is an index into the edited level's colliders, or -1.
	Collider int
	// NewName is empty unless the object is renamed.
	NewName  string
	Old, New Transform
	Notes    []text.Arg

	object index // none for a new one
}

// planner works changes out on a copy of the scene, parents before their children, so that each
// step sees the ones before it.
type planner struct {
	*Result
	work    *hierarchy
	edited  *levels.Level
	now     map[index]int // for each imported component, its index in the edited level, or -1
	was     map[index]int // and in the imported one
	added   []int
	changes []Change
}

// Changes lists what to type into Unity so that the scene imports as the edited level. For each of
// edited's colliders, origins holds its index in r.Level, or -1 for a new one.
func (r *Result) Changes(edited *levels.Level, origins []int) []Change {
	p := planner{Result: r, edited: edited, work: &hierarchy{objects: slices.Clone(r.scene.objects)},
		now: make(map[index]int, len(r.sources)), was: make(map[index]int, len(r.sources))}
	for n, source := range r.sources {
		p.now[source], p.was[source] = -1, n
	}
	for n := range edited.Colliders {
		if n < len(origins) && origins[n] >= 0 && origins[n] < len(r.sources) && p.now[r.sources[origins[n]]] < 0 &&
			edited.Colliders[n].Shape == r.Level.Colliders[origins[n]].Shape {
			p.now[r.sources[origins[n]]] = n
		} else {
			p.added = append(p.added, n)
		}
	}
	carriedUntil := index(0) // objects before this in the order have an ancestor that moved
	for at, i := range r.scene.order {
		carried := index(at) < carriedUntil
		p.planObject(i, carried)
		if i == r.player {
			p.planPlayer(carried)
		}
		if p.work.objects[i].transform != r.scene.objects[i].transform {
			carriedUntil = max(carriedUntil, r.scene.end[i])
		}
	}
	slices.Sort(p.added)
	for _, n := range p.added {
		p.planAddition(n)
	}
	p.numberTwins()
	return p.changes
}

// numberTwins fills in Nth and Of, in one pass over the scene for all changes together.
func (p *planner) numberTwins() {
	if len(p.changes) == 0 {
		return
	}
	type step struct {
		parent index // the number of the parent's path
		name   string
	}
	s := p.scene
	numbers, counts := map[step]index{}, []int{}
	path, nth := make([]index, len(s.objects)), make([]int, len(s.objects))
	for _, i := range s.order {
		key := step{none, s.objects[i].name}
		if parent := s.objects[i].parent; parent != none {
			key.parent = path[parent]
		}
		number, known := numbers[key]
		if !known {
			number, counts = index(len(counts)), append(counts, 0)
			numbers[key] = number
		}
		counts[number]++
		path[i], nth[i] = number, counts[number]
	}
	for n := range p.changes {
		if c := &p.changes[n]; c.object != none {
			c.Nth, c.Of = nth[c.object], counts[path[c.object]]
		}
	}
}

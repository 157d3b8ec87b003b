package unity

import (
	"github.com/contactlens/contactlens/internal/base/text"
)

// Action is what a change does.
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
	// Refusal is nil unless the scene cannot express the change, and then says why.
	Refusal text.Arg

	object    index // in the planner's copy of the scene
	component index // the one to remove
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
		if c := &p.changes[n]; c.Action != Add {
			c.Nth, c.Of = nth[c.object], counts[path[c.object]]
		}
	}
}

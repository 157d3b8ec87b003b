package proof

import (
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// The lengths of the directions that a proof covers: 0.99 to 1.01, and the rounding of their parts.
const (
	shortestInput = 1013
	longestInput  = 1035
)

// scene is a level and a body, made ready for proofs at any speed. It never changes.
//
// A position is clear if it is at the body's height and at least keep from every obstacle.
type scene struct {
	body      physics.Body
	world     *physics.World
	obstacles []obstacle
	keep      raw   // the least of the obstacles'
	bounds    rect  // of the spawn point and of every position with a contact
	part      *part // nil if the proof is of the whole level
}

func newScene(level *levels.Level, world *physics.World) *scene {
	s := &scene{body: level.Player, world: world, keep: level.Player.Radius, bounds: geom.RectAt(level.Player.Position)}
	s.obstacles = make([]obstacle, len(level.Colliders))
	for i := range s.obstacles {
		o := newObstacle(&level.Colliders[i].Collider, s.body)
		s.obstacles[i], s.keep = o, min(s.keep, o.keep)
		s.bounds = s.bounds.Union(o.shape.Bounds().Grown(o.reach))
	}
	return s
}

// tooWide reports whether a floor would have tiles beyond where geom's distances are good. Only a
// huge box with a vertical axis does that.
func (s *scene) tooWide() bool { return widthOf(s.bounds.Grown(2*limits.Step)) >= 1<<29 }

// stepAt bounds the distance from a position to the one that a tick predicts.
func (s *scene) stepAt(speed fixmath.Num) raw {
	return divUp(longestInput*speed*s.body.DT, fixmath.One*fixmath.One)
}

// around lists, in storage, the obstacles that may touch a body in area, or be less than keep from it.
func (s *scene) around(storage []int, area rect) []int {
	wide := area.Grown(s.body.Radius + blind)
	return slices.DeleteFunc(s.world.Near(storage[:0], wide.Low(), wide.High()), func(i int) bool {
		nearest, _ := s.obstacles[i].span(area)
		return nearest > s.obstacles[i].reach
	})
}

// clearance is a lower bound on the distance of area from the listed obstacles, up to the least keep.
// If it reports true, all of area is clear of them.
func (s *scene) clearance(near []int, area rect) (least raw, clear bool) {
	least, clear = s.keep, true
	for _, i := range near {
		nearest, _ := s.obstacles[i].span(area)
		least, clear = min(least, nearest), clear && nearest >= s.obstacles[i].keep
	}
	return least, clear
}

// mayBeClear reports false only if no point of area is clear of the listed obstacles.
func (s *scene) mayBeClear(near []int, area rect) bool {
	return !slices.ContainsFunc(near, func(i int) bool { return s.obstacles[i].covers(area) })
}

// isClear reports whether p is surely clear of the listed obstacles.
func (s *scene) isClear(near []int, p fixmath.Vec) bool {
	for _, i := range near {
		if !s.obstacles[i].keepsOff(p) {
			return false
		}
	}
	return true
}

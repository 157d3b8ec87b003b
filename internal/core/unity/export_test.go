package unity

import (
	"slices"

	"github.com/contactlens/contactlens/physics"
)

// Order returns the indices of the level's colliders in the order in which the changed scene will
// give them. Unless the plan is refused, each comes back with the very numbers that it has.
func (p *Plan) Order() []int {
	var order []int
	for _, source := range p.sources {
		if p.now[source] >= 0 {
			order = append(order, p.now[source])
		}
	}
	order = append(order, p.added...)
	if p.rule == ShapesTransform {
		rank := map[physics.Shape]int{physics.Cylinder: 1}
		slices.SortStableFunc(order, func(a, b int) int { return rank[p.edited.Colliders[a].Shape] - rank[p.edited.Colliders[b].Shape] })
	}
	return order
}

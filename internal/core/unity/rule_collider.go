package unity

import (
	"cmp"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// solid is a collider's footprint and the heights from low up to, but not including, high.
type solid struct {
	source    index
	footprint physics.Collider
	low, high fixmath.Num
	tilted    bool
	isFloor   bool
}

func newSolid(source index, s shape) solid {
	return solid{source: source, footprint: s.collider(), low: toFixed(s.center[1] - s.reach), high: toFixed(s.center[1] + s.reach), tilted: s.tilted}
}

func (s *solid) crosses(height fixmath.Num) bool { return s.low <= height && height < s.high }

// takeAsDrawn applies ShapesCollider, in the order of the hierarchy.
func (b *builder) takeAsDrawn(found []index) {
	var solids []solid
	var disabled, triggers, players, empty, below, above, floors int
	for _, source := range found {
		c := &b.scene.colliders[source]
		switch s := newSolid(source, b.scene.drawnShape(c)); {
		case c.disabled:
			disabled++
		case c.trigger:
			triggers++
		case b.isPlayers(c):
			players++
		case isEmpty(s.footprint):
			empty++
			b.warn(ZeroSize, c.object, -1, text.Phrase("its size is zero, so it is left out"))
		case s.low == notANumber || s.high == notANumber:
			b.err = b.outOfRange(c.object)
			return
		default:
			solids = append(solids, s)
		}
	}
	b.markFloors(solids)
	b.chooseCut(solids)
	for _, s := range solids {
		switch c := &b.scene.colliders[s.source]; {
		case s.low > b.cutHeight:
			above++
		case !s.crosses(b.cutHeight):
			below++
		case s.isFloor && b.options.Height == nil:
			floors++
		case s.tilted && c.class == classCapsule:
			b.warn(Tilted, c.object, b.add(s.source, s.footprint), text.Phrase("the capsule is not upright, so it became the box around its footprint"))
		case s.tilted:
			b.warn(Tilted, c.object, b.add(s.source, s.footprint), text.Phrase("the box is tilted, so it became its footprint"))
		default:
			b.add(s.source, s.footprint)
		}
		if s.isFloor && s.crosses(b.cutHeight) {
			b.floors = append(b.floors, s)
		}
	}
	b.walls = len(b.sources)
	b.leaveOut(disabled, "{1} disabled")
	if triggers > 0 {
		b.leftOut = append(b.leftOut, text.Counted(triggers, "{1} trigger", "{1} triggers"))
	}
	b.leaveOut(players, "{1} on the player")
	b.leaveOut(empty, "{1} of zero size")
	b.leaveOut(below, "{1} below the cut")
	b.leaveOut(above, "{1} above the cut")
	if floors > 0 {
		b.leftOut = append(b.leftOut, text.Counted(floors, "{1} floor", "{1} floors"))
	}
}

// chooseCut goes by the walls alone, if there are any, since the tiles of a floor may outnumber them.
func (b *builder) chooseCut(solids []solid) {
	if b.options.Height != nil {
		b.cutHeight = *b.options.Height
		b.Summary.Rule = text.Msg("shapes: collider (as Unity draws them), cut at height {1} ({2})", b.cutHeight, text.Msg("given by {1}", "--height"))
		return
	}
	if walls := slices.DeleteFunc(slices.Clone(solids), func(s solid) bool { return s.isFloor }); len(walls) > 0 {
		solids = walls
	}
	b.cutHeight = busiestHeight(solids)
	b.Summary.Rule = text.Msg("shapes: collider (as Unity draws them), cut at height {1} ({2})", b.cutHeight, text.Phrase("where most colliders are"))
}

// busiestHeight returns a round height that the most solids cross. Among equally busy bands it
// takes the thickest, since floors and ceilings are thin.
func busiestHeight(solids []solid) fixmath.Num {
	type edge struct {
		height fixmath.Num
		change int
	}
	var edges []edge
	for _, s := range solids {
		edges = append(edges, edge{s.low, +1}, edge{s.high, -1})
	}
	slices.SortFunc(edges, func(a, b edge) int { return cmp.Compare(a.height, b.height) })
	var low, high fixmath.Num
	count, most := 0, 0
	for i := 0; i+1 < len(edges); i++ {
		count += edges[i].change
		from, to := edges[i].height, edges[i+1].height
		if to > from && (count > most || count == most && to-from > high-low) {
			most, low, high = count, from, to
		}
	}
	middle := (low + high) >> 1
	for step := fixmath.One; step > 1; step /= 2 {
		if round := (middle + step/2) &^ (step - 1); low < round && round < high {
			return round
		}
	}
	return middle
}

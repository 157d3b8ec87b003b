package report

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// The map's measures, in its own pixels.
const (
	mapWidth    = 720
	leastHeight = 280
	mapMargin   = 44 // room for pins
	shadeCell   = 3
)

// mostOutlines is how many colliders a map draws one by one. Among more than mostAvoided, a pin hides some wherever it is.
const mostOutlines, mostAvoided = 4000, 300

// drawing is a level's colliders, drawn once for the maps of all its heroes.
type drawing struct {
	view
	ID       string
	Outlines []string
	Shade    string // the cells that hold the other colliders
	Note     string
	Bar      scaleBar

	boxes []area // the bounds of the colliders, if they are few enough for pins to avoid
}

func newDrawing(lang text.Lang, level *Level, id string) *drawing {
	colliders, player := level.Level.Colliders, level.Level.Player
	all, bounds, order := around(player.Position, 4*player.Radius), make([]area, len(colliders)), make([]int, len(colliders))
	for i := range colliders {
		bounds[i], order[i] = boundsOf(&colliders[i].Collider), i
		all = all.with(bounds[i])
	}
	for _, hero := range level.Heroes {
		for _, f := range hero.Result.Findings {
			all = all.with(around(f.Position, 0))
		}
	}
	height := px((mapWidth-2*mapMargin)*all.size().Y/all.size().X) + 2*mapMargin
	d := &drawing{ID: id, view: fit(all, point{mapWidth, px(int(min(max(height, leastHeight), mapWidth)))}, mapMargin)}
	d.Bar = d.scaleBar(lang, mapWidth/5)

	if len(bounds) <= mostAvoided {
		d.boxes = bounds
	}
	if len(order) > mostOutlines {
		extent := func(i int) px { return bounds[i].size().X + bounds[i].size().Y }
		slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(extent(b), extent(a)), a-b) })
		// One that is no larger than a cell would only speckle the shade.
		drawn := 0
		for drawn < mostOutlines && extent(order[drawn])*d.scale > 4*shadeCell {
			drawn++
		}
		d.Shade, d.Note = d.shade(bounds, order[drawn:]), lang.Say("The smallest colliders, {1} in all, are shown as shade.", len(order)-drawn)
		order = order[:drawn]
	}
	for _, i := range order {
		d.Outlines = append(d.Outlines, d.outline(&colliders[i].Collider))
	}
	return d
}

// hidesCollider reports whether a pin there would lie over the bounds of a collider.
func (d *drawing) hidesCollider(at point) bool {
	const reach = pinRadius * 3 / 4
	return slices.ContainsFunc(d.boxes, func(box area) bool {
		low, high := d.at(box.low), d.at(box.high)
		return low.X-reach < at.X && at.X < high.X+reach && high.Y-reach < at.Y && at.Y < low.Y+reach
	})
}

// shade returns the path of the cells that the bounds of some colliders touch. Its cost does not
// depend on their size: each marks only its corners, and a running sum fills it in.
func (d *drawing) shade(bounds []area, which []int) string {
	const side = mapWidth/shadeCell + 2
	corners := make([][side]int, side)
	for _, i := range which {
		low, high := d.at(bounds[i].low), d.at(bounds[i].high)
		left, right, top, bottom := int(low.X/shadeCell), int(high.X/shadeCell)+1, int(high.Y/shadeCell), int(low.Y/shadeCell)+1
		corners[top][left]++
		corners[top][right]--
		corners[bottom][left]--
		corners[bottom][right]++
	}
	var path strings.Builder
	var columns [side]int
	for y := range corners {
		depth, start := 0, 0
		for x, change := range corners[y] {
			columns[x] += change
			if depth == 0 {
				start = x
			} else if depth+columns[x] == 0 {
				fmt.Fprintf(&path, "M%d %dH%dv%dH%[1]dZ", start*shadeCell, y*shadeCell, x*shadeCell, shadeCell)
			}
			depth += columns[x]
		}
	}
	return path.String()
}

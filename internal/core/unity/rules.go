package unity

import (
	"cmp"
	"slices"
	"sort"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// takeByTransform applies ShapesTransform: all boxes first, then all capsules.
func (b *builder) takeByTransform(found []scenegraph.Index) {
	b.Summary.Rule = text.Msg("shapes: transform (as the game reads them: from each object's position, rotation and own scale)")
	if b.Options.Height != nil {
		b.Summary.Rule = text.Msg("{1}; --height applies only to --shapes collider", text.Phrase("shapes: transform (as the game reads them: from each object's position, rotation and own scale)"))
	}
	empty, spheres := 0, 0
	for _, class := range []unityfile.Class{unityfile.ClassBox, unityfile.ClassCapsule, unityfile.ClassSphere} {
		for _, source := range found {
			c := &b.Scene.Colliders[source]
			if c.Class != class || b.err != nil {
				continue
			}
			if class == unityfile.ClassSphere {
				spheres++
				b.warn(Unsupported, c.Object, -1, text.Phrase("the game does not read a SphereCollider, so it is left out"))
				continue
			}
			s := b.Scene.GameShape(c)
			if game := s.Collider(); isEmpty(game) {
				empty++
				b.doubt(BadScale, c.Object)
				b.warn(ZeroSize, c.Object, -1, text.Phrase("its scale is zero, so it is left out; the game keeps it, and will behave differently here"))
			} else {
				b.warnOfDifferences(c, s, b.add(source, game))
			}
		}
	}
	b.leaveOut(empty, "{1} of zero size")
	b.leaveOut(spheres, "{1} spherical")
	if b.err == nil {
		b.countWalls()
	}
}

// countWalls tells the level's floors from its walls. The game collides with both, so both stay.
func (b *builder) countWalls() {
	solids := make([]solid, 0, len(b.Sources))
	for _, source := range b.Sources {
		if c := &b.Scene.Colliders[source]; !b.IsPlayers(c) {
			solids = append(solids, newSolid(source, b.Scene.DrawnShape(c)))
		}
	}
	b.markFloors(solids)
	for _, s := range solids {
		if s.isFloor {
			b.floors = append(b.floors, s)
		}
	}
	b.walls = len(b.Sources)
	if len(b.floors) > 0 {
		b.walls = len(solids) - len(b.floors)
	}
}

func (b *builder) warnOfDifferences(c *scenegraph.Collider, game scenegraph.Shape, n int) {
	scale := b.Scene.Objects[c.Object].Scale
	if scale[0] < 0 || c.Class == unityfile.ClassBox && min(scale[1], scale[2]) < 0 {
		b.doubt(BadScale, c.Object)
		b.warn(NegativeScale, c.Object, n, text.Phrase("its scale is negative and was taken as positive; the game keeps the sign, and will behave differently here"))
	}
	s := b.Scene.DrawnShape(c)
	got, drawn := b.Level.Colliders[n].Collider, s.Collider()
	drawn.Center.Y = got.Center.Y
	var outline *physics.Collider
	const slack = 2 // raw units: the two rules round differently
	same := sameOutline(got, drawn, slack)
	if !same && inRange(drawn) {
		outline = &drawn
	}
	causes := b.ignoredSettings(c, s.Tilted)
	if game.Tilted {
		b.warn(Tilted, c.Object, n, text.Phrase("the box is tilted; the game uses its tilted axes as they are, so it does not block where it appears to")).Drawn = outline
	}
	if same || game.Tilted && len(causes) == 0 {
		return
	}
	if len(causes) == 0 {
		causes = []text.Phrase{"its parents' scale"} // too slight to show by itself, but the box is large
	}
	b.warn(IgnoredSize, c.Object, n, text.Msg("the game ignores {1}: it has {2} where Unity draws {3}", text.Join(text.Phrase(" and "), causes), describeOutline(got), describeOutline(drawn))).Drawn = outline
}

// ignoredSettings names what Unity's outline depends on and the game's does not.
func (b *builder) ignoredSettings(c *scenegraph.Collider, lying bool) (causes []text.Phrase) {
	own := b.Scene.Objects[c.Object].Scale
	_, world := b.Scene.WorldAxes(c.Object)
	across := max(scenegraph.Abs(own[(c.Direction+1)%3]), scenegraph.Abs(own[(c.Direction+2)%3])) // what scales a capsule's radius
	differ := func(a, b float32) bool {
		return scenegraph.Abs(scenegraph.Abs(a)-scenegraph.Abs(b)) > scenegraph.Mul(scenegraph.Abs(a), 1e-4)
	}
	for _, cause := range []struct {
		applies bool
		name    text.Phrase
	}{
		{c.Class == unityfile.ClassBox && (differ(1, c.Size[0]) || differ(1, c.Size[2])), "the collider's Size"},
		{c.Class == unityfile.ClassCapsule && differ(0.5, c.Radius), "the collider's Radius"},
		{c.Center != scenegraph.Vec{}, "the collider's Center"},
		{c.Class == unityfile.ClassCapsule && lying, "that the capsule is not upright"},
		{c.Class == unityfile.ClassCapsule && !lying && differ(own[0], across), "every scale but X"},
		{differ(own[0], world[0]) || differ(own[2], world[2]), "its parents' scale"},
	} {
		if cause.applies {
			causes = append(causes, cause.name)
		}
	}
	return causes
}

func describeOutline(c physics.Collider) text.Arg {
	c.Center.Y = 0
	if c.Shape == physics.Cylinder {
		return text.Msg("radius {1} at {2}", c.Radius, c.Center)
	}
	return text.Msg("{1} × {2} at {3}", 2*c.HalfX, 2*c.HalfZ, c.Center)
}

// warnOfHeights matters because the classic solver measures the distance to a cylinder in space.
func (b *builder) warnOfHeights() {
	player := b.Level.Player.Position.Y
	for n := range b.Level.Colliders {
		if c := &b.Level.Colliders[n]; c.Shape == physics.Cylinder && c.Center.Y != player {
			b.warn(OtherHeight, b.Scene.Colliders[b.Sources[n]].Object, n, text.Msg("the cylinder is at y = {1} and the player at y = {2}; the game treats it as a sphere, so it blocks less than it appears to", c.Center.Y, player))
		}
	}
}

// sameOutline reports whether two colliders cover the same ground, with sizes and centres at most
// slack apart.
func sameOutline(a, b physics.Collider, slack fixmath.Num) bool {
	near := func(x, y fixmath.Num) bool { return (x - y).Abs() <= slack }
	parallel := func(u, v fixmath.Vec) bool {
		return near(u.X, v.X) && near(u.Y, v.Y) && near(u.Z, v.Z) || near(u.X, -v.X) && near(u.Y, -v.Y) && near(u.Z, -v.Z)
	}
	if a.Shape != b.Shape || !near(a.Center.X, b.Center.X) || !near(a.Center.Z, b.Center.Z) {
		return false
	}
	if a.Shape == physics.Cylinder {
		return near(a.Radius, b.Radius)
	}
	return near(a.HalfX, b.HalfX) && near(a.HalfZ, b.HalfZ) && parallel(a.Right, b.Right) && parallel(a.Forward, b.Forward)
}

// solid is a collider's footprint and the heights from low up to, but not including, high.
type solid struct {
	source    scenegraph.Index
	footprint physics.Collider
	low, high fixmath.Num
	tilted    bool
	isFloor   bool
}

func newSolid(source scenegraph.Index, s scenegraph.Shape) solid {
	low, high := s.Heights()
	return solid{source: source, footprint: s.Collider(), low: low, high: high, tilted: s.Tilted}
}

func (s *solid) crosses(height fixmath.Num) bool { return s.low <= height && height < s.high }

// takeByCollider applies ShapesCollider, in the order of the hierarchy.
func (b *builder) takeByCollider(found []scenegraph.Index) {
	var solids []solid
	var disabled, triggers, players, empty, below, above, floors int
	for _, source := range found {
		c := &b.Scene.Colliders[source]
		switch s := newSolid(source, b.Scene.DrawnShape(c)); {
		case c.Disabled:
			disabled++
		case c.Trigger:
			triggers++
		case b.IsPlayers(c):
			players++
		case isEmpty(s.footprint):
			empty++
			b.doubt(BadScale, c.Object)
			b.warn(ZeroSize, c.Object, -1, text.Phrase("its size is zero, so it is left out"))
		case s.low == scenegraph.NotANumber || s.high == scenegraph.NotANumber:
			b.err = b.outOfRange(c.Object)
			return
		default:
			solids = append(solids, s)
		}
	}
	b.markFloors(solids)
	b.chooseCut(solids)
	for _, s := range solids {
		switch c := &b.Scene.Colliders[s.source]; {
		case s.low > b.CutHeight:
			above++
		case !s.crosses(b.CutHeight):
			below++
		case s.isFloor && b.Options.Height == nil:
			floors++
		case s.tilted && c.Class == unityfile.ClassCapsule:
			b.warn(Tilted, c.Object, b.add(s.source, s.footprint), text.Phrase("the capsule is not upright, so it became the box around its footprint"))
		case s.tilted:
			b.warn(Tilted, c.Object, b.add(s.source, s.footprint), text.Phrase("the box is tilted, so it became its footprint"))
		default:
			b.add(s.source, s.footprint)
		}
		if s.isFloor && s.crosses(b.CutHeight) {
			b.floors = append(b.floors, s)
		}
	}
	b.walls = len(b.Sources)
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
	if b.Options.Height != nil {
		b.CutHeight = *b.Options.Height
		b.Summary.Rule = text.Msg("shapes: collider (as Unity draws them), cut at height {1} ({2})", b.CutHeight, text.Msg("given by {1}", "--height"))
		return
	}
	if walls := slices.DeleteFunc(slices.Clone(solids), func(s solid) bool { return s.isFloor }); len(walls) > 0 {
		solids = walls
	}
	b.CutHeight = busiestHeight(solids)
	b.Summary.Rule = text.Msg("shapes: collider (as Unity draws them), cut at height {1} ({2})", b.CutHeight, text.Phrase("where most colliders are"))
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

// yawOf returns the roundest angle in (−180, 180] whose axes have the given right, if one has.
func yawOf(right fixmath.Vec) (yaw fixmath.Num, ok bool) {
	const quarter = 90 * fixmath.One
	if right.Y != 0 || right.IsZero() {
		return 0, false
	}
	cos, sin, base := right.X, -right.Z, fixmath.Num(0)
	for cos <= 0 || sin < 0 {
		cos, sin, base = sin, -cos, base+quarter
	}
	// Within a quarter turn sin − cos never falls, so the angles that fit are one run.
	firstFrom := func(difference fixmath.Num) fixmath.Num {
		return fixmath.Num(sort.Search(int(quarter), func(angle int) bool {
			r, _ := physics.YawAxes(fixmath.Num(angle))
			return -r.Z-r.X >= difference
		}))
	}
	low, high := firstFrom(sin-cos), firstFrom(sin-cos+1)-1
	yaw = (low + high) / 2
	for _, perDegree := range []fixmath.Num{1, 10, 100} {
		steps := (yaw*perDegree + fixmath.One/2) / fixmath.One
		if round := (steps*fixmath.One + perDegree/2) / perDegree; low <= round && round <= high {
			yaw = round
			break
		}
	}
	if yaw += base; yaw > 2*quarter {
		yaw -= 4 * quarter
	}
	r, _ := physics.YawAxes(yaw)
	return yaw, r == right
}

// YawCache remembers the answers of yawOf, since the boxes of a large scene share few angles.
type YawCache map[fixmath.Vec]struct {
	yaw fixmath.Num
	ok  bool
}

// normalize returns the yaw that gives a box's axes up to sign, and flips forward to match it. It
// returns 0 and changes nothing if there is none.
func (known YawCache) normalize(c *physics.Collider) fixmath.Num {
	found, seen := known[c.Right]
	if !seen {
		found.yaw, found.ok = yawOf(c.Right)
		known[c.Right] = found
	}
	forward := fixmath.Vec{X: -c.Right.Z, Z: c.Right.X}
	if !found.ok || c.Forward != forward && c.Forward != forward.Neg() {
		return 0
	}
	c.Forward = forward
	return found.yaw
}

// AsImported returns a collider as the import would spell it: without the numbers of the other shape, and
// with forward on the usual side of right, which covers the same ground.
func (known YawCache) AsImported(c levels.Collider) levels.Collider {
	if c.Shape == physics.Cylinder {
		c.Collider = physics.Collider{Shape: c.Shape, Center: c.Center, Radius: c.Radius}
		return c
	}
	c.Radius = 0
	if c.Forward == (fixmath.Vec{X: c.Right.Z, Z: -c.Right.X}) {
		known.normalize(&c.Collider)
	}
	return c
}

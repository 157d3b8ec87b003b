package unity

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// takeAsTheGame applies ShapesTransform: all boxes first, then all capsules.
func (b *builder) takeAsTheGame(found []index) {
	b.Summary.Rule = text.Msg("shapes: transform (as the game reads them: from each object's position, rotation and own scale)")
	if b.options.Height != nil {
		b.Summary.Rule = text.Msg("{1}; --height applies only to --shapes collider", text.Phrase("shapes: transform (as the game reads them: from each object's position, rotation and own scale)"))
	}
	empty, spheres := 0, 0
	for _, class := range []class{classBox, classCapsule, classSphere} {
		for _, source := range found {
			c := &b.scene.colliders[source]
			if c.class != class || b.err != nil {
				continue
			}
			if class == classSphere {
				spheres++
				b.countLoss(c)
				b.warn(Unsupported, c.object, -1, text.Phrase("the game does not read a SphereCollider, so it is left out"))
				continue
			}
			s := b.scene.gameShape(c)
			if game := s.collider(); isEmpty(game) {
				empty++
				b.warn(ZeroSize, c.object, -1, text.Phrase("its scale is zero, so it is left out; the game keeps it, and will behave differently here"))
			} else {
				b.warnOfDifferences(c, s, b.add(source, game))
			}
		}
	}
	b.leaveOut(empty, "{1} of zero size")
	b.leaveOut(spheres, "{1} spherical")
	if b.err == nil {
		b.countWallsOfTheGame()
	}
}

// countWallsOfTheGame tells the level's floors from its walls. The game collides with both, so both stay.
func (b *builder) countWallsOfTheGame() {
	solids := make([]solid, 0, len(b.sources))
	for _, source := range b.sources {
		if c := &b.scene.colliders[source]; !b.isPlayers(c) {
			solids = append(solids, newSolid(source, b.scene.drawnShape(c)))
		}
	}
	b.markFloors(solids)
	for _, s := range solids {
		if s.isFloor {
			b.floors = append(b.floors, s)
		}
	}
	b.walls = len(b.sources)
	if len(b.floors) > 0 {
		b.walls = len(solids) - len(b.floors)
	}
}

func (b *builder) warnOfDifferences(c *collider, game shape, n int) {
	scale := b.scene.objects[c.object].scale
	if scale[0] < 0 || c.class == classBox && min(scale[1], scale[2]) < 0 {
		b.warn(NegativeScale, c.object, n, text.Phrase("its scale is negative and was taken as positive; the game keeps the sign, and will behave differently here"))
	}
	s := b.scene.drawnShape(c)
	got, drawn := b.Level.Colliders[n].Collider, s.collider()
	drawn.Center.Y = got.Center.Y
	var outline *physics.Collider
	const slack = 2 // raw units: the two rules round differently
	same := sameOutline(got, drawn, slack)
	if !same && inRange(drawn) {
		outline = &drawn
	}
	causes := b.ignoredSettings(c, s.tilted)
	if game.tilted {
		b.warn(Tilted, c.object, n, text.Phrase("the box is tilted; the game uses its tilted axes as they are, so it does not block where it appears to")).Drawn = outline
	}
	if same || game.tilted && len(causes) == 0 {
		return
	}
	if len(causes) == 0 {
		causes = []text.Phrase{"its parents' scale"} // too slight to show by itself, but the box is large
	}
	b.warn(IgnoredSize, c.object, n, text.Msg("the game ignores {1}: it has {2} where Unity draws {3}", text.Join(text.Phrase(" and "), causes), describeOutline(got), describeOutline(drawn))).Drawn = outline
}

// ignoredSettings names what Unity's outline depends on and the game's does not.
func (b *builder) ignoredSettings(c *collider, lying bool) (causes []text.Phrase) {
	own := b.scene.objects[c.object].scale
	_, world := b.scene.worldAxes(c.object)
	across := max(abs(own[(c.direction+1)%3]), abs(own[(c.direction+2)%3])) // what scales a capsule's radius
	differ := func(a, b float32) bool { return abs(abs(a)-abs(b)) > mul(abs(a), 1e-4) }
	for _, cause := range []struct {
		applies bool
		name    text.Phrase
	}{
		{c.class == classBox && (differ(1, c.size[0]) || differ(1, c.size[2])), "the collider's Size"},
		{c.class == classCapsule && differ(0.5, c.radius), "the collider's Radius"},
		{c.center != vec{}, "the collider's Center"},
		{c.class == classCapsule && lying, "that the capsule is not upright"},
		{c.class == classCapsule && !lying && differ(own[0], across), "every scale but X"},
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
			b.warn(OtherHeight, b.scene.colliders[b.sources[n]].object, n, text.Msg("the cylinder is at y = {1} and the player at y = {2}; the game treats it as a sphere, so it blocks less than it appears to", c.Center.Y, player))
		}
	}
}

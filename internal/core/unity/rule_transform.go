package unity

import (
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/physics"
)

// takeAsTheGame applies ShapesTransform: all boxes first, then all capsules.
func (b *builder) takeAsTheGame(found []index) {
	b.Summary.Rule = text.UnityAsTheGame.With()
	if b.options.Height != nil {
		b.Summary.Rule = text.UnityHeightUnused.With(text.UnityAsTheGame)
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
				b.warn(Unsupported, c.object, -1, text.UnitySphere)
				continue
			}
			s := b.scene.gameShape(c)
			if game := s.collider(); isEmpty(game) {
				empty++
				b.warn(ZeroSize, c.object, -1, text.UnityZeroScale)
			} else {
				b.warnOfDifferences(c, s, b.add(source, game))
			}
		}
	}
	b.leaveOut(empty, text.UnityOutEmpty)
	b.leaveOut(spheres, text.UnityOutSpheres)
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
		b.warn(NegativeScale, c.object, n, text.UnityNegativeScale)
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
		b.warn(Tilted, c.object, n, text.UnityTiltedAxes).Drawn = outline
	}
	if same || game.tilted && len(causes) == 0 {
		return
	}
	if len(causes) == 0 {
		causes = []text.Phrase{text.UnityIgnoredParents} // too slight to show by itself, but the box is large
	}
	b.warn(IgnoredSize, c.object, n, text.UnityIgnores.With(text.Join(text.UnityAnd, causes), describeOutline(got), describeOutline(drawn))).Drawn = outline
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
		{c.class == classBox && (differ(1, c.size[0]) || differ(1, c.size[2])), text.UnityIgnoredSize},
		{c.class == classCapsule && differ(0.5, c.radius), text.UnityIgnoredRadius},
		{c.center != vec{}, text.UnityIgnoredCenter},
		{c.class == classCapsule && lying, text.UnityIgnoredLean},
		{c.class == classCapsule && !lying && differ(own[0], across), text.UnityIgnoredScales},
		{differ(own[0], world[0]) || differ(own[2], world[2]), text.UnityIgnoredParents},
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
		return text.UnityRoundOutline.With(text.Of(c.Radius), text.Of(c.Center))
	}
	return text.UnityBoxOutline.With(text.Of(2*c.HalfX), text.Of(2*c.HalfZ), text.Of(c.Center))
}

// warnOfHeights matters because the classic solver measures the distance to a cylinder in space.
func (b *builder) warnOfHeights() {
	player := b.Level.Player.Position.Y
	for n := range b.Level.Colliders {
		if c := &b.Level.Colliders[n]; c.Shape == physics.Cylinder && c.Center.Y != player {
			b.warn(OtherHeight, b.scene.colliders[b.sources[n]].object, n, text.UnityOtherHeight.With(text.Of(c.Center.Y), text.Of(player)))
		}
	}
}

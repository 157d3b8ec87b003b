package unity

import (
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// builder fills a Result from the colliders under the root.
type builder struct {
	*Result
	chosen    root
	yaws      yawCache
	leftOut   []*text.Message // counts with their reasons
	unread    map[class]int   // the colliders of the classes that no rule takes
	floors    []solid         // those that look like a floor and are not above or below the cut
	walls     int             // the level's colliders that are known or likely to be walls
	pathBytes int
	err       error
}

func newBuilder(s *scene, opts Options, player index) (*builder, error) {
	root, err := s.findRoot(opts.Root)
	if err != nil {
		return nil, err
	}
	rule := strings.ToLower(opts.Shapes)
	if rule == "" {
		rule = ShapesCollider
		if root.ofTheGames {
			rule = ShapesTransform
		}
	}
	result := &Result{Level: levels.New(), options: opts, scene: s, root: root.object, player: player, rule: rule}
	return &builder{Result: result, chosen: root, yaws: yawCache{}, unread: map[class]int{}}, nil
}

// take fills the level with what the rule takes.
func (b *builder) take() {
	found := b.gather()
	switch {
	case b.err != nil:
	case b.rule == ShapesTransform:
		b.takeAsTheGame(found)
	default:
		b.takeAsDrawn(found)
	}
}

func (b *builder) build() error {
	b.Summary.Root = text.Msg("root: {1}", b.scene.describe(b.chosen))
	b.take()
	if b.err != nil {
		return b.err
	}
	boxes := 0
	for i := range b.Level.Colliders {
		if b.Level.Colliders[i].Shape == physics.Box {
			boxes++
		}
	}
	b.Summary.Counts = text.Msg("colliders: {1}, {2}", text.Counted(boxes, "{1} box", "{1} boxes"),
		text.Counted(len(b.Level.Colliders)-boxes, "{1} cylinder", "{1} cylinders"))
	if len(b.leftOut) > 0 {
		b.Summary.LeftOut = text.Msg("left out: {1}", text.Join(text.ListComma, b.leftOut))
	}
	if b.walls == 0 && !b.options.MayBeEmpty {
		return b.noWalls()
	}
	b.placePlayer()
	b.spawn = b.Level.Player.Position
	if b.rule == ShapesTransform {
		b.warnOfHeights()
	}
	b.Groups, b.Coverage.Imported = groupWarnings(b.Warnings), len(b.Level.Colliders)
	return b.err
}

// isReachable bounds the work of walking from an object to the top of the hierarchy.
func (b *builder) isReachable(i index) bool {
	if o := &b.scene.objects[i]; b.scene.depth[i] > limits.SceneDepth && b.err == nil {
		b.err = o.fault(text.Msg("{1} is nested past the limit of {2} parents", text.QuoteUpTo(o.name, 60), limits.SceneDepth))
	}
	return b.err == nil
}

func (b *builder) path(i index) string {
	if !b.isReachable(i) {
		return ""
	}
	path := b.scene.pathOf(i)
	if b.pathBytes += len(path); b.pathBytes > limits.ScenePaths {
		b.err = b.scene.objects[i].fault(text.Msg("the objects' paths add up to more than the limit of {1} MB", limits.ScenePaths>>20))
	}
	return path
}

func (b *builder) leaveOut(n int, reason text.Phrase) {
	if n > 0 {
		b.leftOut = append(b.leftOut, text.Msg(reason, n))
	}
}

func (b *builder) warn(kind WarningKind, object index, collider int, what text.Arg) *Warning {
	if len(b.Warnings) > 3*limits.Colliders && b.err == nil {
		b.err = b.scene.objects[object].fault(text.Msg("there are more than {1} warnings: choose a part of the scene with --root", 3*limits.Colliders))
	}
	message := text.Msg(text.Labelled, text.Escape(b.path(object)), text.Sanitized(what))
	b.Warnings = append(b.Warnings, Warning{Kind: kind, Message: message, Collider: collider})
	return &b.Warnings[len(b.Warnings)-1]
}

func isEmpty(c physics.Collider) bool { return c.Radius == 0 && min(c.HalfX, c.HalfZ) == 0 }

// inRange also refuses NaN and infinities, which toFixed makes huge.
func inRange(c physics.Collider) bool {
	return limits.Within(c.Center, limits.Coordinate) && max(c.Radius, 2*c.HalfX, 2*c.HalfZ) <= limits.Coordinate &&
		limits.Within(c.Right, 2*fixmath.One) && limits.Within(c.Forward, 2*fixmath.One)
}

func (b *builder) outOfRange(i index) error {
	return b.scene.objects[i].fault(text.Msg("{1} has a position, rotation or size that is not a number, or is past the limit of {2}", text.Clip(b.path(i), 200), limits.Coordinate))
}

// add puts a collider in the level and returns its index there.
func (b *builder) add(source index, c physics.Collider) int {
	i := b.scene.colliders[source].object
	o, path := &b.scene.objects[i], b.path(i)
	if !inRange(c) && b.err == nil {
		b.err = b.outOfRange(i)
	}
	entry := levels.Collider{Collider: c, Name: o.name, Path: path}
	if c.Shape == physics.Box && b.err == nil {
		entry.Yaw = b.yaws.tidy(&entry.Collider)
	}
	b.Level.Colliders, b.sources = append(b.Level.Colliders, entry), append(b.sources, source)
	return len(b.sources) - 1
}

package unity

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/plain"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// builder fills a Result from the colliders under the root.
type builder struct {
	*Result
	yaws      yaws
	leftOut   []*text.Message // counts with their reasons
	triggers  int
	pathBytes int
	err       error
}

func (b *builder) build(root root, height *fixmath.Num) error {
	b.yaws = yaws{}
	b.Summary.Root = text.UnityRootLine.With(b.scene.describe(root))
	found := b.gather()
	if b.err != nil {
		return b.err
	}
	if b.rule == ShapesTransform {
		b.takeAsTheGame(found, height != nil)
	} else {
		b.takeAsDrawn(found, height)
	}
	if b.err != nil {
		return b.err
	}
	boxes := 0
	for i := range b.Level.Colliders {
		if b.Level.Colliders[i].Shape == physics.Box {
			boxes++
		}
	}
	b.Summary.Counts = text.UnityCountsLine.With(text.Counted(boxes, text.UnityBox, text.UnityBoxes),
		text.Counted(len(b.Level.Colliders)-boxes, text.UnityCylinder, text.UnityCylinders))
	if len(b.leftOut) > 0 {
		b.Summary.LeftOut = text.UnityLeftOutLine.With(text.Join(text.ListComma, b.leftOut))
	}
	if len(b.Level.Colliders) == 0 && !b.options.MayBeEmpty {
		return b.noColliders(root)
	}
	b.placePlayer()
	b.spawn = b.Level.Player.Position
	if b.rule == ShapesTransform {
		b.warnOfHeights()
	}
	return b.err
}

// isReachable bounds the work of walking from an object to the top of the hierarchy.
func (b *builder) isReachable(i index) bool {
	if o := &b.scene.objects[i]; b.scene.depth[i] > limits.SceneDepth && b.err == nil {
		b.err = o.fault(text.UnityTooDeep.With(text.QuoteUpTo(o.name, 60), text.Int(limits.SceneDepth)))
	}
	return b.err == nil
}

func (b *builder) path(i index) string {
	if !b.isReachable(i) {
		return ""
	}
	path := b.scene.pathOf(i)
	if b.pathBytes += len(path); b.pathBytes > limits.ScenePaths {
		b.err = b.scene.objects[i].fault(text.UnityLongPaths.With(text.Int(limits.ScenePaths >> 20)))
	}
	return path
}

func (b *builder) leaveOut(n int, reason text.Phrase) {
	if n > 0 {
		b.leftOut = append(b.leftOut, reason.With(text.Int(n)))
	}
}

func (b *builder) warn(kind WarningKind, object index, collider int, what text.Arg) *Warning {
	if len(b.Warnings) > 3*limits.Colliders && b.err == nil {
		b.err = b.scene.objects[object].fault(text.UnityManyWarnings.With(text.Int(3 * limits.Colliders)))
	}
	message := text.Labelled.With(text.Verbatim(plain.Line(b.path(object))), text.Sanitized(what))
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
	return b.scene.objects[i].fault(text.UnityOutOfRange.With(text.Clip(b.path(i), 200), text.Of(limits.Coordinate)))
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

// noColliders says where the import looked, and what it saw there.
func (b *builder) noColliders(root root) error {
	const most = 10
	lines := []text.Arg{text.UnityNoColliders.With(b.scene.describe(root)), b.Summary.Rule}
	if len(b.leftOut) > 0 {
		lines = append(lines, b.Summary.LeftOut)
	}
	if b.rule == ShapesCollider && b.triggers > 0 {
		lines = append(lines, text.UnityTryTriggers)
	}
	if outside := len(b.scene.attached) - b.scene.count(b.root); outside > 0 {
		lines = append(lines, text.UnityTryWholeScene.With(text.Counted(outside, text.UnityCollider, text.UnityColliders)))
	}
	// One warning of each kind comes first, so that none is lost among many of another.
	var firsts, others []text.Arg
	seen := map[WarningKind]bool{}
	for _, w := range b.Warnings {
		if !seen[w.Kind] {
			firsts, seen[w.Kind] = append(firsts, w), true
		} else if len(others) < most {
			others = append(others, w)
		}
	}
	shown := append(firsts, others...)[:min(len(b.Warnings), most)]
	lines = append(lines, shown...)
	if more := len(b.Warnings) - len(shown); more > 0 {
		lines = append(lines, text.Counted(more, text.UnityMoreWarning, text.UnityMoreWarnings))
	}
	return b.scene.fault(lines...)
}

package unity

import (
	"cmp"
	"maps"
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
)

// noWalls says where the import looked, what it saw there, and which flags would give walls.
func (b *builder) noWalls() error {
	lines := []text.Arg{text.Msg("no colliders to import in {1}", b.scene.describe(b.chosen)), b.Summary.Rule}
	if len(b.leftOut) > 0 {
		lines = append(lines, b.Summary.LeftOut)
	}
	if len(b.floors) > 0 {
		lines = append(lines, b.describeFloors())
	}
	if len(b.unread) > 0 {
		lines = append(lines, text.Msg("in place of walls it has {1}, which cannot be imported: cover them with boxes and capsules", b.describeUnread()))
	}
	if outside := len(b.scene.attached) - b.scene.countIn(b.root); outside > 0 {
		lines = append(lines, text.Msg("outside the root: {1}", countColliders(outside)))
	}
	lines = append(lines, b.advise()...)
	for _, group := range groupWarnings(b.Warnings) {
		lines = append(lines, group)
	}
	return b.scene.fault(lines...)
}

func (b *builder) describeFloors() text.Arg {
	first := text.Verbatim(text.Escape(b.scene.pathOf(b.scene.colliders[b.floors[0].source].object)))
	if len(b.floors) == 1 {
		return text.Msg("there are no walls: {1} looks like a floor", first)
	}
	return text.Msg("there are no walls: {1} and {2} more look like floors", first, len(b.floors)-1)
}

// describeUnread counts the colliders that no rule takes by their class, the commonest first.
func (b *builder) describeUnread() text.Arg {
	classes := slices.SortedFunc(maps.Keys(b.unread), func(x, y class) int { return cmp.Or(b.unread[y]-b.unread[x], cmp.Compare(x, y)) })
	var counts []text.Arg
	for _, class := range classes {
		if n := b.unread[class]; class == classScriptCollider {
			counts = append(counts, text.Counted(n, "{1} script that looks like a collider", "{1} scripts that look like colliders"))
		} else {
			counts = append(counts, text.Msg("{1} × {2}", n, colliderNames[class]))
		}
	}
	return text.Join(text.ListComma, counts)
}

// advise tries other flags, and names those that give walls. So it never names one that is in force.
func (b *builder) advise() (lines []text.Arg) {
	otherRule := ShapesTransform
	if b.rule == ShapesTransform {
		otherRule = ShapesCollider
	}
	if b.options.Height != nil && b.rule == ShapesCollider {
		opts := b.options
		opts.Height = nil
		if n := b.collidersWith(opts); n > 0 {
			lines = append(lines, text.Msg("leaving out --height gives {1}", countColliders(n)))
		}
	}
	if advice := b.try(Options{Shapes: otherRule}); advice != nil && otherRule == ShapesTransform {
		lines = append(lines, text.Msg("{1}: it takes triggers and disabled colliders too, at any height, as the games do", advice))
	} else if advice != nil {
		lines = append(lines, advice)
	}
	for _, root := range b.otherRoots() {
		if advice := cmp.Or(b.try(Options{Root: root}), b.try(Options{Root: root, Shapes: ShapesTransform})); advice != nil {
			lines = append(lines, advice)
		}
	}
	if len(lines) == 0 && len(b.floors) > 0 {
		change := Options{Height: new(busiestHeight(b.floors))}
		if b.rule != ShapesCollider {
			change.Shapes = ShapesCollider
		}
		if advice := b.try(change); advice != nil {
			lines = append(lines, text.Msg("if that is no floor, {1}", advice))
		}
	}
	return lines
}

// otherRoots returns values for --root that reach more: the whole scene, and the inactive object with
// the most colliders, since a root counts even if it is inactive.
func (b *builder) otherRoots() (roots []string) {
	s := b.scene
	if s.countIn(b.root) < len(s.attached) {
		roots = append(roots, "/")
	}
	inactive := s.filter(func(i index) bool { return s.objects[i].inactive && i != b.root && s.contains(b.root, i) })
	if len(inactive) > 0 {
		fullest := slices.MaxFunc(inactive, func(i, j index) int { return s.countIn(i) - s.countIn(j) })
		if s.depth[fullest] <= limits.SceneDepth {
			roots = append(roots, s.spellRoot(fullest))
		}
	}
	return roots
}

// try returns the advice to pass the options that change has, or nil if they give no walls either.
func (b *builder) try(change Options) text.Arg {
	opts, flags := b.options, []string{}
	if change.Root != "" {
		opts.Root, flags = change.Root, append(flags, "--root", change.Root)
	}
	if change.Shapes != "" {
		opts.Shapes, flags = change.Shapes, append(flags, "--shapes", change.Shapes)
	}
	if change.Height != nil {
		opts.Height, flags = change.Height, append(flags, "--height", change.Height.String())
	}
	n := b.collidersWith(opts)
	if n == 0 {
		return nil
	}
	return text.Msg("{1} gives {2}", text.Command(flags), countColliders(n))
}

// collidersWith returns how many colliders other options give, or 0 if none of them is a wall.
func (b *builder) collidersWith(opts Options) int {
	trial, err := newBuilder(b.scene, opts, b.player)
	if err != nil {
		return 0
	}
	trial.take()
	onlyPlayers := !slices.ContainsFunc(trial.sources, func(c index) bool { return !trial.isPlayers(&b.scene.colliders[c]) })
	if trial.err != nil || trial.walls == 0 || onlyPlayers {
		return 0
	}
	return len(trial.sources)
}

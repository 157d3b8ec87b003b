package unity

import (
	"cmp"
	"maps"
	"slices"

	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/physics"
)

// Warning is one way in which the level differs from what the scene looks like in Unity.
type Warning struct {
	Kind WarningKind
	// Message begins with the object's path in the hierarchy.
	Message *text.Message
	// Collider is an index into the level's colliders, or -1 if the warning is about none of them.
	Collider int
	// Drawn is the outline that Unity draws, where the game's differs.
	Drawn *physics.Collider
}

// In returns the message and the kind.
func (w Warning) In(l text.Lang) string { return w.Message.In(l) + " [" + string(w.Kind) + "]" }

func (w Warning) String() string { return w.In(text.English) }

// WarningKind is a short name that does not change between releases.
type WarningKind string

// The kinds of warning.
const (
	IgnoredSize    WarningKind = "ignored-size"   // the game's shape is not the one that Unity draws
	Tilted         WarningKind = "tilted"         // a box or capsule that does not stand upright
	OtherHeight    WarningKind = "height"         // a cylinder above or below the player
	NegativeScale  WarningKind = "negative-scale" // taken as its magnitude
	ZeroSize       WarningKind = "zero-size"      // left out
	MissingPrefab  WarningKind = WarningKind(scenegraph.MissingPrefab)
	BinaryPrefab   WarningKind = WarningKind(scenegraph.BinaryPrefab)
	ModelPrefab    WarningKind = WarningKind(scenegraph.ModelPrefab)
	Unplaced       WarningKind = "unplaced" // attached to a part inside a model, or to a prefab that was not read
	MeshCollider   WarningKind = "mesh-collider"
	ScriptCollider WarningKind = "script-collider" // a script that looks like another engine's collider
	ModelDefault   WarningKind = "model-default"   // a number that only a model's file has was assumed
	SameGUID       WarningKind = WarningKind(scenegraph.SameGUID)
	Unsupported    WarningKind = "unsupported" // any other collider that the rule does not take
	Spawn          WarningKind = "spawn"       // the spawn point is in a collider or outside them all
)

// Group is the warnings of one kind, of which there is at least one.
type Group struct {
	Kind     WarningKind
	Warnings []Warning
	name     text.Phrase
}

// warningOrder lists the kinds from the gravest: what is missing from the level, what may be wrong in it, and
// then what is as the game has it but not as it looks.
var warningOrder = []Group{
	{Kind: MissingPrefab, name: "Missing prefab"},
	{Kind: BinaryPrefab, name: "Binary prefab"},
	{Kind: Unplaced, name: "Cannot be placed"},
	{Kind: ScriptCollider, name: "Collider in a script"},
	{Kind: MeshCollider, name: "Mesh collider"},
	{Kind: ModelPrefab, name: "Model prefab"},
	{Kind: Unsupported, name: "Unsupported collider"},
	{Kind: SameGUID, name: "Prefabs with one GUID"},
	{Kind: ModelDefault, name: "Default taken for a model"},
	{Kind: Spawn, name: "Doubtful spawn point"},
	{Kind: ZeroSize, name: "Zero size"},
	{Kind: NegativeScale, name: "Negative scale"},
	{Kind: IgnoredSize, name: "The game ignores this size"},
	{Kind: Tilted, name: "Not upright"},
	{Kind: OtherHeight, name: "At another height"},
}

func groupWarnings(warnings []Warning) (groups []Group) {
	byKind := map[WarningKind][]Warning{}
	for _, w := range warnings {
		byKind[w.Kind] = append(byKind[w.Kind], w)
	}
	for _, g := range warningOrder {
		g.Warnings = byKind[g.Kind]
		if g.Warnings != nil {
			groups = append(groups, g)
		}
	}
	return groups
}

// Title names the cause, with the count if that is more than one.
func (g Group) Title() text.Arg {
	if len(g.Warnings) == 1 {
		return g.name
	}
	return text.Msg("{1} ({2}){#count}", g.name, len(g.Warnings))
}

// In returns the group as one line: its only warning, or its title and the first.
func (g Group) In(l text.Lang) string {
	if len(g.Warnings) == 1 {
		return g.Warnings[0].In(l)
	}
	return text.Msg("{1}, such as {2}", g.Title(), g.Warnings[0]).In(l)
}

func countColliders(n int) text.Arg { return text.Counted(n, "{1} collider", "{1} colliders") }

// noWalls says where the import looked, what it saw there, and which flags would give walls.
func (b *builder) noWalls() error {
	lines := []text.Arg{text.Msg("no colliders to import in {1}", describe(b.Scene, b.chosen)), b.Summary.Rule}
	if len(b.leftOut) > 0 {
		lines = append(lines, b.Summary.LeftOut)
	}
	if len(b.floors) > 0 {
		lines = append(lines, b.describeFloors())
	}
	if len(b.unread) > 0 {
		lines = append(lines, text.Msg("in place of walls it has {1}, which cannot be imported: cover them with boxes and capsules", b.describeUnread()))
	}
	if outside := len(b.Scene.AllColliders) - b.Scene.CountColliders(b.Root); outside > 0 {
		lines = append(lines, text.Msg("outside the root: {1}", countColliders(outside)))
	}
	lines = append(lines, b.advise()...)
	for _, group := range groupWarnings(b.Warnings) {
		lines = append(lines, group)
	}
	return b.Scene.NewError(lines...)
}

func (b *builder) describeFloors() text.Arg {
	first := text.Verbatim(text.Escape(b.Scene.PathOf(b.Scene.Colliders[b.floors[0].source].Object)))
	if len(b.floors) == 1 {
		return text.Msg("there are no walls: {1} looks like a floor", first)
	}
	return text.Msg("there are no walls: {1} and {2} more look like floors", first, len(b.floors)-1)
}

// describeUnread counts the colliders that no rule takes by their class, the commonest first.
func (b *builder) describeUnread() text.Arg {
	classes := slices.SortedFunc(maps.Keys(b.unread), func(x, y unityfile.Class) int { return cmp.Or(b.unread[y]-b.unread[x], cmp.Compare(x, y)) })
	var counts []text.Arg
	for _, class := range classes {
		if n := b.unread[class]; class == unityfile.ClassScriptCollider {
			counts = append(counts, text.Counted(n, "{1} script that looks like a collider", "{1} scripts that look like colliders"))
		} else {
			counts = append(counts, text.Msg("{1} × {2}", n, unityfile.ColliderNames[class]))
		}
	}
	return text.Join(text.ListComma, counts)
}

// advise tries other flags, and names those that give walls. So it never names one that is in force.
func (b *builder) advise() (lines []text.Arg) {
	otherRule := ShapesTransform
	if b.Rule == ShapesTransform {
		otherRule = ShapesCollider
	}
	if b.Options.Height != nil && b.Rule == ShapesCollider {
		opts := b.Options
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
		if b.Rule != ShapesCollider {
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
	s := b.Scene
	if s.CountColliders(b.Root) < len(s.AllColliders) {
		roots = append(roots, "/")
	}
	inactive := s.Filter(func(i scenegraph.Index) bool { return s.Objects[i].Inactive && i != b.Root && s.Contains(b.Root, i) })
	if len(inactive) > 0 {
		fullest := slices.MaxFunc(inactive, func(i, j scenegraph.Index) int { return s.CountColliders(i) - s.CountColliders(j) })
		if s.Depth[fullest] <= limits.SceneDepth {
			roots = append(roots, rootFlagFor(s, fullest))
		}
	}
	return roots
}

// try returns the advice to pass the options that change has, or nil if they give no walls either.
func (b *builder) try(change Options) text.Arg {
	opts, flags := b.Options, []string{}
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
	trial, err := newBuilder(b.Scene, opts, b.Player)
	if err != nil {
		return 0
	}
	trial.take()
	onlyPlayers := !slices.ContainsFunc(trial.Sources, func(c scenegraph.Index) bool { return !trial.IsPlayers(&b.Scene.Colliders[c]) })
	if trial.err != nil || trial.walls == 0 || onlyPlayers {
		return 0
	}
	return len(trial.Sources)
}

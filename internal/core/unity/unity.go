// Package unity imports a Unity scene or prefab as a level: it finds the root and the spawn point, and a
// shape rule turns the colliders under the root into the level's.
//
// Package unityfile reads the text, scenegraph expands the prefabs, and apply writes edits back.
package unity

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// The values of [Options.Shapes].
const (
	// ShapesTransform is the games' rule: a collider's size is its object's own scale.
	ShapesTransform = "transform"
	// ShapesCollider is the geometry that Unity draws, cut at one height and laid flat.
	ShapesCollider = "collider"
)

// Options choose what is imported. The zero value follows the games.
type Options struct {
	// Root is the name or path of the object under which the colliders are, or "/" for the whole
	// scene. "Name[2]" is the second of several.
	Root string
	// Shapes is ShapesTransform or ShapesCollider. The default is the first if the root is the
	// games' own, and the second if not.
	Shapes string
	// Assets is the folder that holds the prefabs. The default is the enclosing Assets folder, or
	// else the scene's own. The packages beside an Assets folder are searched with it.
	Assets string
	// Height is where ShapesCollider cuts the scene. The default is where it meets most colliders.
	Height *fixmath.Num
	// Spawn is the point that --spawn gave. The import then warns of no other, and a level that starts
	// there does not move the scene's player.
	Spawn *fixmath.Vec
	// MayBeEmpty makes a root with no colliders an empty level, and not an error.
	MayBeEmpty bool
}

// Result is an imported scene. Summary and the warnings' messages are safe to print.
type Result struct {
	Level    *levels.Level
	Summary  Summary
	Warnings []Warning // in the order in which they were met
	Groups   []Group   // the same warnings by cause, the gravest first
	Coverage Coverage
	Files    []string // the scene, then the prefabs and the models' .meta files that were read

	// The rest says how the level was made, for writing it back.
	Options       Options
	Scene         *scenegraph.Scene
	Root          scenegraph.Index // None for the whole scene
	Player        scenegraph.Index // None if the spawn point is not an object's
	Rule          string           // ShapesTransform or ShapesCollider
	CutHeight     fixmath.Num      // where ShapesCollider cut the scene
	SpawnPosition fixmath.Vec
	Sources       []scenegraph.Index // for each of Level's colliders, its component in Scene.Colliders
}

// ParseShapes reads a value of [Options.Shapes], in any letter case.
func ParseShapes(typed string) (string, error) {
	rule := strings.ToLower(typed)
	if rule != "" && rule != ShapesTransform && rule != ShapesCollider {
		return "", text.Msg("unknown shape rule {1}: use transform or collider", text.Quote(typed))
	}
	return rule, nil
}

// What [Import] reads from.
type (
	Files = scenegraph.Files
	Input = scenegraph.Input
)

// Import reads a scene or prefab, and from files the prefabs that it uses.
func Import(files Files, in Input, opts Options) (*Result, error) {
	if _, err := ParseShapes(opts.Shapes); err != nil {
		return nil, err
	}
	scene, err := scenegraph.Load(files, in, opts.Assets)
	if err != nil {
		return nil, err
	}
	b, err := newBuilder(scene, opts, findPlayer(scene))
	if err != nil {
		return nil, err
	}
	b.Level.Name = strings.ToValidUTF8(strings.TrimSuffix(filepath.Base(in.Path), filepath.Ext(in.Path)), "\uFFFD")
	b.Files = scene.Files
	if err := b.build(); err != nil {
		return nil, err
	}
	return b.Result, nil
}

// HasPlayer reports whether an object of the scene gives the spawn point.
func (r *Result) HasPlayer() bool { return r.Player != scenegraph.None }

// Summary says how a scene was read. Each part is a line that is safe to print.
type Summary struct {
	Root    *text.Message
	Rule    *text.Message
	Counts  *text.Message
	LeftOut *text.Message // nil if nothing was
	Spawn   SpawnPoint
}

// SpawnPoint is where the player starts, and what put it there.
type SpawnPoint struct {
	Position fixmath.Vec
	Origin   text.Arg
}

// StartingAt returns the summary for a level whose spawn point may have been moved since.
func (s Summary) StartingAt(spawn fixmath.Vec) Summary {
	if spawn != s.Spawn.Position {
		s.Spawn = SpawnPoint{spawn, text.Phrase("chosen by the user")}
	}
	return s
}

// Lines returns the parts that are there, in order.
func (s Summary) Lines() []*text.Message {
	lines := []*text.Message{s.Root, s.Rule, s.Counts}
	if s.LeftOut != nil {
		lines = append(lines, s.LeftOut)
	}
	return append(lines, text.Msg("spawn: {1} ({2})", s.Spawn.Position, s.Spawn.Origin))
}

// In returns the lines in a language, without a final line end.
func (s Summary) In(l text.Lang) string { return text.Join(text.Verbatim("\n"), s.Lines()).In(l) }

func (s Summary) String() string { return s.In(text.English) }

// builder fills a Result from the colliders under the root.
type builder struct {
	*Result
	chosen    root
	yaws      YawCache
	leftOut   []*text.Message         // counts with their reasons
	unread    map[unityfile.Class]int // the colliders of the classes that no rule takes
	floors    []solid                 // those that look like a floor and are not above or below the cut
	walls     int                     // the level's colliders that are known or likely to be walls
	pathBytes int
	err       error
}

func newBuilder(s *scenegraph.Scene, opts Options, player scenegraph.Index) (*builder, error) {
	root, err := findRoot(s, opts.Root)
	if err != nil {
		return nil, err
	}
	rule := strings.ToLower(opts.Shapes)
	if rule == "" {
		rule = ShapesCollider
		if root.isGameRoot {
			rule = ShapesTransform
		}
	}
	result := &Result{Level: levels.New(), Options: opts, Scene: s, Root: root.object, Player: player, Rule: rule}
	return &builder{Result: result, chosen: root, yaws: YawCache{}, unread: map[unityfile.Class]int{}}, nil
}

// take fills the level with what the rule takes.
func (b *builder) take() {
	found := b.collect()
	switch {
	case b.err != nil:
	case b.Rule == ShapesTransform:
		b.takeByTransform(found)
	default:
		b.takeByCollider(found)
	}
}

func (b *builder) build() error {
	b.Summary.Root = text.Msg("root: {1}", describe(b.Scene, b.chosen))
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
	if b.walls == 0 && !b.Options.MayBeEmpty {
		return b.noWalls()
	}
	b.placePlayer()
	b.SpawnPosition = b.Level.Player.Position
	if b.Rule == ShapesTransform {
		b.warnOfHeights()
	}
	if b.ScriptBacked() {
		b.doubt(Scripted, b.Scene.Colliders[b.Sources[0]].Object)
	}
	b.Groups, b.Coverage.Imported = groupWarnings(b.Warnings), len(b.Level.Colliders)
	return b.err
}

// isReachable bounds the work of walking from an object to the top of the hierarchy.
func (b *builder) isReachable(i scenegraph.Index) bool {
	if o := &b.Scene.Objects[i]; b.Scene.Depth[i] > limits.SceneDepth && b.err == nil {
		b.err = o.ErrorAt(text.Msg("{1} is nested past the limit of {2} parents", text.QuoteUpTo(o.Name, 60), limits.SceneDepth))
	}
	return b.err == nil
}

func (b *builder) path(i scenegraph.Index) string {
	if !b.isReachable(i) {
		return ""
	}
	path := b.Scene.PathOf(i)
	if b.pathBytes += len(path); b.pathBytes > limits.ScenePaths {
		b.err = b.Scene.Objects[i].ErrorAt(text.Msg("the objects' paths add up to more than the limit of {1} MB", limits.ScenePaths>>20))
	}
	return path
}

func (b *builder) leaveOut(n int, reason text.Phrase) {
	if n > 0 {
		b.leftOut = append(b.leftOut, text.Msg(reason, n))
	}
}

func (b *builder) warn(kind WarningKind, object scenegraph.Index, collider int, what text.Arg) *Warning {
	if len(b.Warnings) > 3*limits.Colliders && b.err == nil {
		b.err = b.Scene.Objects[object].ErrorAt(text.Msg("there are more than {1} warnings: choose a part of the scene with --root", 3*limits.Colliders))
	}
	message := text.Msg(text.Labelled, text.Escape(b.path(object)), text.Sanitized(what))
	b.Warnings = append(b.Warnings, Warning{Kind: kind, Message: message, Collider: collider})
	return &b.Warnings[len(b.Warnings)-1]
}

func isEmpty(c physics.Collider) bool { return c.Radius == 0 && min(c.HalfX, c.HalfZ) == 0 }

// inRange also refuses NaN and infinities, which rounding to fixed point makes huge.
func inRange(c physics.Collider) bool {
	return limits.Within(c.Center, limits.Coordinate) && max(c.Radius, 2*c.HalfX, 2*c.HalfZ) <= limits.Coordinate &&
		limits.Within(c.Right, 2*fixmath.One) && limits.Within(c.Forward, 2*fixmath.One)
}

func (b *builder) outOfRange(i scenegraph.Index) error {
	return b.Scene.Objects[i].ErrorAt(text.Msg("{1} has a position, rotation or size that is not a number, or is past the limit of {2}", text.Clip(b.path(i), 200), limits.Coordinate))
}

// add puts a collider in the level and returns its index there.
func (b *builder) add(source scenegraph.Index, c physics.Collider) int {
	i := b.Scene.Colliders[source].Object
	o, path := &b.Scene.Objects[i], b.path(i)
	if !inRange(c) && b.err == nil {
		b.err = b.outOfRange(i)
	}
	entry := levels.Collider{Collider: c, Name: o.Name, Path: path}
	if c.Shape == physics.Box && b.err == nil {
		entry.Yaw = b.yaws.normalize(&entry.Collider)
	}
	b.Level.Colliders, b.Sources = append(b.Level.Colliders, entry), append(b.Sources, source)
	return len(b.Sources) - 1
}

// collect returns the boxes, spheres and capsules under the root, depth first, and warns of what
// else is there. The root itself counts even if it is inactive, as it does in the games.
func (b *builder) collect() (found []scenegraph.Index) {
	s, inactive, editorOnly, steps := b.Scene, 0, 0, 0
	reported := map[*scenegraph.Problem]bool{}
	b.checkAncestors(reported)
	unplacedUntil, why := scenegraph.Index(0), text.Phrase("its {1} is attached to a part of a prefab that could not be read, so its place and size are unknown and it is left out") // objects before this in the order have no known place
	for at, end := s.Span(b.Root); at < end && b.err == nil; at++ {
		i := s.Order[at]
		o := &s.Objects[i]
		if s.Inherited[i].EditorOnly {
			editorOnly, at = editorOnly+s.CountColliders(i), s.End[i]-1
			continue
		}
		if o.Inactive && i != b.Root {
			inactive, at = inactive+s.CountColliders(i), s.End[i]-1
			continue
		}
		b.warnOfProblems(i, reported)
		if o.Unplaced && at >= unplacedUntil {
			unplacedUntil, why = s.End[i], "its {1} is attached to a part of a prefab that could not be read, so its place and size are unknown and it is left out"
			if o.Name == scenegraph.UnknownName && o.Parent != scenegraph.None && s.Objects[o.Parent].IsModel {
				why = "its {1} is attached to a part inside a model, whose place only the model's file has, so it is left out: put it on the model's top object, or unpack the instance"
			}
		}
		attached := s.CollidersOn(i)
		// A script that looks like a collider often only copies the real one beside it.
		hasSolid := slices.ContainsFunc(attached, func(c scenegraph.Index) bool { return s.Colliders[c].HasShape() && s.Colliders[c].Blocks() })
		for _, source := range attached {
			switch c := &s.Colliders[source]; {
			case c.Class == unityfile.ClassScriptCollider && hasSolid:
			case !c.HasShape():
				b.warnOfClass(c)
			case at < unplacedUntil:
				b.countLoss(c)
				b.warn(Unplaced, i, -1, text.Msg(why, unityfile.ColliderNames[c.Class]))
			case b.isReachable(i):
				found, steps = append(found, source), steps+int(s.Depth[i])
			}
		}
	}
	if len(found) > limits.Colliders && b.err == nil {
		b.err = s.NewError(text.Msg("there are {1} colliders under the root, over the limit of {2}: choose a part with --root", len(found), limits.Colliders))
	}
	if steps > limits.SceneSteps && b.err == nil {
		b.err = s.NewError(text.Msg("the colliders have {1} parents above them in all, over the limit of {2}: choose a part with --root", steps, limits.SceneSteps))
	}
	if b.err == nil {
		b.warnOfAssumed(found)
	}
	b.leaveOut(inactive, "{1} inactive")
	b.leaveOut(editorOnly, "{1} tagged EditorOnly, which a build leaves out")
	return found
}

// warnOfProblems warns of what is wrong at an object. Files with one GUID are named at their first instance alone.
func (b *builder) warnOfProblems(i scenegraph.Index, reported map[*scenegraph.Problem]bool) {
	for t := b.Scene.Objects[i].Problem; t != nil && b.err == nil; t = t.Next {
		switch {
		case t.Err != nil:
			b.err = t.Err
		case t.Kind != scenegraph.SameGUID:
			if t.Kind != scenegraph.ModelPrefab || b.Rule == ShapesCollider { // a model brings only mesh colliders
				b.doubt(Unread, i)
			}
			b.warn(WarningKind(t.Kind), i, -1, t.Message)
		case !reported[t]:
			reported[t] = true
			b.doubt(Assumed, i)
			b.warn(WarningKind(t.Kind), i, -1, t.Message)
		}
	}
}

// checkAncestors looks above the root for a prefab that was not read, or is in doubt, and so may misplace it.
func (b *builder) checkAncestors(reported map[*scenegraph.Problem]bool) {
	if b.Root == scenegraph.None {
		return
	}
	unplaced := false
	for i := b.Scene.Objects[b.Root].Parent; i != scenegraph.None && b.err == nil; i = b.Scene.Objects[i].Parent {
		unplaced = unplaced || b.Scene.Objects[i].Unplaced
		for t := b.Scene.Objects[i].Problem; t != nil && b.err == nil; t = t.Next {
			b.err = t.Err
			if t.Kind == scenegraph.SameGUID && !reported[t] {
				reported[t] = true
				b.doubt(Assumed, i)
				b.warn(WarningKind(t.Kind), i, -1, t.Message)
			}
		}
	}
	if unplaced {
		b.doubt(Assumed, b.Root)
		b.warn(Unplaced, b.Root, -1, text.Phrase("the root is attached to a prefab that could not be read, so the level may lie elsewhere"))
	}
}

// warnOfClass tells of a collider that no rule takes.
func (b *builder) warnOfClass(c *scenegraph.Collider) {
	if b.countLoss(c) {
		b.unread[c.Class]++
	}
	switch name := text.Verbatim(unityfile.ColliderNames[c.Class]); c.Class {
	case unityfile.ClassMesh:
		b.warn(MeshCollider, c.Object, -1, text.Msg("a {1} is not imported", name))
	case unityfile.ClassScriptCollider:
		b.warn(ScriptCollider, c.Object, -1, text.Phrase("a script that looks like a collider, such as Photon Quantum's, is not imported"))
	default:
		b.warn(Unsupported, c.Object, -1, text.Msg("a {1} is not imported", name))
	}
}

// countLoss reports whether a collider that cannot be imported may be meant as a wall. It is a doubt if the
// game has it too: under the games' rule, they read only boxes and capsules.
func (b *builder) countLoss(c *scenegraph.Collider) (isWall bool) {
	if c.Class == unityfile.ClassCharacter || c.Class == unityfile.ClassWheel || b.IsPlayers(c) || b.Rule == ShapesCollider && !c.Blocks() {
		return false
	}
	if b.Rule == ShapesCollider || c.Class == unityfile.ClassBox || c.Class == unityfile.ClassCapsule || c.Class == unityfile.ClassScriptCollider {
		b.doubt(NotImported, c.Object)
	}
	return true
}

// IsPlayers reports whether a collider is the player's own. If the root lies under the player's
// object, the level's colliders do too, and are not its own.
func (r *Result) IsPlayers(c *scenegraph.Collider) bool {
	return r.HasPlayer() && r.Scene.Contains(r.Player, c.Object) && (r.Root == scenegraph.None || !r.Scene.Contains(r.Player, r.Root))
}

// NewParent returns the object under which new colliders go, or None for the top of a scene. A prefab
// has one top object, and Unity destroys any other.
func (r *Result) NewParent() scenegraph.Index {
	if r.Root == scenegraph.None && r.Scene.IsPrefab() && len(r.Scene.Order) > 0 {
		return r.Scene.Order[0]
	}
	return r.Root
}

// warnOfAssumed gives one warning for all the models whose assumed numbers place a collider.
func (b *builder) warnOfAssumed(found []scenegraph.Index) {
	s, first := b.Scene, scenegraph.None
	models := map[scenegraph.Index]bool{}
	var fields scenegraph.TransformFields
	for _, source := range found {
		for i := s.AssumedAbove(s.Colliders[source].Object); i != scenegraph.None && !models[i]; i = s.AssumedAbove(s.Objects[i].Parent) {
			models[i], fields = true, fields|s.Objects[i].Assumed
			b.doubt(Assumed, i)
			if first == scenegraph.None {
				first = i
			}
		}
	}
	if len(models) == 1 {
		b.warn(ModelDefault, first, -1, text.Msg("the scene does not give all of this model's {1}, so the default was taken (position 0, rotation 0, scale 1); if the inspector shows other values, its colliders differ", fields.Names()))
	} else if len(models) > 1 {
		b.warn(ModelDefault, first, -1, text.Msg("the scene does not give all of the {1} of {2} models, of which this is the first, so the default was taken (position 0, rotation 0, scale 1); if the inspector shows other values, their colliders differ", fields.Names(), len(models)))
	}
}

// Package unity turns a Unity text scene or prefab into a level, and writes edits of that level back
// into the scene's text.
//
// A file is split into documents, of which only the fields that place a collider are read. Its
// prefab instances are expanded into one flat hierarchy, and a shape rule turns the colliders
// under the root into the level's. Unity works in float32, so this package does too, with every
// product rounded explicitly: all processors import the same level.
package unity

import (
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/levels"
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

	options   Options
	noFolder  bool
	scene     *scene
	root      index       // none for the whole scene
	player    index       // none if the spawn point is not an object's
	rule      string      // ShapesTransform or ShapesCollider
	cutHeight fixmath.Num // where ShapesCollider cut the scene
	spawn     fixmath.Vec
	sources   []index // for each of Level's colliders, its component in scene.colliders
}

// ParseShapes reads a value of [Options.Shapes], in any letter case.
func ParseShapes(typed string) (string, error) {
	rule := strings.ToLower(typed)
	if rule != "" && rule != ShapesTransform && rule != ShapesCollider {
		return "", text.Msg("unknown shape rule {1}: use transform or collider", text.Quote(typed))
	}
	return rule, nil
}

// Files is where an import looks for prefabs. Links are followed.
type Files interface {
	Open(path string) (fs.File, error)
	Stat(path string) (fs.FileInfo, error)
	ReadDir(path string) ([]fs.DirEntry, error)
	Abs(path string) string
	// RealPath returns the absolute path without links.
	RealPath(path string) (string, error)
}

// Input is a scene or prefab that is open for reading. It may be a pipe.
type Input struct {
	Path     string
	File     fs.File
	NoFolder bool // the path is one like /dev/stdin, near which no prefabs lie
}

// Import reads a scene or prefab, and from files the prefabs that it uses.
func Import(files Files, in Input, opts Options) (*Result, error) {
	if _, err := ParseShapes(opts.Shapes); err != nil {
		return nil, err
	}
	loader, err := newLoader(files, in, opts.Assets)
	if err != nil {
		return nil, err
	}
	scene, err := loader.openScene(in)
	if err != nil {
		return nil, err
	}
	b, err := newBuilder(scene, opts, scene.findPlayer())
	if err != nil {
		return nil, err
	}
	b.Level.Name = strings.ToValidUTF8(strings.TrimSuffix(filepath.Base(in.Path), filepath.Ext(in.Path)), "\uFFFD")
	b.Files, b.noFolder = loader.read, in.NoFolder
	if err := b.build(); err != nil {
		return nil, err
	}
	return b.Result, nil
}

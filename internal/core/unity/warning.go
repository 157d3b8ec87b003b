package unity

import (
	"github.com/contactlens/contactlens/internal/base/text"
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
	MissingPrefab  WarningKind = "missing-prefab"
	BinaryPrefab   WarningKind = "binary-prefab"
	ModelPrefab    WarningKind = "model-prefab"
	Unplaced       WarningKind = "unplaced" // attached to a part inside a model, or to a prefab that was not read
	MeshCollider   WarningKind = "mesh-collider"
	ScriptCollider WarningKind = "script-collider" // a script that looks like another engine's collider
	ModelDefault   WarningKind = "model-default"   // a number that only a model's file has was assumed
	SameGUID       WarningKind = "same-guid"       // of several files, one was read
	Unsupported    WarningKind = "unsupported"     // any other collider that the rule does not take
	Spawn          WarningKind = "spawn"           // the spawn point is in a collider or outside them all
)

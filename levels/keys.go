package levels

import (
	"github.com/contactlens/contactlens/internal/base/yamlread"
)

// key is a key of the level file.
type key = yamlread.Key

const (
	keyVersion   key = "version"
	keyName      key = "name"
	keyDT        key = "dt"
	keySolver    key = "solver"
	keyPlayer    key = "player"
	keyColliders key = "colliders"
	keyOrigin    key = "origin"
	keyPosition  key = "position"
	keyRadius    key = "radius"
	keySpeed     key = "speed"
	keyType      key = "type"
	keyCenter    key = "center"
	keySize      key = "size"
	keyYaw       key = "yaw"
	keyRight     key = "right"
	keyForward   key = "forward"
	keyPath      key = "path"
)

var (
	levelSchema = &yamlread.Schema{What: "the level", Example: "colliders: []",
		Keys: []key{keyVersion, keyName, keyDT, keySolver, keyPlayer, keyColliders, keyOrigin}}
	playerSchema = &yamlread.Schema{What: "the player", Example: "{position: [0, 0], radius: 0.5, speed: 5}",
		Keys: []key{keyPosition, keyRadius, keySpeed}}
	colliderSchema = &yamlread.Schema{What: "a collider", Example: "{type: box, center: [0, 5], size: [10, 1]}",
		Keys: []key{keyType, keyCenter, keySize, keyYaw, keyRadius, keyName, keyPath, keyRight, keyForward}}
)

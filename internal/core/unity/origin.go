package unity

import (
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

// Origin is what a level remembers of the scene that it was taken from: enough to import it in the
// same way, and to tell what has changed in it since.
type Origin struct {
	Scene   string // empty if it came through a pipe
	Options Options
	// Fingerprints has one for each collider in the import's order, and then the player's if it has an object.
	Fingerprints []Fingerprint
}

// Fingerprint stands for a collider as it was imported.
type Fingerprint struct {
	id    fileID // of the component; 0 for the player
	path  pathHash
	value uint32 // a hash of the name and the shape
}

// pathHash is 24 bits of a hash of a path. A collision can only pair colliders in a roundabout way.
type pathHash uint32

// Origin returns the scene's present state, with its path and options as they were given.
func (r *Result) Origin() *Origin {
	o := &Origin{Scene: r.scene.path, Options: r.options, Fingerprints: make([]Fingerprint, len(r.sources), len(r.sources)+1)}
	o.Options.MayBeEmpty = false
	for n := range r.sources {
		o.Fingerprints[n] = contentOf(&r.Level.Colliders[n])
		o.Fingerprints[n].id = r.idOf(n)
	}
	if r.player != none {
		o.Fingerprints = append(o.Fingerprints, playerFingerprint(r.spawn))
	}
	return o
}

// SameAs reports whether two imports gave the same level from the same components.
func (r *Result) SameAs(other *Result) bool {
	same := r.spawn == other.spawn && r.HasPlayer() == other.HasPlayer() && slices.Equal(r.Level.Colliders, other.Level.Colliders)
	for n := 0; same && n < len(r.sources); n++ {
		same = r.idOf(n) == other.idOf(n)
	}
	return same
}

// idOf returns the fileID of one of the level's colliders.
func (r *Result) idOf(n int) fileID { return r.scene.colliders[r.sources[n]].at.flat() }

// contentOf returns a collider's fingerprint without a fileID.
func contentOf(c *levels.Collider) Fingerprint {
	return Fingerprint{path: hashPath(c.Path), value: hashValue(c)}
}

func (f Fingerprint) content() Fingerprint { return Fingerprint{path: f.path, value: f.value} }

func (f Fingerprint) isPlayer() bool { return f.id == 0 }

func playerFingerprint(spawn fixmath.Vec) Fingerprint {
	return Fingerprint{value: hashValue(&levels.Collider{Collider: physics.Collider{Center: spawn}})}
}

// Saved levels hold the two hashes, so they never change.

func hashPath(path string) pathHash { return pathHash(hash([]byte(path)) >> 8) }

func hashValue(c *levels.Collider) uint32 {
	data := append(make([]byte, 0, 128), byte(c.Shape))
	for _, v := range []fixmath.Vec{c.Center, c.Right, c.Forward, {X: c.HalfX, Y: c.Radius, Z: c.HalfZ}} {
		for _, n := range []fixmath.Num{v.X, v.Y, v.Z} {
			data = binary.AppendVarint(data, int64(n))
		}
	}
	return hash(append(data, c.Name...))
}

func hash(data []byte) uint32 {
	sum := sha256.Sum256(data)
	return binary.BigEndian.Uint32(sum[:])
}

// String returns "FILEID/PATH/VALUE", or "player/VALUE".
func (f Fingerprint) String() string {
	if f.isPlayer() {
		return fmt.Sprintf("player/%08x", f.value)
	}
	return fmt.Sprintf("%d/%06x/%08x", f.id, f.path, f.value)
}

// ParseFingerprint reads what [Fingerprint.String] wrote.
func ParseFingerprint(word string) (f Fingerprint, ok bool) {
	parts := strings.Split(word, "/")
	value, _ := strconv.ParseUint(parts[len(parts)-1], 16, 32)
	f.value = uint32(value)
	if len(parts) == 3 {
		id, _ := strconv.ParseInt(parts[0], 10, 64)
		path, _ := strconv.ParseUint(parts[1], 16, 24)
		f.id, f.path = fileID(id), pathHash(path)
	}
	return f, f.String() == word
}

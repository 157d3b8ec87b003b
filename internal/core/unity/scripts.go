package unity

import (
	"regexp"
	"strings"
)

// script is a MonoBehaviour with a field that names the root or the player.
type script struct {
	object       index
	root, player link
}

// link is a script's field that points to an object.
type link struct {
	target index
	field  string
}

var noLink = link{target: none}

// The fields that the games' scripts have.
const (
	fieldEnvCollider = "transEnvCollider"
	fieldEnvRoot     = "transEnvRoot"
	fieldPlayer      = "player"
)

// A field of another game gives the spawn point if its name says that it is the player, or where the
// player starts. A bare spawnPoint does not: enemies and bullets have those too.
var (
	playerField = regexp.MustCompile(`(?i)^(m?_)?(trans_?|go_?|local_?|main_?)?(player|hero)_?(trans|transform|tf|tr|obj|object|go|gameobject)?$`)
	spawnField  = regexp.MustCompile(`(?i)^(m?_)?(trans_?)?(player|hero)_?(spawn|start|born|birth)_?(point|pos|position|trans|transform)?$`)
)

// playerRank orders the signs that an object gives the spawn point. The lowest wins.
type playerRank int

const (
	byGamesField playerRank = iota
	byPlayerField
	byTag
	bySpawnField
	notPlayer
)

func rankOfField(key string) playerRank {
	switch {
	case key == fieldPlayer:
		return byGamesField
	case !strings.Contains(key, "layer") && !strings.Contains(key, "ero"): // spares most keys the patterns
		return notPlayer
	case playerField.MatchString(key):
		return byPlayerField
	case spawnField.MatchString(key):
		return bySpawnField
	}
	return notPlayer
}

func isRootField(key string) bool { return key == fieldEnvCollider || key == fieldEnvRoot }

func isScriptField(key string) bool { return isRootField(key) || rankOfField(key) != notPlayer }

// set points a field at an object, or at none. Of several fields for the player it keeps the best.
func (s *script) set(key string, target index) {
	l := &s.player
	if isRootField(key) {
		l = &s.root
	}
	if l.field == key || target != none && (l.target == none || rankOfField(key) <= rankOfField(l.field)) {
		*l = link{target, strings.Clone(key)}
	}
}

// findPlayer returns the object that gives the spawn point, or none.
func (s *scene) findPlayer() index {
	best, bestRank := none, notPlayer
	for _, script := range s.scripts {
		target, rank := script.player.target, rankOfField(script.player.field)
		if rank >= bestRank || !s.exists(script.object) || !s.exists(target) {
			continue
		}
		if rank == byGamesField || s.objects[target].rect == nil { // a field of that name may hold a portrait
			best, bestRank = target, rank
		}
	}
	if bestRank < byTag {
		return best
	}
	for _, hidden := range []bool{false, true} {
		for _, i := range s.order {
			if o := &s.objects[i]; s.hidden[i] == hidden && (o.taggedPlayer || o.name == "Player") {
				return i
			}
		}
	}
	return best
}

// colliderSigns collects the fields by which a script looks like a collider of some other engine.
type colliderSigns struct{ source, trigger, extent bool }

func (c *colliderSigns) note(key string) {
	key = strings.TrimPrefix(strings.TrimPrefix(key, "m_"), "_")
	is := func(name string) bool { return strings.EqualFold(key, name) }
	c.source = c.source || is("SourceCollider") // Photon Quantum
	c.trigger = c.trigger || is("isTrigger")
	c.extent = c.extent || is("size") || is("radius") || is("extents") || is("halfExtents")
}

func (c colliderSigns) enough() bool { return c.source || c.trigger && c.extent }

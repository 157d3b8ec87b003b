package scenegraph

import (
	"regexp"
	"strings"

	"github.com/contactlens/contactlens/internal/core/unity/unityfile"
)

// script is a MonoBehaviour with a field that names the root or the player.
type script struct {
	Object       Index
	Root, Player link
}

// link is a script's field that points to an object.
type link struct {
	Target Index
	Field  string
}

var noLink = link{Target: None}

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

// PlayerRank orders the signs that an object gives the spawn point. The lowest wins.
type PlayerRank int

const (
	byGamesField PlayerRank = iota
	byPlayerField
	ByTag
	bySpawnField
	NotPlayer
)

// RankOfField says how surely a script's field of that name gives the spawn point.
func RankOfField(key string) PlayerRank {
	switch {
	case key == fieldPlayer:
		return byGamesField
	case !strings.Contains(key, "layer") && !strings.Contains(key, "ero"): // spares most keys the patterns
		return NotPlayer
	case playerField.MatchString(key):
		return byPlayerField
	case spawnField.MatchString(key):
		return bySpawnField
	}
	return NotPlayer
}

func isRootField(key string) bool { return key == fieldEnvCollider || key == fieldEnvRoot }

func isScriptField(key string) bool { return isRootField(key) || RankOfField(key) != NotPlayer }

// set points a field at an object, or at None. Of several fields for the player it keeps the best.
func (s *script) set(key string, target Index) {
	l := &s.Player
	if isRootField(key) {
		l = &s.Root
	}
	if l.Field == key || target != None && (l.Target == None || RankOfField(key) <= RankOfField(l.Field)) {
		*l = link{target, strings.Clone(key)}
	}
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

// readScripts finds the fields that name the root or the player, and the scripts that look like colliders.
func (e *expansion) readScripts() {
	const mostLinks = 16 // of one script
	for _, r := range e.Records {
		if r.Class != unityfile.ClassScript {
			continue
		}
		var signs colliderSigns
		for f := range r.Body.Entries() {
			if isScriptField(f.Key) && len(e.links[r.ID]) < mostLinks {
				e.links[r.ID] = append(e.links[r.ID], f)
			} else {
				signs.note(f.Key)
			}
		}
		if signs.enough() && r.Owner != 0 {
			r.Class = unityfile.ClassScriptCollider
		}
	}
}

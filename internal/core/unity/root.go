package unity

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/unity/scenegraph"
)

// root is the object under which the colliders are taken.
type root struct {
	object     scenegraph.Index // None for the whole scene
	why        text.Arg         // how it was chosen
	isGameRoot bool             // it is one that the games would use
}

func describe(s *scenegraph.Scene, r root) text.Arg {
	if r.object == scenegraph.None {
		return text.Msg("{1} ({2})", text.Phrase("the whole scene"), r.why)
	}
	return text.Msg("{1} ({2})", text.Escape(s.PathOf(r.object)), r.why)
}

func findRoot(s *scenegraph.Scene, name string) (root, error) {
	var linked []scenegraph.Index
	fields := map[scenegraph.Index]string{}
	for _, script := range s.Scripts {
		if s.Exists(script.Object) && s.Exists(script.Root.Target) && fields[script.Root.Target] == "" {
			linked, fields[script.Root.Target] = append(linked, script.Root.Target), script.Root.Field
		}
	}
	hasGamesName := func(i scenegraph.Index) bool {
		return s.Objects[i].Name == "EnvCollider" || s.Objects[i].Name == "EnvRoot"
	}
	given := text.Msg("given by {1}", "--root")
	if name == "/" {
		return root{scenegraph.None, given, false}, nil
	}
	if name != "" {
		i, err := findNamedRoot(s, name)
		return root{i, given, err == nil && (fields[i] != "" || hasGamesName(i))}, err
	}
	found := linked
	if len(found) == 0 {
		found = s.Filter(hasGamesName)
	}
	if active := slices.DeleteFunc(slices.Clone(found), func(i scenegraph.Index) bool { return s.Hidden(i) }); len(active) > 0 {
		found = active
	}
	switch {
	case len(found) == 0:
		return root{scenegraph.None, text.Phrase("no script has a transEnvCollider or transEnvRoot, and no object is named EnvCollider or EnvRoot"), false}, nil
	case len(found) > 1:
		return root{}, listCandidates(s, text.Phrase("several objects could be the root; choose one with --root:"), found)
	case len(linked) > 0:
		return root{found[0], text.Msg("from the script field {1}", fields[found[0]]), true}, nil
	}
	return root{found[0], text.Phrase("found by its name"), true}, nil
}

var numbered = regexp.MustCompile(`^(.*)\[([1-9]\d{0,8})\]$`)

func findNamedRoot(s *scenegraph.Scene, name string) (scenegraph.Index, error) {
	found := matching(s, name)
	if parts := numbered.FindStringSubmatch(name); len(found) == 0 && parts != nil {
		n, _ := strconv.Atoi(parts[2])
		if all := matching(s, parts[1]); n <= len(all) {
			return all[n-1], nil
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	quoted := text.QuoteUpTo(name, 80)
	if len(found) > 1 {
		return scenegraph.None, listCandidates(s, text.Msg("--root {1} could be any of {2} objects:", quoted, len(found)), found)
	}
	// Offer near misses first, then the objects that hold the most colliders.
	found = s.Filter(func(i scenegraph.Index) bool { return strings.EqualFold(s.Objects[i].Name, name) })
	holders := s.Filter(func(i scenegraph.Index) bool {
		return s.CountColliders(i) > 0 && (s.Depth[i] == 0 || len(s.Objects[i].Children) > 0) && !strings.EqualFold(s.Objects[i].Name, name)
	})
	slices.SortStableFunc(holders, func(a, b scenegraph.Index) int { return s.CountColliders(b) - s.CountColliders(a) })
	if found = append(found, holders...); len(found) == 0 {
		return scenegraph.None, listCandidates(s, text.Msg("no object is named {1}, and none has a collider", quoted), nil)
	}
	return scenegraph.None, listCandidates(s, text.Msg("no object is named {1}; --root could be:", quoted), found)
}

// matching returns the objects whose path ends in the given one. A leading slash asks for the
// whole path.
func matching(s *scenegraph.Scene, path string) []scenegraph.Index {
	if found := s.Filter(func(i scenegraph.Index) bool { return hasPath(s, i, path, false) }); len(found) > 0 {
		return found
	}
	path, whole := strings.CutPrefix(strings.TrimSuffix(path, "/"), "/")
	return s.Filter(func(i scenegraph.Index) bool { return hasPath(s, i, path, whole) })
}

func hasPath(s *scenegraph.Scene, i scenegraph.Index, path string, whole bool) bool {
	for i != scenegraph.None {
		rest, ok := strings.CutSuffix(path, s.Objects[i].Name)
		if !ok {
			break
		}
		i = s.Objects[i].Parent
		if rest == "" {
			return !whole || i == scenegraph.None
		}
		if path, ok = strings.CutSuffix(rest, "/"); !ok {
			break
		}
	}
	return false
}

// rootFlagFor returns a value of --root that selects just that object.
func rootFlagFor(s *scenegraph.Scene, i scenegraph.Index) string {
	path := s.PathOf(i)
	if same := s.Filter(func(j scenegraph.Index) bool { return hasPath(s, j, path, true) }); len(same) > 1 {
		return fmt.Sprintf("/%s[%d]", path, slices.Index(same, i)+1)
	} else if len(matching(s, path)) > 1 {
		return "/" + path
	}
	return path
}

func listCandidates(s *scenegraph.Scene, heading text.Arg, candidates []scenegraph.Index) error {
	const most = 12
	lines := []text.Arg{heading}
	for _, i := range candidates[:min(len(candidates), most)] {
		count := countColliders(s.CountColliders(i))
		lines = append(lines, text.Msg("{1} ({2})", text.Escape(rootFlagFor(s, i)), count))
	}
	if len(candidates) > most {
		lines = append(lines, text.Msg("and {1} more", len(candidates)-most))
	}
	return s.NewError(lines...)
}

package unity

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/base/text"
)

// root is the object under which the colliders are taken.
type root struct {
	object     index    // none for the whole scene
	why        text.Arg // how it was chosen
	ofTheGames bool     // it is one that the games would use
}

func (s *scene) describe(r root) text.Arg {
	if r.object == none {
		return text.Msg("{1} ({2})", text.Phrase("the whole scene"), r.why)
	}
	return text.Msg("{1} ({2})", text.Escape(s.pathOf(r.object)), r.why)
}

func (s *scene) findRoot(name string) (root, error) {
	var linked []index
	fields := map[index]string{}
	for _, script := range s.scripts {
		if s.exists(script.object) && s.exists(script.root.target) && fields[script.root.target] == "" {
			linked, fields[script.root.target] = append(linked, script.root.target), script.root.field
		}
	}
	hasGamesName := func(i index) bool { return s.objects[i].name == "EnvCollider" || s.objects[i].name == "EnvRoot" }
	given := text.Msg("given by {1}", "--root")
	if name == "/" {
		return root{none, given, false}, nil
	}
	if name != "" {
		i, err := s.findNamedRoot(name)
		return root{i, given, err == nil && (fields[i] != "" || hasGamesName(i))}, err
	}
	found := linked
	if len(found) == 0 {
		found = s.filter(hasGamesName)
	}
	if active := slices.DeleteFunc(slices.Clone(found), func(i index) bool { return s.hidden[i] }); len(active) > 0 {
		found = active
	}
	switch {
	case len(found) == 0:
		return root{none, text.Phrase("no script has a transEnvCollider or transEnvRoot, and no object is named EnvCollider or EnvRoot"), false}, nil
	case len(found) > 1:
		return root{}, s.listCandidates(text.Phrase("several objects could be the root; choose one with --root:"), found)
	case len(linked) > 0:
		return root{found[0], text.Msg("from the script field {1}", fields[found[0]]), true}, nil
	}
	return root{found[0], text.Phrase("found by its name"), true}, nil
}

var numbered = regexp.MustCompile(`^(.*)\[([1-9]\d{0,8})\]$`)

func (s *scene) findNamedRoot(name string) (index, error) {
	found := s.matching(name)
	if parts := numbered.FindStringSubmatch(name); len(found) == 0 && parts != nil {
		n, _ := strconv.Atoi(parts[2])
		if all := s.matching(parts[1]); n <= len(all) {
			return all[n-1], nil
		}
	}
	if len(found) == 1 {
		return found[0], nil
	}
	quoted := text.QuoteUpTo(name, 80)
	if len(found) > 1 {
		return none, s.listCandidates(text.Msg("--root {1} could be any of {2} objects:", quoted, len(found)), found)
	}
	// Offer near misses first, then the objects that hold the most colliders.
	found = s.filter(func(i index) bool { return strings.EqualFold(s.objects[i].name, name) })
	holders := s.filter(func(i index) bool {
		return s.countIn(i) > 0 && (s.depth[i] == 0 || len(s.objects[i].children) > 0) && !strings.EqualFold(s.objects[i].name, name)
	})
	slices.SortStableFunc(holders, func(a, b index) int { return s.countIn(b) - s.countIn(a) })
	if found = append(found, holders...); len(found) == 0 {
		return none, s.listCandidates(text.Msg("no object is named {1}, and none has a collider", quoted), nil)
	}
	return none, s.listCandidates(text.Msg("no object is named {1}; --root could be:", quoted), found)
}

// matching returns the objects whose path ends in the given one. A leading slash asks for the
// whole path.
func (s *scene) matching(path string) []index {
	if found := s.filter(func(i index) bool { return s.hasPath(i, path, false) }); len(found) > 0 {
		return found
	}
	path, whole := strings.CutPrefix(strings.TrimSuffix(path, "/"), "/")
	return s.filter(func(i index) bool { return s.hasPath(i, path, whole) })
}

func (s *scene) hasPath(i index, path string, whole bool) bool {
	for i != none {
		rest, ok := strings.CutSuffix(path, s.objects[i].name)
		if !ok {
			break
		}
		i = s.objects[i].parent
		if rest == "" {
			return !whole || i == none
		}
		if path, ok = strings.CutSuffix(rest, "/"); !ok {
			break
		}
	}
	return false
}

// placeAmongTwins says which of the objects with its path i is, counted from 1 at the top of the hierarchy.
func (s *scene) placeAmongTwins(i index) (nth, of int) {
	path := s.pathOf(i)
	same := s.filter(func(j index) bool { return s.hasPath(j, path, true) })
	return slices.Index(same, i) + 1, len(same)
}

// spellRoot returns a value of --root that selects just that object.
func (s *scene) spellRoot(i index) string {
	path := s.pathOf(i)
	if nth, of := s.placeAmongTwins(i); of > 1 {
		return fmt.Sprintf("/%s[%d]", path, nth)
	} else if len(s.matching(path)) > 1 {
		return "/" + path
	}
	return path
}

func (s *scene) listCandidates(heading text.Arg, candidates []index) error {
	const most = 12
	lines := []text.Arg{heading}
	for _, i := range candidates[:min(len(candidates), most)] {
		count := countColliders(s.countIn(i))
		lines = append(lines, text.Msg("{1} ({2})", text.Escape(s.spellRoot(i)), count))
	}
	if len(candidates) > most {
		lines = append(lines, text.Msg("and {1} more", len(candidates)-most))
	}
	return s.fault(lines...)
}

// fault returns an error about the whole scene. The lines after the first are indented.
func (s *scene) fault(lines ...text.Arg) error {
	return text.Msg(text.Labelled, text.Escape(s.path), text.Join(text.Verbatim("\n  "), lines))
}

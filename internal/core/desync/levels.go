package desync

import (
	"fmt"
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
)

// LevelDifference is the first difference that the solver can see between the levels in two headers.
// Names do not count.
type LevelDifference struct {
	*text.Message
	Subject        // the collider, unless it is the player that differs
	A, B    string // as JSON: the collider or null, or the player's value in an object
}

// compareColliders returns nil if the headers have the same colliders, or one has no level.
func compareColliders(a, b *log) *LevelDifference {
	x, y := a.header, b.header
	if x == nil || y == nil {
		return nil
	}
	found := func(index int, message *text.Message) *LevelDifference {
		return &LevelDifference{message, Subject{IsCollider: true, Collider: index}, colliderJSON(x, index), colliderJSON(y, index)}
	}
	shared := min(len(x.Colliders), len(y.Colliders))
	for i := range shared {
		if d := replay.CompareShapes(&x.Colliders[i].Collider, &y.Colliders[i].Collider); d != nil {
			return found(i, text.Msg("{1} has {2} {3} in {4}, and {5} in {6}", nameCollider(x, i), shapeParts[d[0].Field], d[0].A, a.path, d[0].B, b.path))
		}
	}
	switch {
	case len(x.Colliders) > shared:
		return found(shared, text.Msg("{1} is only in {2}", nameCollider(x, shared), a.path))
	case len(y.Colliders) > shared:
		return found(shared, text.Msg("{1} is only in {2}", nameCollider(y, shared), b.path))
	}
	return nil
}

var shapeParts = map[string]text.Phrase{
	"type": "type", "center": "center", "radius": "radius", "half": "half size", "right": "right axis", "forward": "forward axis",
}

// comparePlayers returns a difference between the players of two headers, unless the first moves set it right. It is
// for units that no line spawns.
func comparePlayers(a, b *log, firstA, firstB *replay.Change) *LevelDifference {
	if a.header == nil || b.header == nil {
		return nil
	}
	x, y := replay.Unit{Body: a.header.Player}, replay.Unit{Body: b.header.Player}
	inHeaders := replay.CompareUnits(&x, &y)
	x.Apply(firstA)
	y.Apply(firstB)
	for _, d := range replay.CompareUnits(&x, &y) {
		if slices.ContainsFunc(inHeaders, func(h replay.Difference) bool { return h.Field == d.Field }) {
			message := text.Msg("the player has {1} {2} in {3}, and {4} in {5}", d.Field, d.A, a.path, d.B, b.path)
			return &LevelDifference{Message: message, A: object(d.Field, d.A), B: object(d.Field, d.B)}
		}
	}
	return nil
}

func object(key, value string) string { return fmt.Sprintf("{%q:%s}", key, value) }

func colliderJSON(level *levels.Level, index int) string {
	if index >= len(level.Colliders) {
		return null
	}
	test := replay.Event{Kind: replay.KindTest, Shape: level.Colliders[index].Collider}
	return object(test.Shape.Shape.String(), test.JSON(test.Shape.Shape.String()))
}

func nameCollider(level *levels.Level, index int) text.Arg {
	return text.Msg("collider {1} ({2})", index, colliderName{level, index})
}

type colliderName struct {
	level *levels.Level
	index int
}

func (c colliderName) In(l text.Lang) string { return explain.Collider(l, c.level, c.index) }

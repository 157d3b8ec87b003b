package panels

import (
	"fmt"
	"strconv"

	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/model"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
)

// comparison shows the numbers of the track and its ghost side by side, under their names in a
// replay, with the differences lit.
func comparison(p *pass, now *model.Moment) {
	ghost, track := p.Timeline().PartingGhost(), p.Timeline().Track()
	if ghost == nil {
		return
	}
	t := p.Timeline().Cursor()
	if _, parts := ghost.Parts(t, t); !parts {
		t = now.Of // on an idle tick, the contact that the rest of the inspector shows
	}
	myName, theirName := p.SideNames(ghost)
	pair := ghost.Pair(t)
	if pair == nil {
		p.ui.Paragraph(p.Say("The ghost ({1}) does not have this tick.", theirName), theme.Small, theme.Ghost)
		return
	}
	// Recordings are compared raw, as they are written: in decimals one raw unit looks like rounding.
	recorded := ghost.Kind == timeline.Recorded || ghost.Kind == timeline.SecondRecording
	table := pairTable{newTwoColumns(p), pair, numberStyle{p.Raw || recorded}}
	table.head(p.TickNumber(t), myName, theirName)
	table.results()

	if _, parts := ghost.Parts(t, t); parts && pair.Agrees() {
		p.ui.Paragraph(p.Say("The hashes differ on this tick."), theme.Small, theme.Ghost)
	}
	if change, _ := track.Move(t); t == 1 && ghost.Kind == timeline.Recorded && change.Start == nil && !pair.Agrees() {
		p.ui.Row(4)
		p.ui.Paragraph(p.Say("The log does not say where it starts, so the body began at the spawn point. If that is wrong, move it under Edit, or pass --spawn."), theme.Small, theme.Ghost)
	}
	p.ui.Row(4)
}

// pairTable writes the rows of a pair.
type pairTable struct {
	twoColumns
	*timeline.Pair
	numberStyle
}

type side = *timeline.Side

// results writes what both sides state.
func (t pairTable) results() {
	both := t.Mine.Has & t.Theirs.Has
	either := t.Mine.Has | t.Theirs.Has
	result := func(field replay.Field, value func(side) string) {
		if both&field != 0 {
			t.row(field.String(), t.Differs(field.String()), value)
		}
	}
	t.row("input", t.Differs("input"), func(s side) string { return t.vector(s.Input) })
	result(replay.FieldPos, func(s side) string { return t.vector(s.Position) })
	result(replay.FieldDir, func(s side) string { return t.vector(s.Dir) })
	result(replay.FieldAdjust, func(s side) string { return t.vector(s.Adjust) })
	result(replay.FieldOutcome, func(s side) string { return s.Outcome.String() })
	contacts := min(max(len(t.Mine.Contacts), len(t.Theirs.Contacts)), scene.MaxContacts)
	for i := 0; i < contacts && both&replay.FieldContacts != 0; i++ {
		t.contact(i, either)
	}
	if (contacts > 1 || t.Mine.Cone != t.Theirs.Cone) && both&replay.FieldCone != 0 {
		part := func(name, field string, left replay.Field, value func(side) string) {
			if either&left == 0 {
				t.row(name, t.Differs("cone."+field), value)
			}
		}
		part("cone", "center", replay.NoCenter, func(s side) string { return t.vector(s.Cone.Center) })
		part("  half", "half_angle", replay.NoHalfAngle, func(s side) string { return t.angle(s.Cone.HalfAngle) })
		part("  angle", "angle", replay.NoAngle, func(s side) string { return t.angle(s.Cone.Angle) })
	}
	for i := range min(max(len(t.Mine.Via), len(t.Theirs.Via)), scene.MaxContacts) {
		result(replay.FieldVia, func(s side) string {
			if i >= len(s.Via) {
				return "–"
			}
			return t.vector(s.Via[i])
		})
	}
	flag := func(field replay.Field, set func(side) bool) {
		if set(&t.Mine) || set(&t.Theirs) {
			result(field, func(s side) string { return strconv.FormatBool(set(s)) })
		}
	}
	flag(replay.FieldStalled, func(s side) bool { return s.Stalled })
	flag(replay.FieldThrows, func(s side) bool { return s.Throws })
	flag(replay.FieldFreed, func(s side) bool { return s.Freed })
	flag(replay.FieldBounded, func(s side) bool { return s.Bounded })
}

// contact writes one contact. A part that a log leaves out has no row, but for the one that heads it.
func (t pairTable) contact(i int, either replay.Field) {
	unpaired := i >= min(len(t.Mine.Contacts), len(t.Theirs.Contacts))
	part := func(name, field string, value func(side, *physics.Contact) string) {
		t.row(name, unpaired || t.Differs(fmt.Sprintf("contacts[%d].%s", i, field)), func(s side) string {
			if i >= len(s.Contacts) {
				return "–"
			}
			return value(s, &s.Contacts[i])
		})
	}
	part("contact "+strconv.Itoa(i+1), "collider", func(s side, c *physics.Contact) string {
		if s.Has&replay.NoCollider != 0 {
			return t.p.Say("not stated")
		}
		return explain.Collider(t.p.Lang, s.Level, c.Collider)
	})
	if either&replay.NoNormal == 0 {
		part("  normal", "normal", func(_ side, c *physics.Contact) string { return t.vector(c.Normal) })
	}
	if either&replay.NoBorderAdjust == 0 {
		part("  adjust", "adjust", func(_ side, c *physics.Contact) string { return t.vector(c.BorderAdjust) })
	}
}

func (t pairTable) row(name string, differs bool, value func(side) string) {
	t.cells(name, differs, value(&t.Mine), value(&t.Theirs))
}

package panels

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/session"
	"github.com/contactlens/contactlens/internal/core/timeline"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// absent is the value of what one log has and the other lacks.
const absent = "null"

// firstDivergence says how the two logs first differ, if that is on the tick on show, and reports whether
// it is about the selected unit.
func firstDivergence(p *pass) (ofUnit bool) {
	logs, _ := p.Agreement()
	if t, _, _ := p.FirstDivergence(); logs.First == nil || p.Timeline().GhostKind() != timeline.SecondLog || t != p.Timeline().Cursor() {
		return false
	}
	first := logs.First
	mine, theirs := p.SideNames(timeline.SecondLog)
	subject, tick := cmp.Or(p.Subject(first.Subject), p.Say("the match")), strconv.FormatInt(first.Tick, 10)
	lacking, other := mine, theirs
	if first.B == absent {
		lacking, other = theirs, mine
	}
	entry := ui.Entry{Title: p.Say("The first divergence"), Text: p.Say("{1}: {2} differs at tick {3}.", subject, first.Field, tick), Color: theme.Ghost}
	lacks := (first.A == absent || first.B == absent) && !strings.HasPrefix(first.Field, "state.") && first.Field != "event"
	switch {
	case first.Field == "length":
		entry.Text = p.Say("{1} has ended, and {2} goes on with tick {3}.", lacking, other, tick)
	case lacks:
		entry.Text = p.Say("{1}: {4} has no “{2}” line for it at tick {3}.", subject, first.Field, tick, lacking)
	}
	p.ui.Entry("", entry)
	if !lacks && (p.Timeline().Snapshot().Pair == nil || first.Unit != p.Timeline().Snapshot().Name) {
		differenceTable(p, mine, theirs, valuesOf(first))
	}
	codeRow(p, first)
	return first.Unit == p.Timeline().Snapshot().Name
}

// repeatedTick sets the two runs of the tick on show side by side, if a log has repeated it with another result.
func repeatedTick(p *pass) {
	for _, log := range []*session.Log{p.Log(), p.SecondLog()} {
		if log == nil || log.Repeat == nil || !p.Timeline().ShowsLog() {
			continue
		}
		d := log.Repeat
		if t, _ := p.Timeline().Recording().TickOf(d.Tick); t == p.Timeline().Cursor() {
			subject := cmp.Or(p.Subject(d.Subject), p.Say("the match"))
			p.ui.Entry("", ui.Entry{Title: p.Say("{1} differs from itself", p.LogName(log)), Text: p.Say("{1}: {2} differs at tick {3}.", subject, d.Field, strconv.FormatInt(d.Tick, 10)), Color: theme.Bad})
			differenceTable(p, p.Say("first run"), p.Say("second run"), valuesOf(d))
			codeRow(p, d)
		}
	}
}

func valuesOf(d *desync.Divergence) []replay.Difference {
	return []replay.Difference{{Field: d.Field, A: d.A, B: d.B, Scale: d.Scale}}
}

// codeRow names the places in the game's code that wrote the two sides, if the logs have them.
func codeRow(p *pass, d *desync.Divergence) {
	if d.At != [2]string{} {
		newTwoColumns(p).cells(p.Say("code"), true, cmp.Or(d.At[0], "–"), cmp.Or(d.At[1], "–"))
		p.ui.Row(4)
	}
}

// unitTable sets the selected unit beside its ghost. Its state has rows of its own.
func unitTable(p *pass, tick *timeline.Snapshot) {
	switch u, ghost := tick.Selected, tick.Ghost(tick.Name); {
	case (u == nil || u.Gone) && ghost != nil:
		p.ui.Paragraph(p.Say("Only the other log has this unit now."), theme.Small, theme.Ghost)
	case u != nil && ghost == nil && len(u.Differences) > 0:
		p.ui.Paragraph(p.Say("The other log does not have this unit now."), theme.Small, theme.Ghost)
	case u != nil && ghost != nil:
		mine, theirs := p.SideNames(ghost.Kind)
		ofState := func(d replay.Difference) bool { return strings.HasPrefix(d.Field, "state.") }
		differenceTable(p, mine, theirs, slices.DeleteFunc(slices.Clone(u.Differences), ofState))
	}
}

func differenceTable(p *pass, mine, theirs string, differences []replay.Difference) {
	const most = 8
	if len(differences) == 0 {
		return
	}
	table := newTwoColumns(p)
	table.head("", mine, theirs)
	for _, d := range differences[:min(len(differences), most)] {
		numbers := numberStyle{p.Raw, d.Scale}
		a, b := numbers.json(d.A), numbers.json(d.B)
		table.cells(d.Field, true, excerpt(a, b), excerpt(b, a))
	}
	p.more(len(differences) - most)
	p.ui.Row(4)
}

// moveTable shows two accounts of a move side by side, under their names in a log, with the differences lit.
func moveTable(p *pass, pair *timeline.Pair) {
	mine, theirs := p.SideNames(pair.Kind)
	table := pairTable{newTwoColumns(p), pair}
	table.head(strconv.FormatInt(pair.Mine.Number, 10), mine, theirs)
	table.results()
	if len(pair.Differences) == 0 && pair.Mine.Hash != pair.Theirs.Hash && pair.Mine.Has&replay.FieldHash != 0 {
		p.ui.Paragraph(p.Say("The hashes differ on this tick."), theme.Small, theme.Ghost)
	}
	if pair.Unplaced {
		p.ui.Row(4)
		p.ui.Paragraph(p.Say("The log does not say where it starts, so the body began at the spawn point. If that is wrong, move it under Edit, or pass --spawn."), theme.Small, theme.Ghost)
	}
	p.ui.Row(4)
}

// pairTable writes the rows of a pair.
type pairTable struct {
	twoColumns
	*timeline.Pair
}

func (t pairTable) numbers(s *timeline.Side) numberStyle { return numberStyle{t.p.Raw, s.Scale} }

// results writes what both sides state.
func (t pairTable) results() {
	both := t.Mine.Has & t.Theirs.Has
	either := t.Mine.Has | t.Theirs.Has
	result := func(field replay.Field, value func(*timeline.Side) string) {
		if both&field != 0 {
			t.row(field.String(), t.Differs(field.String()), value)
		}
	}
	if either&replay.NoInput == 0 {
		t.row("input", t.Differs("input"), func(s *timeline.Side) string { return t.numbers(s).vector(s.Input) })
	}
	result(replay.FieldPos, func(s *timeline.Side) string { return t.numbers(s).vector(s.Position) })
	result(replay.FieldDir, func(s *timeline.Side) string { return t.numbers(s).vector(s.Dir) })
	result(replay.FieldAdjust, func(s *timeline.Side) string { return t.numbers(s).vector(s.Adjust) })
	result(replay.FieldOutcome, func(s *timeline.Side) string { return s.Outcome.String() })
	contacts := min(max(len(t.Mine.Contacts), len(t.Theirs.Contacts)), scene.MaxContacts)
	for i := 0; i < contacts && both&replay.FieldContacts != 0; i++ {
		t.contact(i, either)
	}
	if (contacts > 1 || t.Mine.Cone != t.Theirs.Cone) && both&replay.FieldCone != 0 {
		part := func(name, field string, left replay.Field, value func(*timeline.Side) string) {
			if either&left == 0 {
				t.row(name, t.Differs("cone."+field), value)
			}
		}
		part("cone", "center", replay.NoCenter, func(s *timeline.Side) string { return t.numbers(s).vector(s.Cone.Center) })
		part("  half", "half_angle", replay.NoHalfAngle, func(s *timeline.Side) string { return t.numbers(s).angle(s.Cone.HalfAngle) })
		part("  angle", "angle", replay.NoAngle, func(s *timeline.Side) string { return t.numbers(s).angle(s.Cone.Angle) })
	}
	for i := range min(max(len(t.Mine.Via), len(t.Theirs.Via)), scene.MaxContacts) {
		result(replay.FieldVia, func(s *timeline.Side) string {
			if i >= len(s.Via) {
				return "–"
			}
			return t.numbers(s).vector(s.Via[i])
		})
	}
	flag := func(field replay.Field, set func(*timeline.Side) bool) {
		if set(&t.Mine) || set(&t.Theirs) {
			result(field, func(s *timeline.Side) string { return strconv.FormatBool(set(s)) })
		}
	}
	flag(replay.FieldStalled, func(s *timeline.Side) bool { return s.Stalled })
	flag(replay.FieldThrows, func(s *timeline.Side) bool { return s.Throws })
	flag(replay.FieldFreed, func(s *timeline.Side) bool { return s.Freed })
	flag(replay.FieldBounded, func(s *timeline.Side) bool { return s.Bounded })
}

// contact writes one contact. A part that a log leaves out has no row, but for the one that heads it.
func (t pairTable) contact(i int, either replay.Field) {
	unpaired := i >= min(len(t.Mine.Contacts), len(t.Theirs.Contacts))
	part := func(name, field string, value func(*timeline.Side, *physics.Contact) string) {
		t.row(name, unpaired || t.Differs(fmt.Sprintf("contacts[%d].%s", i, field)) || field == "collider" && t.touchOthers(i), func(s *timeline.Side) string {
			if i >= len(s.Contacts) {
				return "–"
			}
			return value(s, &s.Contacts[i])
		})
	}
	part("contact "+strconv.Itoa(i+1), "collider", func(s *timeline.Side, _ *physics.Contact) string {
		if s.Has&replay.NoCollider != 0 {
			return t.p.Say("not stated")
		}
		return t.touched(s, i)
	})
	if either&replay.NoNormal == 0 {
		part("  normal", "normal", func(s *timeline.Side, c *physics.Contact) string { return t.numbers(s).vector(c.Normal) })
	}
	if either&replay.NoBorderAdjust == 0 {
		part("  adjust", "adjust", func(s *timeline.Side, c *physics.Contact) string { return t.numbers(s).vector(c.BorderAdjust) })
	}
}

// touched names the unit or the collider of a contact.
func (t pairTable) touched(s *timeline.Side, i int) string {
	switch collider := s.Contacts[i].Collider; {
	case i < len(s.Touched) && s.Touched[i] != "":
		return s.Touched[i]
	case collider < 0 || collider >= len(s.Level.Colliders):
		return "#" + strconv.Itoa(collider)
	default:
		return explain.Collider(t.p.Lang, s.Level, collider)
	}
}

// touchOthers reports whether the sides state different colliders for a contact. It goes by their names,
// since an edit may have shifted their indices.
func (t pairTable) touchOthers(i int) bool {
	return (t.Mine.Has|t.Theirs.Has)&replay.NoCollider == 0 && t.touched(&t.Mine, i) != t.touched(&t.Theirs, i)
}

func (t pairTable) row(name string, differs bool, value func(*timeline.Side) string) {
	mine, theirs := value(&t.Mine), value(&t.Theirs)
	if t.Mine.Scale != t.Theirs.Scale { // their raw values cannot be compared
		differs = mine != theirs
	}
	t.cells(name, differs, mine, theirs)
}

// twoColumns is a table of named values on two sides, with the differences lit.
type twoColumns struct {
	p     *pass
	width float64 // of each side's column
}

const nameWidth = 54

func newTwoColumns(p *pass) twoColumns { return twoColumns{p, (p.ui.Width() - nameWidth - 12) / 2} }

func (t twoColumns) head(corner, mine, theirs string) {
	u := t.p.ui
	row := u.Row(24)
	u.Label(ui.CutLeft(&row, nameWidth), corner, theme.Small, theme.Faint)
	u.Label(ui.CutLeft(&row, t.width), mine, theme.Strong, theme.Text)
	u.Label(row, theirs, theme.Strong, theme.Ghost)
}

func (t twoColumns) cells(name string, differs bool, mine, theirs string) {
	u := t.p.ui
	columns, room := [...][]string{theme.Small.Wrap(mine, t.width), theme.Small.Wrap(theirs, t.width)}, float64(nameWidth)
	if theme.Small.Width(name) > room { // it gets a line of its own
		columns, room = [...][]string{slices.Insert(columns[0], 0, ""), slices.Insert(columns[1], 0, "")}, u.Width()
	}
	row, inks := u.Row(18*float64(max(len(columns[0]), len(columns[1])))), [...]draw.Color{theme.Muted, theme.Muted}
	if differs {
		t.p.list.Rect(draw.XYWH(row.Min.X-4, row.Min.Y, row.W()+8, row.H()), 0, theme.Fade(theme.Ghost, 0.14))
		t.p.list.Rect(draw.XYWH(row.Min.X-6, row.Min.Y, 2, row.H()), 0, theme.Ghost)
		inks = [...]draw.Color{theme.Text, theme.Ghost}
	}
	u.Label(draw.XYWH(row.Min.X, row.Min.Y, room, 18), name, theme.Small, inks[0])
	for column, lines := range columns {
		for n, line := range lines {
			u.Label(draw.XYWH(row.Min.X+nameWidth+6+float64(column)*(t.width+6), row.Min.Y+18*float64(n), t.width, 18), line, theme.Small, inks[column])
		}
	}
}

package viewer

import (
	"slices"
	"strconv"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/screen/draw"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/replay"
	"github.com/contactlens/contactlens/viewer/internal/history"
	"github.com/contactlens/contactlens/viewer/internal/pen"
	"github.com/contactlens/contactlens/viewer/internal/scene"
	"github.com/contactlens/contactlens/viewer/internal/theme"
	"github.com/contactlens/contactlens/viewer/internal/ui"
)

// figure is one compared value, as text.
type figure struct{ name, value string }

// figures lists a tick's results among fields.
func (a *app) figures(numbers numberStyle, t *replay.Tick, level *levels.Level, fields replay.Field, contacts, bends int) (all []figure) {
	add := func(field replay.Field, name, value string) {
		if fields&field != 0 {
			all = append(all, figure{name, value})
		}
	}
	all = append(all, figure{"input", numbers.vector(t.Input)})
	add(replay.FieldPos, "pos", numbers.vector(t.Position))
	add(replay.FieldDir, "dir", numbers.vector(t.Dir))
	add(replay.FieldAdjust, "adjust", numbers.vector(t.Adjust))
	add(replay.FieldOutcome, "outcome", t.Outcome.String())
	for i := range contacts {
		name, normal, adjust := "–", "–", "–"
		if i < len(t.Contacts) {
			c := t.Contacts[i]
			name, normal, adjust = explain.ColliderIn(a.config.Lang, level, c.Collider), numbers.vector(c.Normal), numbers.vector(c.BorderAdjust)
		}
		add(replay.FieldContacts, "contact "+strconv.Itoa(i+1), name)
		add(replay.FieldContacts, "  normal", normal)
		add(replay.FieldContacts, "  adjust", adjust)
	}
	if contacts > 1 {
		add(replay.FieldCone, "cone", numbers.vector(t.Cone.Center))
		add(replay.FieldCone, "  half", numbers.angle(t.Cone.HalfAngle))
		add(replay.FieldCone, "  angle", numbers.angle(t.Cone.Angle))
	}
	for i := range bends {
		bend := "–"
		if i < len(t.Via) {
			bend = numbers.vector(t.Via[i])
		}
		add(replay.FieldVia, "via", bend)
	}
	add(replay.FieldStalled, "stalled", strconv.FormatBool(t.Stalled))
	add(replay.FieldThrows, "throws", strconv.FormatBool(t.Throws))
	add(replay.FieldFreed, "freed", strconv.FormatBool(t.Freed))
	add(replay.FieldBounded, "bounded", strconv.FormatBool(t.Bounded))
	return all
}

// comparison shows the numbers of the walk and its ghost side by side, under their names in a
// replay, with the differences lit.
func (a *app) comparison(now *moment) {
	ghost, t := a.partingGhost(), a.history.Cursor()
	if ghost == nil {
		return
	}
	if _, parts := ghost.Parts(t, t); !parts {
		t = now.of // on an idle tick, the contact that the rest of the inspector shows
	}
	var mine, theirs replay.Tick
	ghost.Mine(t, &mine)
	// Recordings are compared raw, as they are written: in decimals one raw unit looks like rounding.
	numbers := numberStyle{a.panels.raw || ghost.Kind == history.Recorded || ghost.Kind == history.Other}
	myName, theirName := a.sideNames(ghost)
	if !ghost.Tick(t, &theirs) {
		a.ui.Paragraph(a.say(text.GhostAbsent, theirName), theme.Small, theme.Ghost)
		return
	}
	const nameWidth = 54
	width := (a.ui.Width() - nameWidth - 12) / 2
	head := a.ui.Row(24)
	a.ui.Label(ui.CutLeft(&head, nameWidth), a.tickNumber(t), theme.Small, theme.Faint)
	a.ui.Label(ui.CutLeft(&head, width), myName, theme.Strong, theme.Text)
	a.ui.Label(head, theirName, theme.Strong, theme.Ghost)

	fields, contacts := mine.Has&theirs.Has, min(max(len(mine.Contacts), len(theirs.Contacts)), scene.MaxContacts)
	bends := min(max(len(mine.Via), len(theirs.Via)), scene.MaxContacts)
	left, right := a.figures(numbers, &mine, a.plan().Level, fields, contacts, bends), a.figures(numbers, &theirs, ghost.Level(), fields, contacts, bends)
	for i, f := range left {
		differs := f != right[i]
		if f.value == "false" && !differs {
			continue
		}
		columns := [...][]string{pen.Wrap(f.value, theme.Small, width), pen.Wrap(right[i].value, theme.Small, width)}
		row, inks := a.ui.Row(18*float64(max(len(columns[0]), len(columns[1])))), [...]draw.Color{theme.Muted, theme.Muted}
		if differs {
			a.list.Rect(draw.XYWH(row.Min.X-4, row.Min.Y, row.W()+8, row.H()), 0, theme.Fade(theme.Ghost, 0.14))
			a.list.Rect(draw.XYWH(row.Min.X-6, row.Min.Y, 2, row.H()), 0, theme.Ghost)
			inks = [...]draw.Color{theme.Text, theme.Ghost}
		}
		a.ui.Label(draw.XYWH(row.Min.X, row.Min.Y, nameWidth, 18), f.name, theme.Small, inks[0])
		for side, lines := range columns {
			for n, line := range lines {
				a.ui.Label(draw.XYWH(row.Min.X+nameWidth+6+float64(side)*(width+6), row.Min.Y+18*float64(n), width, 18), line, theme.Small, inks[side])
			}
		}
	}
	if _, parts := ghost.Parts(t, t); parts && slices.Equal(left, right) {
		a.ui.Paragraph(a.say(text.HashDiffers), theme.Small, theme.Ghost)
	}
	if change, _ := a.history.Walk().Move(t); t == 1 && ghost.Kind == history.Recorded && change.Start == nil && !slices.Equal(left, right) {
		a.ui.Row(4)
		a.ui.Paragraph(a.say(text.NoStart), theme.Small, theme.Ghost)
	}
	a.ui.Row(4)
}

package timeline

import (
	"cmp"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/desync"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func (p *player) judgeTest() {
	d := &p.deed
	d.mark = Missed
	if d.solved.Hit {
		d.mark = Hit
	}
	if len(d.differences()) > 0 {
		d.mark, d.trouble, d.badge = d.mark|Wrong, Wrong, "not the solver's"
	}
}

func (p *player) judgeMove(t int, role *role) {
	d := &p.deed
	report := d.report()
	d.mark = markOf(p.stage, &report)
	if d.mark&Flagged != 0 && (len(p.cast.off) > 0 || role.trouble&Flagged == 0) {
		move := p.move() // which knows nothing of the colliders that are off
		if !explain.Flagged(move.Stage.Level, move.Stage.World, &move.Report) {
			d.mark &^= Flagged
		} else if role.trouble&Flagged == 0 {
			d.trouble, d.badge = Flagged, explain.HeadlineOf(text.English, move.Stage.Level, move.Stage.World, move.Before, &move.Report).Badge
		}
	}
	if d.line.Change.Start != nil && *d.line.Change.Start != d.before.Shown {
		d.mark |= Jumped
	}
	if d.losesLeap() {
		d.leap = &Leap{Tick: t, Unit: d.line.Unit, Why: role.skill, From: d.before.Body.Position, To: d.before.Shown, Fate: Lost}
		d.mark, d.trouble, d.badge = d.mark|Mishap, Mishap, "lost"
	}
	if len(d.differences()) > 0 {
		if d.mark |= Wrong; role.trouble&Wrong == 0 {
			d.trouble, d.badge = Wrong, "not the solver's"
		}
	}
	if !report.Dir.IsZero() {
		role.facing = report.Dir
	}
	if report.Outcome != physics.Idle {
		role.trouble = d.mark & Trouble
	}
}

// losesLeap reports whether a move undoes a skill. It does not if the log, unlike the solver, has the
// unit go on from where the skill put it.
func (d *deed) losesLeap() bool {
	if d.line.Change.Start != nil || d.before.Shown == d.before.Body.Position || !d.counted() {
		return false
	}
	away := func(from fixmath.Vec) fixmath.Num {
		apart := d.after.Shown.Sub(from)
		return max(apart.X.Abs(), apart.Y.Abs(), apart.Z.Abs())
	}
	return away(d.solved.Position) <= away(d.before.Shown)
}

// counted reports whether a move put its unit at its own result, and not back at the shown position.
func (d *deed) counted() bool {
	return !d.solved.Dir.IsZero() || d.solved.Position != *cmp.Or(d.line.Change.Start, &d.before.Shown)
}

// report returns the move as the solver made it, before the collider was put at the shown position.
func (d *deed) report() physics.Report {
	report := d.solved.Report
	if !d.counted() {
		report.Position = report.Start
	}
	return report
}

func (d *deed) differences() []replay.Difference {
	if !d.stated() {
		return nil
	}
	return desync.CompareSolved(d.line, &d.solved)
}

package timeline

import (
	"cmp"
	"maps"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/explain"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// cast is all that a match holds between two lines.
type cast struct {
	match *replay.Match
	roles map[string]role
	state match.State // the match's own
	teams []string    // in the order of their first spawns
	off   []int
}

// role is what is known of a unit beyond its body.
type role struct {
	state   match.State
	facing  fixmath.Vec
	skill   string // why the game last moved it
	trouble Mark   // of its last move
}

func (c *cast) clone() *cast {
	roles := make(map[string]role, len(c.roles))
	maps.Copy(roles, c.roles)
	return &cast{c.match.Clone(), roles, c.state, slices.Clip(c.teams), c.off}
}

// deed is a line that has been played. It is valid until the next.
type deed struct {
	line          *replay.Event
	solved        replay.Event
	before, after replay.Unit // its unit; of a spawn or a going, both are the unit
	mark          Mark
	leap          *Leap // that the line made or lost
	trouble       Mark  // the one that begins here, if any
	badge         text.Phrase
}

// stated reports whether the line came from a file, and so has results that may be wrong.
func (d *deed) stated() bool { return d.line.Line > 0 }

// player plays the lines of a match, and finds what is remarkable about each.
type player struct {
	*Match
	cast       *cast
	line       replay.Event
	deed       deed
	ahead      lookahead
	lastRoles  map[string]role // of the units that went on this tick
	renumbered map[*levels.Level][]int
}

func (m *Match) playerFrom(start *cast) *player {
	return &player{Match: m, cast: start.clone(), lastRoles: map[string]role{}, renumbered: map[*levels.Level][]int{}}
}

// tick plays the lines of tick t, and calls each after every one.
func (p *player) tick(t int, each func(*deed)) error {
	place := 0
	clear(p.lastRoles)
	for line := range p.log.At(t - 1).Lines(&p.line) {
		place++
		if line.Kind == replay.KindSwitch && !p.renumber(line) {
			continue
		}
		if err := p.play(line, t, place); err != nil && line.Line > 0 {
			return text.AtLine(p.source.name, line.Line, err)
		} else if err != nil {
			return text.ScriptAtTick.With(text.Int(line.Number), text.Cause(err))
		}
		each(&p.deed)
	}
	return nil
}

// renumber makes a switch count the colliders of the level as it is now. It fails if an edit has
// deleted that collider.
func (p *player) renumber(line *replay.Event) bool {
	was := p.source.revisions[max(-line.Line, 0)]
	if was == p.stage.Level || line.Collider < 0 || line.Collider >= len(was.Colliders) {
		return true
	}
	if p.renumbered[was] == nil {
		p.renumbered[was] = document.Match(was, p.stage.Level)
	}
	line.Collider = slices.Index(p.renumbered[was], line.Collider)
	return line.Collider >= 0
}

// play plays a line, which is at a place in tick t, from 1.
func (p *player) play(line *replay.Event, t, place int) (err error) {
	c, d := p.cast, &p.deed
	d.line, d.mark, d.leap, d.trouble = line, 0, nil, 0
	d.before, _ = c.match.Unit(line.Unit)
	if err := c.match.Step(line, &d.solved); err != nil {
		return err
	}
	if line.Unit == "" {
		if line.Kind == replay.KindSwitch {
			d.mark, c.off = Switched, c.match.Off()
		}
		c.state, err = c.state.With(line.State)
		return err
	}
	if line.Kind == replay.KindGone {
		d.mark, d.after = Died, d.before
		p.lastRoles[line.Unit] = c.roles[line.Unit]
		delete(c.roles, line.Unit)
		return nil
	}
	d.after, _ = c.match.Unit(line.Unit)
	role := c.roles[line.Unit]
	switch line.Kind {
	case replay.KindSpawn:
		d.mark, d.before = Spawned, d.after
		if line.Team != "" && len(c.teams) < mostTeams && !slices.Contains(c.teams, line.Team) {
			c.teams = append(c.teams, line.Team)
		}
	case replay.KindMove:
		p.judgeMove(t, &role)
	case replay.KindMoved:
		role.skill = line.Name
		p.judgeLeap(t, place)
	case replay.KindTest:
		p.judgeTest()
	}
	role.state, err = role.state.With(line.State)
	c.roles[line.Unit] = role
	return err
}

// mostTeams is how many teams get a colour of their own.
const mostTeams = 16

func (p *player) judgeTest() {
	d := &p.deed
	d.mark = Missed
	if d.solved.Hit {
		d.mark = Hit
	}
	if d.stated() && d.line.Hit != d.solved.Hit {
		d.mark, d.trouble, d.badge = d.mark|Wrong, Wrong, text.NotTheSolvers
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
	if d.line.Change.Start == nil && d.before.Shown != d.before.Body.Position && d.counted() {
		d.leap = &Leap{Tick: t, Unit: d.line.Unit, Why: role.skill, From: d.before.Body.Position, To: d.before.Shown, Fate: Lost}
		d.mark, d.trouble, d.badge = d.mark|Mishap, Mishap, text.SkillLost
	}
	if len(d.differences()) > 0 {
		if d.mark |= Wrong; role.trouble&Wrong == 0 {
			d.trouble, d.badge = Wrong, text.NotTheSolvers
		}
	}
	if !report.Dir.IsZero() {
		role.facing = report.Dir
	}
	if report.Outcome != physics.Idle {
		role.trouble = d.mark & Trouble
	}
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
	return replay.Compare(&d.line.Tick, &d.solved.Tick)
}

package timeline

import (
	"cmp"
	"maps"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/trouble"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// checkpoint is all that playing holds between two lines.
type checkpoint struct {
	match *replay.Match
	judge *trouble.Judge
	last  map[string]lastMove // of each unit
	teams []string            // in the order of their first spawns
}

// lastMove is what a unit's next move needs to know of the line before it.
type lastMove struct {
	stated   fixmath.Vec // where the log says that it ended, if isStated
	isStated bool
	wrong    bool
	landed   *fixmath.Vec // where a skill has come down since its last move, or nil
}

func (c *checkpoint) clone() checkpoint {
	return checkpoint{c.match.Clone(), c.judge.Clone(), maps.Clone(c.last), slices.Clip(c.teams)}
}

// step is a line that has been played. It is valid until the next.
type step struct {
	*replay.Played
	mark       Mark
	asLogged   bool // the line states results, and the unit went where they say
	firstWrong bool // it is Wrong, and the unit's move before it was not
	troubles   []trouble.Trouble
}

// player plays the lines of a recording from a checkpoint on.
type player struct {
	*Recording
	checkpoint
	line replay.Event
	step step
}

// playerAt returns a player at a checkpoint, or before the first line for nil.
func (r *Recording) playerAt(start *checkpoint) *player {
	if start != nil {
		return &player{Recording: r, checkpoint: start.clone()}
	}
	level, world := r.stage.Level, r.stage.World
	return &player{Recording: r, checkpoint: checkpoint{replay.NewMatchIn(level, world), trouble.NewJudge(level, world), map[string]lastMove{}, nil}}
}

// playTick plays the lines of tick t. Unless it is nil, each is called after every one.
func (p *player) playTick(t int, each func(*step)) error {
	for line := range p.source.log.At(t - 1).Lines(&p.line) {
		if err := p.play(t, line, each); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) play(t int, line *replay.Event, each func(*step)) error {
	if !p.renumber(line) {
		return nil
	}
	asLogged, has := t <= p.asLogged && line.Line > 0 || line.Scale != 0, line.Has
	last, stated := p.last[line.Unit], line.Position
	if !asLogged {
		p.dropResults(line, last)
	}
	if p.otherSolver {
		p.swapSolver(line)
	}
	played, err := p.match.Play(line)
	if err != nil && line.Line > 0 {
		return text.AtLine(p.source.name, line.Line, err)
	} else if err != nil {
		return text.Msg("tick {1}: {2}", line.Number, err)
	}
	if line.Has = has; !asLogged && has&replay.FieldPos != 0 {
		line.Has &^= replay.FieldHash // it may cover ticks that the log does not hold
	}
	s := &p.step
	*s = step{Played: played, mark: markOf(played), asLogged: asLogged, troubles: p.judge.Line(p.match, played)}
	differs := line.Line > 0 && line.Scale == 0 && len(replay.CompareEvents(line, played.Solved)) > 0
	if differs && asLogged {
		s.mark, s.firstWrong = s.mark|Wrong, !last.wrong || line.Kind != replay.KindMove
	} else if differs && !p.playsSameLines() {
		s.mark |= Apart
	}
	p.remember(s, last, stated)
	if each != nil {
		each(s)
	}
	return nil
}

// dropResults leaves a line only what the unit asked for, since where that leads follows from the level as it is now.
func (p *player) dropResults(line *replay.Event, last lastMove) {
	line.Has &= replay.NoInput
	switch line.Kind {
	case replay.KindMove:
		// A game may write its position on every line, and that is no teleport.
		if start := line.Change.Start; last.isStated && (start == nil || *start == last.stated) {
			line.Change.Start = last.landed
		}
	case replay.KindSkill:
		u, _ := p.match.Unit(line.Unit)
		if line.Line <= 0 { // see Timeline.Blink
			line.Position = u.Shown.Add(line.Position)
		}
		if line.Name != replay.Landing {
			return
		}
		from := *cmp.Or(last.landed, &u.Body.Position)
		if u.Shown != from { // else the log does not say what was asked for
			line.Position = u.Shown
		}
		if limits.Within(line.Position, limits.Roam) { // else the match refuses it
			line.Position = p.stage.land(p.match, from, u.Body.Radius, line.Position)
		}
	}
}

// mostTeams is how many teams get a colour of their own.
const mostTeams = 16

// remember notes what later lines need to know of a line, and of the position that it stated.
func (p *player) remember(s *step, last lastMove, stated fixmath.Vec) {
	switch line := s.Line; line.Kind {
	case replay.KindMove:
		wrong := s.mark&Wrong != 0 || last.wrong && s.mark&Idle != 0
		p.last[line.Unit] = lastMove{stated, line.Has&replay.FieldPos != 0, wrong, nil}
	case replay.KindSkill:
		if last.stated, last.isStated = stated, line.Name == replay.Landing; last.isStated {
			last.landed = new(line.Position)
		}
		p.last[line.Unit] = last
	case replay.KindSpawn:
		if line.Team != "" && len(p.teams) < mostTeams && !slices.Contains(p.teams, line.Team) {
			p.teams = append(p.teams, line.Team)
		}
	case replay.KindGone:
		delete(p.last, line.Unit)
	}
}

func (p *player) swapSolver(line *replay.Event) {
	if solver := line.Change.Solver; solver != nil {
		line.Change.Solver = new(OtherThan(*solver))
	} else if line.Kind == replay.KindSpawn {
		line.Change.Solver = new(OtherThan(p.stage.Level.Player.Solver))
	}
}

// OtherThan returns the solver that s is not.
func OtherThan(s physics.Solver) physics.Solver {
	if s == physics.Classic {
		return physics.Swept
	}
	return physics.Classic
}

// renumber makes a line count the colliders of the level as it is now. It returns false for the switch
// of a collider that an edit has deleted.
func (p *player) renumber(line *replay.Event) bool {
	indices := p.indicesNow[max(-line.Line, 0)]
	now := func(index int) int {
		switch {
		case line.Scale != 0 && len(p.source.revisions[0].Level.Colliders) == 0: // a game that is shown without its level
			return -1
		case index < 0 || index >= len(indices): // a unit, an unedited level, or an error for the match to report
			return index
		}
		return indices[index]
	}
	for i := range line.Contacts {
		line.Contacts[i].Collider = now(line.Contacts[i].Collider)
	}
	if line.Kind != replay.KindSwitch || line.Collider < 0 {
		return true
	}
	line.Collider = now(line.Collider)
	return line.Collider >= 0
}

func markOf(p *replay.Played) Mark {
	switch p.Line.Kind {
	case replay.KindMove:
		return markOfMove(p)
	case replay.KindSpawn:
		return Spawned
	case replay.KindSkill:
		return Skill
	case replay.KindGone:
		return Died
	case replay.KindSwitch:
		return Switched
	case replay.KindEvent:
		return Event
	case replay.KindTest:
		if p.Solved.Hit {
			return Hit
		}
		return Missed
	}
	return 0
}

func markOfMove(p *replay.Played) Mark {
	r := &p.Solved.Report
	mark := Mark(1) << r.Outcome
	if r.Outcome == physics.Slide && (r.Stalled || r.Dir.IsZero() && p.Logged.Scale == 0) { // to a player, that is no slide
		mark = 1 << physics.Blocked
	}
	if len(r.Contacts) > 0 {
		mark |= Contact
	}
	if len(r.Contacts) > 1 {
		mark |= Cone
	}
	if r.Stalled {
		mark |= Stalled
	}
	zeroNormal := func(c physics.Contact) bool { return c.Normal.IsZero() }
	if p.Logged.Scale == 0 && (r.Freed || r.Bounded || slices.ContainsFunc(r.Contacts, zeroNormal)) {
		mark |= Flagged
	}
	if start := p.Line.Change.Start; start != nil && *start != p.Before.Shown {
		mark |= Teleport
	}
	return mark
}

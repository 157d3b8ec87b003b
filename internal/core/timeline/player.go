package timeline

import (
	"maps"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/internal/core/match"
	"github.com/contactlens/contactlens/levels"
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
	renumbered map[*levels.Level]map[int]int
}

func (m *Match) playerFrom(start *cast) *player {
	return &player{Match: m, cast: start.clone(), lastRoles: map[string]role{}, renumbered: map[*levels.Level]map[int]int{}}
}

// tick plays the lines of tick t, and calls each after every one.
func (p *player) tick(t int, each func(*deed)) error {
	place := 0
	clear(p.lastRoles)
	for line := range p.source.log.At(t - 1).Lines(&p.line) {
		place++
		if !p.renumber(line) {
			continue
		}
		if err := p.play(line, t, place); err != nil && line.Line > 0 {
			return text.AtLine(p.source.name, line.Line, err)
		} else if err != nil {
			return text.Msg("tick {1}: {2}", line.Number, err)
		}
		each(&p.deed)
	}
	return nil
}

// renumber makes a line count the colliders of the level as it is now. It fails for the switch of a
// collider that an edit has deleted.
func (p *player) renumber(line *replay.Event) bool {
	was := p.source.revisions[max(-line.Line, 0)]
	if was == p.stage.Level {
		return true
	}
	for i := range line.Contacts {
		if contact := &line.Contacts[i]; contact.Collider >= 0 {
			contact.Collider, _ = p.indexNow(was, contact.Collider)
		}
	}
	kept := true
	if line.Kind == replay.KindSwitch {
		line.Collider, kept = p.indexNow(was, line.Collider)
	}
	return kept
}

// indexNow returns the index that a collider of an earlier revision has now. One that is gone keeps its own.
func (p *player) indexNow(was *levels.Level, index int) (_ int, kept bool) {
	if p.renumbered[was] == nil {
		p.renumbered[was] = map[int]int{}
		for now, then := range document.Match(was, p.stage.Level) {
			p.renumbered[was][then] = now
		}
	}
	if index < 0 || index >= len(was.Colliders) { // it is for the match to refuse
		return index, true
	}
	if now, kept := p.renumbered[was][index]; kept {
		return now, true
	}
	return index, false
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

package desync

import (
	"slices"

	"github.com/contactlens/contactlens/internal/base/text"
	"github.com/contactlens/contactlens/replay"
)

// restates reports whether a line only brings a log that begins in mid-match up to date. A unit that it
// spawns is compared with the one that the other log has.
func (d *matchDiff) restates(ln *line) bool {
	if ln.Kind == replay.KindSwitch {
		return d.earlier.off[ln.Collider] != ln.Active
	}
	known := d.earlier.units[ln.Unit]
	if ln.Kind != replay.KindSpawn || known == nil {
		return false
	}
	if u := d.ledgers[d.joiner].units[ln.Unit]; u != nil {
		u.joined = true
	}
	var pair [2]*line
	pair[d.joiner], pair[1-d.joiner] = ln, &line{Event: ln.Event, given: *known}
	pair[1-d.joiner].Line = 0
	d.comparePair(pair[0], pair[1])
	return true
}

// playPast plays a tick after the end of the shorter log. Two logs that begin together should end together,
// but for lines that change nothing and a last line that was cut off. Any others are excerpts of one match.
func (d *matchDiff) playPast(t *tick, side int) {
	short, long := &d.ledgers[side], &d.ledgers[1-side]
	if d.Mismatch != nil || short.begun && long.begun && short.first != long.first {
		d.done = true
		return
	}
	before := long.clone()
	d.read(1-side, t.frames[1-side], long)
	matters := slices.ContainsFunc(d.lines[1-side], func(ln line) bool {
		return !ln.optional || !slices.Equal(before.stateOf(ln.Unit), long.stateOf(ln.Unit))
	})
	switch {
	case short.begun && !before.begun:
		d.fail(t.number, text.Msg("{1} and {2} have no tick in common: they begin at {3} and {4}", d.name(0), d.name(1), d.ledgers[0].first, d.ledgers[1].first))
	case t.reach[side] == pastCut && !d.spared:
		d.spared = true
	case matters:
		d.differ(lengthMismatch(t.number, side == 0, short.path, long.path))
		d.done = true
	}
}

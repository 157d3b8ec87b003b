package timeline

// chapter plays ticks from first on, until they are worth a fresh start. After an error it ends with
// the last whole tick.
func (p *player) chapter(first int) (*chapter, error) {
	c, err := p.chapterUpTo(first, min(p.source.log.Len(), MaxTicks))
	if err != nil { // once more, without what the bad tick has left behind
		p.cast = c.start.clone()
		c, _ = p.chapterUpTo(first, c.last)
	}
	return c, err
}

func (p *player) chapterUpTo(first, last int) (*chapter, error) {
	c := &chapter{first: first, last: first - 1, start: p.cast.clone(), traces: map[string]*trace{"": {}}}
	units := p.cast.match.Units()
	for _, u := range units {
		c.traces[u.Name] = &trace{points: []point{{tick: int32(c.last), position: narrow(u.Shown)}}}
	}
	// A start takes some 300 bytes for each unit. This keeps all starts smaller than the lines.
	for room := 16_000 + 300*len(units); room > 0 && c.last < last; c.last++ {
		t := c.last + 1
		if err := p.tick(t, func(d *deed) { c.note(t, d) }); err != nil {
			return c, err
		}
		room -= p.source.log.At(t - 1).Size()
	}
	return c, nil
}

func (c *chapter) note(t int, d *deed) {
	c.traces[""].add(point{tick: int32(t), mark: d.mark})
	if d.line.Unit == "" {
		return
	}
	unit := c.traces[d.line.Unit]
	if unit == nil {
		unit = new(trace)
		c.traces[d.line.Unit] = unit
	}
	unit.add(point{int32(t), narrow(d.after.Shown), d.mark, d.mark&Died != 0})
	incident := Incident{Tick: t, Unit: d.line.Unit, Team: d.after.Team, Mark: d.mark & Spawned}
	if incident.Mark != 0 {
		c.spawns = append(c.spawns, incident)
	}
	if d.leap != nil {
		c.leaps, incident.Why = append(c.leaps, *d.leap), d.leap.Why
	}
	if d.trouble != 0 {
		incident.Mark, incident.Badge = d.trouble, d.badge
		c.troubles = append(c.troubles, incident)
	}
}

// add joins p to the last point if that is of the same tick.
func (t *trace) add(p point) {
	t.marks |= p.mark
	if last := len(t.points) - 1; last >= 0 && t.points[last].tick == p.tick {
		p.mark |= t.points[last].mark
		t.points = t.points[:last]
	}
	t.points = append(t.points, p)
}

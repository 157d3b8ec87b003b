package check

import "github.com/contactlens/contactlens/fixmath"

const (
	// fan is how many directions are tried from a node, evenly spread.
	fan = 16
	// slowTries is how many more are tried at lower speeds.
	slowTries = 4
)

// tryStick tries a fan of directions from a node, and closes in on those that lead deepest. The best
// is often the last that the cone lets in, which no fixed set of directions would hit.
func (d *dig) tryStick(from *node) {
	const apart = headings / fan
	// Each node turns its fan by a different amount, so that between them they try every direction.
	turn := int(cellAt(from.position, 1, d.round) >> 40)
	length := min(d.round/2, 1)
	full := func(heading int) fixmath.Num {
		score, _ := d.try(from, moveOf(compass[length][heading%headings], d.search.speed))
		return score
	}
	var scores [fan]fixmath.Num
	for i := range scores {
		scores[i] = full(headings + turn + i*apart)
	}
	for i, score := range scores {
		if score <= grazing*4 || score <= scores[(i+1)%fan] || score < scores[(i+fan-1)%fan] {
			continue
		}
		heading := headings + turn + i*apart
		for by := apart / 2; by > 1; by /= 2 {
			for _, next := range [...]int{heading - by, heading + by} {
				if better := full(next); better > score {
					heading, score = next, better
					break
				}
			}
		}
	}
	for i := range slowTries {
		d.try(from, moveOf(compass[0][(turn>>3+i*headings/slowTries)%headings], d.search.slowed(1+(turn+3*i)%7, 8)))
	}
	d.tryAway(from)
	d.trySeam(from)
}

// trySeam takes a body that touches one collider along it to where a second one begins, if they face
// the same way. Any step that is not exact misses that place, or is pushed out of it twice.
func (d *dig) trySeam(from *node) {
	s, w := d.search, d.w
	if from.nearest[1] == none || s.footingOf(&from.spot) != touches {
		return
	}
	normal := s.awayFrom(from.nearest[0], from.position)
	toward := s.awayFrom(from.nearest[1], from.position).Mul(-from.distance[1])
	if (toward.Dot(normal) + s.radius).Abs() > grazing {
		return
	}
	m, ok := s.aim(toward.Sub(normal.Mul(toward.Dot(normal))).Add(normal.Mul(s.depth(&from.spot))))
	w.resume(from)
	if ok && d.tick(from, hold{m, 1}) {
		d.tryAway(w.node(from, hold{m, 1}))
	}
}

// tryAway pushes the stick along the normals of a body that touches two colliders. If it still
// touches them and they agree, no normal opposes the input, and the C# library throws.
func (d *dig) tryAway(from *node) {
	s, w := d.search, d.w
	if from.distance[1] > s.radius+grazing {
		return
	}
	w.solve(s.level.Player.Solver, from.position, move{x: int16(fixmath.One)}, &w.spare)
	var sum fixmath.Vec
	for _, contact := range w.spare.Contacts {
		sum = sum.Add(contact.Normal)
	}
	if len(w.spare.Contacts) < 2 || sum.X == 0 && sum.Z == 0 {
		return
	}
	for _, speed := range [...]fixmath.Num{s.speed, s.slowed(1, 4), 0} {
		d.try(from, moveOf(scaled(sum, fixmath.One), speed))
	}
}

package demo

import (
	"fmt"
	"slices"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/levels"
)

const blue, red = 0, 1

var (
	minion  = role{radius: one * 2 / 5, speed: 3 * one, reach: one, hp: 300, damage: 40}
	tower   = role{radius: one, reach: 5 * one, hp: 2500, damage: 60}
	jungler = heroRole(role{reach: 3 * one / 2, hp: 1300, damage: 80})
	fighter = heroRole(role{reach: 3 * one / 2, hp: 1500, damage: 60, skill: (*game).charge, skillReach: 6 * one, cooldown: 80})
	tank    = heroRole(role{reach: 3 * one / 2, hp: 2000, damage: 50, skill: (*game).stomp, skillReach: 5 * one / 2, cooldown: 90})
	archer  = heroRole(role{reach: 5 * one, hp: 1000, damage: 50, skill: (*game).arrow, skillReach: 11 * one, cooldown: 20})
	mage    = heroRole(role{reach: 4 * one, hp: 1100, damage: 60, skill: (*game).root, skillReach: 7 * one, cooldown: 100})
)

func heroRole(r role) role {
	r.radius, r.speed = one/2, 9*one/2
	return r
}

// The lanes as blue walks them, from its fountain to red's base.
var (
	top    = []fixmath.Vec{at(-345, -345), at(-360, -290), at(-327, -260), at(-327, 240), at(-240, 327), at(270, 327)}
	middle = []fixmath.Vec{at(-345, -345), at(-340, -280), at(-260, -210), at(-170, -170), at(0, 0), at(100, 100), at(270, 270)}
	bottom = []fixmath.Vec{at(-345, -345), at(-290, -360), at(-260, -327), at(240, -327), at(327, -240), at(327, 270)}
)

// ahead returns a place on a lane and the rest of the lane from there, both turned to a team's side.
// The place is given as for blue, and the map is mirrored in the river.
func ahead(team int, place fixmath.Vec, lane []fixmath.Vec) (fixmath.Vec, []fixmath.Vec) {
	route := slices.Insert(slices.DeleteFunc(slices.Clone(lane), func(p fixmath.Vec) bool { return p.X+p.Z <= place.X+place.Z }), 0, place)
	for i, p := range route {
		if team == red {
			route[i] = fixmath.Vec{X: -p.Z, Z: -p.X}
		}
	}
	return route[0], route
}

func (g *game) hero(name string, team int, r role, lane []fixmath.Vec, place fixmath.Vec) *unit {
	u := unit{role: r, name: name, team: team, hero: true}
	_, u.home = ahead(team, lane[0], lane)
	u.position, u.route = ahead(team, place, lane)
	g.spawn(u)
	return g.units[len(g.units)-1]
}

// wave spawns minions round a place on a lane.
func (g *game) wave(team, count int, lane []fixmath.Vec, place fixmath.Vec) {
	place, route := ahead(team, place, lane)
	way := toward(place, route[1])
	for i := range fixmath.Num(count) {
		g.minions[team]++
		name := fmt.Sprintf("%s-%d", teams[team], g.minions[team])
		g.spawn(unit{role: minion, name: name, team: team, position: g.scatter(place.Add(way.Mul(i*one*5/4)), one/5), route: route[1:]})
	}
}

// setUp places everyone, and plans what the players do beyond fighting whoever they meet.
func (g *game) setUp(level *levels.Level) {
	g.showScore()
	for i, c := range level.Colliders {
		if team := slices.Index([]string{"blue tower", "red tower"}, c.Name); team >= 0 {
			g.units = append(g.units, &unit{role: tower, name: c.Name, team: team, collider: i, position: c.Center})
			if c.Center == at(65, 65) {
				g.hurt(g.units[len(g.units)-1], tower.hp-150)
			}
		}
	}
	g.hero("Ivy", blue, archer, middle, at(-45, -15))
	g.hero("Bram", blue, tank, middle, at(5, -20))
	g.hero("Kit", blue, fighter, top, at(-327, 170))
	luna := g.hero("Luna", blue, mage, bottom, at(140, -327))
	fen := g.hero("Fen", blue, jungler, bottom, at(-10, -215))
	g.hurt(g.hero("Sable", red, archer, middle, at(-50, -80)), 800)
	moss := g.hero("Moss", red, mage, middle, at(-70, -40))
	g.hurt(moss, 300)
	g.hero("Rook", red, fighter, top, at(-327, 170))
	g.hero("Tor", red, tank, bottom, at(160, -327))
	vex := g.hero("Vex", red, jungler, middle, at(-225, -5))

	g.wave(blue, 6, middle, at(-20, -20))
	g.wave(red, 3, middle, at(-115, -115))
	for team := range teams {
		g.wave(team, 3, top, at(-327, 190))
		g.wave(team, 3, bottom, at(190, -327))
		for tick := 70; tick < lastTick; tick += 220 {
			g.after(tick, func() {
				g.wave(team, 4, middle, at(-185, -185))
				g.wave(team, 3, top, at(-327, -140))
				g.wave(team, 3, bottom, at(-140, -327))
			})
		}
	}

	// Fen clears the jungle, and takes a speed buff to the bottom lane. A wall is in the way.
	fen.route = slices.Concat([]fixmath.Vec{at(20, -190), at(75, -185), at(110, -235), at(125, -335)}, fen.route[1:])
	g.after(50, func() { g.setSpeed(fen, 9*one, 45) })
	// Vex dashes for the middle lane too early, and comes down the river instead.
	vex.route = slices.Concat([]fixmath.Vec{at(-30, 175), at(-30, 125), at(-75, 150), at(-85, 85)}, vex.route[1:])
	g.after(30, func() { g.dash(vex, at(-25, 102)) })
	// Luna flashes with her stick held, and Moss lets go of his first.
	g.after(20, func() { g.flash(luna, at(300, -327)) })
	g.after(72, func() {
		moss.heldUntil = g.tick + 2
		g.flash(moss, at(100, 100))
	})
}

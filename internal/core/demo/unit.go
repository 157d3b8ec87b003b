package demo

import (
	"fmt"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/replay"
)

// role is what units of one sort share. They strike what comes within reach.
type role struct {
	radius, speed, reach fixmath.Num
	hp, damage           int
	skill                func(g *game, caster, target *unit) // cast at a hero within skillReach
	skillReach           fixmath.Num
	cooldown             int
}

// unit is a hero, a minion or a tower. A tower is a collider of the level, and no unit of the log.
type unit struct {
	role
	name     string
	team     int
	hero     bool
	collider int           // of a tower
	position fixmath.Vec   // as shown
	route    []fixmath.Vec // the points still to pass
	home     []fixmath.Vec // a hero's route after a death
	wounds   int
	mana     int
	gone     bool

	newSpeed *fixmath.Num // for the next move
	shifted  bool         // a skill has set its position since its last move
	stalls   int          // moves in a row that got nowhere
	// The ticks until which its stick is at rest, it steers round an obstacle, and it cannot cast.
	heldUntil, veerUntil, castAt int
	veerLeft                     bool
}

func (u *unit) isTower() bool { return u.speed == 0 }

var teams = [2]string{"blue", "red"}

func (g *game) spawn(u unit) {
	line := replay.Event{Kind: replay.KindSpawn, Unit: u.name, Team: teams[u.team], Solid: !u.hero}
	line.Change = replay.Change{Start: &u.position, Radius: &u.radius, Speed: &u.speed}
	line.State = []replay.Value{value("hp", u.hp-u.wounds)}
	if u.hero {
		u.mana = 400
		line.State = append(line.State, value("mana", u.mana))
	}
	g.emit(line)
	g.units = append(g.units, &u)
}

// nearestEnemy returns nil if there is none within reach.
func (g *game) nearestEnemy(u *unit, reach fixmath.Num, onlyHeroes bool) (nearest *unit) {
	least := reach * reach
	for _, other := range g.units {
		if other.team == u.team || other.gone || onlyHeroes && !other.hero {
			continue
		}
		if d := distanceSquared(u.position, other.position); d < least {
			nearest, least = other, d
		}
	}
	return nearest
}

// act is a unit's turn: it casts, strikes and moves.
func (g *game) act(u *unit) {
	if g.tick < u.heldUntil {
		g.move(u, fixmath.Vec{})
		return
	}
	g.tryCast(u)
	enemy := g.nearestEnemy(u, max(5*one, u.reach+one), false)
	inReach := enemy != nil && within(u.position, enemy.position, u.reach+enemy.radius)
	if inReach && g.tick%12 == int(u.name[len(u.name)-1])%12 { // so that not all strike at once
		g.hurt(enemy, u.damage+g.random(u.damage/4))
	}
	for len(u.route) > 1 && within(u.position, u.route[0], 2*one) {
		u.route = u.route[1:]
	}
	switch {
	case u.isTower():
	case inReach && u.hero && g.tick%16 < 7: // a player does not stand still
		sideways := leftOf(toward(u.position, enemy.position))
		g.move(u, sideways.Mul(fixmath.Num(g.tick/16%2*2-1)*one))
	case inReach:
		g.move(u, fixmath.Vec{})
	case enemy != nil:
		g.steer(u, enemy.position)
	default:
		g.steer(u, u.route[0])
	}
}

// steer walks toward a goal, and turns aside for a while from whatever stops the unit.
func (g *game) steer(u *unit, goal fixmath.Vec) {
	if u.stalls > 2 {
		u.stalls, u.veerUntil, u.veerLeft = 0, g.tick+6, g.random(2) == 0
	}
	stick := toward(u.position, goal)
	if g.tick < u.veerUntil {
		stick = leftOf(stick)
		if !u.veerLeft {
			stick = stick.Neg()
		}
	}
	g.move(u, stick)
}

// move leaves out an idle move that changes nothing, as a game's recorder does.
func (g *game) move(u *unit, stick fixmath.Vec) {
	if stick.IsZero() && !u.shifted && u.newSpeed == nil {
		return
	}
	line := replay.Event{Kind: replay.KindMove, Unit: u.name}
	line.Input, line.Change.Speed = stick, u.newSpeed
	g.emit(line)
	u.stalls++
	if stick.IsZero() || !within(g.solved.Start, g.solved.Position, one/16) || g.solved.Predicted == g.solved.Start {
		u.stalls = 0
	}
	u.position, u.shifted, u.newSpeed = g.solved.Position, false, nil
}

func (g *game) hurt(u *unit, damage int) {
	if u.gone {
		return
	}
	u.wounds = min(u.wounds+damage, u.hp)
	u.gone = u.wounds == u.hp
	if u.isTower() {
		g.state("", value(fmt.Sprintf("tower #%d hp", u.collider), u.hp-u.wounds))
	} else {
		g.state(u.name, value("hp", u.hp-u.wounds))
	}
	switch {
	case u.gone && u.isTower():
		g.emit(replay.Event{Kind: replay.KindSwitch, Collider: u.collider})
	case u.gone:
		g.emit(replay.Event{Kind: replay.KindGone, Unit: u.name})
	}
	if u.gone && u.hero {
		g.score[1-u.team]++
		g.showScore()
		g.after(45, func() {
			g.spawn(unit{role: u.role, name: u.name, team: u.team, hero: true, position: u.home[0], route: u.home, home: u.home})
		})
	}
}

func (g *game) showScore() {
	g.state("", replay.Value{Key: "score", JSON: fmt.Sprintf("[%d,%d]", g.score[0], g.score[1])})
}

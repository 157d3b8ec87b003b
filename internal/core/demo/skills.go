package demo

import (
	"strconv"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func (g *game) tryCast(u *unit) {
	const cost = 20
	if u.skill == nil || g.tick < u.castAt || u.mana < cost {
		return
	}
	if target := g.nearestEnemy(u, u.skillReach, true); target != nil {
		u.castAt, u.mana = g.tick+u.cooldown+g.random(u.cooldown/2), u.mana-cost
		g.state(u.name, value("mana", u.mana))
		u.skill(g, u, target)
	}
}

// strike tests a shape against each enemy near it, and hurts those that it hits.
func (g *game) strike(caster *unit, name string, shape physics.Collider, near fixmath.Num, damage int) (hit bool) {
	for _, u := range g.units {
		if u.team == caster.team || u.gone || u.isTower() || !within(u.position, shape.Center, near) {
			continue
		}
		g.emit(replay.Event{Kind: replay.KindTest, Unit: u.name, Name: name, Shape: shape})
		if g.solved.Hit {
			hit = true
			g.hurt(u, damage)
		}
	}
	return hit
}

func (g *game) skillName(skill string) string {
	g.skills++
	return skill + "-" + strconv.Itoa(g.skills)
}

// arrow flies one unit in a tick, as a box over that stretch, until it hits.
func (g *game) arrow(caster, target *unit) {
	name, way := g.skillName("arrow"), toward(caster.position, g.scatter(target.position, one/2))
	box := physics.Collider{Center: caster.position, HalfX: one / 2, HalfZ: one / 8, Right: way, Forward: leftOf(way)}
	hit := false
	for i := range 12 {
		g.after(1+i, func() {
			box.Center = box.Center.Add(way)
			hit = hit || g.strike(caster, name, box, 3*one, 110)
		})
	}
}

// stomp knocks its target up, and strikes the ground while that one is still in the air.
func (g *game) stomp(caster, target *unit) {
	const ticks, height = 12, 3 * one
	caster.heldUntil = g.tick + ticks/2
	g.carry(target, "knock-up", ticks, func(i fixmath.Num) fixmath.Vec {
		return fixmath.Vec{Y: 4 * height * i * (ticks - i) / (ticks * ticks)}
	})
	g.after(ticks/2, func() {
		ring := physics.Collider{Shape: physics.Cylinder, Center: caster.position, Radius: 5 * one / 2}
		g.strike(caster, g.skillName("stomp"), ring, 5*one, 150)
	})
}

func (g *game) root(_, target *unit) {
	g.setSpeed(target, 0, 20)
	g.hurt(target, 90)
}

func (g *game) setSpeed(u *unit, speed fixmath.Num, ticks int) {
	u.newSpeed = &speed
	g.after(ticks, func() { u.newSpeed = &u.speed })
}

func (g *game) charge(caster, target *unit) {
	g.dash(caster, target.position.Sub(toward(caster.position, target.position)))
	g.after(dashTicks, func() { g.hurt(target, 100) })
}

const dashTicks = 5

// dash goes straight to a goal, and tests no wall.
func (g *game) dash(u *unit, goal fixmath.Vec) {
	way := fixmath.Vec{X: goal.X - u.position.X, Z: goal.Z - u.position.Z}
	g.carry(u, "dash", dashTicks, func(i fixmath.Num) fixmath.Vec { return way.Mul(i * one / dashTicks) })
}

// carry shifts a unit by an offset for each tick, with its stick at rest so that the shifts hold.
func (g *game) carry(u *unit, why string, ticks int, offset func(i fixmath.Num) fixmath.Vec) {
	if g.tick < u.heldUntil {
		return
	}
	u.heldUntil = g.tick + ticks + 1
	from := u.position
	for i := 1; i <= ticks; i++ {
		g.after(i, func() { g.shift(u, why, from.Add(offset(fixmath.Num(i)))) })
	}
}

// flash jumps four units toward a goal. It is lost if the unit walks on in the same tick.
func (g *game) flash(u *unit, goal fixmath.Vec) {
	g.shift(u, "flash", u.position.Add(toward(u.position, goal).Mul(4*one)))
}

func (g *game) shift(u *unit, why string, to fixmath.Vec) {
	if !u.gone {
		line := replay.Event{Kind: replay.KindSkill, Unit: u.name, Name: why}
		line.Position, u.position, u.shifted = to, to, true
		g.emit(line)
	}
}

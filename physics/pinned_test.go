package physics_test

import (
	"testing"

	"github.com/contactlens/contactlens/physics"
)

// Every processor must give these hashes. A change to one is a change to every recorded replay.
func TestPinnedWalks(t *testing.T) {
	for solver, want := range map[physics.Solver]uint64{physics.Classic: 0xc0e2a631ff4f6481, physics.Swept: 0xf4da4caaab07738f} {
		hash := uint64(14695981039346656037)
		mix := func(vectors ...vec) {
			for _, v := range vectors {
				for _, a := range [...]num{v.X, v.Y, v.Z} {
					hash = (hash ^ uint64(a)) * 1099511628211
				}
			}
		}
		var r physics.Report
		for seed := range 60 {
			d := seeded(seed)
			room := newRoom(d)
			if seed%4 == 3 {
				room = tiedRoom(d)
			}
			world, body := physics.NewWorld(room.colliders), room.body
			body.Solver = solver
			for range 20 {
				input := d.input()
				for range d.between(1, 30) {
					body = world.Step(body, input, &r)
					mix(r.Position, r.Dir, r.Cone.Center, vec{X: num(r.Outcome), Z: num(r.Corrector)})
					mix(r.Via...)
					for _, c := range r.Contacts {
						mix(c.Normal, c.Point, vec{X: num(c.Collider), Z: c.Depth})
					}
				}
			}
		}
		if hash != want {
			t.Errorf("%v: the hash is %#x, want %#x", solver, hash, want)
		}
	}
}

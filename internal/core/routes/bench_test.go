package routes

import (
	"flag"
	"math/rand/v2"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/dev/rooms"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
)

var levelFile = flag.String("level", "", "the level file for the benchmarks")

func benchLevel(b *testing.B) (*levels.Level, []Place) {
	if *levelFile == "" {
		b.Skip("needs -level")
	}
	level, err := levels.Parse(*levelFile, testkit.Read(b, *levelFile))
	testkit.Must(b, err)
	spawn, random := level.Player.Position, rand.New(rand.NewPCG(1, 1))
	places := []Place{{At: spawn}, {At: spawn.Neg()}}
	for len(places) < 10 {
		places = append(places, Place{At: fixmath.Vec{X: spawn.X.Mul(fixmath.Num(random.IntN(2048) - 1024)), Z: spawn.Z.Mul(fixmath.Num(random.IntN(2048) - 1024))}})
	}
	return level, places
}

func BenchmarkTenPlacesAndFiveHeroes(b *testing.B) {
	level, places := benchLevel(b)
	for b.Loop() {
		for hero := range 5 {
			level.Player.Radius, level.Player.Speed = rooms.Tenths(4+hero), rooms.Tenths(70-5*hero)
			_, err := Between(b.Context(), level, places)
			testkit.Must(b, err)
		}
	}
}

// Each overlay is timed from the level, as after an edit.
func BenchmarkOverlay(b *testing.B) {
	level, places := benchLevel(b)
	for name, overlay := range map[string]func(){
		"times": func() { mapOf(b, level).TimesFrom(b.Context(), places[0].At) },
		"race":  func() { mapOf(b, level).Race(b.Context(), [2]fixmath.Vec{places[0].At, places[1].At}) },
		"lack":  func() { mapOf(b, level).Lack(fixmath.One) },
		"hops":  func() { mapOf(b, level).Hops(b.Context(), 4*fixmath.One) },
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				overlay()
			}
		})
	}
}

package replay_test

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/limits"
	"github.com/contactlens/contactlens/internal/dev/matchtest"
	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

// yard is the wall, and two posts south of it.
func yard() *levels.Level {
	level := wall()
	for _, x := range []fixmath.Num{-2 * fixmath.One, 2 * fixmath.One} {
		post := physics.Collider{Shape: physics.Cylinder, Center: fixmath.Vec{X: x}, Radius: fixmath.One / 2}
		level.Colliders = append(level.Colliders, levels.Collider{Collider: post})
	}
	return level
}

// stepAll plays lines of text, and returns the last of them as solved, or the first error.
func stepAll(t *testing.T, match *replay.Match, log string) (solved replay.Event, err error) {
	t.Helper()
	_, lines := mustReadEvents(t, matchHeader+strings.ReplaceAll(log, `{"unit"`, `{"tick":1,"unit"`))
	for i := 0; i < len(lines) && err == nil; i++ {
		err = match.Step(&lines[i], &solved)
	}
	return solved, err
}

func TestTheTwoPositions(t *testing.T) {
	const (
		spawn = `{"unit":"a","spawn":[0,0,-4096]}` + "\n"
		flash = `{"unit":"a","moved":[9000,0,-4096]}` + "\n"
		walk  = `{"unit":"a","input":[1024,0,0]`
	)
	for name, c := range map[string]struct {
		log             string
		collider, shown fixmath.Num // along x
	}{
		"a flash leaves the collider behind": {flash, 0, 9000},
		"an idle move holds it":              {flash + `{"unit":"a","input":[0,0,0]}`, 9000, 9000},
		"a blocked move holds it":            {flash + `{"unit":"b","spawn":[1364,0,-4096],"solid":true}` + "\n" + walk + "}", 9000, 9000},
		"a free move loses it":               {flash + walk + "}", 340, 340},
		"a rooted move loses it":             {flash + walk + `,"speed":0}`, 0, 0},
		"a start sets both":                  {flash + `{"unit":"a","input":[0,0,0],"start":[50,0,-4096]}`, 50, 50},
		"a negative speed goes back":         {walk + `,"speed":-5120}`, -340, -340},
		"a long direction goes far":          {`{"unit":"a","input":[2048,0,0]}`, 680, 680},
		"the log's own position is followed": {walk + `,"pos":[7,0,-4096]}` + "\n" + walk + "}", 347, 347},
	} {
		match := replay.NewMatch(yard())
		_, err := stepAll(t, match, spawn+c.log)
		if u, _ := match.Unit("a"); err != nil || u.Body.Position.X != c.collider || u.Shown.X != c.shown {
			t.Errorf("%s: got %+v, %v", name, u, err)
		}
	}
}

func TestALineThatAMatchRefusesChangesNothing(t *testing.T) {
	const spawn = `{"unit":"a","spawn":[1023999999,0,0],"solid":true}` + "\n" + `{"unit":"b","spawn":[0,0,0]}` + "\n" + `{"unit":"b","gone":true}`
	parsed := func(line string) replay.Event {
		_, lines := mustReadEvents(t, matchHeader+`{"tick":1,`+line+"}")
		return lines[0]
	}
	far := fixmath.Vec{X: math.MaxInt64 / 3}
	for _, c := range []struct {
		line replay.Event
		want string
	}{
		{parsed(`"unit":"b","input":[0,0,0]`), `unit "b" is not there`},
		{parsed(`"unit":"b","moved":[0,0,0]`), "not there"},
		{parsed(`"unit":"b","gone":true`), "not there"},
		{parsed(`"unit":"b","state":{}`), "not there"},
		{parsed(`"unit":"a","spawn":[0,0,0]`), `unit "a" spawns, and is there already`},
		{parsed(`"unit":"b","spawn":[0,0,0],"speed":-9000000`), "limit"},
		{parsed(`"unit":"a","input":[0,0,0],"radius":9,"speed":9000000`), "limit"},
		{parsed(`"unit":"a","input":[1024,0,0],"radius":9`), "limit"},
		{parsed(`"collider":3,"active":false`), "no collider 3: the level has 3"},
		{parsed(`"collider":-1,"active":false`), "no collider -1"},
		// A reader gives none of these.
		{replay.Event{Unit: "a", Tick: replay.Tick{Report: physics.Report{Input: far}}}, "limit"},
		{replay.Event{Kind: replay.KindSkill, Unit: "a", Tick: replay.Tick{Report: physics.Report{Position: far}}}, "limit"},
		{replay.Event{Kind: replay.KindTest, Unit: "a", Shape: physics.Collider{Shape: physics.Cylinder, Center: far}}, "center"},
		{replay.Event{Kind: replay.KindTest, Unit: "a", Shape: physics.Collider{HalfZ: far.X}}, "half"},
		{replay.Event{Kind: replay.KindTest, Unit: "a", Shape: physics.Collider{Forward: far}}, "forward"},
	} {
		match := replay.NewMatch(yard())
		if _, err := stepAll(t, match, spawn); err != nil {
			t.Fatal(err)
		}
		before := match.Units()
		wantError(t, c.want, match.Step(&c.line, new(replay.Event)), c.want)
		if !slices.Equal(before, match.Units()) || len(match.Off()) > 0 {
			t.Errorf("%s: the units became %+v", c.want, match.Units())
		}
	}
}

func TestTheLimitOnUnitsCountsThoseThatAreThere(t *testing.T) {
	match, _ := crowd(t, limits.Units, physics.Classic)
	_, err := stepAll(t, match, `{"unit":"late","spawn":[0,0,0]}`)
	wantError(t, "one more", err, "over the limit of 10000 units")
	if _, err := stepAll(t, match, `{"unit":5,"gone":true}`+"\n"+`{"unit":"late","spawn":[0,0,0]}`); err != nil {
		t.Error(err)
	}
}

func TestACloneAndItsOriginGoOnApart(t *testing.T) {
	spawn := func(name string) string { return `{"unit":"` + name + `","spawn":[0,0,0]}` + "\n" }
	gone := func(name string) string { return `{"unit":"` + name + `","gone":true}` + "\n" }
	origin := replay.NewMatch(yard())
	_, first := stepAll(t, origin, spawn("a")+spawn("b")+gone("b")+`{"tick":1,"collider":1,"active":false}`)
	clone := origin.Clone()
	_, second := stepAll(t, clone, spawn("c")+gone("a")+`{"tick":1,"collider":1,"active":true}`)
	_, third := stepAll(t, origin, spawn("d"))
	if err := cmp.Or(first, second, third); err != nil {
		t.Fatal(err)
	}
	for match, want := range map[*replay.Match]string{origin: "a d [1]", clone: "c []"} {
		got := ""
		for _, u := range match.Units() {
			got += u.Name + " "
		}
		if got += fmt.Sprint(match.Off()); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// slowMatch is a match as its documentation tells it. It builds a world for each move.
type slowMatch struct {
	level  *levels.Level
	off    [3]bool
	units  []replay.Unit
	hashes map[string]uint64
}

func (m *slowMatch) find(name string) int {
	return slices.IndexFunc(m.units, func(u replay.Unit) bool { return u.Name == name })
}

func (m *slowMatch) step(line *replay.Event) (solved replay.Event) {
	solved = *line
	solved.Position, solved.Has, solved.Hit, solved.Corrector = fixmath.Vec{}, 0, false, -1
	at := m.find(line.Unit)
	switch line.Kind {
	case replay.KindSpawn:
		m.units = append(m.units, replay.Unit{Name: line.Unit, Team: line.Team, Solid: line.Solid, Body: line.Change.Apply(m.level.Player), Shown: *line.Change.Start})
		m.hashes[line.Unit] = 14695981039346656037
	case replay.KindGone:
		m.units = slices.Delete(m.units, at, at+1)
	case replay.KindSwitch:
		m.off[line.Collider] = !line.Active
	case replay.KindSkill:
		m.units[at].Shown, solved.Position = line.Position, line.Position
	case replay.KindTest:
		_, solved.Hit = line.Shape.DetectContact(m.units[at].Body.Position, m.units[at].Body.Radius)
	case replay.KindMove:
		m.move(&m.units[at], line, &solved)
	}
	return solved
}

func (m *slowMatch) move(u *replay.Unit, line, solved *replay.Event) {
	var (
		obstacles []physics.Collider
		indices   []int
		names     []string
	)
	for i, c := range m.level.Colliders {
		if !m.off[i] {
			obstacles, indices, names = append(obstacles, c.Collider), append(indices, i), append(names, "")
		}
	}
	for _, other := range m.units {
		if other.Solid && other.Name != u.Name {
			obstacles = append(obstacles, physics.Collider{Shape: physics.Cylinder, Center: other.Body.Position, Radius: other.Body.Radius})
			indices, names = append(indices, -1), append(names, other.Name)
		}
	}
	u.Body, u.Shown = line.Change.Apply(u.Body), *cmp.Or(line.Change.Start, &u.Shown)
	next := physics.NewWorld(obstacles).Step(u.Body, line.Input, &solved.Report)
	if !solved.Dir.IsZero() || u.Body.Solver == physics.Swept && next != u.Body {
		u.Shown = next.Position
	}
	u.Facing = cmp.Or(solved.Dir, u.Facing)
	for i, contact := range solved.Contacts {
		solved.Contacts[i].Collider, solved.Touched = indices[contact.Collider], append(solved.Touched, names[contact.Collider])
	}
	if !line.Input.IsZero() {
		for _, n := range []fixmath.Num{u.Shown.X, u.Shown.Y, u.Shown.Z, solved.Dir.X, solved.Dir.Y, solved.Dir.Z} {
			m.hashes[u.Name] = (m.hashes[u.Name] ^ uint64(n)) * 1099511628211
		}
	}
	solved.Position, solved.Hash, solved.Has = u.Shown, m.hashes[u.Name], replay.FieldHash<<1-1
	if line.Has&replay.FieldPos != 0 {
		u.Shown = line.Position
	}
	u.Body.Position = u.Shown
}

// nextLine makes up a line that the match can play, among few units in little room.
func (m *slowMatch) nextLine(t *rapid.T, solver physics.Solver) (line replay.Event) {
	roll := func(sides int) int {
		return int(rapid.Uint64().Draw(t, "roll") * 0x9E3779B97F4A7C15 >> 33 % uint64(sides))
	}
	point := func(reach int) fixmath.Vec {
		return fixmath.Vec{X: fixmath.Num(roll(2*reach) - reach), Z: fixmath.Num(roll(2*reach) - reach)}
	}
	line.Unit = strconv.Itoa(roll(6))
	switch kind := roll(20); {
	case m.find(line.Unit) < 0:
		line.Kind, line.Solid, line.Team = replay.KindSpawn, roll(4) > 0, "red"
		line.Change = replay.Change{Start: new(point(2048)), Solver: &solver}
	case kind == 1:
		line.Kind = replay.KindGone
	case kind == 2:
		line.Kind, line.Unit, line.Collider, line.Active = replay.KindSwitch, "", roll(3), roll(2) == 0
	case kind == 3 || kind == 4:
		line.Kind, line.Position = replay.KindSkill, point(2048)
		line.Position.Y = fixmath.Num(roll(3) / 2 * 700)
	case kind == 5:
		line.Kind, line.Shape, line.Hit = replay.KindTest, matchtest.Shape(t, 2048, 2048), roll(2) == 0
	case kind == 6:
		line.Input, line.Change = point(1448), replay.Change{Speed: new(fixmath.Num(roll(4)-1) * 4096), Radius: new(fixmath.Num(100 + roll(900)))}
	case kind == 7:
		line.Input, line.Change.Start = point(1024), new(point(2048))
	case kind == 8:
		line.Input, line.Position, line.Has = point(1024), point(2048), replay.FieldPos
	case kind > 11:
		line.Input = point(1448)
	}
	return line
}

func TestAMatchEqualsItsSlowTwin(t *testing.T) {
	for _, solver := range []physics.Solver{physics.Classic, physics.Swept} {
		var unitContacts, held, lost int
		testkit.Check(t, func(t *rapid.T) {
			match, slow := replay.NewMatch(yard()), slowMatch{level: yard(), hashes: map[string]uint64{}}
			var solved replay.Event
			left, leftUnits := match.Clone(), match.Units()
			for i := range 120 {
				if i%17 == 16 { // go on in a clone, or beside one
					if !slices.Equal(left.Units(), leftUnits) {
						t.Fatal("a match changed with its clone")
					}
					left, leftUnits = match.Clone(), match.Units()
					if i%2 == 0 {
						left, match = match, left
					}
				}
				line := slow.nextLine(t, solver)
				before, _ := match.Unit(line.Unit)
				if err := match.Step(&line, &solved); err != nil {
					t.Fatal(err)
				}
				if want := slow.step(&line); !matchtest.Equal([]replay.Event{want}, []replay.Event{solved}) || !slices.Equal(slow.units, match.Units()) {
					t.Fatalf("line %d: %s%s", i, matchtest.Diff(want, solved), matchtest.Diff(slow.units, match.Units()))
				}
				for collider, off := range slow.off {
					if slices.Contains(match.Off(), collider) != off {
						t.Fatalf("off are %v, want %v", match.Off(), slow.off)
					}
				}
				unitContacts += len(strings.Join(solved.Touched, ""))
				if line.Kind == replay.KindMove && before.Shown != before.Body.Position && solved.Position == before.Shown {
					held++
				} else if line.Kind == replay.KindMove && before.Shown != before.Body.Position {
					lost++
				}
			}
		})
		if min(unitContacts, held, lost) < 50 {
			t.Errorf("%v: only %d contacts with units, and %d skills that held and %d that were lost", solver, unitContacts, held, lost)
		}
	}
}

func TestShapesAtTheirLimitsDoNotOverflow(t *testing.T) {
	testkit.Check(t, func(t *rapid.T) {
		match, spawn := replay.NewMatch(yard()), replay.Event{Kind: replay.KindSpawn, Unit: "a"}
		test := replay.Event{Kind: replay.KindTest, Unit: "a", Shape: matchtest.Shape(t, limits.Roam, limits.Coordinate)}
		test.Shape.Center.X = limits.Roam
		spawn.Change.Start = &fixmath.Vec{X: -limits.Roam, Y: -limits.Roam, Z: -limits.Roam}
		var solved replay.Event
		if err := cmp.Or(match.Step(&spawn, &solved), match.Step(&test, &solved)); err != nil || solved.Hit {
			t.Fatalf("a hit across the whole world: %v, %v", solved.Hit, err)
		}
	})
}

func TestAWalkMayHaveLongDirectionsAndAnySpeed(t *testing.T) {
	const log = `{"input":[2048,0,0],"pos":[680,0,0]}
{"speed":0,"input":[1239,0,-1239],"pos":[680,0,0]}
{"speed":-5120,"input":[0,0,1024],"pos":[680,0,-340]}`
	_, ticks := read(t, log)
	for _, solver := range []physics.Solver{physics.Classic, physics.Swept} {
		level := wall()
		level.Player.Solver = solver
		player := replay.NewPlayer(level.World(), level.Player)
		for _, tick := range ticks {
			var solved replay.Tick
			if err := player.Step(tick.Change, tick.Input, &solved); err != nil || len(replay.Compare(&tick, &solved)) > 0 {
				t.Errorf("%v, tick %d: %v, %v", solver, tick.Number, err, replay.Compare(&tick, &solved))
			}
		}
	}
}

// crowd returns a match of solid units, one to every 4 square units, and a move for each.
func crowd(t testing.TB, count int, solver physics.Solver) (*replay.Match, []replay.Event) {
	level := wall()
	level.Player.Solver = solver
	match, side := replay.NewMatch(level), int(math.Ceil(math.Sqrt(float64(count))))
	var moves []replay.Event
	for i := range count {
		place := fixmath.Vec{X: fixmath.Num(i%side) * 2048, Z: fixmath.Num(i/side+10) * 2048}
		spawn := replay.Event{Kind: replay.KindSpawn, Unit: strconv.Itoa(i), Solid: true, Tick: replay.Tick{Change: replay.Change{Start: &place}}}
		if err := match.Step(&spawn, new(replay.Event)); err != nil {
			t.Fatal(err)
		}
		move := replay.Event{Unit: spawn.Unit}
		move.Input, _ = physics.YawAxes(fixmath.Num(i*137%360) * fixmath.One)
		move.Change.Start = &place
		moves = append(moves, move)
	}
	return match, moves
}

func TestAStepOfAMatchAllocatesNothing(t *testing.T) {
	_, others := mustReadEvents(t, matchHeader+`{"tick":1,"unit":1,"moved":[0,0,0]}
{"tick":1,"unit":1,"input":[0,0,0],"speed":4096,"state":{"hp":1}}
{"tick":1,"unit":1,"test":"t","hit":true,"cylinder":{"center":[0,0,0],"radius":1}}
{"tick":1,"collider":0,"active":false}
{"tick":1,"collider":0,"active":true}`)
	for _, solver := range []physics.Solver{physics.Classic, physics.Swept} {
		match, moves := crowd(t, 100, solver)
		var solved replay.Event
		touched := 0
		play := func() {
			for round := range 16 {
				touched += stepCrowd(t, match, moves, round, &solved)
			}
			for i := range others {
				if err := match.Step(&others[i], &solved); err != nil {
					t.Fatal(err)
				}
			}
		}
		if n := testing.AllocsPerRun(1, play); n != 0 || touched == 0 {
			t.Errorf("%v: %v allocations, and %d contacts", solver, n, touched)
		}
	}
}

// stepCrowd moves every unit once, and counts the contacts. Every eighth round begins at the units'
// first places, so that the density stays.
func stepCrowd(t testing.TB, match *replay.Match, moves []replay.Event, round int, solved *replay.Event) (contacts int) {
	for i := range moves {
		move, start := &moves[i], moves[i].Change.Start
		if round%8 != 0 {
			move.Change.Start = nil
		}
		if err := match.Step(move, solved); err != nil {
			t.Fatal(err)
		}
		move.Change.Start, contacts = start, contacts+len(solved.Contacts)
	}
	return contacts
}

func BenchmarkMatchStep(b *testing.B) {
	for _, solver := range []physics.Solver{physics.Classic, physics.Swept} {
		for _, count := range []int{20, 1000} {
			b.Run(fmt.Sprint(solver, "/", count), func(b *testing.B) {
				match, moves := crowd(b, count, solver)
				var solved replay.Event
				rounds, contacts := 0, 0
				for ; b.Loop(); rounds++ {
					contacts += stepCrowd(b, match, moves, rounds, &solved)
				}
				b.ReportMetric(float64(b.Elapsed().Nanoseconds())/float64(rounds*count), "ns/move")
				b.ReportMetric(float64(contacts)/float64(rounds*count), "contacts/move")
			})
		}
	}
}

package demo_test

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/demo"
	"github.com/contactlens/contactlens/physics"
	"github.com/contactlens/contactlens/replay"
)

func mustLog(t testing.TB) []byte {
	log, err := demo.Log()
	if err != nil {
		t.Fatal(err)
	}
	return log
}

func TestPinnedMatch(t *testing.T) {
	const want = "4c767d834d567f25"
	if got := fmt.Sprintf("%x", sha256.Sum256(mustLog(t)))[:16]; got != want {
		t.Errorf("the log's hash is %s, want %s", got, want)
	}
}

// moment is something that a line of the match shows.
type moment struct {
	tick int64
	who  string
}

// spectator steps the log, and works out what happens from its lines alone.
type spectator struct {
	match     *replay.Match
	colliders []physics.Collider
	seen      map[string][]moment
	skill     map[string]string // that has shifted each unit since its last move
	lives     map[string]int
	anchors   map[string]fixmath.Vec // a place that each unit has stayed near
	bumps     map[string]int
	walled    map[string]bool // the last move ended a step of a dash, in a wall
	grazed    map[string]moment
}

func watch(t *testing.T) *spectator {
	r, err := replay.NewReader(demo.Name, bytes.NewReader(mustLog(t)))
	if err != nil {
		t.Fatal(err)
	}
	s := &spectator{
		match: replay.NewMatch(r.Level()), seen: map[string][]moment{}, skill: map[string]string{},
		lives: map[string]int{}, anchors: map[string]fixmath.Vec{}, bumps: map[string]int{}, walled: map[string]bool{}, grazed: map[string]moment{},
	}
	for _, c := range r.Level().Colliders {
		s.colliders = append(s.colliders, c.Collider)
	}
	var line, solved replay.Event
	for err = r.NextEvent(&line); err == nil; err = r.NextEvent(&line) {
		before, _ := s.match.Unit(line.Unit)
		if err := s.match.Step(&line, &solved); err != nil {
			t.Fatalf("line %d: %v", line.Line, err)
		}
		if line.Position != solved.Position || line.Dir != solved.Dir || line.Adjust != solved.Adjust || line.Hit != solved.Hit {
			t.Fatalf("line %d is %+v, and the solver gives %+v", line.Line, line, solved)
		}
		s.see(&solved, before)
	}
	if err != io.EOF || len(r.PassedOver()) > 0 {
		t.Fatalf("the reader ended with %v, and passed over %q", err, r.PassedOver())
	}
	return s
}

func (s *spectator) note(what string, happens bool, e *replay.Event) {
	if happens {
		s.seen[what] = append(s.seen[what], moment{e.Number, strings.TrimSpace(e.Unit + " " + e.Name)})
	}
}

// inside returns the first collider that holds a point, or -1.
func (s *spectator) inside(p fixmath.Vec) int {
	for i := range s.colliders {
		if _, ok := s.colliders[i].DetectContact(p, 1); ok {
			return i
		}
	}
	return -1
}

func (s *spectator) see(e *replay.Event, before replay.Unit) {
	switch e.Kind {
	case replay.KindSpawn:
		s.lives[e.Unit]++
		s.note("hero spawns", !e.Solid && s.lives[e.Unit] == 1, e)
		s.note("hero spawns again", !e.Solid && s.lives[e.Unit] > 1, e)
		s.note("spawn in a wall", s.inside(*e.Change.Start) >= 0, e)
	case replay.KindGone:
		delete(s.skill, e.Unit)
		s.note("hero dies", !before.Solid, e)
		s.note("minion dies", before.Solid, e)
	case replay.KindSwitch:
		s.note("tower falls", !e.Active, e)
	case replay.KindSkill:
		s.skill[e.Unit] = e.Name
	case replay.KindTest:
		skill, _, _ := strings.Cut(e.Name, "-")
		ground := fixmath.Vec{X: before.Body.Position.X, Z: before.Body.Position.Z}
		_, hitsOnGround := e.Shape.DetectContact(ground, before.Body.Radius)
		_, nearly := e.Shape.DetectContact(ground, before.Body.Radius+fixmath.One/5)
		s.note(skill+" hits", e.Hit, e)
		s.note(skill+" misses by height", !e.Hit && hitsOnGround, e)
		if key := e.Unit + " " + e.Name; e.Hit {
			delete(s.grazed, key)
		} else if nearly && skill == "arrow" && !before.Solid {
			s.grazed[key] = moment{e.Number, key}
		}
	case replay.KindMove:
		s.seeMove(e, before)
	}
}

func (s *spectator) seeMove(e *replay.Event, before replay.Unit) {
	skill, in, off := s.skill[e.Unit], s.inside(e.Position), s.match.Off()
	fallen := slices.Contains(off, in)
	s.note(skill+" holds", skill != "" && e.Position == before.Shown, e)
	s.note(skill+" is lost", skill != "" && e.Position != before.Shown, e)
	s.note("walks on from a dash into a wall", s.walled[e.Unit] && skill == "", e)
	s.walled[e.Unit] = skill == "dash" && in >= 0 && !fallen
	s.note("breach", skill == "" && in >= 0 && !fallen && s.inside(e.Start) < 0, e)
	s.note("walks through a fallen tower", fallen, e)
	s.note("speed buff", e.Change.Speed != nil && *e.Change.Speed > 5*fixmath.One, e)
	s.note("root", before.Body.Speed == 0 && !e.Input.IsZero() && e.Position == e.Start, e)
	s.note("hero slides on a wall", !before.Solid && e.Outcome == physics.Slide && e.Touched[0] == "", e)
	s.note("minion meets a minion", before.Solid && len(e.Touched) > 0 && e.Touched[0] != "", e)
	s.note("throw", e.Throws, e)
	s.note("leaves the map", max(e.Position.X.Abs(), e.Position.Z.Abs()) > 40*fixmath.One, e)
	if d := e.Position.Sub(s.anchors[e.Unit]); d.Dot(d) > 9*fixmath.One {
		s.anchors[e.Unit], s.bumps[e.Unit] = e.Position, 0
	}
	if len(e.Touched) > 0 && e.Touched[0] == "" {
		s.bumps[e.Unit]++
		s.note("stuck at a wall", s.bumps[e.Unit] == 60, e)
	}
	delete(s.skill, e.Unit)
}

func TestTheMatchVerifiesAndShowsEverythingEarly(t *testing.T) {
	const fifteenSeconds = 227
	s := watch(t)
	s.seen["arrow narrowly misses"] = slices.SortedFunc(maps.Values(s.grazed), func(a, b moment) int { return cmp.Compare(a.tick, b.tick) })
	for _, what := range []string{
		"hero slides on a wall", "minion meets a minion", "minion dies", "hero dies", "hero spawns again",
		"arrow hits", "arrow narrowly misses", "stomp hits", "stomp misses by height", "knock-up holds",
		"dash holds", "walks on from a dash into a wall", "flash holds", "flash is lost", "speed buff", "root",
		"breach", "tower falls", "walks through a fallen tower",
	} {
		moments := s.seen[what]
		t.Logf("%s, %d times: %v", what, len(moments), moments[:min(len(moments), 4)])
		if len(moments) == 0 || moments[0].tick > fifteenSeconds {
			t.Errorf("the first fifteen seconds lack this: %s", what)
		}
	}
	for what, want := range map[string]int{
		"hero spawns": 10, "flash is lost": 1, "breach": 1, "walks on from a dash into a wall": 1, "dash is lost": 0,
		"knock-up is lost": 0, "spawn in a wall": 0, "leaves the map": 0, "stuck at a wall": 0, "throw": 0,
	} {
		if got := s.seen[what]; len(got) != want {
			t.Errorf("%s: %v, want %d of them", what, got, want)
		}
	}
}

func BenchmarkLog(b *testing.B) {
	for b.Loop() {
		b.SetBytes(int64(len(mustLog(b))))
	}
}

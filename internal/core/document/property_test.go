package document_test

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/core/document"
	"github.com/contactlens/contactlens/levels"
	"github.com/contactlens/contactlens/physics"
)

var styledLevels = flag.Int("levels", 400, "how many random levels to edit and save")

func TestRandomEditsInVariedStyles(t *testing.T) {
	path := filepath.Join(t.TempDir(), "level.yaml")
	var applied, refused int
	for seed := range uint64(*styledLevels) {
		s := &styler{Rand: rand.New(rand.NewPCG(seed, 7))}
		text, entries := s.level()
		newline := s.pick("\n", "\n", "\r\n", "\r")
		text = strings.TrimSuffix(strings.ReplaceAll(text, "\n", newline), s.pick("", "", newline))
		encodings := []encoding.Encoding{unicode.UTF8, unicode.UTF8, unicode.UTF8BOM,
			unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.UseBOM)}
		encoded, _ := encodings[s.IntN(len(encodings))].NewEncoder().String(text)
		write(t, path, encoded)
		saved := text
		fail := func(what string, err error) {
			t.Helper()
			t.Fatalf("seed %d: %s: %v\n--- opened\n%s\n--- saved\n%s", seed, what, err, text, saved)
		}

		d := load(t, path)
		history, touched := []*levels.Level{d.Level()}, map[int]bool{}
		for range 1 + s.IntN(6) {
			e, origins := s.edit(d.Level()), d.OriginalIndices()
			if err := d.Apply(e); err != nil {
				if refused++; !s.anchors || !strings.Contains(err.Error(), "anchor") {
					fail("refused", err)
				}
			} else if d.Level() != history[len(history)-1] {
				applied++
				history = append(history, d.Level())
				for i := range e.Set {
					touched[origins[i]] = true
				}
			}
		}

		if err := save(d); err != nil {
			fail("save", err)
		}
		saved = read(t, path)
		if newline != "\n" && strings.Contains(strings.ReplaceAll(saved, newline, ""), "\n") {
			fail("the line ends changed", nil)
		}
		if got, err := levels.Load(path); err != nil || !sameLevel(got, d.Level()) {
			t.Fatalf("seed %d: the file is not the edited level (%v):\n%s", seed, err, saved)
		}
		rest := saved + newline
		for _, origin := range d.OriginalIndices() {
			if found := true; origin >= 0 && !touched[origin] {
				if _, rest, found = strings.Cut(rest, strings.ReplaceAll(entries[origin], "\n", newline)); !found {
					t.Fatalf("seed %d: untouched collider %d changed:\n%s\n--- saved\n%s", seed, origin, text, saved)
				}
			}
		}
		if strings.Count(saved, "# stays") != strings.Count(text, "# stays") {
			fail("a comment between entries was lost", nil)
		}

		for i := len(history) - 2; i >= 0; i-- {
			if !d.Undo() || !sameLevel(d.Level(), history[i]) {
				fail("undo gave another level", nil)
			}
		}
		if err := save(d); err != nil || d.CanUndo() || read(t, path) != text {
			fail("undoing everything did not restore the file", err)
		}
		for _, want := range history[1:] {
			if !d.Redo() || !sameLevel(d.Level(), want) {
				fail("redo gave another level", nil)
			}
		}
	}
	if t.Logf("%d edits applied, %d refused", applied, refused); refused == 0 || refused > applied/5 {
		t.Error("a few edits should be refused for their anchors, and only a few")
	}
}

func (s *styler) edit(l *levels.Level) (e document.Edit) {
	e.Set = map[int]levels.Collider{}
	for range 1 + s.IntN(2) {
		switch kind, i := s.IntN(10), s.IntN(max(len(l.Colliders), 1)); {
		case kind == 0:
			e.Name = new(s.label())
		case kind == 1:
			e.Player = new(l.Player)
			*[]*fixmath.Num{&e.Player.Position.X, &e.Player.Position.Y, &e.Player.Radius, &e.Player.Speed}[s.IntN(4)] = one + s.length()
		case kind == 2 || len(l.Colliders) == 0:
			c := addPost(l).Add[0]
			s.alter(&c)
			e.Add = append(e.Add, c)
		case kind <= 4:
			e.Remove = append(e.Remove, i)
		default:
			c := l.Colliders[i]
			s.alter(&c)
			e.Set[i] = c
		}
	}
	return e
}

func (s *styler) length() fixmath.Num { return 1 + fixmath.Num(s.IntN(9000)) }

func (s *styler) label() string {
	return s.pick("", "gate", "null", "a: b # c", "it's", "塔", "two\nlines", "*star", "12", " ")
}

func (s *styler) alter(c *levels.Collider) {
	switch s.IntN(9) {
	case 0:
		c.Center.X = -s.length()
	case 1:
		c.Center.Y = fixmath.Num(s.IntN(2)) * one
	case 2:
		c.Center.X, c.Center.Z = s.length(), s.length()
	case 3:
		c.Name = s.label()
	case 4:
		c.Path = s.label()
	case 5:
		c.HalfX, c.Radius = s.length(), s.length()
	case 6:
		setYaw(c, fixmath.Num(s.IntN(3))*30*one)
	case 7:
		c.Right, c.Forward = fixmath.Vec{X: 700, Y: 100, Z: 700}, fixmath.Vec{X: 724, Z: -724}
	default:
		c.Shape = physics.Box + physics.Cylinder - c.Shape
		c.HalfX, c.HalfZ, c.Radius = s.length(), s.length(), s.length()
		setYaw(c, 0)
	}
}

package physics_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"strconv"
	"strings"
	"testing"

	"github.com/contactlens/contactlens/internal/dev/testkit"
	"github.com/contactlens/contactlens/physics"
)

// vectorLegend begins every file of vectors.
const vectorLegend = `# Test vectors for the swept solver. A line is a word and raw integers, and a vector is three of them.
#   level                    begins a level, with no collider and no unit
#   box CENTER HALFX HALFZ RIGHT FORWARD
#   cylinder CENTER RADIUS
#   switch COLLIDER ACTIVE
#   place UNIT CENTER RADIUS
#   remove UNIT
#   step UNIT POSITION RADIUS SPEED DT INPUT, and the results: POSITION DIR ADJUST FREED BOUNDED
#   land POSITION RADIUS TARGET, and the result: POSITION
#   end COUNT                is the last line, with the number of steps and landings
`

// vectorWriter is a stage that writes down all that is done on it, with the results.
type vectorWriter struct {
	out    *bufio.Writer
	stage  *physics.Stage
	report physics.Report
	steps  int
}

func newVectorWriter(out io.Writer) *vectorWriter {
	v := &vectorWriter{out: bufio.NewWriterSize(out, 1<<16)}
	v.out.WriteString(vectorLegend)
	return v
}

func (v *vectorWriter) line(word string, numbers ...num) {
	line := append(v.out.AvailableBuffer(), word...)
	for _, n := range numbers {
		line = strconv.AppendInt(append(line, ' '), int64(n), 10)
	}
	v.out.Write(append(line, '\n')) // an error stays with the writer until close
}

func (v *vectorWriter) level(name string, colliders []physics.Collider) {
	v.stage = physics.NewStage(physics.NewWorld(colliders))
	v.line("# " + name + "\nlevel")
	for _, c := range colliders {
		p, r, f := c.Center, c.Right, c.Forward
		if c.Shape == physics.Cylinder {
			v.line("cylinder", p.X, p.Y, p.Z, c.Radius)
		} else {
			v.line("box", p.X, p.Y, p.Z, c.HalfX, c.HalfZ, r.X, r.Y, r.Z, f.X, f.Y, f.Z)
		}
	}
}

func (v *vectorWriter) turn(collider int, active bool) {
	v.stage.Switch(collider, active)
	v.line("switch", num(collider), bit(active))
}

func (v *vectorWriter) place(unit int, b physics.Body) {
	v.stage.Place(unit, b.Position, b.Radius)
	v.line("place", num(unit), b.Position.X, b.Position.Y, b.Position.Z, b.Radius)
}

func (v *vectorWriter) remove(unit int) {
	v.stage.Remove(unit)
	v.line("remove", num(unit))
}

func (v *vectorWriter) step(unit int, b physics.Body, input vec) physics.Body {
	b.Solver = physics.Swept
	next, r := v.stage.Step(unit, b, input, &v.report), &v.report
	v.line("step", num(unit), b.Position.X, b.Position.Y, b.Position.Z, b.Radius, b.Speed, b.DT, input.X, input.Y, input.Z,
		r.Position.X, r.Position.Y, r.Position.Z, r.Dir.X, r.Dir.Y, r.Dir.Z, r.Adjust.X, r.Adjust.Y, r.Adjust.Z, bit(r.Freed), bit(r.Bounded))
	v.steps++
	return next
}

func (v *vectorWriter) land(from vec, radius num, to vec) vec {
	got := v.stage.Land(from, radius, to)
	v.line("land", from.X, from.Y, from.Z, radius, to.X, to.Y, to.Z, got.X, got.Y, got.Z)
	v.steps++
	return got
}

func (v *vectorWriter) close() error {
	v.line("end", num(v.steps))
	return v.out.Flush()
}

func bit(set bool) num {
	if set {
		return 1
	}
	return 0
}

// The C# mover must pass the same file. A change to it is a change to walks that users have saved.
func TestPinnedVectors(t *testing.T) {
	var colliders []physics.Collider
	var written bytes.Buffer
	v, ended := newVectorWriter(&written), false
	for number, line := range strings.Split(string(testkit.Read(t, testkit.Testdata("swept-vectors.txt"))), "\n") {
		words := strings.Fields(line)
		if len(words) == 0 || words[0] == "#" {
			continue
		}
		n := make([]num, len(words)-1)
		for i := range n {
			if _, err := fmt.Sscan(words[i+1], &n[i]); err != nil {
				t.Fatalf("line %d: %v", number+1, err)
			}
		}
		at := func(i int) vec { return vec{X: n[i], Y: n[i+1], Z: n[i+2]} }
		switch words[0] {
		case "level":
			colliders, v.stage = nil, nil
			continue
		case "box":
			colliders = append(colliders, physics.Collider{Center: at(0), HalfX: n[3], HalfZ: n[4], Right: at(5), Forward: at(8)})
			continue
		case "cylinder":
			colliders = append(colliders, cylinder(at(0), n[3]))
			continue
		}
		if v.stage == nil {
			v.stage = physics.NewStage(physics.NewWorld(colliders))
		}
		v.out.Reset(&written)
		written.Reset()
		switch words[0] {
		case "switch":
			v.turn(int(n[0]), n[1] != 0)
		case "place":
			v.place(int(n[0]), physics.Body{Position: at(1), Radius: n[4]})
		case "remove":
			v.remove(int(n[0]))
		case "step":
			v.step(int(n[0]), physics.Body{Position: at(1), Radius: n[4], Speed: n[5], DT: n[6]}, at(7))
		case "land":
			v.land(at(0), n[3], at(4))
		case "end":
			ended = v.close() == nil
		}
		v.out.Flush()
		if got := strings.TrimSpace(written.String()); got != strings.TrimSpace(line) {
			t.Fatalf("line %d:\n got %s\nwant %s", number+1, got, line)
		}
	}
	if !ended {
		t.Error("the file has no end line")
	}
}

package window_test

import (
	"image"
	"image/color"
	"os"
	"strings"
	"testing"
)

// room fills the view with one wall, 8 by 1, whose pixels give the scale.
const room = `# a room
player: {position: [0, 0], radius: 0.5, speed: 5}
colliders:
  - {name: wall, type: box, center: [0, 3], size: [8, 1]}   # the one to move
`

// findWall returns the pixels that the fill of a collider covers.
func (d *desk) findWall() (wall image.Rectangle) {
	img, fill := d.grab(), color.RGBA{0x2a, 0x33, 0x42, 0xff}
	for y := range img.Rect.Dy() {
		for x := 0; x+8 < img.Rect.Dx(); x++ {
			if img.RGBAAt(x, y) == fill && img.RGBAAt(x+4, y) == fill && img.RGBAAt(x+8, y) == fill {
				wall = wall.Union(image.Rect(x, y, x+9, y+1))
			}
		}
	}
	return wall
}

func (d *desk) unsaved() bool { return strings.Contains(d.title(), "unsaved") }

// nudgeWall moves the wall of room one unit up, in Edit mode.
func (d *desk) nudgeWall() {
	wall := d.findWall()
	d.press("e")
	d.click(wall.Min.X+wall.Dx()/4, wall.Min.Y+wall.Dy()/2)
	d.until("the wall is selected", func() bool { return d.findWall().Empty() })
	d.press("shift+Up")
	d.until("the title shows unsaved work", d.unsaved)
}

func TestDragAWallAndSave(t *testing.T) {
	d := newDesk(t)
	d.write("room.yaml", room)
	d.open("room.yaml")
	wall := d.findWall()
	unit := float64(wall.Dx()+1) / 8
	d.press("e")
	from := wall.Min.Add(image.Pt(wall.Dx()/4, wall.Dy()/2))
	d.move(from.X, from.Y)
	d.xdotool("mousedown", "1")
	d.until("the wall is selected", func() bool { return d.findWall().Empty() })
	d.move(from.X+int(unit/2), from.Y+int(unit))
	d.until("the title shows unsaved work", d.unsaved)
	d.xdotool("mouseup", "1")
	d.press("ctrl+s")
	d.untilPrints("saved " + d.path("room.yaml"))
	got, err := os.ReadFile(d.path("room.yaml"))
	if want := strings.Replace(room, "[0, 3]", "[0.5, 2]", 1); err != nil || string(got) != want {
		t.Errorf("saved:\n%s\nwant:\n%s", got, want)
	}
}

func TestEditsOutliveAKill(t *testing.T) {
	d := newDesk(t)
	d.write("room.yaml", room)
	d.open("room.yaml")
	d.nudgeWall()
	d.press("i") // once this is answered, the key before it has been dealt with in full
	d.untilPrints("room.keys")
	process, err := os.FindProcess(d.pid)
	d.must(err)
	d.must(process.Kill())
	d.untilExits()

	d.open()
	d.press("Return")
	d.until("the edits are back", d.unsaved)
	d.press("ctrl+s")
	d.untilPrints("saved " + d.path("room.yaml"))
	if got, _ := os.ReadFile(d.path("room.yaml")); !strings.Contains(string(got), "[0, 4]") {
		t.Errorf("recovered:\n%s", got)
	}
}

func TestScrubBackBranchAndCompare(t *testing.T) {
	d := newDesk(t)
	d.write("room.yaml", room)
	d.open("room.yaml", "--input", "W*40")
	d.press("j")
	d.untilPrints("room.jsonl")
	const timeline = 772 // where tick 40 is at the right end
	before := d.grab().RGBAAt(640, timeline)
	d.click(14+1252*95/400, timeline)
	d.until("later ticks are dimmed", func() bool { return d.grab().RGBAAt(640, timeline) != before })
	dimmed := d.grab().RGBAAt(640, timeline)
	d.press("d")
	d.until("a new branch has begun", func() bool { return d.grab().RGBAAt(640, timeline) != dimmed })
	d.press("j")
	d.untilPrints("room-2.jsonl")
	d.run("verify", "room-2.jsonl")

	path, err := program()
	d.must(err)
	if out, _ := d.command(path, "diff", "room.jsonl", "room-2.jsonl").Output(); !strings.Contains(string(out), "tick 11") {
		t.Errorf("diff says:\n%s", out)
	}
}

package illustrate

import (
	"encoding/base64"
	"fmt"
	"html"
	"html/template"
	"image/png"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/contactlens/contactlens/internal/core/report"
	"github.com/contactlens/contactlens/internal/screen/draw"
)

// maxShapes is the longest list that is written shape by shape. A longer one is smaller as a bitmap.
const maxShapes = 10_000

// svg writes display lists as one SVG element. It leaves the corners of rectangles square, and ignores
// clips: the report's lists are clipped only by their own edges and by what is painted over them.
type svg struct{ strings.Builder }

// begin opens the element, with the size and the background of a list.
func (s *svg) begin(l *draw.List) {
	fmt.Fprintf(s, `<svg viewBox="0 0 %s" style="background:%s" fill="none" text-anchor="middle">`, point(l.Size), color(l.Background))
}

func (s *svg) end(note string) report.Picture {
	return report.Picture{SVG: template.HTML(s.String() + "</svg>"), Note: note}
}

// whole writes all of a list.
func (s *svg) whole(l *draw.List) {
	if len(l.Ops) <= maxShapes {
		s.shapes(l.Ops)
		return
	}
	s.WriteString(`<image width="100%" height="100%" href="data:image/png;base64,`)
	encoder := base64.NewEncoder(base64.StdEncoding, s)
	_ = png.Encode(encoder, l.Rasterize(nil)) // a strings.Builder takes every write
	_ = encoder.Close()
	s.WriteString(`"/>`)
}

// frames writes the shapes that some lists begin with, and then the rest of each as a group for the
// style sheet to show in turn.
func (s *svg) frames(lists []*draw.List) {
	shared := lists[0].Ops
	for _, l := range lists[1:] {
		n := 0
		for n < min(len(shared), len(l.Ops)) && reflect.DeepEqual(&shared[n], &l.Ops[n]) {
			n++
		}
		shared = shared[:n]
	}
	s.shapes(shared)
	for i, l := range lists {
		class := "tick"
		if i == len(lists)-1 {
			class = "last"
		}
		fmt.Fprintf(s, `<g class="%s" style="--slot:%d">`, class, i)
		s.shapes(l.Ops[len(shared):])
		s.WriteString("</g>")
	}
}

// link makes a rectangle lead to the element of the page that has an id.
func (s *svg) link(r draw.Rect, id string) {
	fmt.Fprintf(s, `<a href="#%s"><rect x="%s" y="%s" width="%s" height="%s" fill="#0000"/></a>`,
		html.EscapeString(id), number(r.Min.X), number(r.Min.Y), number(r.W()), number(r.H()))
}

// shapes writes operations. Neighbours of one colour and width become one path, which is shorter, and
// leaves no seams between the strips of a floor.
func (s *svg) shapes(ops []draw.Op) {
	for len(ops) > 0 {
		op, count := &ops[0], 1
		switch op.Kind {
		case draw.KindClip:
		case draw.KindText: // the browser's font is not ours, so the text keeps its middle
			bold := ""
			if op.Font.Face == draw.Bold {
				bold = ` font-weight="700"`
			}
			fmt.Fprintf(s, `<text x="%s" y="%s" font-size="%d" fill="%s"%s>%s</text>`,
				number(op.At.X+op.Font.Width(op.Text)/2), number(op.At.Y), op.Font.Size, color(op.Color), bold, html.EscapeString(op.Text))
		case draw.KindDisc, draw.KindRing:
			fmt.Fprintf(s, `<circle cx="%s" cy="%s" r="%s" %s/>`, number(op.At.X), number(op.At.Y), number(op.Radius), paint(op))
		default:
			for count < len(ops) && ops[count].Kind == op.Kind && ops[count].Color == op.Color && ops[count].Width == op.Width {
				count++
			}
			var p path
			for i := range count {
				p.add(&ops[i])
			}
			fmt.Fprintf(s, `<path %s d="%s"/>`, paint(op), strings.ReplaceAll(p.String(), " -", "-"))
		}
		ops = ops[count:]
	}
}

// paint returns the attributes that fill or stroke a shape.
func paint(op *draw.Op) string {
	if op.Width == 0 {
		return `fill="` + color(op.Color) + `"`
	}
	return `stroke="` + color(op.Color) + `" stroke-width="` + number(op.Width) + `"`
}

// path is the data of a path element. It is written in relative steps, which are shorter.
type path struct {
	strings.Builder
	pen draw.Point // rounded as it was written, so that errors do not add up
}

// step writes a command that takes the pen to a point.
func (p *path) step(command string, to draw.Point) {
	to = draw.Pt(tenths(to.X), tenths(to.Y))
	p.WriteString(command + point(to.Sub(p.pen)))
	p.pen = to
}

// add writes a line, a rectangle or a polygon. All run clockwise, so that one path can hold many
// without holes.
func (p *path) add(op *draw.Op) {
	corners := slices.Clone(op.Points)
	switch op.Kind {
	case draw.KindLine:
		p.step("m", op.At)
		p.step(" ", op.To)
		return
	case draw.KindRect, draw.KindFrame:
		r := op.Rect.Inset(op.Width / 2)
		corners = []draw.Point{r.Min, draw.Pt(r.Max.X, r.Min.Y), r.Max, draw.Pt(r.Min.X, r.Max.Y)}
	}
	if draw.Area(corners) < 0 {
		slices.Reverse(corners)
	}
	p.step("m", corners[0])
	start := p.pen
	for _, corner := range corners[1:] {
		p.step(" ", corner)
	}
	p.WriteString("z")
	p.pen = start
}

// tenths rounds to a tenth of a pixel. Adding 0 makes −0 plain 0.
func tenths(x float64) float64 { return math.Round(x*10)/10 + 0 }

func number(x float64) string { return strconv.FormatFloat(tenths(x), 'f', -1, 64) }

func point(p draw.Point) string { return number(p.X) + " " + number(p.Y) }

func color(c draw.Color) string {
	if c.A == 255 {
		return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
	}
	return fmt.Sprintf("#%02x%02x%02x%02x", c.R, c.G, c.B, c.A)
}

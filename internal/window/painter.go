package window

import (
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/contactlens/contactlens/internal/draw"
)

// painter is the [draw.Backend] of the window. Shapes and text share one texture, so all that lies
// between two clips is one batch of triangles.
type painter struct {
	screen, clipped *ebiten.Image
	atlas           atlas
	mesh
}

// maxVertices bounds the memory of a batch.
const maxVertices = 1 << 16

func (p *painter) paint(screen *ebiten.Image, list *draw.List) {
	if p.atlas.texture == nil {
		p.atlas.reset()
	}
	p.screen = screen
	screen.Fill(list.Background)
	list.Render(p)
	p.flush()
}

func (p *painter) flush() {
	if len(p.indices) > 0 {
		p.clipped.DrawTriangles32(p.vertices, p.indices, p.atlas.texture, nil)
	}
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}

// begin makes ready for one more shape.
func (p *painter) begin(c draw.Color) {
	if len(p.vertices) > maxVertices {
		p.flush()
	}
	p.ink = ebiten.Vertex{
		SrcX: solidSize / 2, SrcY: solidSize / 2,
		ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255,
	}
}

func (p *painter) Clip(r image.Rectangle) {
	p.flush()
	p.clipped = p.screen.SubImage(r).(*ebiten.Image)
}

func (p *painter) Box(r image.Rectangle, c draw.Color) {
	p.begin(c)
	p.quad(r, image.Rect(1, 1, solidSize-1, solidSize-1))
}

func (p *painter) Fill(shape *draw.Convex, c draw.Color) {
	p.begin(c)
	p.fill(shape)
}

func (p *painter) Stroke(shape *draw.Convex, width float64, c draw.Color) {
	p.begin(c)
	p.stroke(shape, width)
}

func (p *painter) Glyph(mask *image.Alpha, pen image.Point, c draw.Color) {
	source, ok := p.atlas.place(mask)
	if !ok {
		p.flush()
		p.atlas.reset()
		if source, ok = p.atlas.place(mask); !ok {
			return // one letter larger than the atlas
		}
	}
	p.begin(c)
	p.quad(mask.Rect.Add(pen), source)
}

package window

import (
	_ "embed"
	"image"

	"github.com/hajimehoshi/ebiten/v2"

	"github.com/contactlens/contactlens/internal/screen/draw"
)

// painter is the [draw.Backend] of the window. Shapes and text share one texture and one shader, so
// a batch of triangles ends only at a clip or at a large box.
type painter struct {
	screen, clipped *ebiten.Image
	atlas           atlas
	detail, flat    *ebiten.Shader
	mesh
}

const (
	maxVertices = 1 << 16 // bounds the memory of a batch
	// largeBox is the area in pixels from which a box gets a batch of its own with a simpler shader.
	// Without a GPU, filling pixels is most of a frame's cost.
	largeBox = 20_000
)

var (
	//go:embed detail.kage
	detailSource []byte
	//go:embed flat.kage
	flatSource []byte
)

// load makes the shaders and the texture, the first time.
func (p *painter) load() (err error) {
	if p.flat != nil {
		return nil
	}
	p.atlas.reset()
	if p.detail, err = ebiten.NewShader(detailSource); err == nil {
		p.flat, err = ebiten.NewShader(flatSource)
	}
	return err
}

func (p *painter) paint(screen *ebiten.Image, list *draw.List) {
	p.screen, p.clipped = screen, screen
	p.Box(screen.Bounds(), list.Background)
	list.Render(p)
	p.flush()
}

func (p *painter) flush() {
	p.flushWith(p.detail, &ebiten.DrawTrianglesShaderOptions{Images: [4]*ebiten.Image{p.atlas.texture}})
}

func (p *painter) flushWith(shader *ebiten.Shader, options *ebiten.DrawTrianglesShaderOptions) {
	if len(p.indices) > 0 {
		p.clipped.DrawTrianglesShader32(p.vertices, p.indices, shader, options)
	}
	p.vertices, p.indices = p.vertices[:0], p.indices[:0]
}

// begin makes ready for one more shape.
func (p *painter) begin(c draw.Color) {
	if len(p.vertices) > maxVertices {
		p.flush()
	}
	p.ink = ebiten.Vertex{
		SrcX: solidSize / 2, SrcY: solidSize / 2, Custom2: 1, Custom3: noHole,
		ColorR: float32(c.R) / 255, ColorG: float32(c.G) / 255, ColorB: float32(c.B) / 255, ColorA: float32(c.A) / 255,
	}
}

func (p *painter) Clip(r image.Rectangle) {
	p.flush()
	p.clipped = p.screen.SubImage(r).(*ebiten.Image)
}

func (p *painter) Box(r image.Rectangle, c draw.Color) {
	large := r.Dx()*r.Dy() >= largeBox
	if large {
		p.flush()
	}
	p.begin(c)
	p.quad(r, image.Rect(1, 1, solidSize-1, solidSize-1))
	if large {
		var options ebiten.DrawTrianglesShaderOptions
		if c.A == 255 {
			options.Blend = ebiten.BlendCopy
		}
		p.flushWith(p.flat, &options)
	}
}

func (p *painter) Fill(shape *draw.Convex, c draw.Color) {
	p.begin(c)
	p.fill(shape)
}

func (p *painter) Stroke(shape *draw.Convex, width float64, c draw.Color) {
	p.begin(c)
	p.stroke(shape, width)
}

func (p *painter) Circle(center draw.Point, inner, outer float64, c draw.Color) {
	p.begin(c)
	p.circle(center, inner, outer)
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

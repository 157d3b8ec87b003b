package window

import (
	"bytes"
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

const (
	atlasSize = 2048 // holds some 6,000 Chinese characters at double scale
	solidSize = 4    // the white square in the corner, with which shapes are painted
)

// atlas is a texture that is filled with glyphs row by row, as they are first used.
type atlas struct {
	texture *ebiten.Image
	places  map[*image.Alpha]image.Rectangle
	next    image.Point
	bottom  int // of the tallest glyph in the present row
}

// reset forgets all glyphs.
func (a *atlas) reset() {
	if a.texture == nil {
		a.texture = ebiten.NewImageWithOptions(image.Rect(0, 0, atlasSize, atlasSize), &ebiten.NewImageOptions{Unmanaged: true})
		a.write(image.Rect(0, 0, solidSize, solidSize), bytes.Repeat([]byte{255}, solidSize*solidSize))
	}
	a.places, a.next, a.bottom = map[*image.Alpha]image.Rectangle{}, image.Pt(solidSize, 0), solidSize
}

// place returns where a mask is in the texture, or false if there is no room for it.
func (a *atlas) place(mask *image.Alpha) (image.Rectangle, bool) {
	if r, ok := a.places[mask]; ok {
		return r, true
	}
	if a.next.X+mask.Rect.Dx() > atlasSize {
		a.next = image.Pt(0, a.bottom)
	}
	r := image.Rectangle{a.next, a.next.Add(mask.Rect.Size())}
	if !r.In(a.texture.Bounds()) {
		return r, false
	}
	a.write(r, mask.Pix)
	a.places[mask], a.next.X, a.bottom = r, r.Max.X, max(a.bottom, r.Max.Y)
	return r, true
}

func (a *atlas) write(r image.Rectangle, alphas []byte) {
	pixels := make([]byte, 0, 4*len(alphas))
	for _, alpha := range alphas {
		pixels = append(pixels, alpha, alpha, alpha, alpha) // white, premultiplied
	}
	a.texture.SubImage(r).(*ebiten.Image).WritePixels(pixels)
}

// mesh turns shapes into triangles. Edges fade out over one pixel, by the alpha of their vertices or
// by the ring in detail.kage, which is far cheaper than Ebitengine's own antialiasing.
type mesh struct {
	vertices     []ebiten.Vertex
	indices      []uint32
	ink          ebiten.Vertex // the colour and the place in the texture of the present shape
	core, others []draw.Point
}

func (m *mesh) quad(to, from image.Rectangle) {
	first := len(m.vertices)
	for _, corner := range [...]image.Point{{0, 0}, {1, 0}, {1, 1}, {0, 1}} {
		v := m.ink
		v.DstX, v.DstY = float32(to.Min.X+corner.X*to.Dx()), float32(to.Min.Y+corner.Y*to.Dy())
		v.SrcX, v.SrcY = float32(from.Min.X+corner.X*from.Dx()), float32(from.Min.Y+corner.Y*from.Dy())
		m.vertices = append(m.vertices, v)
	}
	m.cover(first)
}

// noHole is an inner radius at which the shader cuts nothing out.
const noHole = -1

// circle adds a square, in which the shader finds the ring.
func (m *mesh) circle(center draw.Point, inner, outer float64) {
	first, v, area := len(m.vertices), m.ink, outer*outer-inner*inner
	// As in smudge, detail under a pixel is traded for faintness. An edge that fades over one pixel
	// adds a twelfth to the square of its radius.
	outer = max(outer, 0.5)
	ink := outer*outer + 1.0/12
	if inner >= 0.5 {
		v.Custom3, ink = float32(inner), area
	}
	if !(ink > 0) {
		return
	}
	v.Custom2, v.ColorA = float32(outer), v.ColorA*float32(area/ink)
	for _, corner := range [...]draw.Point{{X: -1, Y: -1}, {X: 1, Y: -1}, {X: 1, Y: 1}, {X: -1, Y: 1}} {
		offset := corner.Mul(outer + 0.5)
		v.DstX, v.DstY = float32(center.X+offset.X), float32(center.Y+offset.Y)
		v.Custom0, v.Custom1 = float32(offset.X), float32(offset.Y)
		m.vertices = append(m.vertices, v)
	}
	m.cover(first)
}

func (m *mesh) fill(shape *draw.Convex) {
	if m.core = shape.Offset(m.core, -0.5); len(m.core) > 0 {
		m.cover(m.loop(m.core, 1))
		m.strip(m.offset(shape, 0.5), 0)
		return
	}
	m.smudge(shape, 0, draw.Area(m.offset(shape, 0)))
}

func (m *mesh) stroke(shape *draw.Convex, width float64) {
	// A line thinner than a pixel is drawn as a faint one that is a pixel wide.
	half, peak := max(width, 1)/2, min(width, 1)
	if m.core = shape.Offset(m.core, -half-0.5); len(m.core) == 0 {
		m.smudge(shape, width/2, draw.Area(m.offset(shape, width/2))-draw.Area(m.offset(shape, -width/2)))
		return
	}
	// Across the line, the shader sees the same as across a disc of that width.
	m.ink.Custom1, m.ink.Custom2 = float32(-half-0.5), float32(half)
	m.loop(m.core, peak)
	m.ink.Custom1 = float32(half + 0.5)
	m.strip(m.offset(shape, half+0.5), peak)
}

// smudge draws a shape, enlarged by grow, whose detail is finer than a pixel. It is spread out so
// that it cannot slip between the pixels' centres, and made faint so that its ink stays that of area.
func (m *mesh) smudge(shape *draw.Convex, grow, area float64) {
	if !(area > 0) {
		return
	}
	// A convex shape always survives being shrunk by less than its area over its perimeter.
	outline, perimeter := m.offset(shape, grow), 0.0
	for i, p := range outline {
		perimeter += p.Sub(outline[(i+1)%len(outline)]).Len()
	}
	inner := grow - min(0.5, 0.999*draw.Area(outline)/perimeter)
	if m.core = shape.Offset(m.core, inner); len(m.core) == 0 {
		return
	}
	middle := draw.Area(m.offset(shape, inner+0.5))
	rim := m.offset(shape, inner+1)
	volume := (draw.Area(m.core) + 4*middle + draw.Area(rim)) / 6 // by Simpson's rule
	m.cover(m.loop(m.core, min(1, area/volume)))
	m.strip(rim, 0)
}

func (m *mesh) offset(shape *draw.Convex, d float64) []draw.Point {
	m.others = shape.Offset(m.others, d)
	return m.others
}

// loop adds a vertex for each corner, and returns the index of the first.
func (m *mesh) loop(corners []draw.Point, alpha float64) int {
	first, v := len(m.vertices), m.ink
	v.ColorA *= float32(alpha)
	for _, p := range corners {
		v.DstX, v.DstY = float32(p.X), float32(p.Y)
		m.vertices = append(m.vertices, v)
	}
	return first
}

// cover fills the loop that begins at first and is the last one added. It cuts off every other corner,
// round after round, since long slivers from one corner are slow to fill.
func (m *mesh) cover(first int) {
	count := len(m.vertices) - first
	for step := 1; 2*step < count; step *= 2 {
		for i := 0; i+step < count; i += 2 * step {
			m.indices = append(m.indices, uint32(first+i), uint32(first+i+step), uint32(first+min(i+2*step, count)%count))
		}
	}
}

// strip adds a loop, and fills the space between it and the last one, which has as many corners.
func (m *mesh) strip(corners []draw.Point, alpha float64) {
	first, count := uint32(m.loop(corners, alpha)), uint32(len(corners))
	prior := first + count - 1
	for i := first; i < first+count; i++ {
		m.indices = append(m.indices, prior-count, prior, i, prior-count, i, i-count)
		prior = i
	}
}

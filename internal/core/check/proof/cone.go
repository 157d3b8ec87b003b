package proof

import (
	"github.com/contactlens/contactlens/fixmath"
	"github.com/contactlens/contactlens/internal/base/geom"
)

// cone holds reversed inputs for which a tick is surely undone: those strictly between two edges
// that are less than half a turn apart. The zero value holds none.
type cone struct {
	first, last edge // anticlockwise
	all         bool
}

type edge struct{ x, z int32 }

func (e edge) cross(f edge) int64 { return int64(e.x)*int64(f.z) - int64(e.z)*int64(f.x) }

// coneLoss, over the length of the centre normal, is what truncating a dot product takes from a
// cosine, for the shortest input. The rest covers lengths that the solver rounds up.
const coneLoss = dotLoss*fixmath.One*fixmath.One/shortestInput + 1 + 4

// sines holds the sine for each cosine, rounded down.
var sines = func() (table [fixmath.One]int16) {
	for cosine := range fixmath.One {
		table[cosine] = int16(rootDown(fixmath.One*fixmath.One - cosine*cosine))
	}
	return table
}()

// coneOf returns the cone of a position whose contacts have these normals.
func coneOf(normals []flat) cone {
	if len(normals) < 2 {
		return cone{}
	}
	var centre flat
	for _, normal := range normals {
		centre = flat{centre.x + normal.x, centre.z + normal.z}
	}
	if count := raw(len(normals)); count == 2 { // the usual case needs no division
		centre = flat{centre.x / 2, centre.z / 2}
	} else {
		centre = flat{centre.x / count, centre.z / count}
	}
	length := centre.length()
	if length == 0 { // every angle is 0, and none exceeds another
		return cone{all: true}
	}
	cosine := fixmath.One // of the half angle, as Vec.Angle finds it, but not below 0
	for _, normal := range normals {
		if lengths := length.Mul(normal.length()); lengths != 0 {
			cosine = min(cosine, raw(uint32(max(centre.dot(normal), 0)*fixmath.One)/uint32(lengths)))
		}
	}
	// The table of angles ignores the last bit.
	cosine = cosine&^1 + raw(uint32(coneLoss+length-1)/uint32(length))
	if cosine >= fixmath.One {
		return cone{}
	}
	x, z, c, s := int32(centre.x), int32(centre.z), int32(cosine), int32(sines[cosine])
	return cone{first: edge{x*c + z*s, z*c - x*s}, last: edge{x*c - z*s, z*c + x*s}}
}

func (c *cone) empty() bool { return !c.all && c.first == edge{} }

// spans reports whether e lies between the edges or on one.
func (c *cone) spans(e edge) bool { return c.first.cross(e) >= 0 && e.cross(c.last) >= 0 }

// narrow leaves in c what is in d too.
func (c *cone) narrow(d *cone) {
	switch {
	case d.all || c.empty():
		return
	case c.all || d.empty():
		*c = *d
		return
	}
	if d.spans(c.first) && d.spans(c.last) {
		return
	}
	both := *c
	if c.spans(d.first) {
		both.first = d.first
	}
	if c.spans(d.last) {
		both.last = d.last
	}
	if !d.spans(both.first) || !d.spans(both.last) || both.first.cross(both.last) <= 0 {
		both = cone{}
	}
	*c = both
}

// blocks reports whether every tick that starts in from and predicts a position in to is undone.
//
// The cone tests the input, which is not quite the direction of the step: each part of the step was
// truncated twice, by less than 1 + dt in all. A step that may be 0 says nothing of its input, and
// then lies in no cone.
func (c *cone) blocks(from, to rect, dt fixmath.Num) bool {
	if c.all || c.empty() {
		return c.all
	}
	const scale = fixmath.One
	back := geom.RectOf((from.X0-to.X1)*scale, (from.Z0-to.Z1)*scale, (from.X1-to.X0)*scale, (from.Z1-to.Z0)*scale).Grown(scale + dt)
	positive := func(x, z int32) bool { // of the dot product with all of back
		return min(raw(x)*back.X0, raw(x)*back.X1)+min(raw(z)*back.Z0, raw(z)*back.Z1) > 0
	}
	return positive(-c.first.z, c.first.x) && positive(c.last.z, -c.last.x)
}

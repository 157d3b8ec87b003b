package routes

import (
	"context"
	"math"
	"slices"

	"github.com/contactlens/contactlens/internal/base/queue"
	"github.com/contactlens/contactlens/physics"
)

// graph is the visibility graph of a ground. A shortest way bends only at the corners of outlines, and
// leaves each along a line that touches its outline. Lines are found and tested when a search needs them.
type graph struct {
	*ground
	nodes []node
}

type node struct {
	corner
	region physics.Region
	span   float64 // the longer of its two sides
	edges  []edge  // nil until they are needed
}

type edge struct {
	to            int32
	tested, clear bool
}

func newGraph(ctx context.Context, ground *ground) *graph {
	g := &graph{ground: ground}
	for i := 0; i < len(g.colliders) && ctx.Err() == nil; i++ {
		outline := g.outline(i)
		for k, c := range outline {
			for _, found := range g.fitting(c.at) {
				before, after := outline[(k+len(outline)-1)%len(outline)], outline[(k+1)%len(outline)]
				g.nodes = append(g.nodes, node{corner: c, region: found.region, span: max(c.at.distance(before.at), c.at.distance(after.at))})
			}
		}
	}
	return g
}

func (g *graph) edgesOf(from int32) []edge {
	n := &g.nodes[from]
	if n.edges == nil {
		n.edges = []edge{}
		for i := range g.nodes {
			other := &g.nodes[i]
			if way := other.at.sub(n.at); n.touches(way) && other.touches(way) && other.region == n.region && other != n {
				n.edges = append(n.edges, edge{to: int32(i)})
			}
		}
	}
	return n.edges
}

// serves reports whether a way to or from a spot can bend at n. The body fits a little inside an outline, from
// where no line only touches it.
func (n *node) serves(s spot) bool {
	way := s.at.sub(n.at)
	return n.region == s.region && (n.touches(way) || way.dot(way) <= n.span*n.span)
}

// holds reports whether a string from one point to another, pulled taut, can bend at n. It does not if it turns
// back there, or if it would come off by more than some slack.
func (n *node) holds(from, to point, slack float64) bool {
	in, chord := n.at.sub(from), to.sub(from)
	off := chord.cross(in)
	return in.dot(to.sub(n.at)) >= 0 && (off*in.cross(n.before.add(n.after)) >= 0 || off*off <= slack*slack*chord.dot(chord))
}

// leg is the last straight part of a way.
type leg struct {
	segment
	length float64 // of the whole way
	node   int32   // where it ends, or none at a goal
	before int32   // where it begins, or none at a start
	edge   *edge   // or nil
}

const none = -1

// search finds shortest ways from some spots, by A*, and returns the last leg of the way to each node that it
// got to. It ends at the nearest of some goals, if there are any, and returns that leg too.
func (g *graph) search(ctx context.Context, starts, goals []spot) (reached []*leg, last *leg) {
	reached = make([]*leg, len(g.nodes))
	var open queue.Queue[*leg]
	push := func(l leg, before float64) {
		l.length = before + l.from.distance(l.to)
		left := 0.0
		for i, goal := range goals {
			if distance := goal.at.distance(l.to); i == 0 || distance < left {
				left = distance
			}
		}
		open.Push(&l, int64((l.length+left)*16))
	}
	for _, start := range starts {
		for _, goal := range joined(goals, []spot{start}) {
			push(leg{segment: segment{start.at, goal.at}, node: none, before: none}, 0)
		}
		for i := range g.nodes {
			if n := &g.nodes[i]; n.serves(start) {
				push(leg{segment: segment{start.at, n.at}, node: int32(i), before: none}, 0)
			}
		}
	}
	for open.Len() > 0 {
		l := open.Pop()
		if l.node != none && reached[l.node] != nil || !g.passes(l) {
			continue
		}
		if l.node == none || ctx.Err() != nil {
			return reached, l
		}
		reached[l.node] = l
		n, edges := &g.nodes[l.node], g.edgesOf(l.node)
		anyWay := !n.touches(n.at.sub(l.from)) || l.from.distance(n.at) < 2*margin // it has only just joined the outline
		for i, e := range edges {
			if to := g.nodes[e.to].at; reached[e.to] == nil && (e.clear || !e.tested) && (anyWay || n.holds(l.from, to, float64(g.radius)/8)) {
				push(leg{segment: segment{n.at, to}, node: e.to, before: l.node, edge: &edges[i]}, l.length)
			}
		}
		for _, goal := range goals {
			if n.serves(goal) {
				push(leg{segment: segment{n.at, goal.at}, node: none, before: l.node}, l.length)
			}
		}
	}
	return reached, nil
}

func (g *graph) passes(l *leg) bool {
	if l.edge == nil {
		return g.clear(l.segment)
	}
	if !l.edge.tested {
		l.edge.tested, l.edge.clear = true, g.clear(l.segment)
	}
	return l.edge.clear
}

// way is a line with bends along which the body fits.
type way []point

// shortest returns the shortest way from one of some spots to one of some others, or nil.
func (g *graph) shortest(ctx context.Context, starts, goals []spot) way {
	if starts = joined(starts, goals); len(starts) == 0 {
		return nil
	}
	reached, l := g.search(ctx, starts, joined(goals, starts))
	if l == nil || ctx.Err() != nil {
		return nil
	}
	found := way{l.to, l.from}
	for l.before != none {
		l = reached[l.before]
		found = append(found, l.from)
	}
	slices.Reverse(found)
	return found
}

func (w way) length() (sum float64) {
	for i := 1; i < len(w); i++ {
		sum += w[i].distance(w[i-1])
	}
	return sum
}

// upTo returns the part of a way that ends where it is nearest to p.
func (w way) upTo(p point) (part way) {
	least := math.Inf(1)
	for i := 1; i < len(w); i++ {
		if at := (segment{w[i-1], w[i]}).nearest(p); at.distance(p) < least {
			part, least = append(w[:i:i], at), at.distance(p)
		}
	}
	return part
}

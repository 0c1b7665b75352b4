package bvh

import "github.com/scoria/scoria/engine/scene/internal/geom"

// A Probe is a box that moves along a line. A ray is one with no size, and a volume is one that goes nowhere.
type Probe struct {
	ahead, behind, slowness geom.Vec
	limit                   *float64
}

// NewProbe takes the box's centre and half sides. It goes up to limit times the direction, and a search may lower that as it finds things.
func NewProbe(centre, half, direction geom.Vec, limit *float64) Probe {
	return Probe{centre.Add(half), centre.Sub(half), geom.Vec{X: 1 / direction.X, Y: 1 / direction.Y, Z: 1 / direction.Z}, limit}
}

// Meets reports whether the probe touches a box on its way.
func (p *Probe) Meets(b *Box) bool {
	_, meets := p.enters(b)
	return meets
}

func (p *Probe) enters(b *Box) (at float64, meets bool) {
	at, until := narrow(0, *p.limit, float64(b.Min[0])-p.ahead.X, float64(b.Max[0])-p.behind.X, p.slowness.X)
	at, until = narrow(at, until, float64(b.Min[1])-p.ahead.Y, float64(b.Max[1])-p.behind.Y, p.slowness.Y)
	at, until = narrow(at, until, float64(b.Min[2])-p.ahead.Z, float64(b.Max[2])-p.behind.Z, p.slowness.Z)
	return at, at <= until && at < geom.Never
}

// narrow cuts a span down to one axis's slab. A probe that runs in the slab's face gives NaN, which cuts nothing.
func narrow(from, to, low, high, slowness float64) (float64, float64) {
	if slowness < 0 {
		low, high = high, low
	}
	if t := low * slowness; t > from {
		from = t
	}
	if t := high * slowness; t < to {
		to = t
	}
	return from, to
}

// A node has two children. In a leaf, they are instead its first item, and its number of items negated.
type node struct {
	box      Box
	children [2]int32
}

func (n *node) isLeaf() bool { return n.children[1] < 0 }

// search takes the nearer child first, whose hits may spare it the other.
func (p *Probe) search(nodes []node, at int32, visit func(item int32)) {
	n := &nodes[at]
	near, far := n.children[0], n.children[1]
	if n.isLeaf() {
		for i := range -far {
			visit(near + i)
		}
		return
	}
	toNear, meetsNear := p.enters(&nodes[near].box)
	toFar, meetsFar := p.enters(&nodes[far].box)
	if toFar < toNear {
		near, far, toFar, meetsNear, meetsFar = far, near, toNear, meetsFar, meetsNear
	}
	if meetsNear {
		p.search(nodes, near, visit)
	}
	if meetsFar && toFar <= *p.limit {
		p.search(nodes, far, visit)
	}
}

package bvh

import "github.com/scoria/scoria/engine/scene/internal/geom"

// A Probe is a box that moves along a line. A ray is one with no size, and a volume is one that goes nowhere.
type Probe struct {
	// boxMin and boxMax are its corners at the start.
	boxMin, boxMax, inverseDirection geom.Vec
	limit                            *float64
}

// NewProbe takes the box's centre and half extents. It goes up to limit times the direction, and a search may lower that as it finds things.
func NewProbe(center, half, direction geom.Vec, limit *float64) Probe {
	return Probe{
		boxMin:           center.Sub(half),
		boxMax:           center.Add(half),
		inverseDirection: geom.Vec{X: 1 / direction.X, Y: 1 / direction.Y, Z: 1 / direction.Z},
		limit:            limit,
	}
}

// Hits reports whether the probe touches a box on its way.
func (p *Probe) Hits(b *Box) bool {
	_, hits := p.enters(b)
	return hits
}

// enters is the slab test, against the box grown by the probe's size. It returns the distance at which the probe gets there.
func (p *Probe) enters(b *Box) (at float64, hits bool) {
	at, until := clipToSlab(0, *p.limit, float64(b.Min[0])-p.boxMax.X, float64(b.Max[0])-p.boxMin.X, p.inverseDirection.X)
	at, until = clipToSlab(at, until, float64(b.Min[1])-p.boxMax.Y, float64(b.Max[1])-p.boxMin.Y, p.inverseDirection.Y)
	at, until = clipToSlab(at, until, float64(b.Min[2])-p.boxMax.Z, float64(b.Max[2])-p.boxMin.Z, p.inverseDirection.Z)
	return at, at <= until && at < geom.Inf
}

// clipToSlab cuts an interval down to one axis's slab. A probe that runs in the slab's face gives NaN, which cuts nothing.
func clipToSlab(from, to, low, high, inverseDirection float64) (float64, float64) {
	if inverseDirection < 0 {
		low, high = high, low
	}
	if t := low * inverseDirection; t > from {
		from = t
	}
	if t := high * inverseDirection; t < to {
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
	toNear, hitsNear := p.enters(&nodes[near].box)
	toFar, hitsFar := p.enters(&nodes[far].box)
	if toFar < toNear {
		near, far = far, near
		hitsNear, hitsFar = hitsFar, hitsNear
		toFar = toNear
	}
	if hitsNear {
		p.search(nodes, near, visit)
	}
	if hitsFar && toFar <= *p.limit {
		p.search(nodes, far, visit)
	}
}

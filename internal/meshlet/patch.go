package meshlet

// none is the index of nothing.
const none = -1

// A patch is the connected triangles of one group, in a form in which edges can collapse. Its memory is used again
// for each group.
type patch struct {
	mesh      *mesh
	points    []patchPoint
	wedges    []patchWedge
	triangles []patchTriangle
	// live counts the triangles that have not been removed.
	live int
	// channels has channelCount for each wedge.
	channels     []channel
	channelCount int
	// fans is the memory of the points' fans.
	fans []corner
	// localPoint and localWedge are indexed by the mesh's vertices. They may hold indices into an earlier patch.
	localPoint, localWedge []int32
}

type patchPoint struct {
	// position is relative to the patch, which keeps the quadrics precise.
	position vec
	vertex   uint32
	// firstWedge starts a list.
	firstWedge int32
	// locked is set if another group has the point too, and onBorder if it is on an open edge of the mesh.
	locked, onBorder bool
	// fan is the corners of triangles that are at this point.
	fan     []corner
	valence int
	quadric quadric
	weight  float64
}

// maxValence is the largest fan whose point may move. A larger one waits for its rim to be simplified.
const maxValence = 64

func (p *patchPoint) isFixed() bool { return p.locked || len(p.fan) > maxValence }

type patchWedge struct {
	vertex uint32
	next   int32
	weight float64
}

type patchTriangle struct {
	points, wedges [3]int32
	source         *triangle
}

// A corner is one of a triangle's three.
type corner struct{ triangle, index int32 }

func newPatch(m *mesh) *patch {
	return &patch{mesh: m, localPoint: make([]int32, len(m.Positions)), localWedge: make([]int32, len(m.Positions))}
}

func (p *patch) face(t *patchTriangle) face {
	return face{p.points[t.points[0]].position, p.points[t.points[1]].position, p.points[t.points[2]].position}
}

func (p *patch) channelsOf(wedge int32) []channel {
	return p.channels[int(wedge)*p.channelCount:][:p.channelCount]
}

// load takes triangles whose corners are wedges of three different points. Collapses will change them.
func (p *patch) load(triangles []triangle, locked []bool) {
	p.points = p.points[:0]
	p.wedges = p.wedges[:0]
	p.triangles = p.triangles[:0]
	origin := p.mesh.position(triangles[0].corners[0])
	for i := range triangles {
		source := &triangles[i]
		if source.loose {
			continue
		}
		t := patchTriangle{source: source}
		for k, v := range source.corners {
			t.points[k] = p.addPoint(p.mesh.pointOf[v], origin, locked)
			t.wedges[k] = p.addWedge(v, t.points[k])
			p.points[t.points[k]].valence++
		}
		p.triangles = append(p.triangles, t)
	}
	p.live = len(p.triangles)
	if p.live == 0 {
		return
	}

	scales := p.mesh.attributeScales(triangles)
	p.channels = p.channels[:0]
	for _, w := range p.wedges {
		p.channels = p.mesh.appendChannels(p.channels, w.vertex, &scales)
	}
	p.channelCount = len(p.channels) / len(p.wedges)
	p.buildFans()
	for i := range p.triangles {
		p.addQuadrics(&p.triangles[i])
		p.findBordersAndSeams(&p.triangles[i])
	}
}

func (p *patch) addPoint(vertex uint32, origin vec, locked []bool) int32 {
	index := p.localPoint[vertex]
	if int(index) < len(p.points) && p.points[index].vertex == vertex {
		return index
	}
	p.localPoint[vertex] = int32(len(p.points))
	position := p.mesh.position(vertex).sub(origin)
	p.points = append(p.points, patchPoint{position: position, vertex: vertex, firstWedge: none, locked: locked[vertex]})
	return p.localPoint[vertex]
}

func (p *patch) addWedge(vertex uint32, point int32) int32 {
	index := p.localWedge[vertex]
	if int(index) < len(p.wedges) && p.wedges[index].vertex == vertex {
		return index
	}
	index = int32(len(p.wedges))
	p.localWedge[vertex] = index
	p.wedges = append(p.wedges, patchWedge{vertex: vertex, next: p.points[point].firstWedge})
	p.points[point].firstWedge = index
	return index
}

func (p *patch) buildFans() {
	p.fans = p.fans[:0]
	for i := range p.points {
		p.points[i].fan = p.newFan(p.points[i].valence)
	}
	for i := range p.triangles {
		for k, index := range p.triangles[i].points {
			point := &p.points[index]
			point.fan = append(point.fan, corner{triangle: int32(i), index: int32(k)})
		}
	}
}

// newFan returns an empty fan with room for size corners.
func (p *patch) newFan(size int) []corner {
	if len(p.fans)+size > cap(p.fans) {
		p.fans = make([]corner, 0, 2*cap(p.fans)+size)
	}
	start := len(p.fans)
	p.fans = p.fans[:start+size]
	return p.fans[start : start : start+size]
}

func (p *patch) findBordersAndSeams(t *patchTriangle) {
	for k := range 3 {
		from, to := &p.points[t.points[k]], &p.points[t.points[nextCorner[k]]]
		if from.isFixed() && to.isFixed() {
			continue
		}
		twin, twinCorner := p.findEdge(t.points[nextCorner[k]], t.points[k])
		if twin == nil {
			from.onBorder, to.onBorder = true, true
			p.addEdgeQuadric(t, k)
			continue
		}
		startsOnSeam := !p.continuous(t.wedges[k], twin.wedges[nextCorner[twinCorner]])
		endsOnSeam := !p.continuous(t.wedges[nextCorner[k]], twin.wedges[twinCorner])
		if startsOnSeam || endsOnSeam {
			p.addEdgeQuadric(t, k)
		}
	}
}

func (p *patch) continuous(a, b int32) bool {
	return a == b || p.mesh.continuous(p.wedges[a].vertex, p.wedges[b].vertex)
}

// findEdge returns a triangle that has a directed edge, or nil, and the corner at which the edge starts.
// It searches the smaller fan.
func (p *patch) findEdge(from, to int32) (*patchTriangle, int) {
	fan, isEnd := p.points[from].fan, false
	if len(p.points[to].fan) < len(fan) {
		fan, isEnd = p.points[to].fan, true
	}
	for _, c := range fan {
		t, start := &p.triangles[c.triangle], int(c.index)
		if isEnd {
			start = previousCorner[start]
		}
		if t.points[start] == from && t.points[nextCorner[start]] == to {
			return t, start
		}
	}
	return nil, 0
}

// cornerAt returns which of the triangle's corners is at a point, or none.
func (t *patchTriangle) cornerAt(point int32) int {
	switch point {
	case t.points[0]:
		return 0
	case t.points[1]:
		return 1
	case t.points[2]:
		return 2
	}
	return none
}

package meshlet

// refineAbove is the share of the error beyond which a sample's triangle is sampled again, densely.
const refineAbove = 0.7

// measureToOriginal finds where new triangles bridge a hollow or a gap, or smear normals and colours.
func (m *errorMeter) measureToOriginal(input []triangle) {
	clear(m.knownEdges[:])
	for i := range input {
		for k, v := range input[i].corners {
			m.knownEdges.add(v, input[i].corners[nextCorner[k]])
		}
	}
	for i := range m.triangles {
		t := &m.triangles[i]
		if t.changed && !t.loose {
			m.measureTriangle(t, &m.faces[i])
			t.changed = false
		}
	}
}

func (m *errorMeter) measureTriangle(t *triangle, f *face) {
	samples := append(make([]sample, 0, 4), centroidSample)
	for k, v := range t.corners {
		if m.knownEdges.add(v, t.corners[nextCorner[k]]) {
			samples = append(samples, midpointSamples[k])
		}
	}

	// The hub of a fan would be a poor start, and is always at an end of the longest edge.
	m.hint = m.mesh.incident[t.corners[previousCorner[f.longestEdge()]]]
	refine := false
	for _, at := range samples {
		position := f.at(at.s, at.t)
		enoughSquared := refineAbove * refineAbove * m.worstSquared
		distanceSquared := m.probe(t, f, position, enoughSquared)
		refine = refine || distanceSquared > enoughSquared
		m.measureShading(t, f, at)
	}
	if refine {
		for _, at := range denseSamples {
			m.probe(t, f, f.at(at.s, at.t), m.worstSquared)
		}
	}
}

// probe raises the error to the distance from a position on f to the original, and returns that distance, squared.
// It stops at any that is no more than enoughSquared.
func (m *errorMeter) probe(t *triangle, f *face, position vec, enoughSquared float64) float64 {
	// Corners are on the original surface.
	least := f.nearestCornerSquared(position)
	if least <= enoughSquared {
		return least
	}
	visit := func(item int32) float64 {
		distanceSquared := m.mesh.distanceSquared(item, position)
		if distanceSquared < least {
			m.hint = item
			least = distanceSquared
		}
		return searchRadiusSquared(least, enoughSquared)
	}
	complete := m.mesh.tree.search(position, m.hint, visit)
	// Among slivers a search reaches only those near its start.
	for k := 0; k < 3 && !complete; k++ {
		complete = m.mesh.tree.search(position, m.mesh.incident[t.corners[k]], visit)
	}
	m.worstSquared = max(m.worstSquared, least)
	return least
}

// measureShading raises the error to the radius within which the original has a sample's normal and colour: for each
// of their numbers, one that is as high and one that is as low. So noise may be filtered out, but no edge is blurred.
func (m *errorMeter) measureShading(t *triangle, f *face, at sample) {
	if m.mesh.Normals == nil && m.mesh.Colors == nil {
		return
	}
	position := f.at(at.s, at.t)
	radiusSquared := f.nearestCornerSquared(position)
	if radiusSquared <= m.worstSquared {
		return
	}
	got := m.mesh.interpolateShading(t.corners, at)
	// These are the squared distances to the nearest value as high, and as low.
	var toHigh, toLow [len(got)]float64
	for i := range got {
		toHigh[i], toLow[i] = radiusSquared, radiusSquared
	}
	m.mesh.tree.search(position, m.hint, func(item int32) float64 {
		distanceSquared := m.mesh.distanceSquared(item, position)
		if distanceSquared >= radiusSquared {
			return radiusSquared
		}
		corners := &m.mesh.triangles[item].corners
		a, b, c := m.mesh.shading(corners[0]), m.mesh.shading(corners[1]), m.mesh.shading(corners[2])
		radiusSquared = 0
		for i, value := range &got {
			tooLow := a[i] < value-1 && b[i] < value-1 && c[i] < value-1
			tooHigh := a[i] > value+1 && b[i] > value+1 && c[i] > value+1
			if !tooLow && distanceSquared < toHigh[i] {
				toHigh[i] = distanceSquared
			}
			if !tooHigh && distanceSquared < toLow[i] {
				toLow[i] = distanceSquared
			}
			radiusSquared = max(radiusSquared, toHigh[i], toLow[i])
		}
		return searchRadiusSquared(radiusSquared, m.worstSquared)
	})
	m.worstSquared = max(m.worstSquared, radiusSquared)
}

// An edgeCache is a direct-mapped set of edges, which forgets some.
type edgeCache [1 << edgeCacheBits]uint64

const edgeCacheBits = 13

// add reports whether the edge is new.
func (c *edgeCache) add(a, b uint32) bool {
	key := uint64(min(a, b))<<32 | uint64(max(a, b))
	// This is Fibonacci hashing.
	slot := &c[key*0x9e3779b97f4a7c15>>(64-edgeCacheBits)]
	isNew := *slot != key
	*slot = key
	return isNew
}

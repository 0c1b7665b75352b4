package meshlet

import "math"

// samplingMargin allows for the largest deviation lying between two samples.
const samplingMargin = 1.15

// A meter measures a simplified group's Hausdorff distance from the original surface. Adding up the errors of the
// levels instead would give several times too much.
//
// Only the largest distance matters, so each search ends at the first triangle that is within the largest so far.
type meter struct {
	mesh *mesh
	// marks has, for each vertex, the stamp of the last group in which it was a corner or a witness.
	marks []uint32
	stamp uint32

	triangles    []triangle
	faces        []face
	tree         *bvh
	worstSquared float64
	sightings    []sighting
	knownEdges   edgeCache
}

// A sighting is a witness, and the triangle that is to keep it.
type sighting struct {
	vertex   uint32
	triangle int32
}

// measure returns the error of simplified, which is at least atLeast, and hands it the witnesses of input.
func (m *meter) measure(input, simplified []triangle, tree *bvh, atLeast float64) float64 {
	m.triangles, m.tree = simplified, tree
	m.worstSquared = atLeast * atLeast / (samplingMargin * samplingMargin)
	m.faces = m.faces[:0]
	m.stamp++
	for i := range simplified {
		t := &simplified[i]
		m.faces = append(m.faces, m.mesh.face(t))
		if t.torn {
			m.worstSquared = max(m.worstSquared, attributeRadiusSquared(&m.faces[i]))
		}
		for _, v := range t.corners {
			m.marks[v] = m.stamp
		}
	}
	m.measureFromOriginal(input)
	m.handOverWitnesses()
	m.measureToOriginal(input)
	return samplingMargin * math.Sqrt(m.worstSquared)
}

// measureFromOriginal finds a triangle for each original vertex that is gone. Normals and colours count only at the
// level at which their vertex goes, since later triangles are larger than the feature that it was part of.
func (m *meter) measureFromOriginal(input []triangle) {
	m.sightings = m.sightings[:0]
	var hint int32
	sight := func(v uint32, sizeSquared float64) {
		m.marks[v] = m.stamp
		hint = m.locate(v, hint, sizeSquared)
		m.sightings = append(m.sightings, sighting{vertex: v, triangle: hint})
	}
	for i := range input {
		t := &input[i]
		for _, v := range t.corners {
			if m.marks[v] != m.stamp {
				f := m.mesh.face(t)
				sight(v, 2*f.area())
			}
		}
		for _, v := range t.witnesses {
			if m.marks[v] != m.stamp {
				sight(v, 0)
			}
		}
	}
}

// locate returns a simplified triangle that is within the error of a vertex, having raised the error if need be.
func (m *meter) locate(v uint32, hint int32, sizeSquared float64) int32 {
	position := m.mesh.position(v)
	nearest, least := hint, math.Inf(1)
	m.tree.search(position, hint, func(item int32) float64 {
		f, candidate := &m.faces[item], &m.triangles[item]
		errorSquared, s, t := f.closest(position)
		if errorSquared < least && !candidate.loose {
			attributes := m.mesh.slideSquared(v, candidate.corners, f, s, t)
			if sizeSquared > 0 {
				attributes += sizeSquared * m.mesh.shadingErrorSquared(v, candidate.corners, s, t)
			}
			if attributes != 0 {
				errorSquared += saturate(attributes, attributeRadiusSquared(f))
			}
		}
		if errorSquared < least {
			nearest, least = item, errorSquared
		}
		return m.searchRadiusSquared(least)
	})
	m.worstSquared = max(m.worstSquared, least)
	return nearest
}

func (m *meter) searchRadiusSquared(least float64) float64 {
	if least <= m.worstSquared {
		return 0
	}
	return least
}

// handOverWitnesses is a counting sort of the sightings by triangle.
func (m *meter) handOverWitnesses() {
	counts := make([]int, len(m.triangles))
	for _, s := range m.sightings {
		counts[s.triangle]++
	}
	memory := make([]uint32, len(m.sightings))
	for i, count := range counts {
		m.triangles[i].witnesses, memory = memory[:0:count], memory[count:]
	}
	for _, s := range m.sightings {
		t := &m.triangles[s.triangle]
		t.witnesses = append(t.witnesses, s.vertex)
	}
}

// looseSamples are where a loose triangle is sampled. It may span a gap anywhere.
var looseSamples = [][2]float64{
	{0.25, 0}, {0.5, 0}, {0.75, 0}, {0.75, 0.25}, {0.5, 0.25}, {0.5, 0.5},
	{0.25, 0.75}, {0.25, 0.5}, {0, 0.75}, {0, 0.5}, {0, 0.25}, {0.25, 0.25},
}

// measureToOriginal finds where new triangles bridge a hollow or a gap, from their centroids and new edges' midpoints.
func (m *meter) measureToOriginal(input []triangle) {
	clear(m.knownEdges[:])
	for i := range input {
		for k, v := range input[i].corners {
			m.knownEdges.add(v, input[i].corners[following[k]])
		}
	}
	for i := range m.triangles {
		t, f := &m.triangles[i], &m.faces[i]
		if !t.changed {
			continue
		}
		t.changed = false
		hint := m.mesh.incident[t.corners[0]]
		if t.loose {
			for _, sample := range looseSamples {
				hint = m.probe(f, f.at(sample[0], sample[1]), hint)
			}
			continue
		}
		hint = m.probe(f, f.centroid(), hint)
		for k, v := range t.corners {
			if m.knownEdges.add(v, t.corners[following[k]]) {
				hint = m.probe(f, f[k].add(f[following[k]]).scale(0.5), hint)
			}
		}
	}
}

// An edgeCache is a direct-mapped set of edges, which forgets some.
type edgeCache [1 << 13]uint64

// add reports whether the edge is new.
func (c *edgeCache) add(a, b uint32) bool {
	key := uint64(min(a, b))<<32 | uint64(max(a, b))
	slot := &c[key*0x9e3779b97f4a7c15>>51]
	isNew := *slot != key
	*slot = key
	return isNew
}

// probe returns an original triangle that is within the error of a position on f, having raised the error if need be.
func (m *meter) probe(f *face, position vec, hint int32) int32 {
	if m.nearCorner(f, position) {
		return hint
	}
	nearest, least := hint, math.Inf(1)
	m.mesh.tree.search(position, hint, func(item int32) float64 {
		original := m.mesh.face(&m.mesh.triangles[item])
		distanceSquared, _, _ := original.closest(position)
		if distanceSquared < least {
			nearest, least = item, distanceSquared
		}
		return m.searchRadiusSquared(least)
	})
	m.worstSquared = max(m.worstSquared, least)
	return nearest
}

// nearCorner saves a search, since corners are on the original surface.
func (m *meter) nearCorner(f *face, position vec) bool {
	for _, p := range f {
		if p.sub(position).lengthSquared() <= m.worstSquared {
			return true
		}
	}
	return false
}

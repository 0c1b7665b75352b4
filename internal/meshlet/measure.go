package meshlet

import "math"

// samplingMargin allows for the largest deviation lying between two samples.
const samplingMargin = 1.2

// An errorMeter measures a simplified group's Hausdorff distance from the original surface. Adding up the errors of the
// levels instead would give several times too much.
//
// Only the largest distance matters, so each search ends at the first triangle that is within the largest so far.
type errorMeter struct {
	mesh *mesh
	// marks has, for each vertex, the stamp of the last group in which it was a corner or a witness.
	marks []uint32
	stamp uint32

	triangles    []triangle
	faces        []face
	tree         *bvh
	worstSquared float64
	assignments  []assignment
	knownEdges   edgeCache
	// hint is the original triangle that was found last, where the next search starts.
	hint int32
}

// An assignment is a witness, and the triangle that is to keep it.
type assignment struct {
	vertex   uint32
	triangle int32
}

// measure returns the error of simplified, which is at least atLeast, and hands it the witnesses of input.
func (m *errorMeter) measure(input, simplified []triangle, tree *bvh, atLeast float64) float64 {
	m.triangles = simplified
	m.tree = tree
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

// measureFromOriginal finds a triangle for each original vertex that is gone. Its normal and colour count only at
// the level at which it goes, since later triangles are larger than the feature that it was part of.
func (m *errorMeter) measureFromOriginal(input []triangle) {
	m.assignments = m.assignments[:0]
	var hint int32
	assign := func(v uint32, sizeSquared float64) {
		m.marks[v] = m.stamp
		hint = m.locate(v, hint, sizeSquared)
		m.assignments = append(m.assignments, assignment{vertex: v, triangle: hint})
	}
	for i := range input {
		t := &input[i]
		for _, v := range t.corners {
			if m.marks[v] != m.stamp {
				f := m.mesh.face(t)
				assign(v, 2*f.area())
			}
		}
		for _, v := range t.witnesses {
			if m.marks[v] != m.stamp {
				assign(v, 0)
			}
		}
	}
}

// locate returns a simplified triangle that is within the error of a vertex, having raised the error if need be.
// The size is that of the feature which its normal and colour were part of, or zero to ignore them.
func (m *errorMeter) locate(v uint32, hint int32, sizeSquared float64) int32 {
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
				errorSquared += atMost(attributes, attributeRadiusSquared(f))
			}
		}
		if errorSquared < least {
			nearest, least = item, errorSquared
		}
		return searchRadiusSquared(least, m.worstSquared)
	})
	m.worstSquared = max(m.worstSquared, least)
	return nearest
}

// searchRadiusSquared ends a search once it has found something near enough.
func searchRadiusSquared(least, enough float64) float64 {
	if least <= enough {
		return 0
	}
	return least
}

// handOverWitnesses is a counting sort of the assignments by triangle.
func (m *errorMeter) handOverWitnesses() {
	counts := make([]int, len(m.triangles))
	for _, s := range m.assignments {
		counts[s.triangle]++
	}
	memory := make([]uint32, len(m.assignments))
	for i, count := range counts {
		m.triangles[i].witnesses = memory[:0:count]
		memory = memory[count:]
	}
	for _, s := range m.assignments {
		t := &m.triangles[s.triangle]
		t.witnesses = append(t.witnesses, s.vertex)
	}
}

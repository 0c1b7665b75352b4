package meshlet

import "math"

const (
	// areaTolerance is how far from its due a loose triangle's area may be, and it stay as it is.
	areaTolerance = 0.2
	// maxDebtTaken is how many times its own area a triangle may take on for others. Sparse components need that much
	// to reach a neighbour's vertex.
	maxDebtTaken = 3
	// areaWeight is the cost of a wrong area, against that of a corner out of place.
	areaWeight = 3
	// tiltWeight is the cost of turning. A tilted triangle covers more from some sides, and disagrees with its normals.
	tiltWeight = 3
	// A triangle draws this many candidates from its own witnesses, and as many from each neighbour's.
	candidatesPerTriangle = 12
)

// regrow gives the loose triangles the area that they stand for, and returns the largest holeSquared of those
// that it moves. What one cannot reach is passed to the next, as in error diffusion.
func (a *aggregate) regrow() (holeSquared float64) {
	// A triangle's own component has no vertices further out.
	inAnotherComponent := func(i, other int32) bool { return a.members[i].component != a.members[other].component }
	neighbours := nearestNeighbours(a.centroids, inAnotherComponent)

	var debt float64
	var candidates []uint32
	for i, t := range a.members {
		f := a.mesh.face(t)
		due := t.area
		if t.changed {
			// The others may be parts of something that is still too wide to break up.
			due += max(-t.area/2, min(debt, maxDebtTaken*t.area))
		}
		if math.Abs(f.area()-due) > areaTolerance*due && f.area() > 0 {
			candidates = a.appendCandidates(candidates[:0], t)
			for _, n := range neighbours[i] {
				if n.index != none {
					candidates = a.appendCandidates(candidates, a.members[n.index])
				}
			}
			corners := a.resize(t, due, candidates)
			if corners != t.corners {
				holeSquared = max(holeSquared, t.holeSquared())
				t.corners = corners
				t.changed = true
			}
			f = a.mesh.face(t)
		}
		debt += t.area - f.area()
	}
	return holeSquared
}

// appendCandidates leaves out the vertices of intact components, so that no leaf takes a corner from the trunk.
func (a *aggregate) appendCandidates(candidates []uint32, t *triangle) []uint32 {
	candidates = append(candidates, t.corners[:]...)
	stride := len(t.witnesses)/candidatesPerTriangle + 1
	for i := 0; i < len(t.witnesses); i += stride {
		v := t.witnesses[i]
		if len(a.intact) == 0 || !a.intact[a.mesh.componentOf(v)] {
			candidates = append(candidates, v)
		}
	}
	return candidates
}

// resize returns the corners that give a triangle an area about its centre. It snaps each in turn to the candidate
// that best keeps its place, its attributes and that area.
func (a *aggregate) resize(t *triangle, area float64, candidates []uint32) [3]uint32 {
	m := a.mesh
	before := m.face(t)
	normal := before.normal().unit()
	f := scaleToArea(before, area, vecOf(t.centre))
	size := math.Sqrt(area)
	elongationSquared := attributeRadiusSquared(&f) / area

	corners := t.corners
	var uvSizeSquared float64
	for k, v := range corners {
		uvSizeSquared = max(uvSizeSquared, m.uvDistanceSquared(v, corners[nextCorner[k]]))
	}
	// The same corner of another leaf has the same texture coordinates, and keeps the texture whole.
	smearSquared := func(from, to uint32) float64 {
		return atMost(m.uvDistanceSquared(from, to)/(uvSizeSquared+sameValueSquared), 1)
	}

	for k, old := range t.corners {
		ideal, least := f[k], math.Inf(1)
		for _, v := range candidates {
			f[k] = m.position(v)
			cost := f[k].sub(ideal).length() / size
			if cost >= least {
				continue
			}
			newNormal := f.normal()
			if flips(normal, newNormal) {
				continue
			}
			cost += areaWeight * math.Abs(newNormal.length()/2-area) / area
			cost += tiltWeight * (1 - normal.dot(newNormal.unit()))
			shadingSquared := m.colorDistanceSquared(old, v) + normalWeight*m.normalDistanceSquared(old, v)
			cost += math.Sqrt(smearSquared(old, v)*elongationSquared + shadingSquared)
			if cost < least {
				corners[k], least = v, cost
			}
		}
		f[k] = m.position(corners[k])
	}
	if flips(normal, f.normal()) {
		return t.corners
	}
	return corners
}

// scaleToArea scales a face and moves its centroid to centre. It widens a sliver first, since that moves the corners least.
func scaleToArea(f face, area float64, centre vec) face {
	start := f.longestEdge()
	longest := f[nextCorner[start]].sub(f[start])
	growth := area / f.area()
	equilateralArea := math.Sqrt(3) / 4 * longest.lengthSquared()
	lengthwise := math.Sqrt(max(min(growth, 1), area/equilateralArea))
	crosswise := growth / lengthwise

	centroid, direction := f.centroid(), longest.unit()
	for k := range f {
		offset := f[k].sub(centroid)
		along := direction.scale(offset.dot(direction))
		f[k] = centre.add(along.scale(lengthwise)).add(offset.sub(along).scale(crosswise))
	}
	return f
}

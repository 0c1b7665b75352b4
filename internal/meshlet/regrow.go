package meshlet

import "math"

const (
	// areaTolerance is how far from its due a loose triangle's area may be, and it stay as it is.
	areaTolerance = 0.2
	// A triangle draws this many candidates from its own witnesses, and as many from each neighbour's.
	candidatesPerTriangle = 12
)

// regrow gives the loose triangles the area that they stand for, and returns the squared error of their textures.
// What one cannot reach is passed to the next, as in error diffusion.
func (a *aggregate) regrow() (errorSquared float64) {
	var owed float64
	var candidates []uint32
	// Its own piece has no vertices further out.
	neighbours := nearestNeighbours(a.centroids, func(i, other int32) bool { return a.members[i].piece != a.members[other].piece })
	for i, t := range a.members {
		if t.removed {
			continue
		}
		f := a.mesh.face(t)
		due := t.area + max(-t.area/2, min(owed, t.area))
		if math.Abs(f.area()-due) > areaTolerance*due && f.area() > 0 {
			candidates = appendCandidates(candidates[:0], t)
			for _, n := range neighbours[i] {
				if n.index != none {
					candidates = appendCandidates(candidates, a.members[n.index])
				}
			}
			errorSquared = max(errorSquared, a.resize(t, due, candidates))
			f = a.mesh.face(t)
		}
		owed += t.area - f.area()
	}
	return errorSquared
}

func appendCandidates(candidates []uint32, t *triangle) []uint32 {
	candidates = append(candidates, t.corners[:]...)
	stride := len(t.witnesses)/candidatesPerTriangle + 1
	for i := 0; i < len(t.witnesses); i += stride {
		candidates = append(candidates, t.witnesses[i])
	}
	return candidates
}

// resize scales a triangle to an area, and then snaps each corner in turn to the candidate that best keeps its place,
// its attributes and that area. It returns the squared error of the triangle's texture.
func (a *aggregate) resize(t *triangle, area float64, candidates []uint32) float64 {
	m := a.mesh
	f := m.face(t)
	normal := f.normal().unit()
	f = scaleToArea(f, area)
	size := math.Sqrt(area)
	c := t.corners
	uvSizeSquared := max(m.uvDistanceSquared(c[0], c[1]), m.uvDistanceSquared(c[1], c[2]), m.uvDistanceSquared(c[2], c[0]))
	// The same corner of another leaf has the same texture coordinates, and keeps the texture whole.
	smearSquared := func(from, to uint32) float64 {
		return saturate(m.uvDistanceSquared(from, to)/(uvSizeSquared+samePaintSquared), 1)
	}

	elongationSquared := attributeRadiusSquared(&f) / area

	var worstSmear float64
	for k, old := range t.corners {
		ideal, least := f[k], math.Inf(1)
		for _, v := range candidates {
			f[k] = m.position(v)
			score := f[k].sub(ideal).length() / size
			if score >= least {
				continue
			}
			newNormal := f.normal()
			if flips(normal, newNormal) {
				continue
			}
			score += 3 * math.Abs(newNormal.length()/2-area) / area
			score += math.Sqrt(smearSquared(old, v)*elongationSquared + m.colorDistanceSquared(old, v) + m.normalDistanceSquared(old, v)/16)
			if score < least {
				c[k], least = v, score
			}
		}
		f[k] = m.position(c[k])
		worstSmear = max(worstSmear, smearSquared(old, c[k]))
	}
	if c == t.corners || flips(normal, f.normal()) {
		return 0
	}
	t.corners = c
	t.changed = true
	return worstSmear * attributeRadiusSquared(&f)
}

// scaleToArea scales a face about its centroid. It widens a sliver first, since that moves the corners least.
func scaleToArea(f face, area float64) face {
	var longest vec
	for k := range f {
		edge := f[following[k]].sub(f[k])
		if edge.lengthSquared() > longest.lengthSquared() {
			longest = edge
		}
	}
	growth := area / f.area()
	equilateralArea := math.Sqrt(3) / 4 * longest.lengthSquared()
	lengthwise := math.Sqrt(max(min(growth, 1), area/equilateralArea))
	crosswise := growth / lengthwise

	centroid, direction := f.centroid(), longest.unit()
	for k := range f {
		offset := f[k].sub(centroid)
		along := direction.scale(offset.dot(direction))
		f[k] = centroid.add(along.scale(lengthwise)).add(offset.sub(along).scale(crosswise))
	}
	return f
}

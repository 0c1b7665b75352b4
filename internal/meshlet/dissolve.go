package meshlet

import "math"

const (
	// A component dissolves when its area has changed by this much,
	dissolveAreaChange = 0.12
	// if it has at most this many triangles or is mostly border, as a frond is,
	dissolveBelowTriangles = 32
	// and if it is less than this much of its group.
	dissolveBelowShare = 1.0 / 8
	// A twig or a frond need not change first, since a collapse along it has far more error than its width.
	// It is this many times as long as it is wide, and has at most twice dissolveBelowTriangles.
	slenderAspect = 3
)

type componentSummary struct {
	triangles, borderCorners int
	area, originalArea       float64
	// ends are two of its points that are about as far apart as any.
	ends [2]vec
	// lockedPoint is one of its locked points.
	lockedPoint int32
	// shared is set if it has two, and so may share an edge with another group.
	shared bool
}

func (s *componentSummary) isMostlyBorder() bool { return s.borderCorners > 2*s.triangles }

func (s *componentSummary) length() float64 { return s.ends[1].sub(s.ends[0]).length() }

// include moves one of the ends to p, if that puts them further apart.
func (s *componentSummary) include(p vec) {
	near, far := 0, 1
	if p.sub(s.ends[near]).lengthSquared() > p.sub(s.ends[far]).lengthSquared() {
		near, far = far, near
	}
	if p.sub(s.ends[far]).lengthSquared() > s.ends[near].sub(s.ends[far]).lengthSquared() {
		s.ends[near] = p
	}
}

// halfWidth estimates the radius of the largest disc that the component covers.
func (s *componentSummary) halfWidth() float64 {
	if s.length() == 0 {
		return 0
	}
	width := max(s.area, s.originalArea) / s.length()
	if !s.isMostlyBorder() {
		// A solid shows at most half of its surface.
		width /= 2
	}
	return width / 2
}

// isSpent reports whether edge collapse can no longer stand for the component.
func (s *componentSummary) isSpent(groupArea float64) bool {
	thin := s.triangles <= dissolveBelowTriangles || s.isMostlyBorder()
	misshapen := thin && math.Abs(s.area-s.originalArea) > dissolveAreaChange*s.originalArea
	slender := s.triangles <= 2*dissolveBelowTriangles && 2*s.halfWidth()*slenderAspect < s.length()
	small := s.originalArea < dissolveBelowShare*groupArea
	// A card has two triangles on each side.
	return s.triangles == 1 || small && (s.triangles <= 4 || misshapen || slender)
}

// dissolve makes loose the triangles of the chosen components, and reports whether there were any.
// It never takes one that another group shares, which would crack it.
func (p *patch) dissolve(chosen func(*componentSummary) bool) (found bool) {
	components := map[int32]*componentSummary{}
	componentOf := make([]*componentSummary, len(p.triangles))
	for i := range p.triangles {
		t := &p.triangles[i]
		if t.source.removed {
			continue
		}
		component := components[t.source.component]
		if component == nil {
			start := p.points[t.points[0]].position
			component = &componentSummary{lockedPoint: none, ends: [2]vec{start, start}}
			components[t.source.component] = component
		}
		p.summarise(t, component)
		componentOf[i] = component
	}
	for i, component := range componentOf {
		if component == nil || component.shared || !chosen(component) {
			continue
		}
		t := &p.triangles[i]
		t.source.loosen(p.mesh.face(t.source), component.halfWidth())
		found = true
		if component.area > 0 {
			f := p.face(t)
			t.source.area = component.originalArea * f.area() / component.area
		}
	}
	return found
}

func (p *patch) summarise(t *patchTriangle, component *componentSummary) {
	f := p.face(t)
	component.triangles++
	component.area += f.area()
	component.originalArea += t.source.area
	for k, index := range t.points {
		component.include(f[k])
		if p.points[index].onBorder {
			component.borderCorners++
		}
		if p.points[index].locked {
			if component.lockedPoint != none && component.lockedPoint != index {
				component.shared = true
			}
			component.lockedPoint = index
		}
	}
}

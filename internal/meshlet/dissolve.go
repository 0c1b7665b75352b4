package meshlet

import "math"

const (
	// A component dissolves when its area has changed by this much,
	dissolveAreaChange = 0.12
	// if it has at most this many triangles or is mostly border, as a frond is,
	dissolveBelowTriangles = 32
	// and if it is less than this much of its group.
	dissolveBelowShare = 1.0 / 8
)

type componentSummary struct {
	triangles, borderCorners int
	area, originalArea       float64
	// lockedPoint is one of its locked points.
	lockedPoint int32
	// shared is set if it has two, and so may share an edge with another group.
	shared bool
}

// isSpent reports whether edge collapse can no longer stand for the component.
func (s *componentSummary) isSpent(groupArea float64) bool {
	thin := s.triangles <= dissolveBelowTriangles || s.borderCorners > 2*s.triangles
	misshapen := thin && math.Abs(s.area-s.originalArea) > dissolveAreaChange*s.originalArea
	small := s.originalArea < dissolveBelowShare*groupArea
	return s.triangles == 1 || small && (s.triangles == 2 || misshapen)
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
			component = &componentSummary{lockedPoint: none}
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
		t.source.loose = true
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
	for _, index := range t.points {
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

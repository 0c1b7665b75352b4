package obj

import (
	"slices"

	"github.com/go-gl/mathgl/mgl32"
	"github.com/go-gl/mathgl/mgl64"

	"github.com/scoria/scoria/assets/internal/model"
	"github.com/scoria/scoria/internal/finite"
)

// centre moves a model in survey coordinates to the origin. Rounding to float32 has
// already cost it its shape, so s, which is at the start of the file, reads the positions again.
func (p *objParser) centre(s scanner) {
	isFar := func(v mgl32.Vec3) bool {
		return mgl32.Abs(v[0]) >= model.FarDistance || mgl32.Abs(v[1]) >= model.FarDistance || mgl32.Abs(v[2]) >= model.FarDistance
	}
	if !slices.ContainsFunc(p.positions, isFar) {
		return
	}
	var box model.Box
	for _, c := range p.corners {
		v := p.positions[c.position]
		if !finite.All(v[:]...) {
			continue
		}
		box.Add(mgl64.Vec3{float64(v[0]), float64(v[1]), float64(v[2])})
	}
	p.origin = box.SurveyOrigin()
	if p.origin == (mgl64.Vec3{}) {
		return
	}
	p.loader.Warn("%s: %s", p.file, model.OriginWarning(p.origin))
	next := 0
	for keyword := s.next(); keyword != nil; keyword = s.next() {
		if string(keyword) != "v" {
			continue
		}
		for axis, origin := range p.origin {
			v, _ := s.parseNumber(s.field()) // the first pass has checked it
			p.positions[next][axis] = float32(v - origin)
		}
		next++
	}
}

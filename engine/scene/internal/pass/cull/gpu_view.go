package cull

import (
	"math"

	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// forCascade is set when compiling, for the kernels that cull for the sun's shadow maps.
const forCascade = false

// A viewInfo is the camera, and a cascade if one is being culled for.
type viewInfo struct {
	frustum    shading.Frustum
	projection shading.Projection
	// backward is the row of the view matrix that gives a view depth, negated.
	eye, backward mgl32.Vec4
	accuracy      accuracy

	cascade    shading.Cascade
	toSunSpace mgl32.Mat3
	shadowSize float32

	kernelEdge float32
}

func (v viewInfo) sees(sphere mgl32.Vec4) bool {
	if forCascade {
		return v.cascade.Reaches(v.toSunSpace.Mul3x1(sphere.Vec3()), sphere[3]) && v.shadesSlice(sphere)
	}
	return v.frustum.Intersects(sphere)
}

// shadesSlice reports that a sphere's shadow falls in the slice of the view that uses the cascade, which
// is a small part of its map. It clips the ray from the sun through the sphere to each of the slice's planes.
func (v viewInfo) shadesSlice(sphere mgl32.Vec4) bool {
	const filterTexels = 8
	cascade := v.cascade
	planes := v.frustum
	planes[4] = v.backward.Mul(-1).Sub(mgl32.Vec4{3: cascade.Start})
	planes[5] = v.backward.Add(mgl32.Vec4{3: cascade.End})
	radius := sphere[3] + filterTexels*cascade.Texel(v.shadowSize) + 2*(v.accuracy.size+v.accuracy.slope*cascade.End)
	enter, exit := float32(0), float32(math.MaxFloat32)
	for _, plane := range planes {
		inside, rate := plane.Dot(sphere.Vec3().Vec4(1))+radius, -plane.Vec3().Dot(v.toSunSpace.Row(2))
		distance := inside / (sl.Abs(rate) + 1e-9)
		if rate > 0 {
			enter = sl.Max(enter, -distance)
		} else {
			exit = sl.Min(exit, distance)
		}
	}
	return enter <= exit
}

// needs gives a cascade the camera's level of detail, so that a surface does not shadow itself, but none finer than it can show.
func (v viewInfo) needs() accuracy {
	a := v.accuracy
	if forCascade {
		a.least = v.cascade.Texel(v.shadowSize)
	}
	return a
}

// isSmall reports that the kernel rasteriser is the faster for triangles with edges of a length, in a sphere.
func (v viewInfo) isSmall(sphere mgl32.Vec4, edge float32) bool {
	if forCascade {
		return edge <= v.kernelEdge*v.cascade.Texel(v.shadowSize)
	}
	footprint := v.projection.Footprint(sphere)
	return footprint.InFront && edge*footprint.PixelsPerMetre <= v.kernelEdge
}

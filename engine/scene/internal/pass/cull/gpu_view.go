package cull

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/shading"
)

// forCascade is set when compiling, for the kernels that cull for one of the sun's shadow maps.
const forCascade = false

// A viewInfo is the camera, and a cascade if one is being culled for.
type viewInfo struct {
	frustum    shading.Frustum
	projection shading.Projection
	eye        mgl32.Vec4
	accuracy   accuracy

	cascade    shading.CascadeRef
	toSunSpace mgl32.Mat3
	shadowSize float32

	kernelEdge float32
}

func (v viewInfo) sees(sphere mgl32.Vec4) bool {
	if forCascade {
		return v.cascade.Get().Reaches(v.toSunSpace.Mul3x1(sphere.Vec3()), sphere[3])
	}
	frustum := v.frustum // taking the address of v would need all of it, the cascade too
	return frustum.Intersects(sphere)
}

// needs gives a cascade the camera's level of detail, so that a surface does not shadow itself, but none finer than it can show.
func (v viewInfo) needs() accuracy {
	a := v.accuracy
	if forCascade {
		a.least = v.cascade.Get().Texel(v.shadowSize)
	}
	return a
}

// isSmall reports that the kernel rasteriser is the faster for triangles with edges of a length, in a sphere.
func (v viewInfo) isSmall(sphere mgl32.Vec4, edge float32) bool {
	if forCascade {
		return edge <= v.kernelEdge*v.cascade.Get().Texel(v.shadowSize)
	}
	footprint := v.projection.Footprint(sphere)
	return footprint.InFront && edge*footprint.PixelsPerMetre <= v.kernelEdge
}

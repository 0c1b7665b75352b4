package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// A Projection takes the world to the pixels of a picture or a shadow map.
type Projection struct {
	ToClip mgl32.Mat4
	// perMetre is the most that each clip coordinate changes over a metre.
	perMetre mgl32.Vec4
	Size     mgl32.Vec2
}

// NewProjection takes a view-projection matrix, and a size in pixels.
func NewProjection(toClip mgl32.Mat4, size mgl32.Vec2) Projection {
	p := Projection{ToClip: toClip, Size: size}
	for i := range p.perMetre {
		p.perMetre[i] = toClip.Row(i).Vec3().Len()
	}
	return p
}

// Pixel takes normalised device coordinates to pixels from the top left.
func (p Projection) Pixel(ndc mgl32.Vec2) mgl32.Vec2 {
	return sl.Mul(mgl32.Vec2{0.5 + ndc[0]/2, 0.5 - ndc[1]/2}, p.Size)
}

// A Footprint bounds a sphere in a picture. Only InFront means anything unless that is set.
type Footprint struct {
	// InFront reports that the whole sphere is beyond the near plane.
	InFront bool
	// Low and High are in pixels, and may lie outside the picture.
	Low, High                    mgl32.Vec2
	NearestDepth, PixelsPerMetre float32
}

// Footprint projects the box around a sphere whose sides follow the view's axes.
func (p Projection) Footprint(sphere mgl32.Vec4) Footprint {
	center := p.ToClip.Mul4x1(sphere.Vec3().Vec4(1))
	reach := p.perMetre.Mul(sphere[3])
	least, most := center.Sub(reach), center.Add(reach)
	nearScale, farScale := 1/least[3], 1/most[3]
	low := sl.Min(least.Vec2().Mul(nearScale), least.Vec2().Mul(farScale))
	high := sl.Max(most.Vec2().Mul(nearScale), most.Vec2().Mul(farScale))
	return Footprint{
		InFront:        least[3] > 0 && most[2] < least[3],
		Low:            p.Pixel(mgl32.Vec2{low[0], high[1]}),
		High:           p.Pixel(mgl32.Vec2{high[0], low[1]}),
		NearestDepth:   most[2] * nearScale,
		PixelsPerMetre: p.perMetre[1] * p.Size[1] / 2 * nearScale,
	}
}

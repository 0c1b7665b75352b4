package lit

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/internal/intrinsic"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

// differentiable is the varyings whose derivatives Shade needs. Its normal is a unit vector, or zero.
type differentiable struct {
	position, normal mgl32.Vec3
	uvs              mgl32.Vec4
}

// gradients are how much they change from one pixel to the next.
type gradients struct{ x, y differentiable }

// gradientsOf takes differences within the quad, unless shadePixels has found them from the triangle.
func gradientsOf(d differentiable) gradients {
	if shading.ShadesPixels {
		return *intrinsic.Private[gradients]()
	}
	return gradients{
		x: differentiable{position: sl.Dx(d.position), normal: sl.Dx(d.normal), uvs: sl.Dx(d.uvs)},
		y: differentiable{position: sl.Dy(d.position), normal: sl.Dy(d.normal), uvs: sl.Dy(d.uvs)},
	}
}

// A mapReader reads a material's textures at one fragment.
type mapReader struct {
	gradients
	uvs mgl32.Vec4
	// face has only its normal and its side. tangent is the vertices', or zero.
	face    tangentFrame
	tangent mgl32.Vec4
}

func (r mapReader) sample(m shading.MapInputs) mgl32.Vec4 {
	if shading.ShadesPixels {
		return m.Image.SampleGrad(m.TexCoord(r.uvs), m.Change(r.x.uvs), m.Change(r.y.uvs))
	}
	return m.Image.Sample(m.TexCoord(r.uvs))
}

func (r mapReader) frameFor(m shading.MapInputs) tangentFrame {
	return r.frameAlong(m.Change(r.x.uvs), m.Change(r.y.uvs))
}

// frameAlong takes the derivatives of a texture's coordinates. Without vertex tangents, the frame is where u grows and v falls on the triangle.
func (r mapReader) frameAlong(dUVdx, dUVdy mgl32.Vec2) tangentFrame {
	t, dPdx, dPdy := r.face, r.x.position, r.y.position
	orthonormalize := func(d mgl32.Vec3) mgl32.Vec3 { return shading.Normalize(d.Sub(t.normal.Mul(d.Dot(t.normal)))) }
	winding := sl.Sign(shading.Cross2D(dUVdx, dUVdy))
	t.tangent = orthonormalize(shading.Normalize(dPdx.Mul(dUVdy[1]).Sub(dPdy.Mul(dUVdx[1]))).Mul(winding))
	t.bitangent = orthonormalize(shading.Normalize(dPdx.Mul(dUVdy[0]).Sub(dPdy.Mul(dUVdx[0]))).Mul(winding))
	if r.tangent[3] != 0 {
		t.tangent = orthonormalize(r.tangent.Vec3())
		t.bitangent = t.normal.Cross(t.tangent).Mul(sl.Sign(r.tangent[3]) * t.side)
	}
	return t
}

// A tangentFrame is in the world. Side is -1 on a back face.
type tangentFrame struct {
	tangent, bitangent, normal mgl32.Vec3
	side                       float32
}

// bend applies a texel of a normal map.
func (t tangentFrame) bend(texel mgl32.Vec4, scale float32) mgl32.Vec3 {
	if scale == 0 {
		return t.normal
	}
	mapped := sl.Offset(texel.Vec3().Mul(2), -1)
	tilt := t.tangent.Mul(mapped[0]).Add(t.bitangent.Mul(mapped[1])).Mul(scale * t.side)
	return shading.Normalize(tilt.Add(t.normal.Mul(mapped[2])))
}

package shading

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

// History is a view's last picture, at half its size. A forward shader has no other to look at, and this way blended
// surfaces get reflections too. What is read from it is checked against its depth, so after a cut it is passed over.
type History struct {
	// ToPicture takes a point to its texture coordinates times w, its view depth, and w.
	ToPicture mgl32.Mat4
	// At a view depth d, half of the picture is Extent + d*Slope high.
	Extent, Slope float32
	// Surfaces has the ambient occlusion and the view depth, which is zero for the sky. Its sampler does not filter.
	Colors, Surfaces sl.Image
}

func (h History) size() mgl32.Vec2 {
	width, height := h.Surfaces.Size()
	return mgl32.Vec2{float32(width), float32(height)}
}

func (h History) extentAt(depth float32) float32 { return h.Extent + h.Slope*depth }

// occlusion upsamples the texels that are at a point's own depth. It returns 1 if there are none.
func (h History) occlusion(p mgl32.Vec3) float32 {
	at := h.ToPicture.Mul4x1(p.Vec4(1))
	texel := sl.Offset(sl.Mul(at.Vec2().Mul(1/sl.Max(at[3], 1e-9)), h.size()), -0.5)
	corner := sl.Floor(texel)
	within := sl.Fract(texel)
	sharpness := 8 / sl.Max(h.extentAt(at[2]), 1e-9)
	sum, weights := float32(1e-3), float32(1e-3)
	for i := range int32(4) {
		surface := h.Surfaces.SampleLevel(sl.Div(corner.Add(mgl32.Vec2{float32(i&1) + 0.5, float32(i>>1) + 0.5}), h.size()), 0)
		if surface[1] != 0 {
			weight := (bilinearWeight(i, within) + 0.01) * Saturate(1-sharpness*sl.Abs(surface[1]-at[2]))
			sum += weight * surface[0]
			weights += weight
		}
	}
	return sum / weights
}

// behind returns how far a point of the picture's space lies behind the surface there. It is negative in front of it, and off the picture.
func (h History) behind(at mgl32.Vec4) (distance float32, isInPicture bool) {
	uv := at.Vec2().Mul(1 / sl.Max(at[3], 1e-9))
	isInPicture = uv == sl.Clamp(uv, 0, 1)
	depth := h.Surfaces.SampleLevel(uv, 0)[1]
	if depth == 0 || !isInPicture {
		return -1, isInPicture
	}
	return at[2] - depth, isInPicture
}

// A reflected ray takes steps that grow by a ratio, and then halves the one that went behind a surface.
const (
	marchSteps  = 14
	marchRatio  = 1.5
	marchHalves = 5
)

// reflection marches a ray through the picture's depths: screen-space reflection (SSR).
func (h History) reflection(p, normal, direction mgl32.Vec3) (color mgl32.Vec3, confidence float32) {
	extent := h.extentAt(h.ToPicture.Row(2).Dot(p.Vec4(1)))
	texel := 2 * extent / h.size()[1]
	origin := h.ToPicture.Mul4x1(p.Add(normal.Mul(texel)).Vec4(1))
	along := h.ToPicture.Mul4x1(direction.Vec4(0))
	// The ray is in front of the surfaces at near, and gap behind them at far.
	near, far := float32(0), 0.04*extent
	var gap float32
	for step := int32(1); ; step++ {
		behind, isInPicture := h.behind(origin.Add(along.Mul(far)))
		if behind > 0 && behind < 2*(far-near) {
			gap = behind
		} else {
			near, far = far, far*marchRatio
		}
		if gap > 0 || !isInPicture || step == marchSteps {
			break
		}
	}
	for halves := int32(1); ; halves++ {
		middle := (near + far) / 2
		if behind, _ := h.behind(origin.Add(along.Mul(middle))); behind > 0 && gap > 0 {
			far, gap = middle, behind
		} else {
			near = middle
		}
		if gap == 0 || halves == marchHalves {
			break
		}
	}
	if gap == 0 {
		return color, 0
	}
	hit := origin.Add(along.Mul(far))
	uv := hit.Vec2().Mul(1 / hit[3])
	fromEdge := sl.Min(uv, sl.Offset(uv.Mul(-1), 1))
	// A ray that is still far behind has passed an edge, and hit nothing.
	thickness := 4 * (far - near + 2*h.extentAt(hit[2])/h.size()[1])
	confidence = Saturate(15*sl.Min(fromEdge[0], fromEdge[1])) * Saturate(2-gap/thickness)
	// One that skims its own surface hits or misses by the chance of a texel, and would leave specks.
	confidence *= ramp(0.1, 0.3, direction.Dot(normal))
	return h.Colors.SampleLevel(uv, 0).Vec3(), confidence
}

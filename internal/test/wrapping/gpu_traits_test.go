package wrapping_test

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/gpu"
	"github.com/scoria/scoria/internal/test/wrapping/testdata/renderer"
	"github.com/scoria/scoria/shaders/sl"
)

type spare struct {
	renderer.Inputs
	Other  renderer.Inputs
	Image  gpu.Image
	Bytes  gpu.Buffer[uint8]
	Counts gpu.Buffer[uint32]
}

func forwards(v renderer.Attributes, in spare) (mgl32.Vec4, mgl32.Vec2) {
	return renderer.Place(v, in.Inputs, nil)
}

func forwardsInputs(v renderer.Attributes, in renderer.Inputs) (mgl32.Vec4, mgl32.Vec2) {
	return renderer.Place(v, in, nil)
}

func changesVaryings(v renderer.Attributes, in spare) (mgl32.Vec4, mgl32.Vec2) {
	position, uv := renderer.Place(v, in.Inputs, nil)
	double := func() mgl32.Vec2 { return uv.Mul(2) }
	return position, double()
}

func moves(v renderer.Attributes, in spare) (mgl32.Vec4, mgl32.Vec2) {
	return renderer.Place(v, in.Inputs, func(p *mgl32.Vec4) { p[0]++ })
}

func movesBefore(v renderer.Attributes, in spare) (mgl32.Vec4, mgl32.Vec2) {
	v.Position[0]++
	return renderer.Place(v, in.Inputs, nil)
}

func movesAfter(v renderer.Attributes, in spare) (mgl32.Vec4, mgl32.Vec2) {
	position, uv := renderer.Place(v, in.Inputs, nil)
	position[0]++
	return position, uv
}

func movesNamedResult(v renderer.Attributes, in spare) (position mgl32.Vec4, _ mgl32.Vec2) {
	position, uv := renderer.Place(v, in.Inputs, nil)
	position[0]++
	return position, uv
}

func movesSometimes(v renderer.Attributes, in spare) (mgl32.Vec4, mgl32.Vec2) {
	position, uv := renderer.Place(v, in.Inputs, nil)
	if v.Index == 0 {
		return position.Mul(2), uv
	}
	return position, uv
}

func placesByOther(v renderer.Attributes, in spare) (mgl32.Vec4, mgl32.Vec2) {
	return renderer.Place(v, in.Other, nil)
}

func countsVertices(v renderer.Attributes, in spare) (mgl32.Vec4, mgl32.Vec2) {
	sl.AtomicAdd(in.Counts.At(0), 1)
	return v.Position, v.UV
}

func fullScreen(v sl.Vertex, _ spare) (mgl32.Vec4, mgl32.Vec2) { return v.FullScreen() }

const alphaTest = false

func reads(f sl.Fragment, uv mgl32.Vec2, in spare) mgl32.Vec4 {
	if alphaTest && uv[0] < 0.5 {
		f.Discard()
	}
	return in.Image.Sample(uv).Mul(float32(*in.Bytes.At(0)) + sl.Dx(uv[0]))
}

func storesByte(_ sl.Fragment, _ mgl32.Vec2, in spare) mgl32.Vec4 {
	*in.Bytes.At(0) = 1
	return mgl32.Vec4{}
}

func storesPixel(_ sl.Fragment, _ mgl32.Vec2, in spare) mgl32.Vec4 {
	in.Image.Store(0, 0, mgl32.Vec4{})
	return mgl32.Vec4{}
}

func returnsFloat(sl.Fragment, mgl32.Vec2, spare) float32 { return 1 }

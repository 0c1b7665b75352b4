package particle

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/shaders/sl"
)

type rasterInputs struct {
	shadeInputs
	order sl.Buffer[uint32]
}

type rasterVaryings struct {
	sprite sprite `gpu:"flat"`
	index  uint32
}

// quadCorner returns one of the six vertices of two triangles. Each mask has a bit for each vertex.
func quadCorner(vertex uint32) mgl32.Vec2 {
	const right, top uint32 = 0b110010, 0b101100
	return mgl32.Vec2{float32(right>>vertex&1)*2 - 1, float32(top>>vertex&1)*2 - 1}
}

func spriteVertex(v sl.Vertex, in rasterInputs) (mgl32.Vec4, rasterVaryings) {
	index := *in.order.At(v.Index / quadVertices)
	s := *in.sprites.At(int(index))
	center, side, up := s.center, s.side, s.up()
	if s.isSegment() {
		center, side, up = segmentQuad(s, *in.ends.At(int(index)))
	}
	corner := quadCorner(uint32(v.Index % quadVertices))
	uv := sl.Div(center.Add(side.Mul(corner[0])).Add(up.Mul(corner[1])), in.resolution)
	return mgl32.Vec4{2*uv[0] - 1, 1 - 2*uv[1], 0, 1}, rasterVaryings{sprite: s, index: index}
}

func spriteFragment(f sl.Fragment, v rasterVaryings, in rasterInputs) (color mgl32.Vec4) {
	depths := in.spanAt(int(int32(f.Pixel[0])), int(int32(f.Pixel[1])))
	fragment, covered := in.fragmentAt(v.sprite, v.index, f.Pixel)
	if covered && depths.holds(fragment.viewDepth) {
		color = in.shade(fragment, f.Pixel, depths)
	}
	return color
}

type layerInputs struct{ layer sl.Image }

func layerVertex(v sl.Vertex, _ layerInputs) (mgl32.Vec4, struct{}) {
	position, _ := v.FullScreen()
	return position, struct{}{}
}

func layerFragment(f sl.Fragment, _ struct{}, in layerInputs) mgl32.Vec4 {
	return in.layer.Load(int(int32(f.Pixel[0])), int(int32(f.Pixel[1])))
}

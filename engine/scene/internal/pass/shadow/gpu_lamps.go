package shadow

import (
	"github.com/go-gl/mathgl/mgl32"

	"github.com/scoria/scoria/engine/scene/internal/pass/cull"
	"github.com/scoria/scoria/internal/shading"
	"github.com/scoria/scoria/shaders/sl"
)

type clearInputs struct {
	lights    sl.Buffer[shading.Light]
	states    sl.Buffer[cull.LampState]
	atlasSize mgl32.Vec2
}

// clearVertex covers the tiles of one lamp with two triangles: at the far plane to clear them, or the near one to black them out.
func clearVertex(v sl.Vertex, in clearInputs) (mgl32.Vec4, struct{}) {
	light := in.lights.At(v.Instance)
	faces := mgl32.Vec2{3, 2}
	if light.Spread > 0 {
		faces = mgl32.Vec2{1, 1}
	}
	corner := v.Index%3 + v.Index/3
	var size, depth float32
	switch in.states.At(v.Instance).Action {
	case cull.DrawMap:
		size = light.TileSize
	case cull.BlackOutMap:
		size, depth = light.TileSize, 1
	case cull.KeepMap:
	}
	uv := sl.Div(light.Tile.Add(sl.Mul(mgl32.Vec2{float32(corner & 1), float32(corner >> 1)}, faces).Mul(size)), in.atlasSize)
	return mgl32.Vec4{2*uv[0] - 1, 1 - 2*uv[1], depth, 1}, struct{}{}
}

func clearFragment(sl.Fragment, struct{}, clearInputs) mgl32.Vec4 { return mgl32.Vec4{} }
